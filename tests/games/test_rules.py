from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.credits import refill_due
from tui_casino.games.dice import Dice, DiceParams, Roll
from tui_casino.games.game import Seat
from tui_casino.games.limbo import Flight, Limbo, LimboParams
from tui_casino.games.mines import TILES, Field, Mines, MinesParams
from tui_casino.games.plinko import Drop, Plinko, PlinkoParams
from tui_casino.games.refusal import IllegalMove, Refusal


def paid(game, stake, params, outcome):
    return game.open([Seat(stake, params)], outcome).view(0).payout


def mines_after(mines, moves, stake=10_00):
    state = Mines().open([Seat(stake, MinesParams(len(mines)))], Field(tuple(mines)))
    for move in moves:
        state = state.after(0, move)
    return state


class OneWord(Stream):
    def __init__(self, word):
        super().__init__(Seeds("", "", 0))
        self.word = lambda: word


@pytest.mark.parametrize(
    ("side", "target", "winners"),
    [("under", "50", 5000), ("under", "0.01", 1), ("over", "66.66", 3333), ("over", "1.99", 9800)],
)
def test_dice_pays_by_the_count_of_rolls_that_truly_win(side, target, winners):
    params = DiceParams(side, Decimal(target))
    payouts = [paid(Dice(), 100_00, params, Roll(Decimal(n) / 100)) for n in range(10_000)]
    assert [payout for payout in payouts if payout] == [100_00 * 9900 // winners] * winners
    assert Dice().odds(params).rtp == Fraction(99, 100)


@pytest.mark.parametrize(
    "make",
    [
        lambda: DiceParams("under", Decimal(0)),
        lambda: DiceParams("under", Decimal("98.01")),
        lambda: DiceParams("over", Decimal("1.98")),
        lambda: DiceParams("over", Decimal("99.99")),
        lambda: DiceParams("under", Decimal("50.001")),
        lambda: LimboParams(Decimal(1)),
        lambda: LimboParams(Decimal("10000.01")),
        lambda: PlinkoParams(7),
        lambda: PlinkoParams(17),
        lambda: MinesParams(0),
        lambda: MinesParams(25),
    ],
)
def test_params_outside_the_rules_are_refused(make):
    with pytest.raises(Refusal):
        make()


def test_a_limbo_result_of_exactly_the_target_wins_exactly_the_target():
    params = LimboParams(Decimal("1.4"))
    assert paid(Limbo(), 1_00, params, Flight(Decimal("1.40"))) == 1_40
    assert paid(Limbo(), 1_00, params, Flight(Decimal("1.39"))) == 0


def test_limbo_word_zero_is_the_cap():
    assert Limbo().draw(OneWord(0), LimboParams()) == Flight(Decimal(10_000))


@pytest.mark.parametrize("target", ["1.01", "2", "33.33", "10000"])
def test_limbos_stated_chance_ends_on_the_last_word_that_wins(target):
    params = LimboParams(Decimal(target))
    winners = int(params.chance * 2**32)
    last, next = (Limbo().draw(OneWord(word), params) for word in (winners - 1, winners))
    assert last.multiplier >= params.target > next.multiplier
    assert 0.98999 < Limbo().odds(params).rtp <= Fraction(99, 100)


def test_ten_in_the_plinko_slot_marked_26_pays_exactly_260():
    assert paid(Plinko(), 10_00, PlinkoParams(16, "high"), Drop("RR" + "L" * 14, 2)) == 260_00


def test_plinko_returns_what_its_tables_are_known_to():
    settings = product(range(8, 17), ["low", "medium", "high"])
    returns = [round(float(Plinko().odds(PlinkoParams(*each)).rtp), 4) for each in settings]
    assert (min(returns), max(returns)) == (0.9891, 0.9916)


@pytest.mark.parametrize("mines", range(1, 25))
def test_each_mines_rung_is_99_percent_over_its_chance(mines):
    odds = Mines().odds(MinesParams(mines))
    assert odds.rtp == Fraction(99, 100)
    for gems, prize in enumerate(odds.prizes, 1):
        assert prize.multiplier == Fraction(99 * comb(25, gems), 100 * comb(25 - mines, gems))


def test_three_mines_and_two_gems_round_down_once():
    assert mines_after([0, 1, 2], ["E1", "E2", "cashout"]).view(0).payout == 1000 * 297 // 231


def test_a_mine_loses_the_stake():
    assert mines_after([5], ["A1", "B1"]).view(0).payout == 0


def test_the_last_gem_cashes_out_by_itself():
    assert mines_after(range(24), ["E5"]).view(0).payout == 247_50


def test_a_step_that_reaches_a_million_cashes_out_in_full():
    state = mines_after(range(12), TILES[12:24], stake=1_00)
    assert not state.over and state.view(0).multiplier == Fraction(99 * 5200300, 1300)
    assert state.after(0, "E5").view(0).payout == 5_148_297_00


@pytest.mark.parametrize("moves", [["cashout"], ["B1", "B1"], ["F1"], ["A1", "B1"]])
def test_illegal_mines_moves_are_refused(moves):
    with pytest.raises(IllegalMove):
        mines_after([0], moves)


def test_abandoning_returns_an_unrisked_stake_and_otherwise_cashes_out():
    assert mines_after([0], ["abandon"]).view(0).payout == 10_00
    assert mines_after([0], ["B1", "abandon"]).view(0).payout == 10_31


def test_an_open_view_is_the_same_wherever_the_mines_are():
    assert mines_after([0, 1], ["C3"]).view(0) == mines_after([23, 24], ["C3"]).view(0)


def test_a_refill_counts_what_is_in_play():
    assert [refill_due(99_99, 0), refill_due(0, 40_00), refill_due(50_00, 50_00)] == [
        900_01,
        960_00,
        0,
    ]
