from decimal import Decimal

import pytest

from tests.support import bet, hidden_mines, known_seeds, move
from tui_casino.games.dice import DiceParams
from tui_casino.games.game import Seat
from tui_casino.games.registry import GAMES
from tui_casino.house.audit import Audit
from tui_casino.house.batch import Batch
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Listed


def test_history_pages_both_ways_by_table_and_leaves_out_an_open_round(house, player):
    for table in "dice", "limbo", "dice", "mines", "dice", "limbo":
        bet(house, player, table)

    def numbers(table=None, beyond=None, count=3, newer=False):
        return [entry.number for entry in house.archive.page(player, table, beyond, count, newer)]

    assert (numbers(), numbers(beyond=3), numbers("dice", 5)) == ([6, 5, 3], [2, 1], [3, 1])
    assert (numbers(newer=True), numbers("limbo", 2, newer=True)) == ([1, 2, 3], [6])
    assert numbers("mines") == []


def test_the_totals_hold_what_the_odds_foretold(house, player):
    bet(house, player, "dice", 10_00, target=25)
    turn = bet(house, player, "mines", 10_00, mines=5)
    turn = move(house, player, turn, hidden_mines(house, player)[1][0])
    move(house, player, turn, "cashout")
    totals = house.archive.course(player, None)[-1].totals
    # Each is a bet that pays 990 ÷ p hundredths with the chance p.
    variance = sum(990**2 * (1 - p) / p for p in (0.25, 0.8))
    assert (totals.rounds, totals.cost, totals.variance) == pytest.approx((2, 20, variance))


def test_a_long_course_is_a_few_even_steps_that_agree_with_the_receipts(house, player):
    run = Run(GAMES["dice"], Seat(1_00, DiceParams(target=Decimal(90))), Staking(1100), Listed())
    while not run.ending:
        with house.ledger.transaction():
            run = Batch(run, new_client_seed=known_seeds("client")).play(house, player).run
    profits = [receipt.payout - receipt.wagered for receipt in house.archive.receipts(player)]
    course = house.archive.course(player, None)
    assert [mark.totals.rounds for mark in course] == [*range(0, 1100, 8), 1100]
    assert all(mark.credits == 1_000_00 + sum(profits[: mark.totals.rounds]) for mark in course)
    assert course == house.archive.course(player, "dice")
    assert list(Audit(house.ledger).faults()) == []
