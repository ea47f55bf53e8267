"""Pages with a slip at their foot: those that do long jobs, and those that show a list."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding
from textual.worker import Worker

from tui_casino.games.refusal import Refusal
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.rows import Rows
from tui_casino.ui.widgets.slip import Slip


class BusyPage(Page):
    """While its errand runs, the only thing to do is to stop it."""

    STOP = Hint("esc", "Stop", "back")
    STOPPED = "Stopped before the end."

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._slip = Slip()
        self._errand: Worker[None] | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "back" or self._errand is None

    def action_back(self) -> None:
        if self._errand:
            self._errand.cancel()
            self._errand = None
            self._slip.report("Stopped", self.STOPPED)
            self.update_bars()
        else:
            super().action_back()

    async def _attempt(self, job: Callable[[], Awaitable[object]]) -> None:
        """By itself, for a short job: the keys that follow wait for it."""
        try:
            await job()
        except Refusal as refusal:
            self._slip.refuse(refusal)

    def _begin(self, errand: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            await self._attempt(errand)
            self._errand = None
            self.update_bars()

        if self._errand is None:
            self._errand = self.run_worker(run)
            self.update_bars()


class ListPage(BusyPage):
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("pagedown", "leaf(1)"),
        Binding("home", "choose(0)"),
        Binding("end", "last"),
        Binding("enter,v", "open"),
    ]

    def __init__(self, title: str, rows: Rows) -> None:
        super().__init__(title)
        self._rows = rows

    def describe(self, index: int) -> None:
        """Says more of the chosen row, on the slip."""

    async def on_rows_picked(self, event: Rows.Picked) -> None:
        await self.run_action("open" if event.again else f"choose({event.index})")

    async def on_rows_scrolled(self, event: Rows.Scrolled) -> None:
        await self.run_action(f"move({event.by})")

    def action_choose(self, index: int) -> None:
        count = self._rows.count
        self._rows.show(count, max(0, min(index, count - 1)))
        if count:
            self.describe(self._rows.chosen)
        self.update_bars()

    def action_move(self, by: int) -> None:
        self.action_choose(self._rows.chosen + by)

    def action_leaf(self, pages: int) -> None:
        self.action_move(pages * self._rows.in_view)

    def action_last(self) -> None:
        self.action_choose(self._rows.count)
