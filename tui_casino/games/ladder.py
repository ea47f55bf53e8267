"""Tables where each safe step raises the multiplier, until the player cashes out or falls."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from operator import mul
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.stream import PLACES
from tui_casino.games.credits import FAIR_SHARE, pay
from tui_casino.games.game import (
    ABANDON,
    Game,
    Odds,
    Outcome,
    Outlook,
    Params,
    Prize,
    Seat,
    State,
    View,
)
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.text import counted, printable

CASHOUT = "cashout"
TOP = 1_000_000
"""A step that reaches this multiplier cashes out by itself."""

Difficulty = Literal["easy", "medium", "hard", "expert"]


def multiplier_at(chance: Fraction) -> Fraction:
    """What having come this far is worth. Before any risk, that is the stake."""
    return FAIR_SHARE / chance if chance < 1 else Fraction(1)


@cache
def chances_among(hazards: int) -> tuple[Fraction, ...]:
    """Of each step in turn, where 25 places hide so many hazards and each step opens one."""
    safe = PLACES - hazards
    return tuple(Fraction(safe - opened, PLACES - opened) for opened in range(safe))


class Step(Struct, frozen=True):
    chance: Fraction
    multiplier: Fraction
    """What the round is worth if the step is safe."""


class LadderView(View[Params], frozen=True):
    steps: Mapping[str, Step]
    """The legal moves, but for the cash-out."""
    risked: tuple[Fraction, ...]
    """The chance of each step that was taken, a fatal one included."""
    seen: tuple[str, ...]
    """What the draw has shown so far, such as the cards."""

    @property
    def fell(self) -> bool:
        return not self.multiplier

    @property
    def height(self) -> int:
        """How many steps were safe."""
        return len(self.risked) - self.fell


class Ladder(Game[Params, Outcome]):
    rung: str
    """What a safe step is called."""
    odds_note = "The return is the same wherever you cash out."

    @abstractmethod
    def steps(self, params: Params, outcome: Outcome, taken: Sequence[str]) -> dict[str, Fraction]:
        """The steps that may follow those taken, each with its chance. None are left at the top."""

    @abstractmethod
    def is_safe(self, outcome: Outcome, taken: Sequence[str], step: str) -> bool: ...

    @abstractmethod
    def rungs(self, params: Params) -> Iterable[tuple[str, Fraction]]:
        """For the paytable: places to stop, each with the chance of coming that far."""

    @abstractmethod
    def tell_fall(self, view: LadderView[Params]) -> str: ...

    def tell_height(self, view: LadderView[Params]) -> str:
        return f"Cashed out with {counted(view.height, self.rung)}"

    def seen(self, outcome: Outcome, steps: int) -> tuple[str, ...]:
        return ()

    def why_not(self, taken: Sequence[str], step: str) -> str:
        return "cannot be played now"

    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State:
        (seat,) = seats
        return Climb(self, seat, outcome, self.steps(seat.params, outcome, ()))

    def odds(self, params: Params) -> Odds:
        prizes = []
        for name, chance in self.rungs(params):
            prizes.append(Prize(name, chance, multiplier_at(chance)))
            if prizes[-1].multiplier >= TOP:
                break
        # Unpacking holds the rule that stopping on any rung returns the same.
        (rtp,) = {prize.chance * prize.multiplier for prize in prizes}
        return Odds(tuple(prizes), rtp, note=self.odds_note)

    def tell(self, view: View[Params], outcome: Outcome) -> str:
        assert isinstance(view, LadderView)
        return self.tell_fall(view) if view.fell else self.tell_height(view)

    def outlook(self, view: View[Params]) -> Outlook:
        """The edge is taken once. After that each step is a fair bet of all the round is worth."""
        assert isinstance(view, LadderView)
        worth, variance = float(FAIR_SHARE), 0.0
        for chance in map(float, view.risked):
            variance += worth**2 * (1 / chance - 1)
            worth /= chance
        return Outlook(float(1 - FAIR_SHARE) if variance else 0, variance)


class FixedLadder(Ladder[Params, Outcome]):
    """One whose chances follow from the params alone."""

    @abstractmethod
    def chances(self, params: Params) -> Sequence[Fraction]:
        """Of each step in turn."""

    def ways_up(self, taken: Sequence[str]) -> Iterable[str]:
        return (move for move in self.moves if move != CASHOUT)

    def steps(self, params: Params, outcome: Outcome, taken: Sequence[str]) -> dict[str, Fraction]:
        ahead = self.chances(params)[len(taken) :]
        return dict.fromkeys(self.ways_up(taken), ahead[0]) if ahead else {}

    def rungs(self, params: Params) -> Iterable[tuple[str, Fraction]]:
        for height, chance in enumerate(accumulate(self.chances(params), mul), 1):
            yield counted(height, self.rung), chance


class Climb(Struct, Generic[Params, Outcome], frozen=True):
    game: Ladder[Params, Outcome]
    seat: Seat[Params]
    outcome: Outcome
    ahead: Mapping[str, Fraction]
    moves: tuple[str, ...] = ()
    risked: tuple[Fraction, ...] = ()
    chance: Fraction = Fraction(1)
    """Of having come this far."""
    multiplier: Fraction = Fraction(1)

    def __repr__(self) -> str:
        return f"Climb({self.game.name}, {self.moves})"  # The outcome is a secret.

    @property
    def over(self) -> bool:
        return not self.ahead

    def view(self, seat: int) -> View[Any]:
        stake, steps, step = self.seat.stake, {}, None
        for move, chance in self.ahead.items():
            if step is None or step.chance is not chance:  # Most steps share one chance.
                step = Step(chance, multiplier_at(self.chance * chance))
            steps[move] = step
        return LadderView(
            params=self.seat.params,
            stake=stake,
            wagered=stake,
            moves=self.moves,
            legal=dict.fromkeys([*steps, CASHOUT] if steps and self.chance < 1 else steps, 0),
            multiplier=self.multiplier,
            payout=pay(stake, self.multiplier) if self.over else None,
            steps=steps,
            risked=self.risked,
            seen=self.game.seen(self.outcome, len(self.risked)),
        )

    def after(self, seat: int, move: str) -> State:
        if self.over:
            raise IllegalMove("the round is over")
        ended = replace(self, moves=(*self.moves, move), ahead={})
        if move == CASHOUT and self.chance == 1:
            raise IllegalMove("there is nothing to cash out before the first step with a risk")
        if move in (CASHOUT, ABANDON):
            return ended
        if move not in self.ahead:
            raise IllegalMove(f"{printable(move[:24])} {self.game.why_not(self.moves, move)}")
        ended = replace(ended, risked=(*self.risked, self.ahead[move]))
        if not self.game.is_safe(self.outcome, self.moves, move):
            return replace(ended, multiplier=Fraction(0))
        chance = self.chance * self.ahead[move]
        multiplier = multiplier_at(chance)
        ahead = self.game.steps(self.seat.params, self.outcome, ended.moves)
        return replace(
            ended, chance=chance, multiplier=multiplier, ahead=ahead if multiplier < TOP else {}
        )
