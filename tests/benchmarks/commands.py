"""Whole commands, start-up included, each beside its baseline."""

import shutil
from itertools import islice
from random import Random
from statistics import median

from tests.benchmarks.costs import bare_commits_a_second, cost, rate
from tests.benchmarks.rounds import any_run, receipts
from tests.benchmarks.screens import BARE, environment, seconds_to_show
from tests.support import COMMAND
from tui_casino.games.credits import plain
from tui_casino.games.fields import spelled
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.games.schemes import on_a_pair
from tui_casino.verify.export import receipt_writer

DICE = GAMES["dice"]
RECORDS = SIMULATED = 100_000, 1_000_000
BETS = 10_000, 100_000
OF_EACH_TABLE = 2000
NODE_VERIFIER = """
const { createHash, createHmac } = require("crypto");
let ok = 0;
require("readline").createInterface({ input: require("fs").createReadStream(process.argv[1]) })
  .on("line", (line) => {
    const r = JSON.parse(line);
    const block = createHmac("sha256", r.server_seed).update(`${r.client_seed}:${r.nonce}:0`);
    const word = block.digest().readUInt32BE(0);
    const roll = r.scheme === "floats" ? Math.floor((word / 2 ** 32) * 10001) : word % 10000;
    const hash = createHash("sha256").update(r.server_seed).digest("hex");
    ok += hash === r.commitment && roll / 100 === r.outcome.roll;
  })
  .on("close", () => process.exit(ok > 0.999 * process.argv[2] ? 0 : 1));
"""
NODE_DICE = """
const { createHmac } = require("crypto");
let wins = 0;
for (let nonce = 0; nonce < +process.argv[1]; nonce++)
  wins += createHmac("sha256", "a").update(`b:${nonce}:0`).digest().readUInt32BE(0) % 10000 < 5000;
console.log(wins);
"""


def starts(env):
    bare = median(seconds_to_show(BARE, env, b"ready") for _ in range(9))
    for arguments in (
        ["--help"],
        ["bet", "dice"],
        ["verify", "--game", "dice", "--server-seed", "a"],  # With a ledger, and so a journal.
    ):
        took = median(cost([COMMAND, *arguments], env).seconds for _ in range(9))
        yield f"One {arguments[0]}", f"{took * 1000:.0f} ms; ratio to a bare app {took / bare:.2f}"


def beside_node(count, arguments, script, env):
    ours = cost([COMMAND, *arguments], env)
    if not shutil.which("node"):
        return f"{rate(count, ours)}; Node is not installed"
    node = cost(["node", "-e", *script, count], env)
    return f"{rate(count, ours)}; Node {rate(count, node)}; ratio {node.seconds / ours.seconds:.2f}"


def write(path, records):
    with path.open("w", encoding="utf-8", newline="") as file:
        for _ in map(receipt_writer(file, path.suffix), records):
            pass


def verifying(folder, env):
    whole, part = folder / "whole.jsonl", folder / "part.jsonl"
    for what, game in ("one seed pair", on_a_pair(DICE)), ("a seed each", DICE):
        write(whole, receipts(game, RECORDS[1]))
        with whole.open("rb") as lines:
            part.write_bytes(b"".join(islice(lines, RECORDS[0])))
        for count, path in zip(RECORDS, (part, whole), strict=True):
            figure = beside_node(count, ["verify", path], [NODE_VERIFIER, path], env)
            yield f"verify {count:,} Dice, {what}", figure
    mixed = [receipt for game in SOLO.values() for receipt in receipts(game, OF_EACH_TABLE)]
    for path in folder / "mixed.jsonl", folder / "mixed.csv":
        write(path, mixed)
        took = cost([COMMAND, "verify", path], env)
        yield f"verify {len(mixed):,} of all solo tables, {path.suffix}", rate(len(mixed), took)


def options_of(run):
    settings = (f"--set={each}" for each in spelled(run.seat.params).split(", "))
    return run.game.name, "--stake", plain(run.seat.stake), *settings


def simulating(env, chance):
    for count in SIMULATED:
        arguments = "simulate", *options_of(any_run(DICE, chance, 1)), "--rounds", count
        yield f"simulate {count:,} Dice", beside_node(count, arguments, [NODE_DICE], env)


def betting(folder, chance):
    for count in BETS:
        run, bare = any_run(DICE, chance, 1), bare_commits_a_second(folder / f"bare-{count}")
        command = COMMAND, "bet", *options_of(run), "--rounds", count, "--refill", "--json"
        took = cost(command, environment(folder / f"bet-{count}"))
        ratio = count / took.seconds / bare
        yield (
            f"bet {count:,} Dice",
            f"{rate(count, took)}; bare commits {bare:,.0f}; ratio {ratio:.2f}",
        )


def measure(folder):
    env, chance = environment(folder / "home"), Random(0)
    yield from starts(env)
    yield from verifying(folder, env)
    yield from simulating(env, chance)
    yield from betting(folder, chance)
