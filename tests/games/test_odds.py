"""Each return, against arithmetic or against every result played by the real rules."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from tui_casino.games.cards import Cards
from tui_casino.games.cases import CASES, CasesParams, Pick
from tui_casino.games.cloth import SPOTS, read_chips
from tui_casino.games.fields import read_params
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.roulette import RouletteParams, Spin
from tui_casino.games.tnt import Block, Shaft, Stop

FAIR = Fraction(99, 100)
LEVELS = "easy", "medium", "hard", "expert"


def odds(table, **params):
    return GAMES[table].odds(read_params(GAMES[table], params))


def after(table, outcome, moves=(), params=None):
    state = GAMES[table].open([Seat(100_00, params or NoParams())], outcome)
    for move in moves:
        state = state.after(0, move)
    return state.view(0)


@pytest.mark.parametrize(("level", "mines"), zip(LEVELS, (1, 3, 5, 10), strict=True))
def test_pump_has_the_odds_of_mines(level, mines):
    pump, field = odds("pump", difficulty=level), odds("mines", mines=mines)
    assert [p.multiplier for p in pump.prizes] == [p.multiplier for p in field.prizes]
    assert pump.rtp == FAIR


@pytest.mark.parametrize(
    ("level", "safe", "lanes"), zip(LEVELS, (90, 80, 70, 55), (20, 18, 15, 12), strict=True)
)
def test_chicken_pays_99_percent_over_the_chance_of_each_lane(level, safe, lanes):
    due = [FAIR / Fraction(safe, 100) ** lane for lane in range(1, lanes + 1)]
    assert [prize.multiplier for prize in odds("chicken", difficulty=level).prizes] == due


@pytest.mark.parametrize("table", ["coinflip", "tower", "hilo"])
def test_the_other_ladders_return_99_percent(table):
    assert odds(table).rtp == FAIR


@pytest.mark.parametrize("rank", "A23456789TJQK")
def test_every_hilo_call_returns_99_percent_over_the_next_cards(rank):
    calls = after("hilo", Cards((f"{rank}s",))).steps.keys() - {"skip"}
    assert calls == {"A": {"higher", "same"}, "K": {"lower", "same"}}.get(rank, {"higher", "lower"})
    for call in calls:
        views = [after("hilo", Cards((f"{rank}s", f"{r}h")), [call]) for r in "A23456789TJQK"]
        assert sum(view.multiplier for view in views) / 13 == FAIR


def test_hilo_skips_earn_nothing_and_the_last_call_cannot_be_one():
    sevens = Cards(("7s",) * 53)
    view = after("hilo", sevens, ["skip"] * 51)
    assert (view.multiplier, [*view.legal]) == (1, ["higher", "lower"])
    assert after("hilo", sevens, [*view.moves, "lower"]).payout == 100_00 * 99 * 13 // 700
    with pytest.raises(IllegalMove, match="nothing to cash out"):
        after("hilo", sevens, ["skip", "cashout"])


def test_the_cloth_has_each_bet_of_european_roulette():
    sizes = Counter(map(len, SPOTS.values()))
    assert sizes == {1: 37, 2: 57 + 3, 3: 12 + 2, 4: 22 + 1, 6: 11, 12: 6, 18: 6}


def test_every_spot_returns_36_in_37():
    for spot, numbers in SPOTS.items():
        params = RouletteParams(f"{spot}:100")
        paid = {n: after("roulette", Spin(n), (), params).payout for n in range(37)}
        assert {n: p for n, p in paid.items() if p} == dict.fromkeys(
            numbers, 3600_00 // len(numbers)
        )
        assert odds("roulette", chips=spot).rtp == Fraction(36, 37)
    assert odds("roulette", chips="red:5,17:1.50,1-2-4-5:2").rtp == Fraction(36, 37)


@pytest.mark.parametrize(
    "chips",
    [
        "3-4:1",
        "37:1",
        "1-1:1",
        "0-1-3:1",
        "green:1",
        "red:0",
        "red:-1",
        "red:1.001",
        "red,odd",
        "1:",
    ],
)
def test_chips_that_the_cloth_has_no_place_for_are_refused(chips):
    with pytest.raises(Refusal):
        read_chips(chips, "chips")


def test_five_cases_of_rising_risk_each_return_what_all_their_positions_pay():
    for case, items in CASES.items():
        params = CasesParams(case)
        paid = sum(after("cases", Pick(n), (), params).payout for n in range(10_000))
        assert sum(item.weight for item in items) == 10_000 and 6 <= len(items) <= 12
        assert Fraction("0.985") <= Fraction(paid, 10**8) == odds("cases", case=case).rtp <= FAIR
    risks = [odds("cases", case=case).variance for case in CASES]
    assert len(risks) == 5 and all(low < high for low, high in pairwise(risks))


def test_tnt_returns_the_stated_figure_and_its_endings_are_all_there_are():
    tnt = odds("tnt")
    assert round(float(tnt.rtp), 5) == 0.98925
    assert sum(prize.chance for prize in tnt.prizes) == 1
    assert tnt.prizes[0].chance == Fraction(3, 10) ** 5


@pytest.mark.parametrize(
    ("blocks", "stops", "payout"),
    [
        ([(1, 2, "explosive")], [(1, 0)], 1_00),
        ([(1, 1, "explosive"), (5, 0, "miner")], [(1, 0)], 9_00 + 40_00 + 6_00),
        ([(2, 4, "boost"), (3, 3, "boost")], [(0, 4), (2, 3), (1, 4)], 3 * 3_00),
        ([(79, 0, "boost")], [(10, 0)] * 5, 2 * (9 + 40 + 90 + 240 + 625 + 1000) * 1_00),
    ],
    ids=["out of reach", "a chain", "boosts", "the bottom"],
)
def test_tnt_digs_by_the_rules(blocks, stops, payout):
    shaft = Shaft(tuple(Block(*b) for b in blocks), tuple(Stop(*s) for s in stops))
    assert after("tnt", shaft).payout == payout
