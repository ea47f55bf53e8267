"""The top line of every screen: where you are, and credits that are plainly worth nothing."""

from textual.content import Content

from tui_casino.games.credits import shown
from tui_casino.house.slips import Purse
from tui_casino.ui.widgets.line import clickable, spread
from tui_casino.ui.widgets.text_canvas import TextCanvas


class Header(TextCanvas):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title, self._badge, self._purse, self._refill = title, ("", ""), Purse(0, 0), False

    def show(self, badge: tuple[str, str], purse: Purse, refill: bool) -> None:
        if (badge, purse, refill) != (self._badge, self._purse, self._refill):
            self._badge, self._purse, self._refill = badge, purse, refill
            self.redraw()

    def render(self) -> Content:
        left = Content.styled(f"♠ {self._title}", "bold $primary")
        right = Content.assemble((shown(self._purse.balance), "bold $primary"), " virtual credits")
        if self._refill:
            offer = Content.styled(" r Refill ", "bold $on-bright on $success")
            right = Content.assemble(clickable(offer, "screen.refill"), "  ", right)
        whole = right + Content.styled(" · no cash value", "$muted")
        if left.cell_length + whole.cell_length < self.size.width:
            right = whole
        name, code = self._badge
        # A guest's code matters more than the name: it is needed just when the screen is lost.
        for badge in (f"{name} · code {code}", f"code {code}", code) if code else (name,):
            named = Content.assemble(left, "  ", (badge, "$muted"))
            if named.cell_length + right.cell_length < self.size.width:
                return spread(named, right, self.size.width)
        if code and (room := self.size.width - right.cell_length - len(code) - 3) > 0:
            left = Content.assemble(left.truncate(room, ellipsis=True), "  ", (code, "$muted"))
        return spread(left, right, self.size.width)
