"""What every game gives. The house, the verifier and the screens know games only by this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.text import folded, quoted

RULES = 1
"""The version of the rules. Every round records it, so that a later change cannot reach back."""

Params = TypeVar("Params", bound=Struct)
Outcome = TypeVar("Outcome", bound=Struct)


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
    """The exact return to the player, before payouts are rounded down."""


class Game(ABC, Generic[Params, Outcome]):
    name: str
    title: str
    params_type: type[Params]
    """Every field has the table's default, and a value out of range raises a Refusal."""
    outcome_type: type[Outcome]
    drawn_with: tuple[str, ...] = ()
    """The params that the draw needs."""
    unordered: tuple[str, ...] = ()
    """The outcome's lists whose order means nothing."""
    moves: tuple[str, ...] = ()
    """Every move that a player could ever make."""
    moves_in_brief = "it has none"

    @abstractmethod
    def draw(self, stream: Stream, params: Params) -> Outcome: ...

    @abstractmethod
    def open(self, seats: Sequence[Seat[Params]], outcome: Outcome) -> State: ...

    @abstractmethod
    def odds(self, params: Params) -> Odds: ...

    @abstractmethod
    def meanings(self, outcome: Outcome) -> list[str]:
        """What each word that the draw accepted came to mean, for the trace."""

    @abstractmethod
    def tell(self, view: View[Params], outcome: Outcome) -> str:
        """What happened in a finished round, in a sentence without its full stop."""

    def read_move(self, text: str) -> str:
        for move in self.moves:
            if folded(move) == folded(text):
                return move
        raise IllegalMove(f"{quoted(text)} is not a move at {self.title}: {self.moves_in_brief}")


AnyGame: TypeAlias = Game[Any, Any]
