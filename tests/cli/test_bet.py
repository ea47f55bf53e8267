from decimal import Decimal

import pytest

from tests.support import bet, dump, hidden_mines, sha256
from tui_casino.games.registry import SOLO


def test_receipts_are_those_exported_and_they_verify_and_sum_to_the_balance(casino):
    printed = casino.json("bet", "Limbo", "--stake", "2,50", "--set", "target=x3", "--rounds", 300)
    assert [receipt["nonce"] for receipt in printed] == list(range(300))
    assert len({receipt["client_seed"] for receipt in printed}) == 300
    assert {(r["stake"], r["params"]["target"], r["rules"]) for r in printed} == {("2.50", 3, 1)}
    assert casino.json("export") == printed

    won = sum(Decimal("7.5") for receipt in printed if receipt["outcome"]["multiplier"] >= 3)
    assert Decimal(casino.json("balance")[0]["balance"]) == 1000 - 750 + won
    for form in "jsonl", "csv":
        done = casino("verify", "-", input=casino("export", "--format", form).stdout)
        assert (done.returncode, done.stdout) == (0, "300 records: 300 ok.\n")


def test_the_commitment_shown_before_a_bet_is_the_one_revealed_after(casino):
    promised = casino.json("seeds")[0]["pending"]["dice"]["commitment"]
    (receipt,) = casino.json("bet", "dice", "--commitment", promised)
    assert sha256(receipt["server_seed"]) == promised
    assert "no longer waits" in casino.refuses("bet", "dice", "--commitment", promised)


def test_a_client_seed_is_used_as_given_and_for_the_first_round_only(casino):
    first, second = casino.json("bet", "dice", "--client-seed", "007", "--rounds", 2)
    assert first["client_seed"] == "007" != second["client_seed"]


@pytest.mark.parametrize("option", [[], ["--client-seed", ""]])
def test_an_empty_or_missing_client_seed_is_drawn_anew(casino, option):
    (receipt,) = casino.json("bet", "dice", *option)
    assert len(bytes.fromhex(receipt["client_seed"])) == 8


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("dice --stake -50", "at least 1.00"),
        ("dice --stake 0", "at least 1.00"),
        ("dice --stake nan", "plain number"),
        ("dice --stake 1e400", "plain number"),
        ("dice --stake 0.001", "two decimals"),
        ("dice --stake 1000.01", "more than the balance of 1,000.00"),
        ("dice --set target=99", "from 0.01 to 98.00"),
        ("dice --set target", "KEY=VALUE"),
        ("dice --rounds 0", "at least 1"),
        ("dice --moves A1", "not a move"),
        ("mines --moves A1,Z9", "'Z9' is not a move"),
        ("dice --scheme chain", "scheme"),
        ("pump --scheme floats", "dice, limbo, plinko, mines only"),
        ("dice --scheme floats --client-seed mine", "seeds rotate"),
        ("craps", "dice, limbo, plinko"),
        ("roulette --set chips=1-3:5", "numbers must touch"),
        ("roulette --set chips=red:5 --stake 4", "come to 5.00, but the stake is 4.00"),
        ("roulette --set chips=red:0.50", "at least 1.00"),
        ("cases --set count=10 --stake 101", "1,010.00 is more than the balance"),
        ("blackjack --moves hit,basic", "basic alone"),
        ("tower --set floors=3", "which has: none"),
        ("dice --steak 1", "--steak"),
    ],
)
def test_bad_input_is_refused_in_one_line_and_changes_nothing(
    casino, ledger, player, arguments, reason
):
    before = dump(ledger)
    assert reason in casino.refuses("bet", *arguments.split())
    assert dump(ledger) == before


def test_a_round_whose_moves_run_out_stays_open_and_goes_on_later(casino, house, player):
    (view,) = casino.json("bet", "mines", "--stake", 10, "--rounds", 5)
    assert view["open"] and not {"server_seed", "outcome"} & view.keys()
    assert casino.json("export") == []
    safe = hidden_mines(house, player)[1]
    assert "another round is open" in casino.refuses("bet", "mines", "--stake", 9, "--moves", "A1")
    (receipt,) = casino.json("bet", "mines", "--moves", f"{safe[0].lower()}, Cash Out,E5")
    assert (receipt["nonce"], receipt["moves"]) == (0, [safe[0], "cashout"])
    assert receipt["payout"] == "11.25"


def test_after_an_illegal_move_the_bet_and_the_earlier_moves_stand(casino, house, player):
    bet(house, player, "mines")
    tile = hidden_mines(house, player)[1][0]
    assert "turned already" in casino.refuses("bet", "mines", "--moves", f"{tile},{tile}")
    (view,) = casino.json("bet", "mines")
    assert (view["nonce"], view["moves"]) == (0, [tile])


def test_an_illegal_first_move_gives_no_second_look_at_the_seed(casino):
    (refused,) = casino.json("bet", "mines", "--moves", "cashout", status=2)
    assert casino.json("bet", "mines") == [refused]
    assert casino.json("balance")[0]["balance"] == "999.00"


def test_rounds_stop_at_an_empty_purse_unless_it_is_refilled(casino):
    long_shot = "bet", "dice", "--set", "target=0.01", "--stake", 500, "--rounds", 9
    played = casino.json(*long_shot, status=2)
    assert played == casino.json("export") and len(played) == 2
    assert len(casino.json(*long_shot, "--refill")) == 9


def test_every_table_plays_exports_verifies_and_audits(casino):
    moves = {"mines": "A1", "pump": "pump", "chicken": "step", "tower": "drop", "coinflip": "tails"}
    for table in SOLO.keys() - {"hilo"}:
        listed = f"{moves[table]},cashout" if table in moves else "basic" * (table == "blackjack")
        assert len(casino.json("bet", table, "--moves", listed, "--rounds", 20)) == 20
    (view,) = casino.json("bet", "Hi-Lo", "--moves", "skip")
    assert len(view["seen"]) == 2 and view["chances"]["skip"] == 1
    assert casino.json("bet", "hilo", "--moves", f"{view['legal'][0]},cashout")[0]["payout"]
    for form in "jsonl", "csv":
        done = casino("verify", "-", input=casino("export", "--format", form).stdout)
        assert done.stdout == f"{20 * len(SOLO) - 19} records: {20 * len(SOLO) - 19} ok.\n"
    assert casino("audit").returncode == 0


def test_roulettes_stake_is_its_chips_and_by_default_all_on_red(casino):
    bets = ["--stake", 5], ["--set", "chips=17"], ["--set", "chips=Red: 5; 5-4-2-1:1,50;red:1"]
    receipts = [casino.json("bet", "roulette", *options)[0] for options in bets]
    assert [(receipt["params"]["chips"], receipt["stake"]) for receipt in receipts] == [
        ("red:5", "5.00"),
        ("17:1", "1.00"),
        ("red:6,1-2-4-5:1.50", "7.50"),
    ]


def test_a_salvo_is_several_nonces_under_one_seed(casino):
    receipts = casino.json("bet", "cases", "--set", "count=3", "--rounds", 2, "--stake", 2)
    seeds = [receipt["server_seed"] for receipt in receipts]
    assert [receipt["nonce"] for receipt in receipts] == list(range(6))
    assert seeds == [seeds[0]] * 3 + [seeds[3]] * 3 and seeds[0] != seeds[3]
    assert casino.json("balance")[0]["wagered"] == "12.00" and casino("audit").returncode == 0
