"""The verify view: one round, recomputed step by step from seeds that can be edited."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Static

from tui_casino.games.cases import CasesParams
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, printable
from tui_casino.ui import files
from tui_casino.ui.evidence import Evidence
from tui_casino.ui.screens.base import WIDTH, Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.stage import Stage
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.toil import Toil
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.scroller import Scroller
from tui_casino.ui.widgets.seed_box import SeedBox
from tui_casino.ui.widgets.steps import (
    causes_text,
    commands_text,
    proof_text,
    report_text,
    steps_text,
    verdict_text,
)
from tui_casino.ui.working import Working, seat_at, table_for, work_out
from tui_casino.verify.causes import Diagnosis
from tui_casino.verify.guesses import Pair
from tui_casino.verify.record import Record

STEPS_BEFORE_THE_BOARD = 4
WORTH_WAITING = 0.05
"""Seconds. Steps that come sooner are in the first picture, which is then laid out only once."""
WATCHED = "The seed and the result are the whole room's. The bet below is {}'s."


class Specimen(NamedTuple):
    """A record that was brought to the Verifier."""

    record: Record
    place: str = ""
    diagnosis: Diagnosis | None = None
    """As found among the other records of its file."""


class VerifyPage(Page):
    AUTO_FOCUS = "#walk"
    HORIZONTAL_BREAKPOINTS = [(0, "-thin"), (WIDTH, "-narrow"), (138, "-widest")]
    BINDINGS = [
        Binding("t", "tamper"),
        Binding("e", "edit"),
        Binding("u", "undo"),
        Binding("a", "unfold"),
        Binding("n", "next_round"),
        Binding("r", "copy_receipt"),
        Binding("k", "copy_report"),
        Binding("x", "save_report"),
        *(Binding(str(number), f"copy_command({number})") for number in (1, 2, 3)),
    ]

    @classmethod
    def of_last_round(cls, sitting: Sitting) -> Page:
        if not sitting.last:
            raise Refusal("there is nothing to verify until a round has ended")
        if sitting.last[-1].receipt.sealed:
            from tui_casino.ui.screens.fairness import FairnessPage

            return FairnessPage(sitting.catch_up)
        return cls(sitting.verifiable)

    @classmethod
    def of_round(cls, nonce: int, sitting: Sitting) -> "VerifyPage":
        rounds = sitting.verifiable
        return cls(rounds, [evidence.receipt.nonce for evidence in rounds].index(nonce))

    def __init__(
        self, salvo: Sequence[Evidence | Specimen], index: int = 0, pairs: Sequence[Pair] = ()
    ) -> None:
        """`pairs` are tried on a mismatch."""
        self._salvo, self._index, self._pairs = salvo, index, pairs
        self._given = given = salvo[index]
        record, self._chained = given.record, given.record.game.scheme == CHAIN
        self._receipt = given.receipt.as_json() if isinstance(given, Evidence) else ""
        numberless = self._chained or (record.game.scheme == DECK and not self._receipt)
        which = "" if numberless else f" round {record.seeds.nonce:,}"
        super().__init__(f"{record.game.title} · Verify{which}")
        self._seeds = SeedBox(record, needs_commitment=bool(self._receipt))
        self._seeds.border_subtitle = self._source
        self._asked: object = None
        self._working: Working | None = None
        self._whole, self._worked_out = False, asyncio.Event()
        self._verdict, self._causes, self._report = Caption(), Static(), Static()
        self._draw, self._payout, self._commands = Static(), Static(), Static()
        self._boards = []
        if table := table_for(record):
            seat, board = seat_at(table, record), table_of(table.name).board
            self._stage: Stage[Any, Any] = Stage(seat.params, seat.stake)
            # One stands among the steps, and on a wide terminal the other beside them instead.
            self._boards = [board(self._stage, self.casino.clock.now) for _ in range(2)]

    def body(self) -> ComposeResult:
        record = self._given.record
        proof = proof_text(record.game, self.casino.venue.is_remote)
        usual = "No bet was given, so the board shows this result under the table's usual one."
        yield self._verdict
        with Horizontal():
            with Scroller(id="walk"):
                yield self._seeds
                if name := self._other_bettor:
                    yield Static(Content(WATCHED.format(name)), classes="quiet")
                yield self._causes
                yield self._draw
                for board in self._boards[:1]:
                    yield board.add_class("inline")
                    yield from [Static(usual, classes="inline quiet")] * (not record.play)
                yield self._payout
                yield self._report
                yield Static(proof, classes="inline")
                yield self._commands
            with VerticalGroup(id="beside"):
                for board in self._boards[1:]:
                    yield board
                    yield from [Static(usual, classes="quiet")] * (not record.play)
                yield Static(proof)

    def hints(self) -> list[Hint]:
        if isinstance(self.focused, Input):
            return [Hint("tab", "Next field"), Hint("esc", "Stop editing", "back")]
        working, record = self._working, self._given.record
        other = "Next case" if isinstance(record.params, CasesParams) else "Earlier round"
        other = other if self._receipt else "Next failure"
        return [
            Hint("↑↓", "Scroll", spare=True),
            *[Hint("n", other, "next_round")] * (len(self._salvo) > 1),
            *[Hint("a", "Fold" if self._whole else "All words", "unfold")]
            * bool(working and working.unfolds),
            Hint("t", "Tamper", "tamper", spare=bool(working and working.report)),
            Hint("e", "Edit", "edit"),
            Hint("u", "Undo", "undo", self._seeds.edited),
            *[Hint("k", "Copy report", "copy_report")] * bool(working and working.report),
            *[Hint("r", "Copy receipt", "copy_receipt", spare=bool(working and working.report))]
            * bool(self._receipt),
            self.BACK,
        ]

    async def on_mount(self) -> None:
        self._causes.display = self._report.display = False
        self._recompute()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._worked_out.wait(), WORTH_WAITING)

    def on_input_changed(self) -> None:
        self._recompute()

    def on_descendant_focus(self) -> None:
        self.update_bars()

    def on_input_submitted(self) -> None:
        self.action_back()

    def action_back(self) -> None:
        if isinstance(self.focused, Input):
            self.set_focus(self.query_one("#walk"))
        else:
            super().action_back()

    def action_edit(self) -> None:
        self._seeds.edit()

    def action_tamper(self) -> None:
        self._seeds.tamper()
        self.query_one("#walk").scroll_home(animate=False, immediate=True)
        self.refresh()  # Textual leaves stale lines when a scroll and a layout share a frame.

    def action_undo(self) -> None:
        self._seeds.undo()

    def action_unfold(self) -> None:
        self._whole = not self._whole
        self._recompute()

    def action_next_round(self) -> None:
        if len(self._salvo) > 1 and self.is_active:
            index = (self._index + 1) % len(self._salvo)
            self.app.switch_screen(VerifyPage(self._salvo, index, self._pairs))

    def action_copy_receipt(self) -> None:
        if self._receipt:
            self.casino.copy("The receipt", self._receipt)

    def action_copy_command(self, number: int) -> None:
        for command in self._working.commands[number - 1 : number] if self._working else ():
            self.casino.copy(f"Command {number}", command.text)

    def action_copy_report(self) -> None:
        if self._working and self._working.report:
            self.casino.copy("The report", self._working.report)

    def action_save_report(self) -> None:
        if self._working and self._working.report and self.casino.venue.is_own:
            try:
                path = files.save("mismatch-report", ".txt", f"{self._working.report}\n")
            except Refusal as refusal:
                self.casino.complain(refusal)
            else:
                self.notify(f"The report went to {printable(str(path))}", markup=False)

    @property
    def _source(self) -> str:
        given = self._given
        if isinstance(given, Specimen):
            return ", ".join(filter(None, [given.place, f"scheme {given.record.game.scheme}"]))
        if given.promise:  # One may enter a room in mid-round.
            before = "the reveal" if given.record.game.room_seed else "the bet"
            return f"The commitment is this screen's own copy, from before {before}"
        return "The commitment is the ledger's: this screen kept no copy"

    @property
    def _other_bettor(self) -> str:
        """A round that was only watched is checked by someone else's receipt."""
        given = self._given
        name = given.receipt.player if isinstance(given, Evidence) else ""
        theirs = given.record.game.room_seed and name != self.casino.visit.player.name
        return printable(name) if theirs else ""

    def _recompute(self) -> None:
        if (asked := (self._seeds.values, self._whole)) != self._asked:
            self._asked = asked
            if self._chained:
                self.workers.cancel_node(self)
            self._work_out(asked)

    @work
    async def _work_out(self, asked: object) -> None:
        given, toil = self._given, Toil(lambda n: self._wait(f"{counted(n, 'link')} walked…"))
        known = given.diagnosis if isinstance(given, Specimen) and not self._seeds.edited else None
        # Whoever tampers with one of our rounds knows the cause.
        pairs = None if self._receipt and self._seeds.edited else self._pairs
        try:
            job = partial(work_out, self._seeds.read(), self._whole, pairs, known, toil.on_links)
            if self._chained:
                self._wait("Walking the chain…")
            working = await (toil.run(job) if self._chained else asyncio.to_thread(job))
        except Refusal as refusal:
            if asked is self._asked:
                self._wait("")
                self._verdict.refuse(refusal)
        else:
            if asked is self._asked:
                self._show(working)
        self._worked_out.set()

    def _wait(self, text: str) -> None:
        # No tick may stand beside seeds that it was not computed from.
        self._working = None
        self.add_class("-unreadable")
        self._verdict.say(text, "$muted")
        self.update_bars()

    def _show(self, working: Working) -> None:
        self._working, finding, steps = working, working.finding, [*enumerate(working.steps, 1)]
        self.remove_class("-unreadable")
        edited = Content.styled("Edited   " * self._seeds.edited, "bold")
        self._verdict.show(edited + verdict_text(finding))
        self._causes.display, self._report.display = bool(finding.diagnosis), bool(working.report)
        self._causes.update(causes_text(finding, brought=not self._receipt))
        self._draw.update(steps_text(steps[:STEPS_BEFORE_THE_BOARD]))
        self._payout.update(steps_text(steps[STEPS_BEFORE_THE_BOARD:]))
        self._report.update(report_text(working.report, self.casino.venue.is_own))
        self._commands.update(commands_text(working.commands, self._receipt))
        if working.still:
            self._stage.landed = deque([working.still])
        for board in self._boards:
            board.redraw()
        self.update_bars()
