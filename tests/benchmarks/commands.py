"""Whole commands, start-up included."""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from statistics import median

from tests.benchmarks.screens import BARE, environment, seconds_to_show
from tests.support import COMMAND

ROUNDS = 100_000
NODE_VERIFIER = """
const { createHash, createHmac } = require("crypto");
let ok = 0;
require("readline").createInterface({ input: require("fs").createReadStream(process.argv[1]) })
  .on("line", (line) => {
    const r = JSON.parse(line);
    const block = createHmac("sha256", r.server_seed).update(`${r.client_seed}:${r.nonce}:0`);
    const roll = (block.digest().readUInt32BE(0) % 10000) / 100;
    const hash = createHash("sha256").update(r.server_seed).digest("hex");
    ok += hash === r.commitment && roll === r.outcome.roll;
  })
  .on("close", () => console.log(ok));
"""
NODE_DICE = """
const { createHmac } = require("crypto");
let wins = 0;
for (let nonce = 0; nonce < +process.argv[1]; nonce++)
  wins += createHmac("sha256", "a").update(`b:${nonce}:0`).digest().readUInt32BE(0) % 10000 < 5000;
console.log(wins);
"""


def seconds(command, env, stdout=subprocess.DEVNULL):
    started = time.perf_counter()
    subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def bare_commits_a_second(path, count=5000):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rounds (round)"
        )
        started = time.perf_counter()
        for _ in range(count):
            database.execute("INSERT INTO rounds VALUES (?)", ["x" * 200])
        return count / (time.perf_counter() - started)


def beside(rate, name, baseline):
    return f"{rate:,.0f} a second; {name} {baseline:,.0f}; ratio {rate / baseline:.2f}"


def measure(folder):
    env, receipts = environment(folder / "full"), folder / "receipts.jsonl"

    def typical(*arguments, env=env):
        return median(seconds([COMMAND, *arguments], env) for _ in range(9))

    bare = median(seconds_to_show(BARE, env, b"ready") for _ in range(9))
    for arguments in (
        ["--help"],
        ["verify", "--game", "dice", "--server-seed", "a"],
        ["bet", "dice"],
    ):
        took = typical(*arguments)
        yield f"One {arguments[0]}", f"{took * 1000:.0f} ms; ratio to a bare app {took / bare:.2f}"

    with receipts.open("wb") as file:
        bet = [COMMAND, "bet", "dice", "--rounds", str(ROUNDS), "--refill", "--json"]
        rate = ROUNDS / seconds(bet, env, file)
    yield (
        f"bet, {ROUNDS:,} rounds",
        beside(rate, "bare commits", bare_commits_a_second(folder / "bare")),
    )

    rate = ROUNDS / seconds([COMMAND, "verify", receipts], env)
    if shutil.which("node"):
        node = ROUNDS / seconds(["node", "-e", NODE_VERIFIER, receipts], env)
        yield "verify, those receipts", beside(rate, "Node", node)
    else:
        yield "verify, those receipts", f"{rate:,.0f} a second; Node is not installed"
    for command in "audit", "export":
        yield (
            f"{command}, that ledger",
            f"{ROUNDS / seconds([COMMAND, command], env):,.0f} a second",
        )
    for table, rounds in ("dice", 10 * ROUNDS), ("blackjack", ROUNDS):
        rate = rounds / seconds([COMMAND, "simulate", table, "--rounds", str(rounds)], env)
        what = f"simulate {table}, {rounds:,} rounds"
        if table == "dice" and shutil.which("node"):
            node = rounds / seconds(["node", "-e", NODE_DICE, str(rounds)], env)
            yield what, beside(rate, "Node", node)
        else:
            yield what, f"{rate:,.0f} a second"
    ratio = typical("bet", "dice", "--refill") / typical("bet", "dice", env=environment(folder))
    yield "One bet, that ledger against a new one", f"ratio {ratio:.2f}"
