"""Whatever happens to the process or the file, no credit is lost and none is invented."""

import json
import os
import random
import sqlite3
import subprocess
from contextlib import closing, suppress
from decimal import Decimal

import pytest

from tests.support import Casino

KILLS = int(os.environ.get("KILLS", 6))
TABLES = [
    ["dice"],
    ["cases", "--set", "count=7"],
    ["blackjack", "--moves", "basic"],
    ["mines", "--moves", "A1,B2,cashout"],
]


def receipts_in(output):
    """Those that were printed whole, by table and nonce."""
    return {(r["game"], r["nonce"]): r for r in map(json.loads, output.split(b"\n")[:-1])}


def stored(casino):
    return {(receipt["game"], receipt["nonce"]): receipt for receipt in casino.json("export")}


def test_after_kill_9_the_ledger_is_sound_and_holds_every_printed_receipt(tmp_path):
    chance, checked = random.Random(9), 0
    for kill in range(KILLS):
        # Every fifth run has a new file, and is not given time to print, so that kills also fall
        # while the file is being made.
        casino = Casino(tmp_path / str(kill // 5))
        arguments = "bet", *TABLES[kill % 4], "--rounds", 10**6, "--refill", "--json"
        with casino.start(*arguments, stdout=subprocess.PIPE, bufsize=0) as process:
            first = process.stdout.read(1) if kill % 5 else b""
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=chance.uniform(0, 0.2))
            process.kill()
            printed = receipts_in(first + process.communicate()[0])
        assert casino("audit").returncode == 0
        assert printed.items() <= stored(casino).items()
        checked += len(printed)
    assert checked


def test_four_processes_betting_at_once_lose_nothing(casino, tmp_path):
    outputs, processes = [tmp_path / f"{number}.jsonl" for number in range(4)], []
    for output, table in zip(outputs, TABLES[::3] * 2, strict=True):
        with output.open("wb") as file:
            processes.append(casino.start("bet", *table, "--rounds", 600, "--json", stdout=file))
    assert [process.wait() for process in processes] == [0] * 4
    printed = receipts_in(b"".join(output.read_bytes() for output in outputs))
    assert len(printed) == 2400 and printed == stored(casino)
    won = sum(Decimal(receipt["payout"]) - 1 for receipt in printed.values())
    assert Decimal(casino.json("balance")[0]["balance"]) == 1000 + won
    assert casino("audit").returncode == 0


def test_a_disk_that_fills_keeps_exactly_what_was_printed(casino):
    resource = pytest.importorskip("resource")
    done = casino(
        *("bet", "dice", "--rounds", 10**5, "--refill", "--json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "full" in done.stderr
    assert receipts_in(done.stdout.encode()) == stored(casino) != {}
    assert casino("audit").returncode == 0


def overwrite(offset, data):
    def spoil(path):
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(data)

    return spoil


def run_sql(sql):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(sql)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (overwrite(18, b"\x03"), "read-only"),  # SQLite's own mark, which binds root too.
        (overwrite(0, b"not a database, this"), "damaged"),
        (overwrite(4096, b"\xff" * 20_000), "damaged"),
        (lambda path: os.truncate(path, 9000), "damaged"),
        (run_sql("PRAGMA user_version = 99"), "newer"),
        (run_sql("PRAGMA application_id = 7"), "another program"),
    ],
    ids=["read-only", "header", "pages", "truncated", "newer", "foreign"],
)
def test_a_file_that_cannot_be_used_gets_a_clear_message_and_is_untouched(casino, spoil, message):
    casino.json("bet", "dice", "--rounds", 20)
    spoil(casino.file)
    before = casino.file.read_bytes()
    assert message in casino.refuses("bet", "dice")
    assert (casino("audit").returncode == 0) == (message == "read-only")
    assert casino.file.read_bytes() == before
