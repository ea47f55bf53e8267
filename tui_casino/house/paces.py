"""What the clock does at each shared table, and what may be seen while it runs."""

from collections.abc import Collection
from fractions import Fraction
from math import inf
from typing import Any

from tui_casino.games.crash import CAP, START, Ride, cashout_at, climbed, seconds_to
from tui_casino.games.deal import Deal
from tui_casino.games.game import ABANDON, TIMEOUT, Seat, State, View
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.round import Move

KILLED = inf
"""The time that has passed in a round whose process is gone."""


def plain_view(seat: Seat[Any], *legal: str) -> View[Any]:
    stake = seat.stake
    return View(seat.params, stake, stake, (), dict.fromkeys(legal, 0), Fraction(1), None)


class Pace:
    """In seconds. `elapsed` counts from the close of bets, or with turns from the last move."""

    betting: float
    """From the first bet until bets close."""
    rest: float
    """The least time between rounds, so that everyone in company sees each result."""
    turn: float | None = None

    def is_over(self, state: State, elapsed: float) -> bool:
        raise NotImplementedError

    def next_event(self, state: State, elapsed: float) -> float:
        """When the clock next does something. It may be a secret."""
        raise NotImplementedError

    def view(self, state: State, seat: int, elapsed: float) -> View[Any]:
        raise NotImplementedError

    def timed(self, state: State, name: str, elapsed: float) -> str:
        """A player's move as it is recorded."""
        return name

    def forced(self, state: State, gone: Collection[int], elapsed: float) -> Move | None:
        """A move that the house must now make for a seat."""
        return None


class Climb(Pace):
    betting, rest = 8, 4

    def is_over(self, state: State, elapsed: float) -> bool:
        return elapsed >= self._end(state)

    def next_event(self, state: State, elapsed: float) -> float:
        assert isinstance(state, Ride)
        targets = (seconds_to(seat.params.target or CAP) for seat in state.seats)
        return min([self._end(state), *(target for target in targets if target > elapsed)])

    def view(self, state: State, seat: int, elapsed: float) -> View[Any]:
        assert isinstance(state, Ride)
        bet, exit = state.seats[seat], state.exit_of(seat)
        if exit and (seat in state.moves or elapsed >= seconds_to(exit)):
            made = (cashout_at(exit),)
            return View(bet.params, bet.stake, bet.stake, made, {}, Fraction(exit, 100), None)
        return plain_view(bet, CASHOUT)

    def timed(self, state: State, name: str, elapsed: float) -> str:
        assert isinstance(state, Ride)
        return cashout_at(min(climbed(elapsed), state.point, CAP - 1))

    def forced(self, state: State, gone: Collection[int], elapsed: float) -> Move | None:
        assert isinstance(state, Ride)
        for seat in gone:
            if seat not in state.moves and state.seats[seat].params.auto is None:
                if elapsed == KILLED:
                    return Move(seat, ABANDON)
                if not self.is_over(state, elapsed):
                    return Move(seat, self.timed(state, CASHOUT, elapsed))
        return None

    def _end(self, state: State) -> float:
        """When the multiplier would pass the point. At 1.00 it never starts."""
        assert isinstance(state, Ride)
        return 0 if state.point == START else seconds_to(min(state.point + 1, CAP))


class Spin(Pace):
    betting, rest = 20, 6
    SPIN = 2.0

    def is_over(self, state: State, elapsed: float) -> bool:
        return elapsed >= self.SPIN

    def next_event(self, state: State, elapsed: float) -> float:
        return self.SPIN

    def view(self, state: State, seat: int, elapsed: float) -> View[Any]:
        decided = state.view(seat)
        return plain_view(Seat(decided.stake, decided.params))


class Turns(Pace):
    betting, rest = 15, 6
    turn: float = 20

    def is_over(self, state: State, elapsed: float) -> bool:
        return state.over

    def next_event(self, state: State, elapsed: float) -> float:
        return self.turn

    def view(self, state: State, seat: int, elapsed: float) -> View[Any]:
        return state.view(seat)

    def forced(self, state: State, gone: Collection[int], elapsed: float) -> Move | None:
        assert isinstance(state, Deal)
        if state.mover is not None and (state.mover in gone or elapsed >= self.turn):
            return Move(state.mover, ABANDON if elapsed == KILLED else TIMEOUT)
        return None


PACES: dict[str, Pace] = {"crash": Climb(), "live-roulette": Spin(), "live-blackjack": Turns()}
