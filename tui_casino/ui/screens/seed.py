"""The whole of the next commitment, and a field for the player's own client seed."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.widgets import Input, Static

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_own_seed
from tui_casino.ui.screens.base import Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint

WHY = (
    "It is used exactly as typed, for the next bet only: a house that knew your seed could pick "
    "its next one to suit. Leave it empty, and a new one is drawn for you at each bet."
)


class SeedPage(Page):
    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("ctrl+y", "copy")]

    def __init__(self, sitting: Sitting, why: str = WHY) -> None:
        super().__init__(f"{sitting.game.title} · Your seed")
        self._sitting, self._why, self._problem = sitting, why, Caption()
        self._input = Input(sitting.own_seed, placeholder="Anything you like")
        self._input.cursor_blink = False

    def body(self) -> ComposeResult:
        seal = self._sitting.next
        with Container(classes="middle"), VerticalGroup(classes="card"):
            yield Static(f"1  The house has sealed round {seal.nonce:,}", classes="heading")
            yield Static(seal.commitment, classes="hash")
            yield Static(
                "Note this hash down outside the casino. The seed that is revealed after the round "
                "must hash to it.",
                classes="aside",
            )
            yield Static("2  Now choose your client seed", classes="heading")
            yield self._input
            yield self._problem
            yield Static(self._why, classes="aside")

    def hints(self) -> list[Hint]:
        return [
            Hint("enter", "Use it", "accept"),
            Hint("ctrl+y", "Copy the hash", "copy"),
            self.BACK,
        ]

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            self._sitting.own_seed = read_own_seed(self._input.value)
        except Refusal as refusal:
            self._problem.refuse(refusal)
        else:
            self.action_back()

    def action_copy(self) -> None:
        self.casino.copy("The commitment", self._sitting.next.commitment)
