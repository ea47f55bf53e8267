"""A stored round, played again on its own board. Nothing is bet."""

from collections import deque
from math import inf
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tui_casino.games.credits import shown
from tui_casino.games.draw import DECK
from tui_casino.games.game import VOID
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import states
from tui_casino.house.slips import Seal
from tui_casino.ui.screens.base import Page
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, Line, clickable
from tui_casino.ui.widgets.rounds import verdict_on, when
from tui_casino.verify.record import Record, round_of

PAUSE = 0.45
"""Seconds before each play."""
STEPS_LISTED = 7


class ReplayPage(Page):
    BINDINGS = [Binding("space", "again"), Binding("left", "step(-1)"), Binding("right", "step(1)")]

    def __init__(self, receipt: Receipt) -> None:
        """Raises a Refusal if the seeds and moves do not lead to what is stored."""
        record = Record.of(receipt)
        self._receipt, self._game, self._plays = receipt, record.table, _plays(receipt)
        super().__init__(f"{record.game.title} · Replay of round {receipt.nonce:,}")
        self._clock = self.casino.clock
        self._stage: Stage[Any, Any] = Stage(receipt.params, receipt.stake)
        self.board = table_of(receipt.game).board(self._stage, self._clock.now)
        self._banner, self._caption, self._steps = Caption(), Caption(), Line(id="steps")
        self._next = inf
        """When the next play begins by itself."""

    def body(self) -> ComposeResult:
        yield self._banner
        yield self.board
        yield self._caption
        yield self._steps

    def hints(self) -> list[Hint]:
        return [Hint("space", "Play again", "again"), Hint("←→", "Step", "step(1)"), self.BACK]

    def on_mount(self) -> None:
        played = f" Played {when(self._receipt)} UTC. No credits are at stake now."
        if self._receipt.sealed:
            played = " Sealed: this is the ledger's word, until you rotate the pair."
        self._banner.show(Content.assemble((" REPLAY ", "bold $on-bright on $primary"), played))
        if self.casino.preferences.animations:
            self.action_again()
        else:
            self.action_show(len(self._plays))

    def action_again(self) -> None:
        self._rest_after(0)
        self._next = self._clock.now() + PAUSE
        self._clock.animate(self._frame)

    def action_show(self, count: int) -> None:
        self._rest_after(count)
        self._clock.animate(self._frame)

    def action_step(self, direction: int) -> None:
        begun = len(self._stage.landed) + len(self._stage.flying)
        self._rest_after(max(0, begun - (direction < 0)))
        if direction > 0:
            self._launch()
        self._clock.animate(self._frame)

    def _rest_after(self, count: int) -> None:
        for play in self._plays:
            play.starts = play.lands = -inf
        self._stage.landed, self._stage.flying = deque(self._plays[:count]), deque()
        self._next = inf
        self._tell()

    def _launch(self) -> None:
        if plays := self._plays[len(self._stage.landed) :][:1]:
            self._stage.flying += plays
            if self.casino.preferences.animations:
                self.board.launch(plays)
            self._tell()

    def _frame(self) -> bool:
        if not self.is_attached:
            return False
        stage, now = self._stage, self._clock.now()
        if not stage.flying and now >= self._next:
            self._launch()
        if stage.flying and stage.flying[0].lands <= now:
            stage.landed.append(stage.flying.popleft())
            going_on = self._next < inf and len(stage.landed) < len(self._plays)
            self._next = now + PAUSE if going_on else inf
            self._tell()
        moving = self.board.moving
        self.board.redraw()
        return moving or self._next < inf

    def _tell(self) -> None:
        play = self._stage.shown
        if self._stage.flying:
            self._caption.say("")
        elif play is None:
            self._caption.say(f"The stake was {shown(self._receipt.stake)}.", "$muted")
        elif play.outcome is None:
            self._caption.say(f"The round stands {self._game.situation(play.view)}.")
        else:
            self._caption.tell(self._game, [play])
        self._list_steps(len(self._stage.landed) + len(self._stage.flying))

    def _list_steps(self, begun: int) -> None:
        """The moves to come go unnamed, as they would tell how the round ends."""
        company = self._receipt.company
        moves = [name for _, name in company.moves] if company else self._receipt.moves
        opening = "bet"
        if self._game.scheme == DECK:  # The table shows the amounts, which would not fit here.
            opening, moves = "deal", [name.partition(":")[0] for name in moves]
        names = [*[opening, *moves][-len(self._plays) :][:begun], *"·" * (len(self._plays) - begun)]
        first = max(0, min(begun - 1 - STEPS_LISTED // 2, len(names) - STEPS_LISTED))
        steps = [Content.styled(f"Step {begun} of {len(names)}  ", "$muted")]
        for number, name in enumerate(names[first : first + STEPS_LISTED], first + 1):
            look = "bold $on-bright on $primary" if number == begun else "$foreground"
            steps.append(clickable(Content.styled(f" {name} ", look), f"screen.show({number})"))
        self._steps.show(Content.assemble(*steps))


def _plays(receipt: Receipt) -> list[Play[Any, Any]]:
    record, verdict = Record.of(receipt), verdict_on(receipt)
    if verdict.status == "mismatch" or verdict.outcome is None:
        raise Refusal(f"this round does not replay: {verdict.reason}")
    assert record.play
    round, seat = round_of(record, record.play)
    seal = Seal(receipt.commitment, receipt.nonce)
    views = [state.view(seat) for state in states(round, verdict.outcome)]
    if VOID in receipt.moves:
        raise Refusal("this round is void, so there is nothing to replay")
    return [
        Play(view, receipt.outcome if view is views[-1] else None, seal)
        for view in views
        if view.payout is None or view is views[-1]
    ]
