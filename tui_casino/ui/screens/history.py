"""Every settled round, to look through, verify, replay and export."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, printable
from tui_casino.house.slips import Entry
from tui_casino.ui import errands, files
from tui_casino.ui.evidence import Evidence
from tui_casino.ui.logbook import Logbook, Shortlist
from tui_casino.ui.screens.busy import BusyPage
from tui_casino.ui.widgets.blank import Blank
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.rounds import Filters, RoundList
from tui_casino.ui.widgets.rows import Rows
from tui_casino.verify.histories import has_history, history_of
from tui_casino.verify.receipts import SEALED


class HistoryPage(BusyPage):
    STOPPED = "Stopped before the end. No file was written."
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("pagedown", "leaf(1)"),
        Binding("home", "newest"),
        Binding("end", "oldest"),
        Binding("left", "step_filter(-1)"),
        Binding("right", "step_filter(1)"),
        Binding("enter,v", "verify"),
        Binding("p", "replay"),
        Binding("r", "copy_receipt"),
        Binding("h", "copy_history"),
        Binding("x", "export"),
        Binding("a", "verify_all"),
    ]

    def __init__(self) -> None:
        super().__init__("History")
        self._tables: list[str | None] = [None]
        self._filters, self._list = Filters(), RoundList(Logbook(self.casino.visit, None, 0))

    def body(self) -> ComposeResult:
        yield self._filters.add_class("rounds")
        yield self._list.add_class("rounds")
        yield self._slip.add_class("rounds")
        yield Blank(
            "Every round that you finish is kept here with its seeds,",
            "for you to replay, verify and export at any time.",
        )

    def hints(self) -> list[Hint]:
        if self._errand:
            return [self.STOP]
        if self._slip.answer.display:
            return [Hint("enter", "Export", "start_export"), Hint("esc", "Cancel", "back")]
        if not self._list.count:
            return [self.BACK]
        return [
            Hint("←→", "Table", "step_filter(1)", spare=True),
            Hint("v", "Verify", "verify"),
            Hint("p", "Replay", "replay"),
            Hint("r", "Copy", "copy_receipt"),
            *[Hint("h", "PHH", "copy_history")]
            * bool(self._receipt and has_history(self._receipt)),
            Hint("x", "Export", "export"),
            Hint("a", "Verify all", "verify_all"),
            self.BACK,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._slip.answer.display:
            return action in ("back", "start_export")
        return super().check_action(action, parameters)

    def on_mount(self) -> None:
        self.call_next(self.action_filter, None)

    async def on_resize(self) -> None:
        if self._receipt:
            await self.run_action("move(0)")

    async def on_rows_picked(self, event: Rows.Picked) -> None:
        await self.run_action("verify" if event.again else f"choose({event.index})")

    async def on_rows_scrolled(self, event: Rows.Scrolled) -> None:
        await self.run_action(f"move({event.by})")

    def on_input_submitted(self) -> None:
        self.action_start_export()

    async def action_filter(self, table: str | None) -> None:
        try:
            self.casino.purse, summaries = await self.casino.visit.overview()
        except Refusal as refusal:
            self._slip.refuse(refusal)
            return
        counts = {each.game: each.totals.rounds for each in summaries if each.totals.rounds}
        self._tables = [None, *counts]
        self.set_class(not counts, "-blank")
        count = counts[table] if table else sum(counts.values())
        await self._turn_to(Logbook(self.casino.visit, table, count), 0)

    async def action_step_filter(self, by: int) -> None:
        at = self._tables.index(self._book.table)
        await self.action_filter(self._tables[(at + by) % len(self._tables)])

    async def action_choose(self, index: int) -> None:
        await self._turn_to(self._book, max(0, min(index, self._book.count - 1)))

    async def action_move(self, by: int) -> None:
        await self.action_choose(self._list.chosen + by)

    async def action_leaf(self, pages: int) -> None:
        await self.action_move(pages * self._list.in_view)

    async def action_newest(self) -> None:
        if isinstance(self._book, Shortlist):
            await self.action_choose(0)
        else:
            await self.action_filter(self._book.table)  # Another terminal may have played.

    async def action_oldest(self) -> None:
        await self.action_choose(self._book.count)

    def action_verify(self) -> None:
        from tui_casino.ui.screens.fairness import FairnessPage
        from tui_casino.ui.screens.verify import VerifyPage

        if self._receipt and self.is_active:
            sealed, evidence = self._receipt.sealed, Evidence(self._receipt)
            self.app.push_screen(FairnessPage(self._reread) if sealed else VerifyPage([evidence]))

    def action_replay(self) -> None:
        from tui_casino.ui.screens.replay import ReplayPage

        if self._receipt and self.is_active:
            try:
                self.app.push_screen(ReplayPage(self._receipt))
            except Refusal as refusal:
                self._slip.refuse(refusal)

    def action_copy_receipt(self) -> None:
        if self._receipt:
            self.casino.copy("The receipt", self._receipt.as_json())

    def action_copy_history(self) -> None:
        if self._receipt:
            try:
                self.casino.copy("The hand history", history_of(self._receipt))
            except Refusal as refusal:
                self._slip.refuse(refusal)

    def action_export(self) -> None:
        if not (venue := self.casino.venue).is_own:
            # The remote command gives only a key's own rounds at the real tables.
            by_command = not (venue.return_code or self.stand_in)
            way = "add export to your ssh command" if by_command else "press r to copy a receipt"
            why = "a kiosk" if venue.kiosk else f"{way}: the server"
            self._slip.refuse(Refusal(f"{why} writes no files"))
        elif (book := self._book).count:
            title = f"Export {counted(book.count, 'receipt')} to"
            self._slip.ask(title, f"{book.table or 'casino'}-receipts.csv")
            self.update_bars()

    def action_start_export(self) -> None:
        if not self._slip.answer.display:
            return
        try:
            path = files.read_destination(self._slip.answer.value)
        except Refusal as refusal:
            self._slip.refuse(refusal)
        else:
            self._slip.stop_asking()
            self._start("Export", partial(self._export, path))

    def action_verify_all(self) -> None:
        if self._book.count:
            self._start("Verify all", self._verify_all)

    def action_back(self) -> None:
        if self._errand:
            super().action_back()
        elif self._slip.answer.display:
            self._slip.stop_asking()
            self.call_next(self.action_move, 0)
        elif isinstance(self._book, Shortlist):
            self.call_next(self.action_filter, self._book.table)
        else:
            super().action_back()
        self.update_bars()

    @property
    def _book(self) -> Logbook:
        return self._list.book

    @property
    def _receipt(self) -> Receipt | None:
        entry = self._book.get(self._list.chosen)
        return entry.receipt if isinstance(entry, Entry) else None

    async def _reread(self) -> None:
        chosen = self._list.chosen
        await self.action_filter(self._book.table)
        await self.action_choose(chosen)

    async def _turn_to(self, book: Logbook, index: int) -> None:
        try:
            await book.turn_to(index, self.app.size.height)
        except Refusal as refusal:
            self._slip.refuse(refusal)
            return
        self._list.book = book
        self._list.show(book.count, index)
        self._filters.offer(self._tables, book.table, isinstance(book, Shortlist))
        if receipt := self._receipt:
            self._slip.describe(receipt, f"{index + 1:,} of {book.count:,}")
        elif blot := book.get(index):
            said = f"✗ The ledger is damaged at its round {blot.number:,}. `audit` tells more."
            self._slip.report("Unreadable round", said, "bold $error")
        self.update_bars()

    def _start(self, title: str, errand: Callable[[errands.Progress], Awaitable[None]]) -> None:
        progress = partial(self._slip.progress, title, count=self._book.count)
        progress(0)
        self._begin(partial(errand, progress))

    async def _export(self, path: Path, progress: errands.Progress) -> None:
        receipts = counted(await errands.export(self._book, path, progress), "receipt")
        self._slip.report("Export", f"✓ {receipts} went to {printable(str(path))}", "bold $success")

    async def _verify_all(self, progress: errands.Progress) -> None:
        checked, sealed, failed, faults = await errands.verify_all(self._book, progress)
        rounds = counted(checked, "round")
        waiting = f"\n◌ Not checked: {counted(sealed, 'round')}, {SEALED}." * bool(sealed)
        if not failed:
            said = f"✓ {rounds} checked afresh. Every seed, result and payout holds."
            said = (said * bool(checked) + waiting).strip()
            self._slip.report("Verify all", said, "bold $success" if checked else "$primary")
            return
        await self._turn_to(Shortlist(self._book, faults), 0)
        listed = "Only those" if failed == len(faults) else f"The oldest {len(faults):,}"
        said = f"✗ {failed:,} of {rounds} failed the check.\n{listed} are listed: v shows why."
        self._slip.report("Verify all", said + waiting, "bold $error")
