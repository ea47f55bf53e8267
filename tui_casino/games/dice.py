"""Dice: a roll from 0.00 to 99.99 wins if it is strictly under, or over, the target."""

from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import ClassVar, Literal

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.credits import FAIR_SHARE, NOTHING, decimal, hundredths
from tui_casino.games.game import Odds, Prize, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal

ROLLS = 10_000
MOST_WINNING_ROLLS = 9_800

Side = Literal["under", "over"]


class DiceParams(Struct, frozen=True):
    rolls: ClassVar[int] = ROLLS
    side: Side = "under"
    target: Decimal = Decimal(50)

    def __post_init__(self) -> None:
        if not 1 <= self.winning_rolls <= MOST_WINNING_ROLLS:
            low, high = sorted(
                target_for(self.side, n, self.rolls) for n in (1, MOST_WINNING_ROLLS)
            )
            raise Refusal(f"the target for {self.side} must be from {low} to {high}")

    @property
    def winning_rolls(self) -> int:
        return _mirrored(self.side, hundredths(self.target, "the target"), self.rolls)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.winning_rolls, self.rolls)

    @property
    def prize(self) -> Fraction:
        return _prize(self)

    def wins(self, roll: Decimal) -> bool:
        return roll < self.target if self.side == "under" else roll > self.target


@lru_cache(256)
def _prize(params: DiceParams) -> Fraction:
    return FAIR_SHARE / params.chance


def target_for(side: Side, winning_rolls: int, rolls: int = ROLLS) -> Decimal:
    return decimal(_mirrored(side, winning_rolls, rolls))


def _mirrored(side: Side, count: int, rolls: int) -> int:
    """Turns a target in hundredths into the number of winning rolls, and back."""
    return count if side == "under" else rolls - 1 - count


class Roll(Struct, frozen=True, cache_hash=True):
    roll: Decimal


@cache
def rolled(amount: int) -> Roll:
    return Roll(decimal(amount))


class Dice(OneStep[DiceParams, Roll]):
    name, title = "dice", "Dice"
    params_type, outcome_type = DiceParams, Roll
    claim_chances = {"roll": lambda roll, params: 1 / params.rolls}

    def draw(self, stream: Stream, params: DiceParams) -> Roll:
        return rolled(stream.below(ROLLS))

    def multiplier(self, params: DiceParams, outcome: Roll) -> Fraction:
        return params.prize if params.wins(outcome.roll) else NOTHING

    def odds(self, params: DiceParams) -> Odds:
        return odds_from(
            [
                Prize(f"Roll {params.side} {params.target:.2f}", params.chance, params.prize),
                Prize("Any other roll", 1 - params.chance, NOTHING),
            ]
        )

    def meanings(self, outcome: Roll) -> list[str]:
        return [f"roll {outcome.roll}"]

    def tell(self, view: View[DiceParams], outcome: Roll) -> str:
        verb = "is" if view.multiplier else "is not"
        return f"{outcome.roll} {verb} {view.params.side} {view.params.target:.2f}"
