from contextlib import closing
from decimal import Decimal
from random import Random

import pytest
from scipy.stats import binom

from tests.support import known_seeds, sha256, words
from tui_casino.games.game import Seat
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.house.audit import Audit
from tui_casino.house.slips import Bet
from tui_casino.lab import crooked
from tui_casino.lab.crooked import HONEST, TRICKS, USUAL_SEED, line_up, open_house
from tui_casino.lab.crooked_evidence import ROUNDS, Dossier, Luck
from tui_casino.ui.lessons.catch_case import charges


def played(trick, rounds=ROUNDS, table="dice", client_seed=lambda: USUAL_SEED):
    (house, player), game, dossier = open_house(trick, Random(7)), GAMES[table], Dossier()
    with closing(house.ledger), house.ledger.transaction():
        for _ in range(rounds):
            sealed = house.standing(player, game).next.commitment
            bet = Bet(sealed, client_seed(), Seat(1_00, game.params_type()))
            assert house.bet(player, game, bet)[0].receipt.commitment == sealed
        dossier.add(house.archive.receipts(player))
        return dossier, trick in (HONEST, "predict") and list(Audit(house.ledger).faults())


@pytest.mark.parametrize("table", ["dice", "limbo"])
@pytest.mark.parametrize(
    ("trick", "check", "named"),
    [
        ("swap", "commitment", "*commitment*"),
        ("misreport", "outcome", "*result*"),
        ("short", "payout", "*payout*"),
        ("void", "void", "*void*"),
    ],
)
def test_a_trick_trips_the_check_that_its_explanation_names(table, trick, check, named):
    dossier, _ = played(trick, 30, table)
    assert dossier.tripped - {"luck"} == {check} == {charges()[trick].check}
    assert named in charges()[trick].explanation


@pytest.mark.parametrize("trick", ["swap", "misreport", "short", "void"])
def test_what_is_wrong_can_be_seen_without_the_product(trick):
    for receipt in played(trick, 30)[0].failures:
        roll = Decimal(next(words(receipt.server_seed, "lucky", receipt.nonce)) % 10_000) / 100
        seen = sha256(receipt.server_seed) == receipt.commitment, roll == receipt.outcome.roll
        assert (*seen, roll < 50, receipt.payout) == {
            "swap": (False, True, False, 0),
            "misreport": (True, False, True, 0),
            "short": (True, True, True, 1_88),
            "void": (True, True, True, 1_00),
        }[trick]


@pytest.mark.parametrize("trick", ["short", "void"])
def test_only_a_win_that_is_paid_in_full_counts_as_luck(trick):
    dossier, _ = played(trick, 60)
    under = sum(count for roll, count in dossier.rolls.items() if roll < 50)
    assert dossier.failures and dossier.reused.wins == under - len(dossier.failures)


def test_the_honest_house_trips_nothing():
    dossier, faults = played(HONEST)
    assert (dossier.tripped, faults, dossier.suffices) == (set(), [], True)


@pytest.mark.parametrize("table", ["dice", "limbo"])
def test_the_last_trick_passes_even_the_audit_and_shows_only_in_statistics(table):
    dossier, faults = played("predict", table=table)
    assert (dossier.tripped, faults) == ({"luck"}, [])
    assert (
        charges()["predict"].check == "luck" and "*statistics*" in charges()["predict"].explanation
    )


def test_a_fresh_client_seed_stops_it_and_another_fixed_one_does_not():
    fresh, _ = played("predict", client_seed=known_seeds("fresh", 16))
    assert not fresh.tripped and 80 <= fresh.fresh.wins <= 120
    assert played("predict", client_seed=lambda: "a long secret")[0].tripped == {"luck"}


def alarms(odds, truth):
    """The exact chances of an alarm after the last round, and after any round at all."""
    quiet, ever = {0: (Luck(), 1.0)}, 0.0
    for _ in range(ROUNDS):
        before, quiet = quiet, {}
        for luck, chance in before.values():
            for won, share in (True, truth), (False, 1 - truth):
                if (after := luck.after(odds, won)).alarm:
                    ever += chance * share
                else:
                    quiet[after.wins] = after, quiet.get(after.wins, (0, 0))[1] + chance * share
    return binom.cdf(min(quiet) - 1, ROUNDS, truth), ever


@pytest.mark.parametrize("odds", [0.1, 0.5, 0.98])
def test_false_alarms_stay_under_one_in_a_thousand_though_the_player_looks_after_every_round(odds):
    assert 0 < alarms(odds, odds)[1] <= 0.001


def test_the_rounds_of_the_lesson_find_the_last_trick_997_times_in_a_thousand():
    assert alarms(0.5, 0.25)[0] >= 0.997


def test_every_house_comes_once_and_the_subtlest_last():
    orders = {tuple(line_up(Random(seed))) for seed in range(20)}
    assert len(orders) > 10
    assert all(sorted(order) == sorted([HONEST, *TRICKS]) for order in orders)
    assert {order[-1] for order in orders} == {"predict"}


def test_a_practice_house_makes_no_file_and_cannot_grow_for_ever(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(crooked, "MOST_ROUNDS", 3)
    with pytest.raises(Refusal, match="closes after 3 rounds"):
        played(HONEST, 4)
    assert not [*tmp_path.iterdir()]
