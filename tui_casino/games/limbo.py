"""Limbo: a multiplier is drawn, and the target is paid if the multiplier reaches it."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import inf

from msgspec import Struct

from tui_casino.fair.stream import WORD_VALUES, Stream
from tui_casino.games.credits import FAIR_SHARE, NOTHING, decimal, hundredths, times
from tui_casino.games.game import Odds, Prize, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal

LOWEST_TARGET = 1_01
CAP = 10_000_00


class LimboParams(Struct, frozen=True):
    target: Decimal = Decimal(2)

    def __post_init__(self) -> None:
        if not LOWEST_TARGET <= hundredths(self.target, "the target") <= CAP:
            raise Refusal("the target must be from 1.01 to 10,000")

    @property
    def prize(self) -> Fraction:
        return Fraction(self.target)

    @property
    def chance(self) -> Fraction:
        # Counted in whole words, so it can fall short of 0.99 / target by part of one.
        return Fraction(FAIR_SHARE * WORD_VALUES // self.prize, WORD_VALUES)


class Flight(Struct, frozen=True):
    multiplier: Decimal


def flight_chances(cap: float = inf) -> Mapping[str, Callable[[Decimal, object], float]]:
    """`cap` is in hundredths."""

    def reaches(level: int) -> float:
        return 1.0 if level <= 1_00 else float(100 * FAIR_SHARE) / level * (level <= cap)

    return {"multiplier": lambda x, params: reaches(int(100 * x)) - reaches(int(100 * x) + 1)}


class Limbo(OneStep[LimboParams, Flight]):
    name, title = "limbo", "Limbo"
    params_type, outcome_type = LimboParams, Flight
    claim_chances = flight_chances(CAP)

    def draw(self, stream: Stream, params: LimboParams) -> Flight:
        return Flight(decimal(stream.multiplier(CAP)))

    def multiplier(self, params: LimboParams, outcome: Flight) -> Fraction:
        return params.prize if outcome.multiplier >= params.target else NOTHING

    def odds(self, params: LimboParams) -> Odds:
        return odds_from(
            [
                Prize(f"At least {times(params.prize)}", params.chance, params.prize),
                Prize("Anything lower", 1 - params.chance, NOTHING),
            ]
        )

    def meanings(self, outcome: Flight) -> list[str]:
        return [f"×{outcome.multiplier:,}"]

    def tell(self, view: View[LimboParams], outcome: Flight) -> str:
        verb = "reaches" if view.multiplier else "falls short of"
        return f"×{outcome.multiplier:,} {verb} the target"
