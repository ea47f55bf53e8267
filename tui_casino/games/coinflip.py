"""Coin flip: call heads or tails, for as long a streak as you dare."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import NoParams
from tui_casino.games.ladder import CASHOUT, FixedLadder, LadderView

TOSSES = 20
_CHANCES = [Fraction(1, 2)] * TOSSES

Side = Literal["heads", "tails"]
SIDES: tuple[Side, Side] = "heads", "tails"


class Tosses(Struct, frozen=True):
    sides: tuple[Side, ...]


class CoinFlip(FixedLadder[NoParams, Tosses]):
    name, title, rung = "coinflip", "Coin flip", "toss"
    params_type, outcome_type = NoParams, Tosses
    claim_chances = {"sides": lambda sides, params: 0.5 ** len(sides)}
    endless = ("sides",)
    moves, moves_in_brief = (*SIDES, CASHOUT), "use heads, tails or cashout"

    def draw(self, stream: Stream, params: NoParams) -> Tosses:
        return Tosses(tuple([SIDES[stream.below(2)] for _ in range(TOSSES)]))

    def chances(self, params: NoParams) -> Sequence[Fraction]:
        return _CHANCES

    def is_safe(self, outcome: Tosses, taken: Sequence[str], step: str) -> bool:
        return step == outcome.sides[len(taken)]

    def seen(self, outcome: Tosses, steps: int) -> tuple[str, ...]:
        return outcome.sides[:steps]

    def meanings(self, outcome: Tosses) -> list[str]:
        return [f"toss {toss} is {side}" for toss, side in enumerate(outcome.sides, 1)]

    def tell_fall(self, view: LadderView[NoParams]) -> str:
        return f"Toss {len(view.seen)} is {view.seen[-1]}, not {view.moves[-1]}"
