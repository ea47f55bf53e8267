"""Tables where each safe step raises the multiplier, until the player cashes out or falls."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.stream import PLACES
from tui_casino.games.credits import FAIR_SHARE, NOTHING, pay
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
CERTAIN = Fraction(1)
TOP = 1_000_000
"""A step that reaches this multiplier cashes out by itself."""

_FAIR_SHARE, _EDGE = float(FAIR_SHARE), float(1 - FAIR_SHARE)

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


class Footing(Struct, frozen=True, eq=False):
    """Where some safe steps have led."""

    chance: Fraction
    """Of having come this far."""
    step: Step
    """The last one."""
    has_risked: bool = False
    is_top: bool = False

    def above(self, chance: Fraction) -> "Footing":
        return _above(self, *chance.as_integer_ratio())  # A fraction is slow to hash.


GROUND = Footing(CERTAIN, Step(CERTAIN, Fraction(1)))


@lru_cache(4096)
def _above(footing: Footing, numerator: int, denominator: int) -> Footing:
    chance = Fraction(numerator, denominator)
    multiplier = multiplier_at(reached := footing.chance * chance)
    return Footing(reached, Step(chance, multiplier), reached < 1, multiplier >= TOP)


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
        worth, variance = _FAIR_SHARE, 0.0
        for numerator, denominator in map(Fraction.as_integer_ratio, view.risked):
            chance = numerator / denominator
            variance += worth**2 * (1 / chance - 1)
            worth /= chance
        return Outlook(_EDGE if variance else 0, variance)


class FixedLadder(Ladder[Params, Outcome]):
    """One whose chances follow from the params alone. The last of its moves is the cash-out."""

    @abstractmethod
    def chances(self, params: Params) -> Sequence[Fraction]:
        """Of each step in turn."""

    def ways_up(self, taken: Sequence[str]) -> Iterable[str]:
        return self.moves[:-1]

    def steps(self, params: Params, outcome: Outcome, taken: Sequence[str]) -> dict[str, Fraction]:
        chances, height = self.chances(params), len(taken)
        return dict.fromkeys(self.ways_up(taken), chances[height]) if height < len(chances) else {}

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
    footing: Footing = GROUND
    fell: bool = False

    def __repr__(self) -> str:
        return f"Climb({self.game.name}, {self.moves})"  # The outcome is a secret.

    @property
    def over(self) -> bool:
        return not self.ahead

    def view(self, seat: int) -> View[Any]:
        game, footing, stake, risked = self.game, self.footing, self.seat.stake, self.risked
        multiplier = NOTHING if self.fell else footing.step.multiplier
        steps, legal, last = {}, dict.fromkeys(self.ahead, 0), None
        for move, chance in self.ahead.items():
            if chance is not last:  # Most steps share one chance.
                step, last = footing.above(chance).step, chance
            steps[move] = step
        if steps and footing.has_risked:
            legal[CASHOUT] = 0
        return LadderView(
            params=self.seat.params,
            stake=stake,
            wagered=stake,
            moves=self.moves,
            legal=legal,
            multiplier=multiplier,
            payout=None if steps else pay(stake, multiplier),
            steps=steps,
            risked=risked,
            seen=game.seen(self.outcome, len(risked)),
        )

    def after(self, seat: int, move: str) -> State:
        if not self.ahead:
            raise IllegalMove("the round is over")
        game, moves = self.game, (*self.moves, move)
        if move == CASHOUT and not self.footing.has_risked:
            raise IllegalMove("there is nothing to cash out before the first step with a risk")
        if move in (CASHOUT, ABANDON):
            return replace(self, moves=moves, ahead={})
        if (chance := self.ahead.get(move)) is None:
            raise IllegalMove(f"{printable(move[:24])} {game.why_not(self.moves, move)}")
        risked = (*self.risked, chance)
        if not game.is_safe(self.outcome, self.moves, move):
            return replace(self, moves=moves, ahead={}, risked=risked, fell=True)
        footing = self.footing.above(chance)
        ahead = {} if footing.is_top else game.steps(self.seat.params, self.outcome, moves)
        return Climb(game, self.seat, self.outcome, ahead, moves, risked, footing)


def first_failure(step: int | None, holds: float, steps: int) -> float:
    """The chance that it comes at that step, or never, if each holds with the same chance."""
    return holds**steps if step is None else holds ** (step - 1) * (1 - holds) * (step <= steps)
