"""The parts of the history: the tables to filter by, and the list of rounds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from textual.content import Content

from tui_casino.games.credits import times
from tui_casino.games.draw import DECK
from tui_casino.games.receipt import Receipt
from tui_casino.games.round import story
from tui_casino.games.schemes import PLAYABLE
from tui_casino.games.text import printable
from tui_casino.house.slips import Blot
from tui_casino.ui.figures import fitted, tint, title_of
from tui_casino.ui.logbook import Logbook
from tui_casino.ui.widgets.line import Line, clickable, sentence
from tui_casino.ui.widgets.rows import Cells, Column, Rows
from tui_casino.verify.check import Verdict
from tui_casino.verify.receipts import check_receipt

WITH_STORIES = 120
"""The width from which each row says what happened."""


@lru_cache(256)
def verdict_on(receipt: Receipt) -> Verdict:
    return check_receipt(receipt)


def told(receipt: Receipt) -> str:
    """What happened, as recomputed from the seeds, or why that cannot be said."""
    verdict = verdict_on(receipt)
    if verdict.status == "mismatch" or verdict.view is None or verdict.outcome is None:
        return f"✗ {sentence(verdict.reason)}"
    return story(PLAYABLE[receipt.scheme, receipt.game], verdict.view, verdict.outcome)


def when(receipt: Receipt) -> str:
    return printable(receipt.time)[:19].replace("T", " ")


class Filters(Line):
    _tables: Sequence[str | None] = ()
    _chosen, _faults_only = 0, False

    def offer(self, tables: Sequence[str | None], chosen: str | None, faults_only: bool) -> None:
        self._tables, self._chosen, self._faults_only = tables, tables.index(chosen), faults_only
        self.refresh()

    def render(self) -> Content:
        if self._faults_only:
            title = f" ✗ Rounds at fault · {title_of(self._tables[self._chosen])} "
            return Content.styled(title, "bold $on-bright on $error")
        tabs = [self._tab(index, table) for index, table in enumerate(self._tables)]
        first, last, room = 0, len(tabs), self.size.width - 4
        while last - first > 1 and sum(tab.cell_length for tab in tabs[first:last]) > room:
            if self._chosen - first >= last - self._chosen:
                first += 1
            else:
                last -= 1
        return Content.assemble(
            clickable(Content.styled("‹ ", "bold $primary"), "screen.step_filter(-1)"),
            *tabs[first:last],
            clickable(Content.styled(" ›", "bold $primary"), "screen.step_filter(1)"),
        )

    def _tab(self, index: int, table: str | None) -> Content:
        look = "bold $on-bright on $primary" if index == self._chosen else "$muted"
        return clickable(Content.styled(f" {title_of(table)} ", look), f"screen.filter({table!r})")


class RoundList(Rows):
    wheel = 3

    def __init__(self, book: Logbook) -> None:
        super().__init__()
        self.book = book

    def columns(self, width: int) -> Sequence[Column]:
        stories = width >= WITH_STORIES
        more = 0 if stories else max(0, width - 77) // 4
        columns = [
            Column("Time (UTC)", 19, "<"),
            Column(" Table", 15 + more, "<"),
            Column("Nonce", 7),
            Column("Stake", 9 + more),
            Column("Multiplier", 10 + more),
            Column("Profit", 11 + more),
        ]
        rest = width - sum(column.width + 1 for column in columns)
        return [*columns, *[Column("  What happened", rest, "<")] * stories]

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        if (entry := self.book.get(index)) is None:
            return []
        if isinstance(entry, Blot):
            return [("✗ Cannot be read", self.palette.lose)]
        palette, receipt = self.palette, entry.receipt
        profit, nonce = receipt.payout - receipt.wagered, f"{receipt.nonce:,}"
        view = verdict_on(receipt).view
        # The payout is rounded down, so only the replay knows the multiplier that the table showed.
        sound = view is not None and view.payout == receipt.payout
        paid = view.multiplier if view and sound else Fraction(receipt.payout, receipt.stake or 1)
        stake, multiplier = receipt.stake, times(paid)
        if receipt.scheme == DECK:  # Its stake is the whole stack, of which this much was bet.
            stake = receipt.wagered
            multiplier = times(paid := Fraction(receipt.payout, stake)) if stake else "–"
        if len(multiplier) > columns[4].width:
            multiplier = f"×{fitted(int(paid * 100), 0)}"
        return [
            (when(receipt), palette.muted),
            (f" {title_of(receipt.game)}", palette.text),
            (nonce if len(nonce) <= columns[2].width else str(receipt.nonce), palette.muted),
            (fitted(stake, columns[3].width), palette.text),
            (multiplier, palette.text if receipt.payout else palette.muted),
            (fitted(profit, columns[5].width, True), tint(profit, palette)),
            (f"  {told(receipt)}" if len(columns) > 6 else "", palette.muted),
        ]
