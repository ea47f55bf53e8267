"""The top line of every screen: where you are, and credits that are plainly worth nothing."""

from textual.content import Content
from textual.widget import Widget

from tui_casino.games.credits import shown
from tui_casino.house.slips import Purse
from tui_casino.ui.widgets.line import clickable, spread


class Header(Widget):
    ALLOW_SELECT = False

    def __init__(self, title: str, player: str) -> None:
        super().__init__()
        self._title, self._player, self._purse, self._refill = title, player, Purse(0, 0), False
        self.auto_links = False

    def show(self, purse: Purse, refill: bool) -> None:
        if (purse, refill) != (self._purse, self._refill):
            self._purse, self._refill = purse, refill
            self.refresh()

    def render(self) -> Content:
        left = Content.styled(f"♠ {self._title}", "bold $primary")
        right = Content.assemble(
            (shown(self._purse.balance), "bold $primary"),
            " virtual credits",
            (" · no cash value", "$muted"),
        )
        if self._refill:
            offer = Content.styled(" r Refill ", "bold $on-bright on $success")
            right = Content.assemble(clickable(offer, "screen.refill"), "  ", right)
        named = Content.assemble(left, "  ", (self._player, "$muted"))
        fits = named.cell_length + right.cell_length < self.size.width
        return spread(named if fits else left, right, self.size.width)
