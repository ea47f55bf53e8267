"""Keno: pick up to ten of forty numbers. Ten are drawn, and the hits set the multiplier."""

import json
from fractions import Fraction
from functools import cache, partial
from math import comb
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.stream import Stream
from tui_casino.games.credits import NOTHING
from tui_casino.games.fields import read_list
from tui_casino.games.game import Odds, Prize, Seat, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, read_whole

NUMBERS = range(1, 41)
DRAWN = MOST_PICKS = 10
HANDFULS = comb(len(NUMBERS), DRAWN)
"""How many different draws there are, in any order."""

Risk = Literal["low", "medium", "high"]

_PAYS = json.loads(Path(__file__).with_name("keno.json").read_bytes(), parse_float=str)
"""By the risk and the count of picks: a multiplier for each count of hits, from none."""


def _read_picks(value: object, what: str) -> tuple[int, ...]:
    return tuple(sorted(read_list(value, partial(read_whole, what="a pick"), what)))


class KenoParams(Struct, frozen=True):
    picks: Annotated[tuple[int, ...], _read_picks] = (7, 14, 21, 28, 35)
    """Empty on a card that has been cleared, which cannot be bet on."""
    risk: Risk = "medium"

    def __post_init__(self) -> None:
        if len(self.picks) > MOST_PICKS:
            raise Refusal(f"pick at most {MOST_PICKS} numbers")
        if not all(pick in NUMBERS for pick in self.picks):
            raise Refusal(f"a pick must be from 1 to {len(NUMBERS)}")
        if len(set(self.picks)) < len(self.picks):
            raise Refusal("a number can be picked only once")


class Balls(Struct, frozen=True):
    numbers: tuple[int, ...]


def hits(params: KenoParams, numbers: tuple[int, ...]) -> int:
    return len(set(params.picks).intersection(numbers))


@cache
def _pays(risk: Risk, picked: int, count: int) -> Fraction:
    return Fraction(_PAYS[risk][str(picked)][count]) if picked else NOTHING


class Keno(OneStep[KenoParams, Balls]):
    name, title = "keno", "Keno"
    params_type, outcome_type = KenoParams, Balls
    unordered = ("numbers",)
    claim_chances = {"numbers": lambda numbers, params: 1 / HANDFULS}

    def draw(self, stream: Stream, params: KenoParams) -> Balls:
        left = list(NUMBERS)
        return Balls(tuple([stream.remove(left, stream.below(len(left))) for _ in range(DRAWN)]))

    def stake_of(self, params: KenoParams) -> int | None:
        return None if params.picks else 0

    def seat(self, stake: int, params: KenoParams) -> Seat[KenoParams]:
        if not params.picks:
            raise Refusal("pick at least one number")
        return Seat(stake, params)

    def multiplier(self, params: KenoParams, outcome: Balls) -> Fraction:
        return _pays(params.risk, len(params.picks), hits(params, outcome.numbers))

    def odds(self, params: KenoParams) -> Odds:
        if not (picked := len(params.picks)):
            one = self.odds(replace(params, picks=(NUMBERS[0],)))
            return replace(one, note="The card is empty, so these are the odds of one pick.")
        return odds_from(
            Prize(
                counted(count, "hit"),
                Fraction(
                    comb(picked, count) * comb(len(NUMBERS) - picked, DRAWN - count), HANDFULS
                ),
                _pays(params.risk, picked, count),
            )
            for count in range(picked + 1)
        )

    def meanings(self, outcome: Balls) -> list[str]:
        return [f"number {number}" for number in outcome.numbers]

    def tell(self, view: View[KenoParams], outcome: Balls) -> str:
        count = hits(view.params, outcome.numbers)
        return f"{counted(count, 'hit')} from {counted(len(view.params.picks), 'pick')}"
