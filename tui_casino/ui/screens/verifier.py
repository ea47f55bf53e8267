"""The Verifier: anyone's bets, pasted, typed into fields, or in a file."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widgets import Input

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.house import journal
from tui_casino.ui.inquiry import Inquiry
from tui_casino.ui.screens.base import Page
from tui_casino.ui.screens.busy import BusyPage
from tui_casino.ui.screens.findings import FindingsPage, ResultsPage
from tui_casino.ui.screens.verify import Specimen, VerifyPage
from tui_casino.ui.widgets.entry import Brought, Entry, PasteBox
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.record_form import RecordForm
from tui_casino.verify.files import LONGEST_RECORD
from tui_casino.verify.nonces import read_nonces
from tui_casino.verify.record import read_server_seed
from tui_casino.verify.survey import Finding

WELCOME = (
    "It recomputes a bet from its seeds, ours or another site's, and shows every step. If the "
    "bet does not hold, it looks for the slip that explains it. Your journal's seeds are used too."
)


class VerifierPage(BusyPage):
    AUTO_FOCUS = "PasteBox"
    BINDINGS = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("escape", "back", priority=True),
        Binding("enter", "check"),
    ]

    def __init__(self, seeds: Mapping[str, str] = {}) -> None:
        super().__init__("Verifier")
        self._paste = PasteBox(self.casino.clock, "JSON or CSV: one record, or many")
        self._form, self._seeds = RecordForm(), seeds
        self._file = Entry("File", placeholder="JSON Lines, JSON, CSV, or Stake's bet archive")

    def body(self) -> ComposeResult:
        self._paste.border_title = "Paste a receipt"
        self._form.border_title = "Or fill in the fields"
        self._file.border_title = "Or open a file"
        self._file.border_subtitle = "the server seed above fills in records that lack theirs"
        with VerticalGroup(classes="sheet"):
            yield self._paste.add_class("box")
            yield self._form.add_class("box")
            if self.casino.venue.is_own:
                yield self._file.add_class("box")
            yield self._slip

    def hints(self) -> list[Hint]:
        if self._errand:
            return [self.STOP]
        return [
            Hint("enter", "Open" if self.focused is self._file.input else "Check", "check"),
            Hint("↑↓", "Choose", "app.focus_next"),
            *[Hint("←→", "Change")] * isinstance(self.focused, Field),
            *[Hint("ctrl+u", "Clear", "app.simulate_key('ctrl+u')")]
            * (not isinstance(self.focused, Field)),
            self.BACK,
        ]

    def on_mount(self) -> None:
        self._slip.report("", WELCOME, "$muted")
        if self._seeds:
            self._form.fill(self._seeds)
            self.call_after_refresh(self.set_focus, self._form.query(Field).last())

    def on_descendant_focus(self) -> None:
        self.update_bars()

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter" and isinstance(self.focused, Field):  # Its own would only leave it.
            event.stop()
            await self.run_action("check")

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        await self.run_action("check")

    def on_brought(self, event: Brought) -> None:
        self._begin(partial(self._check_text, event.text))

    def action_check(self) -> None:
        self._begin(self._check_file if self.focused is self._file.input else self._check_fields)

    async def _inquiry(self, seeded: bool = True) -> Inquiry:
        seed = read_server_seed(self._form.seeds["server_seed"].value) if seeded else ""
        self._slip.toil("Checking", None, "")
        notes = await self.casino.visit.journal(journal.notes)
        return Inquiry(self.casino.venue, notes, seed, partial(self._slip.toil, "Checking"))

    async def _check_fields(self) -> None:
        raw = self._form.read()
        if not (raw["server_seed"] + raw["commitment"]).strip():
            raise Refusal("paste a receipt, or fill in the server seed")
        if nonces := read_nonces(raw["nonce"]):
            if "outcome" in raw:
                raise Refusal("a result is the claim for one nonce: clear it to see a range")
            raw["nonce"] = nonces.start
        inquiry = await self._inquiry(seeded=False)
        finding = await inquiry.examine(raw)
        if nonces and finding.record and finding.verdict.status != "mismatch":
            await self._turn_to(ResultsPage(finding.record, nonces, inquiry.pairs), inquiry)
        else:
            await self._show_one(finding, inquiry)

    async def _check_text(self, text: str) -> None:
        if len(text) > LONGEST_RECORD:
            self._paste.clear()
            raise Refusal("a paste is at most 1 MB: `tui-casino verify` takes files of any size")
        inquiry = await self._inquiry()
        await inquiry.read_text(text)
        await self._show_all("What was pasted", inquiry)
        self._paste.clear()

    async def _check_file(self) -> None:
        if not (name := self._file.value.strip()):
            raise Refusal("type the file's name, or drop the file on the terminal")
        inquiry = await self._inquiry()
        await inquiry.read_file(name)
        await self._show_all(printable(Path(name.strip("'\"")).name), inquiry)

    async def _show_all(self, name: str, inquiry: Inquiry) -> None:
        if inquiry.first is None:
            raise Refusal("there are no records in it")
        if inquiry.survey.statuses.total() == 1:
            await self._show_one(inquiry.first, inquiry)
        else:
            await self._turn_to(FindingsPage(name, inquiry), inquiry)

    async def _show_one(self, finding: Finding, inquiry: Inquiry) -> None:
        status, reason = finding.verdict.status, finding.verdict.reason
        if finding.record:
            exhibit = Specimen(finding.record, "", finding.diagnosis)
            await self._turn_to(VerifyPage([exhibit], 0, inquiry.pairs), inquiry)
        elif status == "unchecked":
            self._slip.report("", f"◌ Unchecked: {reason}.", "$primary")
        else:
            raise Refusal(f"{status}: {reason}")

    async def _turn_to(self, page: Page, inquiry: Inquiry) -> None:
        await inquiry.enter_in_journal(self.casino.visit)
        self._slip.report("", WELCOME, "$muted")
        self.app.push_screen(page)
