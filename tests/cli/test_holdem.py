import io
import json
import os
import subprocess
import sys
from random import Random

import pytest
from pokerkit import HandHistory

from tests.poker import deal, play_on, random_move
from tests.support import COMMAND, DATA, bet
from tests.terminal import Terminal

VECTORS = [json.loads(line) for line in (DATA / "deck.jsonl").read_text("utf-8").splitlines()]
FIRST = VECTORS[0]


def judged(casino, records, status):
    return casino.json("verify", "-", status=status, input="\n".join(map(json.dumps, records)))


@pytest.fixture
def hands(house, player):
    chance = Random(0)
    bet(house, player, "dice")
    turns = (deal(house, player, 40_00, players=4) for _ in range(8))
    return [play_on(house, player, t, lambda v: random_move(v, chance)).receipt for t in turns]


def test_the_vectors_verify(casino):
    assert casino("verify", DATA / "deck.jsonl").stdout == "12 records: 12 ok.\n"


def test_a_changed_vector_fails(casino):
    changed = []
    for record in VECTORS:
        outcome = record["outcome"]
        changed += [record | {"server_seed": f"{record['server_seed']}1"}]
        changed += [record | {"outcome": outcome | {key: outcome[key][::-1]}} for key in outcome]
    assert {line["status"] for line in judged(casino, changed, 1)} == {"mismatch"}


def test_slips_are_named_and_a_seed_is_a_whole_number(casino):
    records = [
        FIRST | {"params": {"players": 5}},
        FIRST | {"server_seed": VECTORS[1]["server_seed"]},
        FIRST | {"server_seed": "abc"},
        FIRST | {"server_seed": "1.23457E+18"},
        FIRST | {"params": {"players": 7}},
        FIRST | {"scheme": "words"},
    ]
    seats, seed, text, rounded, crowd, scheme = judged(casino, records, 1)
    assert (seats["causes"], seed["causes"]) == (["other-params"], ["other-pair"])
    assert [each["status"] for each in (text, rounded, crowd)] == ["invalid"] * 3
    assert "spreadsheet" in rounded["reason"] and "give the scheme deck" in scheme["reason"]


def test_a_seed_is_matched_to_its_commitment(casino):
    seed, bare = ("--server-seed", FIRST["server_seed"]), FIRST | {"server_seed": None}
    assert casino("verify", *seed, "--commitment", FIRST["commitment"]).returncode == 0
    assert casino("verify", "-", *seed, input=json.dumps(bare)).returncode == 0


def test_the_steps_and_the_offered_commands_both_rebuild_the_deck(casino):
    options = ["--game", "holdem", "--scheme", "deck", "--set", "players=6", "--server-seed"]
    said = casino("verify", *options, FIRST["server_seed"]).stdout
    dealt = said.partition("nothing is burnt.")[2].partition("What a check")[0].split()
    assert [word for word in dealt if len(word) == 2] == FIRST["outcome"]["cards"]
    assert "not that the house did not choose its seed" in " ".join(said.split())
    scripts = [line[12:-1] for line in said.splitlines() if line.startswith('python3 -c "')]
    digest, words, deck = (
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
        for script in scripts
    )
    assert (digest, deck) == ([FIRST["commitment"]], FIRST["outcome"]["cards"])
    assert all(f"{int(word):08x} = " in said for word in words)


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_exported_hands_verify_alone(casino, hands, form):
    exported = casino("export", "--format", form).stdout
    assert casino("verify", "-", input=exported).stdout == "9 records: 9 ok.\n"


def test_a_receipt_carries_the_table_and_fails_if_any_of_it_changes(casino, hands):
    record = casino.json("export")[-1]
    assert isinstance(record["server_seed"], str) and not {"client_seed", "nonce"} & record.keys()
    changes = (
        {"payout": "999.00"},
        {"table_moves": record["table_moves"][:-1]},
        {"stakes": [*record["stakes"], "5.00"]},
    )
    assert {v["status"] for v in judged(casino, [record | c for c in changes], 1)} == {"mismatch"}


def test_pokerkit_reads_the_export_and_ends_with_our_stacks(casino, hands):
    exported = casino("export", "--format", "phh").stdout
    histories = HandHistory.load_all(io.BytesIO(exported.encode()))
    for history, receipt in zip(histories, hands, strict=True):
        *_, state = history
        seat = history.players.index("player")
        assert state.stacks[seat] * 100 == receipt.stake - receipt.wagered + receipt.payout
        assert sum("(AI, " in name for name in history.players) == 3


@pytest.mark.parametrize("command", ["odds", "bet", "simulate"])
def test_commands_that_make_no_sense_here_say_why(casino, command):
    assert "Hold'em" in casino.refuses(command, "holdem")
    assert not casino.file.exists()


@pytest.mark.parametrize("command", ["--help", "balance", "seeds", "bet dice", "export"])
def test_other_commands_load_no_numpy_even_with_a_hand_open(casino, house, player, command):
    deal(house, player)
    casino.env["PYTHONPROFILEIMPORTTIME"] = "1"
    done = casino(*command.split())
    assert done.returncode == 0 and "click" in done.stderr
    assert not any(name in done.stderr for name in ("numpy", "phevaluator", "treys"))


def test_the_app_loads_no_numpy_and_a_server_loads_all_ahead():
    script = """import sys, tui_casino.ui.app, tui_casino.ui.screens.history
print('numpy' in sys.modules)
from tui_casino.kiosk.warm_up import warm_up
from tests.poker import table
from tui_casino.strategy.poker.review import review
warm_up()
before = set(sys.modules)
list(review(table([200] * 3, 'raise:6 call call allin call call').view(0)))
print(set(sys.modules) - before)"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=DATA.parents[1])
    assert said.split() == ["False", "set()"]


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_a_kill_in_mid_hand_loses_no_chip_and_the_hand_resumes(casino, house, player):
    command = [COMMAND, "play", "holdem"]
    with Terminal(command, casino.env) as terminal:  # Leaving the block sends SIGKILL.
        terminal.sees("Sit down")
        terminal.send(b" ")
        terminal.sees("Pot 3.00")
    with house.ledger.snapshot():
        seen = house.poker.standing(player).open
    (purse,) = casino.json("balance")
    assert (purse["balance"], purse["in_play"]) == ("800.00", "200.00")
    assert casino("audit").returncode == 0
    with Terminal(command, casino.env) as terminal:
        terminal.sees("your turn")
        terminal.sees(seen.view.hand_name.capitalize())
        terminal.sees(seen.seal.commitment[:8])
    with house.ledger.snapshot():
        resumed = house.poker.standing(player).open.view
    assert resumed.actions[: len(seen.view.actions)] == seen.view.actions
    assert casino("audit").returncode == 0
