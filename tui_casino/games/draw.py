"""What it takes to verify a game: its draw, and how a claim compares with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from tui_casino.fair.seeds import commit
from tui_casino.fair.stream import Stream
from tui_casino.fair.trace import Trace

WORDS, FLOATS, DECK, CHAIN = SCHEMES = "words", "floats", "deck", "chain"

Params = TypeVar("Params", bound=Struct)
Outcome = TypeVar("Outcome", bound=Struct)


class Draw(ABC, Generic[Params, Outcome]):
    name: str
    title: str
    scheme = WORDS
    stream: type[Stream] = Stream
    trace: type[Trace] = Trace
    """Both are the scheme's."""
    params_type: type[Params]
    """Every field has the table's default, and a value out of range raises a Refusal."""
    outcome_type: type[Outcome]
    drawn_with: tuple[str, ...] = ()
    """The params that the draw needs."""
    assumed: tuple[str, ...] = ()
    """The params whose default belongs to the scheme, so that even a receipt may omit them."""
    unordered: tuple[str, ...] = ()
    """The outcome's lists whose order means nothing."""
    endless: tuple[str, ...] = ()
    """The outcome's lists that run on past the round, and are compared as far as a claim goes."""
    named_by: Mapping[str, str] = {}
    """The outcome's keys that are drawn only if a param is given, each with that param."""
    claim_chances: Mapping[str, Callable[[Any, Any], float]]
    """By the outcome's key: how likely a value is to be drawn, given that value and the params."""
    room_seed = ""
    """Only a shared table has one: the fixed client seed of its rounds."""

    @abstractmethod
    def draw(self, stream: Stream, params: Params) -> Outcome: ...

    @abstractmethod
    def meanings(self, outcome: Outcome) -> Iterable[str]:
        """What each word that the draw accepted came to mean, for the trace."""

    def commit(self, server_seed: str, params: Params) -> str:
        return commit(server_seed)

    def implied(self, claim: Mapping[str, Any]) -> Mapping[str, object]:
        """What stands for the params that a record with this claim leaves out."""
        return dict.fromkeys(self.named_by.values(), "") if self.named_by else {}


AnyDraw: TypeAlias = Draw[Any, Any]
