"""The verification journal: every seed pair that the player has noted, ours and other sites'."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, printable
from tui_casino.house import journal
from tui_casino.house.journal import ADVICE, Note
from tui_casino.ui import errands, files
from tui_casino.ui.screens.busy import ListPage
from tui_casino.ui.widgets.entry import Entry
from tui_casino.ui.widgets.line import Hint, Line, labelled
from tui_casino.ui.widgets.rows import Cells, Column, Rows, narrow
from tui_casino.verify.nonces import MOST_RUNS_SAID, spelled_runs, total
from tui_casino.verify.receipts import Reckoning

EMPTY = (
    "Before you play on another site, press n and note its commitment. Add the seed when the site "
    "reveals it, and you are told if it is not the one noted. Our own pairs enter by themselves."
)
USUAL_NONCES = "0-99"


class Notes(Rows):
    wheel = 3
    notes: Sequence[Note] = ()

    def columns(self, width: int) -> Sequence[Column]:
        site = min(40, 14 + max(0, width - 77) // 6)
        return (
            Column("Noted (UTC)", 16, "<"),
            Column("Site", site, "<"),
            Column("Commitment", max(1, width - site - 48), "<"),
            Column("Seed", 10, "<"),
            Column("Bets", 7),
            Column("Checked", 9),
        )

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        noted, palette = self.notes[index], self.palette
        bets, checked = total(noted.used), total(noted.checked)
        hidden = "in play" if noted.pair else "awaited"
        return (
            (noted.noted[:16].replace("T", " "), palette.muted),
            (narrow(noted.site or "another site"), palette.text),
            (noted.commitment, palette.muted),
            ("✓ revealed", palette.win) if noted.server_seed else (hidden, palette.gold),
            (f"{bets:,}", palette.text),
            (f"{checked:,}", palette.win if checked == bets > 0 else palette.text),
        )


class JournalPage(ListPage):
    BINDINGS = [
        Binding("n", "note"),
        Binding("r", "reveal"),
        Binding("d", "forget"),
        Binding("c", "copy"),
        Binding("x", "export"),
    ]

    def __init__(self) -> None:
        self._list = Notes()
        super().__init__("Journal", self._list)
        self._details, self._entries = Line(id="noted"), [Entry() for _ in range(3)]
        self._form = VerticalGroup(*self._entries, id="asked", classes="box")
        self._take: Callable[..., Awaitable[None]] | None = None

    def body(self) -> ComposeResult:
        yield self._list
        yield self._details.add_class("box")
        yield self._form
        yield self._slip

    def hints(self) -> list[Hint]:
        if self._errand:
            return [self.STOP]
        if self._take:
            several = [Hint("tab", "Next field", "app.focus_next")] * self._entries[1].display
            return [Hint("enter", "Done", "take"), *several, Hint("esc", "Cancel", "back")]
        noted, own = self._chosen, self.casino.venue.is_own
        foreign = bool(noted and noted.pair is None)
        return [
            Hint("n", "Note", "note"),
            Hint("r", "Add seed", "reveal", foreign),
            Hint("v", "Verify", "open", bool(noted and noted.server_seed)),
            Hint("d", "Forget", "forget", foreign),
            Hint("c", "Copy all", "copy", bool(noted)),
            *[Hint("x", "Export", "export", bool(noted))] * own,
            self.BACK,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._take:
            return action in ("back", "take")
        return super().check_action(action, parameters)

    def on_mount(self) -> None:
        self._ask(None)

    async def on_screen_resume(self) -> None:
        await self._attempt(self._look)

    async def on_input_submitted(self) -> None:
        await self.run_action("take")

    def describe(self, index: int) -> None:
        noted = self._list.notes[index]
        nonces = spelled_runs(noted.used[:MOST_RUNS_SAID]) + ", …" * bool(
            noted.used[MOST_RUNS_SAID:]
        )
        checked = f"{nonces}; {counted(total(noted.checked), 'bet')} checked"
        awaited = "when you rotate the pair" if noted.pair else "not yet"
        self._details.border_title = Content(noted.site or "Another site")
        self._details.border_subtitle = f"{index + 1:,} of {self._list.count:,}"
        self._details.show(
            labelled(
                ("Committed", noted.commitment),
                ("Revealed", printable(noted.server_seed or "") or (awaited, "$muted")),
                ("Your seed", printable(noted.client_seed or "") or ("not noted", "$muted")),
                ("Nonces", checked if nonces else ("none yet", "$muted")),
            )
        )

    def action_note(self) -> None:
        self._ask(
            self._note,
            "Note another site's pair, before you play on it",
            ("Committed", "the hash of its server seed"),
            ("Your seed", "the client seed (optional)"),
            ("Site", "its name (optional)"),
        )

    def action_reveal(self) -> None:
        if noted := self._chosen:
            title = f"The seed that was revealed for {noted.commitment[:16]}…"
            self._ask(partial(self._reveal, noted), title, ("Revealed", "the server seed"))

    def action_forget(self) -> None:
        if noted := self._chosen:
            title = f"Forget {noted.commitment[:16]}…?"
            self._ask(partial(self._forget, noted), title, ("Sure?", "type yes"))

    def action_export(self) -> None:
        if not self.casino.venue.is_own:
            self._slip.refuse(Refusal("no files are written here: c copies the journal as CSV"))
        elif self._chosen:
            self._ask(self._export, "Export the journal as CSV", ("File", ""))
            self._entries[0].input.insert_text_at_cursor("casino-journal.csv")

    def action_copy(self) -> None:
        if self._chosen:
            self.casino.copy("The journal", journal.as_csv(self._list.notes))

    def action_open(self) -> None:
        from tui_casino.ui.screens.verifier import VerifierPage

        if not (noted := self._chosen) or not self.is_active:
            return
        if noted.server_seed is None:
            self._slip.refuse(Refusal("its bets can be checked once its seed is revealed"))
        elif noted.pair:
            self._begin(partial(self._check, noted, noted.server_seed))
        else:
            seeds = {
                "server_seed": printable(noted.server_seed),
                "commitment": noted.commitment,
                "client_seed": printable(noted.client_seed or ""),
                "nonce": spelled_runs(noted.used[:1]) or USUAL_NONCES,
            }
            self.app.push_screen(VerifierPage(seeds))

    async def action_take(self) -> None:
        if self._take:
            values = (entry.value for entry in self._entries if entry.display)
            await self._attempt(partial(self._take, *values))

    def action_back(self) -> None:
        self._ask(None) if self._take else super().action_back()

    @property
    def _chosen(self) -> Note | None:
        return self._list.notes[self._list.chosen] if self._list.notes else None

    def _ask(
        self, take: Callable[..., Awaitable[None]] | None, title: str = "", *fields: tuple[str, str]
    ) -> None:
        self._take, self._form.border_title = take, title
        self._form.display, self._details.display = take is not None, take is None
        for index, entry in enumerate(self._entries):
            entry.describe(*fields[index] if index < len(fields) else ())
            entry.input.value = ""
        self.set_focus(self._entries[0].input if take else None)
        self._slip.report("", ADVICE, "$muted")
        self.update_bars()

    async def _look(self, commitment: str = "") -> None:
        wanted = commitment or (self._chosen and self._chosen.commitment)
        self._list.notes = notes = await self.casino.visit.journal(journal.notes)
        self._list.count = len(notes)
        self._details.border_title = self._details.border_subtitle = ""
        self._details.show(Content.styled(EMPTY, "$foreground"))
        self._details.set_class(not notes, "-prose")
        self.action_choose(
            next((n for n, each in enumerate(notes) if each.commitment == wanted), 0)
        )

    async def _done(self, said: str, commitment: str = "") -> None:
        self._ask(None)
        await self._look(commitment)
        self._slip.report("", said, "bold $success")

    async def _note(self, commitment: str, client_seed: str, site: str) -> None:
        noted = await self.casino.visit.journal(journal.note, commitment, client_seed, site)
        await self._done(f"✓ Noted. {ADVICE}", noted.commitment)

    async def _reveal(self, noted: Note, seed: str) -> None:
        await self.casino.visit.journal(journal.reveal, seed, noted.commitment)
        await self._done(f"✓ It is the seed that was noted on {noted.noted[:10]}.")

    async def _forget(self, noted: Note, answer: str) -> None:
        if answer.strip().lower() not in ("y", "yes"):
            raise Refusal("type yes to forget it, or press esc to keep it")
        await self.casino.visit.journal(journal.forget, noted.commitment)
        await self._done("✓ It is out of the journal.")

    async def _export(self, name: str) -> None:
        path = files.read_destination(name, [".csv"])
        files.write_new(path, journal.as_csv(self._list.notes))
        await self._done(f"✓ The journal went to {printable(str(path))}")

    async def _check(self, noted: Note, seed: str) -> None:
        reckoning = Reckoning(noted.commitment, noted.client_seed or "", total(noted.used), seed)
        await errands.reckon(self.casino.visit, reckoning, self._slip, "Check")
        await self._look()
