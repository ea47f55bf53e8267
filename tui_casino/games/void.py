"""A shared round whose bets never closed: every stake goes back."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tui_casino.games.game import VOID, Seat, State, View
from tui_casino.games.refusal import IllegalMove

TOLD = "The house stopped before bets closed"


class Voided(Struct, frozen=True):
    seats: Sequence[Seat[Any]]
    returned: int = 0

    @property
    def over(self) -> bool:
        return self.returned == len(self.seats)

    def view(self, seat: int) -> View[Any]:
        params, stake = self.seats[seat].params, self.seats[seat].stake
        return View(params, stake, stake, (VOID,), {}, Fraction(1), stake if self.over else None)

    def after(self, seat: int, move: str) -> State:
        if (seat, move) != (self.returned, VOID):
            raise IllegalMove("the round is void")
        return Voided(self.seats, self.returned + 1)
