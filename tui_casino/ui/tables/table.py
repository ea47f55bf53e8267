"""What a table gives to the frame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from tui_casino.games.game import Params
from tui_casino.house.slips import Turn
from tui_casino.ui.tables.board import Board


@dataclass(frozen=True)
class Setting(Generic[Params]):
    """A field of the bet panel. `read` and `step` give new params, or raise a Refusal."""

    label: str
    show: Callable[[Params], str]
    read: Callable[[Params, str], Params] | None = None
    step: Callable[[Params, int], Params] | None = None


@dataclass(frozen=True)
class Table:
    board: type[Board[Any, Any]]
    settings: tuple[Setting[Any], ...]
    """Between rounds, ← and → step the first, and ↑ and ↓ the second."""
    verb: str
    invitation: Callable[[Any], str]
    """What a bet with these params is, in a sentence."""
    step_verb: str = ""
    many_at_once: bool = False
    """A bet need not wait for the last one to land."""
    corners: bool = False
    """The board's top corners are empty, so on a small terminal the panels sit in them."""

    def verb_for(self, turn: Turn | None) -> str:
        return self.step_verb if turn else self.verb
