"""The verify view: one round, recomputed step by step from seeds that can be edited."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import MIN_STAKE
from tui_casino.games.draw import DECK
from tui_casino.games.game import VOID, Seat
from tui_casino.games.poker.deck import read_deck_seed
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import LONGEST_SEED, read_commitment, read_nonce, read_seed
from tui_casino.house.slips import Seal
from tui_casino.ui.evidence import Evidence
from tui_casino.ui.screens.base import WIDTH, Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.steps import commands_text, proof_text, steps_text
from tui_casino.ui.widgets.verify_panel import ticks
from tui_casino.verify.check import Verdict, check
from tui_casino.verify.proof import commands
from tui_casino.verify.record import Record, read_server_seed
from tui_casino.verify.steps import is_long, walk

LABELS = ("Committed", "Revealed", "Your seed", "Nonce")
STEPS_BEFORE_THE_BOARD = 4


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
        *(Binding(str(number), f"copy_command({number})") for number in (1, 2, 3)),
    ]

    @classmethod
    def of_last_round(cls, sitting: Sitting) -> "VerifyPage":
        if not sitting.last:
            raise Refusal("there is nothing to verify until a round has ended")
        return cls(sitting.verifiable)

    @classmethod
    def of_round(cls, nonce: int, sitting: Sitting) -> "VerifyPage":
        rounds = sitting.verifiable
        return cls(rounds, [evidence.receipt.nonce for evidence in rounds].index(nonce))

    def __init__(self, salvo: Sequence[Evidence], index: int = 0) -> None:
        self._salvo, self._index, self._evidence = salvo, index, salvo[index]
        self._record = record = self._evidence.record
        self._long, self._whole = is_long(record), False
        super().__init__(f"{record.game.title} · Verify round {record.seeds.nonce:,}")
        self._originals = [record.commitment or "", *map(str, record.seeds)]
        self._inputs = [
            Input(value, compact=True, select_on_focus=False, max_length=LONGEST_SEED)
            for value in self._originals
        ]
        self._verdict = Caption()
        self._draw, self._payout, self._commands = Static(), Static(), Static()
        self._stage: Stage[Any, Any] = Stage(record.params, self._evidence.receipt.stake)
        board = table_of(record.game.name).board
        # One stands among the steps, and on a wide terminal the other stands beside them instead.
        self._boards = [board(self._stage, self.casino.clock.now) for _ in range(2)]

    def body(self) -> ComposeResult:
        shared = self._record.game.room_seed
        before = "the reveal" if shared else "the bet"  # One may enter a room in mid-round.
        yield self._verdict
        with Horizontal():
            with VerticalScroll(id="walk"):
                with VerticalGroup(id="seeds") as seeds:
                    seeds.border_title = "Change any character, and watch the check fail"
                    seeds.border_subtitle = (
                        f"The commitment is this screen's own copy, from before {before}"
                        if self._evidence.promise
                        else "The commitment is the ledger's: this screen kept no copy"
                    )
                    for label, field in zip(LABELS, self._inputs, strict=True):
                        field.cursor_blink = False
                        said = label.replace("Your", "Room") if shared else label
                        if self._record.game.scheme != DECK or label in LABELS[:2]:
                            yield HorizontalGroup(Static(said, classes="label"), field)
                yield self._draw
                yield self._boards[0].add_class("inline")
                yield self._payout
                yield Static(
                    proof_text(self._record.game, self.casino.venue.is_remote), classes="inline"
                )
                yield self._commands
            with VerticalGroup(id="beside"):
                yield self._boards[1]
                yield Static(proof_text(self._record.game, self.casino.venue.is_remote))

    def hints(self) -> list[Hint]:
        if isinstance(self.focused, Input):
            return [Hint("tab", "Next field"), Hint("esc", "Stop editing", "back")]
        return [
            Hint("↑↓", "Scroll", spare=True),
            *[
                Hint(
                    "n",
                    "Earlier round" if self._record.game.room_seed else "Next case",
                    "next_round",
                )
            ]
            * (len(self._salvo) > 1),
            *[Hint("a", "Fold" if self._whole else "All words", "unfold")] * self._long,
            Hint("t", "Tamper", "tamper"),
            Hint("e", "Edit", "edit"),
            Hint("u", "Undo", "undo", self._edited),
            Hint("r", "Copy receipt", "copy_receipt"),
            self.BACK,
        ]

    def on_mount(self) -> None:
        self._recompute()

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
        self.set_focus(self._inputs[1])

    def action_tamper(self) -> None:
        """Changes the last character of the revealed seed, as a cheating house might."""
        seed = self._inputs[1].value
        digits = "01234567890" if self._record.game.scheme == DECK else "0123456789abcdef0"
        self._inputs[1].value = seed[:-1] + digits[digits.find(seed[-1:]) + 1]
        self.query_one("#walk").scroll_home(animate=False, immediate=True)
        self.refresh()  # Textual leaves stale lines when a scroll and a layout share a frame.

    def action_undo(self) -> None:
        for field, original in zip(self._inputs, self._originals, strict=True):
            field.value = original

    def action_unfold(self) -> None:
        self._whole = not self._whole
        self._recompute()

    def action_next_round(self) -> None:
        if len(self._salvo) > 1 and self.is_active:
            self.app.switch_screen(VerifyPage(self._salvo, (self._index + 1) % len(self._salvo)))

    def action_copy_receipt(self) -> None:
        self.casino.copy("The receipt", self._evidence.receipt.as_json())

    def action_copy_command(self, number: int) -> None:
        for command in commands(self._record)[number - 1 : number]:
            self.casino.copy(f"Command {number}", command.text)

    @property
    def _edited(self) -> bool:
        return [field.value for field in self._inputs] != self._originals

    def _recompute(self) -> None:
        self.update_bars()
        try:
            self._record = record = self._read_inputs()
        except Refusal as refusal:
            self._verdict.refuse(refusal)
            # No tick may stand beside seeds that it was not computed from.
            self.add_class("-unreadable")
            return
        self.remove_class("-unreadable")
        verdict = check(record)
        self._verdict.show(Content.styled("Edited   " * self._edited, "bold") + ticks(verdict))
        steps = list(enumerate(walk(record, verdict, self._whole), 1))
        self._draw.update(steps_text(steps[:STEPS_BEFORE_THE_BOARD]))
        self._payout.update(steps_text(steps[STEPS_BEFORE_THE_BOARD:]))
        self._commands.update(commands_text(commands(record), self._evidence.receipt.as_json()))
        self._stage.landed = deque([_still(record, verdict)])
        for board in self._boards:
            board.redraw()

    def _read_inputs(self) -> Record:
        commitment, server, client, nonce = (field.value for field in self._inputs)
        server = read_deck_seed(server) if self._record.game.scheme == DECK else server
        seeds = Seeds(read_server_seed(server), read_seed(client, "your seed"), read_nonce(nonce))
        return replace(self._evidence.record, commitment=read_commitment(commitment), seeds=seeds)


def _still(record: Record, verdict: Verdict) -> Play[Any, Any]:
    """The board that the seeds give, with no moves on it if the receipt's do not fit."""
    stakes, seat = [record.play.stake if record.play else MIN_STAKE], 0
    if record.game.scheme == DECK and record.play and (company := record.play.company):
        stakes, seat = [*company.stakes], company.seat
    seats = [Seat(stake, record.params) for stake in stakes]
    view = verdict.view
    if view is None or VOID in view.moves:
        view = record.game.open(seats, verdict.outcome).view(seat)
    return Play(view, verdict.outcome, Seal(record.commitment or "", record.seeds.nonce))
