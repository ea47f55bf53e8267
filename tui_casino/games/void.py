"""A round that the house calls off: all that was wagered goes back."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tui_casino.games.game import VOID, State, View
from tui_casino.games.refusal import IllegalMove

TOLD = "The house stopped, so the round is void"


class LateVoid(IllegalMove):
    def __init__(self, ended: State) -> None:
        super().__init__("the house called off a round that was already over")
        self.ended = ended


class Voided(Struct, frozen=True):
    before: Sequence[View[Any]]
    returned: int = 0

    @property
    def over(self) -> bool:
        return self.returned == len(self.before)

    def view(self, seat: int) -> View[Any]:
        was = self.before[seat]
        moves, payout = (*was.moves, VOID), was.wagered if self.over else None
        multiplier = Fraction(was.wagered, was.stake)
        return View(was.params, was.stake, was.wagered, moves, {}, multiplier, payout)

    def after(self, seat: int, move: str) -> State:
        if (seat, move) != (self.returned, VOID):
            raise IllegalMove("the round is void")
        return Voided(self.before, self.returned + 1)
