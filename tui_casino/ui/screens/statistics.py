"""What the rounds have come to, beside what the odds said: overall, and at each table."""

from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.totals import Totals
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.blank import Blank
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.report import Played, Report
from tui_casino.ui.widgets.rows import Rows


class StatisticsPage(Page):
    BINDINGS = [Binding("up,left", "step(-1)"), Binding("down,right", "step(1)")]

    def __init__(self) -> None:
        super().__init__("Statistics")
        self._report, self._played = Report(), Played()

    def body(self) -> ComposeResult:
        yield self._report.add_class("rounds")
        yield self._played.add_class("rounds")
        yield Blank(
            "Play a little, and this page charts your balance,",
            "and how much of your result is luck and how much the house's edge.",
        )

    def hints(self) -> list[Hint]:
        return [*[Hint("↑↓", "Table", "step(1)")] * bool(self._played.tables), self.BACK]

    def on_mount(self) -> None:
        self.call_next(self._load)

    async def _load(self) -> None:
        try:
            self.casino.purse, summaries = await self.casino.visit.overview()
        except Refusal as refusal:
            self.casino.complain(refusal)
            return
        played = [(each.game, each.totals) for each in summaries if each.totals.rounds]
        self.set_class(not played, "-blank")
        if played:
            self._played.tables = [(None, Totals().plus(*(own for _, own in played))), *played]
            unrated = (own for table, own in played if not GAMES[table].has_odds)
            self._played.unrated = Totals().plus(*unrated)
            self._played.styles.height = len(played) + 2
            await self._choose(0)
        self.update_bars()

    async def on_rows_picked(self, event: Rows.Picked) -> None:
        await self._choose(event.index)

    async def on_rows_scrolled(self, event: Rows.Scrolled) -> None:
        await self.action_step(event.by)

    async def action_step(self, by: int) -> None:
        if tables := self._played.tables:
            await self._choose((self._played.chosen + by) % len(tables))

    async def _choose(self, index: int) -> None:
        table, _ = self._played.tables[index]
        try:
            self._report.show(
                table, await self.casino.visit.course(table), self._played.rated(index)
            )
        except Refusal as refusal:
            self._report.show(table, [])
            self.casino.complain(refusal)
        self._played.show(len(self._played.tables), index)
