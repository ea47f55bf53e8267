"""What every game gives. The house, the verifier and the screens know games only by this."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

from tui_casino.games.credits import pay, times
from tui_casino.games.draw import Draw
from tui_casino.games.draw import Outcome as Outcome
from tui_casino.games.draw import Params as Params
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.text import folded, quoted

RULES = 1
"""The version of the rules. Every round records it, so that a later change cannot reach back."""

ABANDON = "abandon"
"""The house's move for a guest who is gone for good, or in a room whose process was killed."""
TIMEOUT = "timeout"
"""The house's move for a seat that has let its turn go by."""
VOID = "void"
"""The house's move for each seat, where bets never closed or a backup held the round open."""


class NoParams(Struct, frozen=True):
    pass


class Seat(Struct, Generic[Params], frozen=True):
    stake: int
    params: Params


class View(Struct, Generic[Params], frozen=True):
    """What one seat may know. No field of a view can hold a seed or a hidden part of the draw."""

    params: Params
    stake: int
    wagered: int
    moves: tuple[str, ...]
    legal: Mapping[str, int]
    """Each move that may be made now, and what it costs."""
    multiplier: Fraction
    """Of the opening stake."""
    payout: int | None
    """None while the round is open."""


class State(Protocol):
    """A round at one moment, secrets included. It never changes: a move gives the next one."""

    @property
    def over(self) -> bool: ...

    def view(self, seat: int) -> View[Any]: ...

    def after(self, seat: int, move: str) -> "State":
        """Raises IllegalMove."""


class Prize(Struct, frozen=True):
    event: str
    chance: Fraction
    multiplier: Fraction


class Odds(Struct, frozen=True):
    prizes: tuple[Prize, ...]
    rtp: Fraction
    """The return to the player, before payouts are rounded down."""
    variance: float = 0
    """Of the multiplier, unless that is up to the player's moves."""
    note: str = ""
    """What the prizes alone do not say."""
    exact: bool = True
    """False if the return is a published figure, and not computed from the rules."""


class Outlook(NamedTuple):
    """What a round was expected to do, for each credit of its stake."""

    cost: float
    variance: float


class Game(Draw[Params, Outcome]):
    moves: tuple[str, ...] = ()
    """Every move that a player could ever make."""
    moves_in_brief = "it has none"
    most_seats: int | None = None
    """Only where the seats bear on one another, so that a receipt must carry them all."""
    has_odds = True
    """False where the return is up to the players, so that `odds` refuses."""

    @abstractmethod
    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State: ...

    @abstractmethod
    def odds(self, params: Params) -> Odds: ...

    @abstractmethod
    def tell(self, view: View[Params], outcome: Outcome) -> str:
        """What happened in a finished round, in a sentence without its full stop."""

    def seat(self, stake: int, params: Params) -> Seat[Params]:
        """The bet with every param spelled out, or a Refusal if its parts disagree."""
        return Seat(stake, params)

    def stake_of(self, params: Params) -> int | None:
        """The stake, if the params settle it."""
        return None

    def raised(self, seat: Seat[Params], factor: Fraction) -> Seat[Params]:
        """The same bet, for so many times the credits."""
        return Seat(pay(seat.stake, factor), seat.params)

    def salvo(self, params: Params) -> int:
        """How many rounds one bet plays under one seed, each for the stake."""
        return 1

    def claim(self, outcome: Outcome, view: View[Params]) -> Outcome:
        """As much of the outcome as a finished round's receipt states."""
        return outcome

    def outlook(self, view: View[Params]) -> Outlook:
        return _usual_outlook(self, view.params)

    def situation(self, view: View[Params]) -> str:
        """Where an open round stands, in a few words."""
        return f"at {times(view.multiplier)}"

    def read_move(self, text: str) -> str:
        for move in self.moves:
            if folded(move) == folded(text):
                return move
        raise IllegalMove(f"{quoted(text)} is not a move at {self.title}: {self.moves_in_brief}")


AnyGame: TypeAlias = Game[Any, Any]


@lru_cache(256)
def odds_of(game: AnyGame, params: Struct) -> Odds:
    return game.odds(params)


@lru_cache(256)
def _usual_outlook(game: AnyGame, params: Struct) -> Outlook:
    odds = odds_of(game, params)
    return Outlook(float(1 - odds.rtp), odds.variance)
