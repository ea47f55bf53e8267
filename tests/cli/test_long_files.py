"""Files long enough for workers, whose findings must be those of one process reading in order."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import DATA, sha256
from tests.verify.samples import SEED, STAKE_SEED, dice, surveyed
from tui_casino.cli.verdicts import as_json
from tui_casino.verify.summary import remarks

PADDING = {"note": "x" * 2000}
"""So that a stretch is some 450 records."""
COUNT = 4000


@pytest.fixture(scope="module")
def text():
    records = [dice(nonce) for nonce in range(COUNT) if nonce != 2500]
    records[1100:1300] = (record | {"server_seed": None} for record in records[1100:1300])
    records[1500] |= {"nonce": "soon"}
    records[1700] |= {"commitment": None}
    # Its true client seed is in no other record but one far ahead, and the next's far behind.
    records[1900] = dice(1, client="ahead") | {"client_seed": "slip"}
    records[2800] = dice(0, client="ahead")
    records[1050] = dice(0, client="behind")
    records[3900] = dice(1, client="behind") | {"client_seed": "slip", "nonce": 1}
    records[3400] = dice(7)
    records[1400] = records[3000] = json.loads((DATA / "stake-archive-flat.json").read_bytes())[0]
    return "".join(json.dumps(record | PADDING) + "\n" for record in records)


def test_each_line_of_json_is_what_one_process_finds(casino, text):
    survey, findings = surveyed(text, STAKE_SEED)
    done = casino("verify", "-", "--json", "--server-seed", STAKE_SEED, input=text)
    alone = [as_json(f.verdict, f.diagnosis, file="-", place=f.place) for f in findings]
    assert done.stdout.splitlines() == alone and done.stdout.count('["other-client-seed"]') == 2
    assert done.stderr.splitlines() == [*remarks(survey)] and "repeats 1 nonce: 7" in done.stderr


def test_the_summary_counts_every_stretch_and_lists_failures_in_order(casino, text):
    done = casino("verify", "-", "--server-seed", STAKE_SEED, input=text)
    places = [int(line.split()[2][:-1]) for line in done.stdout.splitlines() if line[:2] == "-,"]
    assert (done.returncode, places) == (1, [*range(1101, 1201), 1501, 1901, 3901])
    assert done.stdout.splitlines()[-5:] == [
        "… and 100 more, which --json lists.",
        "3,998 records: 3,795 ok, 200 unchecked, 2 mismatch, 1 invalid.",
        "Causes: 2 other-client-seed.",
        "Not counted: 1 row repeating an earlier one.",
        "For 1 of those that are ok, no commitment was checked.",
    ]


@pytest.mark.parametrize("form", ["array", "csv"])
def test_the_journal_learns_of_every_bet_that_held(casino, form):
    records = [dice(nonce) | PADDING for nonce in range(COUNT)]
    text = json.dumps(records, indent=1)
    if form == "csv":
        rows = [{"roll": record.pop("outcome")["roll"], **record} for record in records]
        text = "\n".join(",".join(map(str, row)) for row in [rows[0], *map(dict.values, rows)])
    casino("journal", "note", sha256(SEED))
    assert casino("verify", "-", input=text).stdout == "4,000 records: 4,000 ok.\n"
    (noted,) = casino.json("journal")
    assert (noted["nonces"], noted["checked"]) == ("0-3999", COUNT)


def test_workers_that_start_afresh_as_on_a_mac_find_the_same(casino, text):
    start = (
        "import multiprocessing as m, tui_casino.cli as c; m.set_start_method('spawn'); c.main()"
    )
    for command in ["verify", "-"], ["simulate", "mines", "--rounds", "4001", "--seed", "a"]:
        given = {"input": text, "encoding": "utf-8", "env": casino.env, "capture_output": True}
        afresh = subprocess.run([sys.executable, "-c", start, *command], check=False, **given)
        assert (afresh.stdout, afresh.stderr) == (casino(*command, input=text).stdout, "")


@pytest.fixture
def under_way(casino, text, tmp_path):
    """Its workers have answered, and it waits for its output to be read."""
    (path := tmp_path / "long.jsonl").write_text(text * 2)
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with casino.start("verify", path, "--json", start_new_session=True, **pipes) as process:
        for _ in range(1000):
            process.stdout.readline()
        yield process


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -signal.SIGKILL)],
    ids=["ctrl+c", "kill"],
)
def test_the_workers_end_with_the_command_and_quietly(under_way, send, number, status):
    send(under_way.pid, number)
    # They hold its pipes too, so these close only once all are gone.
    assert (under_way.communicate()[1], under_way.returncode) == (b"", status)


def test_a_worker_that_is_killed_gets_a_message(under_way):
    for worker in Path(f"/proc/{under_way.pid}/task/{under_way.pid}/children").read_text().split():
        os.kill(int(worker), signal.SIGKILL)
    assert b"worker process was stopped" in under_way.communicate()[1]
    assert under_way.returncode == 2
