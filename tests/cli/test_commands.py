import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support import DATA, sha256, vectors

DICE = vectors("receipts")[1]
ROUND = ["--game", "dice", "--server-seed", DICE["server_seed"]]
ROUND += ["--client-seed", DICE["client_seed"], "--nonce", DICE["nonce"]]


def test_one_round_is_computed_checked_or_failed(casino):
    (computed,) = casino.json("verify", *ROUND)
    assert (computed["status"], computed["outcome"]) == ("computed", {"roll": 82.03})
    assert casino.json("verify", *ROUND, "--expect", "roll=82,03")[0]["status"] == "ok"
    assert casino.json("verify", *ROUND, "--expect", "roll=82.04", status=1)
    assert casino.json("verify", *ROUND, "--commitment", "0" * 64, status=1)
    assert "'rol'" in casino.refuses("verify", *ROUND, "--expect", "rol=82.03")
    assert "mod 10000 = 8203 → roll 82.03" in casino("verify", *ROUND).stdout
    assert not casino.home.exists()


def test_a_seed_alone_is_checked_against_its_commitment(casino):
    check = "verify", "--server-seed", "abc", "--commitment"
    assert [casino(*check, sha256(text)).returncode for text in ("abc", "abd")] == [0, 1]


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ([{}], 0),
        ([{}, {"server_seed": None}], 3),
        ([{"server_seed": None}, {"nonce": "x"}], 2),
        ([{"server_seed": None}, {"nonce": "x"}, {"payout": "1.00"}], 1),
    ],
)
def test_a_file_gets_a_line_a_record_and_the_gravest_exit(casino, changes, status):
    lines = "".join(json.dumps(DICE | change) + "\n" for change in changes)
    assert len(casino.json("verify", "-", input=lines, status=status)) == len(changes)


def test_a_given_seed_fills_in_a_files_records(casino):
    line = json.dumps(DICE | {"server_seed": None})
    assert casino.json("verify", "-", "--server-seed", DICE["server_seed"], input=line)


def test_an_empty_or_missing_file_exits_2(casino, tmp_path):
    assert "no records" in casino.refuses("verify", "-", input="\n")
    (tmp_path / "empty").touch()
    wrong = json.dumps(DICE | {"nonce": 0})
    assert casino("verify", tmp_path / "empty", "-", input=wrong).returncode == 1
    assert "absent" in casino.refuses("verify", tmp_path / "absent")
    assert "only once" in casino.refuses("verify", "-", "-", input=wrong)


def test_a_records_text_cannot_drive_the_terminal(casino):
    done = casino(
        "verify", "--game", "dice", "--server-seed", "\x1b]0;x\a", "--client-seed", "\x9b"
    )
    assert done.returncode == 0 and not set("\x1b\a\x9b") & set(done.stdout)


def test_odds_are_exact(casino):
    assert casino.json("odds", "mines")[0]["rtp"] == 0.99
    by_hand = 2 * (13 + 3 * 8 + 1.3 * 28 + 0.7 * 56) / 256 + 0.4 * 70 / 256
    assert casino.json("odds", "plinko", "--set", "rows=8")[0]["rtp"] == pytest.approx(by_hand)


def test_shared_options_stand_before_or_after_the_command(casino, tmp_path):
    casino.json("--data-dir", tmp_path / "other", "bet", "mines", "--player", "運's")
    (theirs,) = casino.json("--player", "運's", "balance", "--data-dir", tmp_path / "other")
    assert (theirs["player"], theirs["balance"], theirs["in_play"]) == ("運's", "999.00", "1.00")
    assert not casino.home.exists()


def test_an_export_never_overwrites_the_ledger(casino, tmp_path):
    casino.json("bet", "dice")
    os.link(casino.file, tmp_path / "alias")
    for target in casino.file, f"{casino.file}-wal", tmp_path / "alias":
        assert "overwrite" in casino.refuses("export", "-o", target)
    assert casino("export", "-o", tmp_path / "bets.csv").returncode == 0
    assert (tmp_path / "bets.csv").read_text().startswith("scheme,game,")


def test_an_export_of_hands_says_when_there_are_none(casino):
    casino.json("bet", "dice")
    done = casino("export", "--format", "phh")
    assert not done.stdout and "no finished Hold'em hand" in done.stderr
    assert not casino("export").stderr


def test_the_screens_ask_for_a_terminal(casino):
    assert "needs a terminal" in casino.refuses("play", "dice")


@pytest.mark.parametrize(
    "command",
    [
        *("--help", "bet dice", "balance", "seeds", "odds dice", "export", "audit", "verify -"),
        "simulate dice --rounds 1",
    ],
)
def test_commands_without_a_screen_never_import_textual(casino, command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tui_casino", *command.split()],
        env=casino.env,
        input=json.dumps(DICE),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "click" in done.stderr and "textual" not in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("how", ["pipe", "interrupt"])
def test_a_closed_pipe_or_ctrl_c_ends_it_quietly(casino, how):
    with casino.start(
        *("bet", "dice", "--rounds", 10**6, "--refill"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if how == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", {"pipe": 141}.get(how, 130))
    assert casino("audit").returncode == 0


def test_a_ledger_of_format_1_opens_whole_and_verifies(casino):
    casino.home.mkdir()
    shutil.copy(DATA / "format-1" / "ledger.sqlite3", casino.file)
    receipts = DATA / "format-1" / "receipts.jsonl"
    assert casino.json("export") == list(map(json.loads, receipts.read_bytes().splitlines()))
    assert casino("journal", "--json").stdout == receipts.with_name("journal.jsonl").read_text()
    for file in receipts, receipts.with_suffix(".csv"):
        *revealed, sealed = sorted(v["status"] for v in casino.json("verify", file, status=3))
        assert (set(revealed), sealed) == ({"ok"}, "unchecked")
    assert {receipt["game"] for receipt in casino.json("export")} >= {"tnt", "crash", "holdem"}
    assert casino.json("bet", "mines", "--moves", "cashout")[0]["payout"] == "4.50"
    assert casino.json("seeds", "rotate")[0]["revealed"]["checked"] == 1
    assert casino("audit").returncode == 0
