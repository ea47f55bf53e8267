"""Tables where the draw decides everything, and the round is over as soon as it opens."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tui_casino.games.credits import pay
from tui_casino.games.game import Game, Odds, Outcome, Params, Prize, Seat, State, View
from tui_casino.games.refusal import IllegalMove

NOTHING = Fraction(0)


class Decided(Struct, frozen=True):
    views: list[View[Any]]
    over: bool = True

    def view(self, seat: int) -> View[Any]:
        return self.views[seat]

    def after(self, seat: int, move: str) -> State:
        raise IllegalMove("the round is over")


class OneStep(Game[Params, Outcome]):
    @abstractmethod
    def multiplier(self, params: Params, outcome: Outcome) -> Fraction: ...

    @abstractmethod
    def prizes(self, params: Params) -> list[Prize]:
        """Everything that can happen, so the chances sum to 1."""

    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State:
        return Decided([self._view(seat, outcome) for seat in seats])

    def odds(self, params: Params) -> Odds:
        prizes = self.prizes(params)
        return Odds(tuple(prizes), sum((p.chance * p.multiplier for p in prizes), NOTHING))

    def _view(self, seat: Seat[Params], outcome: Outcome) -> View[Params]:
        multiplier, stake = self.multiplier(seat.params, outcome), seat.stake
        return View(seat.params, stake, stake, (), {}, multiplier, pay(stake, multiplier))
