"""Tables where each safe step raises the multiplier, until the player cashes out or falls."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.credits import FAIR_SHARE, pay
from tui_casino.games.game import Game, Odds, Outcome, Params, Prize, Seat, State, View
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.text import printable

CASHOUT = "cashout"
ABANDON = "abandon"
"""The house's move for a guest who is gone for good. No player can make it."""
TOP = 1_000_000
"""A step that reaches this multiplier cashes out by itself."""


def multiplier_at(chance: Fraction) -> Fraction:
    """What having come this far is worth. Before any risk, that is the stake."""
    return FAIR_SHARE / chance if chance < 1 else Fraction(1)


class Step(Struct, frozen=True):
    chance: Fraction
    multiplier: Fraction
    """What the round is worth if the step is safe."""


class LadderView(View[Params], frozen=True):
    steps: Mapping[str, Step]
    """The legal moves, but for the cash-out."""


class Ladder(Game[Params, Outcome]):
    @abstractmethod
    def steps(self, params: Params, outcome: Outcome, taken: Sequence[str]) -> dict[str, Fraction]:
        """The steps that may follow those taken, each with its chance. None are left at the top."""

    @abstractmethod
    def is_safe(self, outcome: Outcome, taken: Sequence[str], step: str) -> bool: ...

    @abstractmethod
    def rungs(self, params: Params) -> Iterable[tuple[str, Fraction]]:
        """For the paytable: the name of each rung, and the chance of the step onto it."""

    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State:
        (seat,) = seats
        return Climb(self, seat, outcome, self.steps(seat.params, outcome, ()))

    def odds(self, params: Params) -> Odds:
        prizes, chance = [], Fraction(1)
        for name, step_chance in self.rungs(params):
            chance *= step_chance
            prizes.append(Prize(name, chance, multiplier_at(chance)))
            if prizes[-1].multiplier >= TOP:
                break
        # Unpacking holds the rule that stopping on any rung returns the same.
        (rtp,) = {prize.chance * prize.multiplier for prize in prizes}
        return Odds(tuple(prizes), rtp)


class Climb(Struct, Generic[Params, Outcome], frozen=True):
    game: Ladder[Params, Outcome]
    seat: Seat[Params]
    outcome: Outcome
    ahead: Mapping[str, Fraction]
    moves: tuple[str, ...] = ()
    chance: Fraction = Fraction(1)
    """Of having come this far."""
    multiplier: Fraction = Fraction(1)

    def __repr__(self) -> str:
        return f"Climb({self.game.name}, {self.moves})"  # The outcome is a secret.

    @property
    def over(self) -> bool:
        return not self.ahead

    def view(self, seat: int) -> View[Any]:
        stake = self.seat.stake
        offers = {c: Step(c, multiplier_at(self.chance * c)) for c in set(self.ahead.values())}
        steps = {move: offers[chance] for move, chance in self.ahead.items()}
        legal = dict.fromkeys([*steps, CASHOUT] if steps and self.chance < 1 else steps, 0)
        payout = pay(stake, self.multiplier) if self.over else None
        return LadderView(
            self.seat.params, stake, stake, self.moves, legal, self.multiplier, payout, steps
        )

    def after(self, seat: int, move: str) -> State:
        if self.over:
            raise IllegalMove("the round is over")
        ended = replace(self, moves=(*self.moves, move), ahead={})
        if move == CASHOUT and self.chance == 1:
            raise IllegalMove("there is nothing to cash out before the first step")
        if move in (CASHOUT, ABANDON):
            return ended
        if move not in self.ahead:
            why = "has been played already" if move in self.moves else "cannot be played now"
            raise IllegalMove(f"{printable(move[:24])} {why}")
        if not self.game.is_safe(self.outcome, self.moves, move):
            return replace(ended, multiplier=Fraction(0))
        chance = self.chance * self.ahead[move]
        multiplier = multiplier_at(chance)
        ahead = self.game.steps(self.seat.params, self.outcome, ended.moves)
        return replace(
            ended, chance=chance, multiplier=multiplier, ahead=ahead if multiplier < TOP else {}
        )
