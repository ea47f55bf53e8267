"""Tables where the draw decides everything, and the round is over as soon as it opens."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tui_casino.games.credits import NOTHING, pay
from tui_casino.games.game import Game, Odds, Outcome, Params, Prize, Seat, State, View
from tui_casino.games.refusal import IllegalMove


def odds_from(prizes: Iterable[Prize]) -> Odds:
    """From everything that can happen, so the chances sum to 1."""
    prizes = tuple(prizes)
    rtp = sum((prize.chance * prize.multiplier for prize in prizes), NOTHING)
    squares = sum(prize.chance * prize.multiplier**2 for prize in prizes)
    return Odds(prizes, rtp, float(squares - rtp**2))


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

    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State:
        views = []
        for seat in seats:
            params, stake = seat.params, seat.stake
            multiplier = self.multiplier(params, outcome)
            views.append(View(params, stake, stake, (), {}, multiplier, pay(stake, multiplier)))
        return Decided(views)
