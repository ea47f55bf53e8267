"""The row of buttons under the Hold'em table."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from tui_casino.games.credits import shown
from tui_casino.games.poker.moves import CALL, CHECK, FOLD, RAISE
from tui_casino.games.poker.view import PokerView
from tui_casino.ui.figures import fitted
from tui_casino.ui.poker_croupier import SIZES
from tui_casino.ui.widgets.button import KeyButton
from tui_casino.ui.widgets.field import Field

KEYS = {"f": FOLD, "c": CALL, "r": RAISE}


class MoveBar(HorizontalGroup):
    def __init__(self, step: Callable[[int], object]) -> None:
        super().__init__()
        self._fold, self._call, self._raise = (
            KeyButton(key, f"move({name!r})", f"chip {name}") for key, name in KEYS.items()
        )
        self.amount = Field("", step, indent=0)
        self._sizes = [KeyButton(str(n + 1), f"size({n})", "chip size") for n in range(len(SIZES))]

    def compose(self) -> ComposeResult:
        yield from (self._fold, self._call, self._raise, self.amount, *self._sizes)

    def update(self, view: PokerView | None, amount: int | None) -> None:
        """With no view, it is not the player's turn."""
        legal, raising = view.legal if view else {}, amount is not None
        self._fold.offer("Fold", FOLD in legal)
        call = f"Call {fitted(legal[CALL], 7)}" if CALL in legal else "Call"
        self._call.offer("Check" if CHECK in legal else call, bool(legal))
        verb = "Bet" if view and not view.high else "Raise to"
        self._raise.offer(
            "All in" if raising and view and amount == view.most_raise else verb, raising
        )
        self.amount.show("" if amount is None else shown(amount))
        self.amount.disabled = not raising
        for button, label in zip(self._sizes, SIZES, strict=True):
            button.offer(label, raising)


class SeatBar(HorizontalGroup):
    """Takes its place between hands."""

    def __init__(self) -> None:
        super().__init__()
        self._main, self._stand = KeyButton("space", "main"), KeyButton("s", "stand_up", "chip")

    def compose(self) -> ComposeResult:
        yield from (self._main, self._stand)

    def update(self, verb: str, stack: int) -> None:
        self._main.offer(verb)
        self._stand.offer(f"Stand up with {shown(stack)}" if stack else "Stand up")
