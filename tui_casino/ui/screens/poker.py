"""The frame of the Hold'em table, which folds the bet panel into a row of buttons."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from tui_casino.games.poker.moves import BIG_BLIND
from tui_casino.games.refusal import Refusal
from tui_casino.ui.keys import Press
from tui_casino.ui.poker_croupier import SIZES, PokerCroupier
from tui_casino.ui.poker_sitting import PokerSitting
from tui_casino.ui.screens.rankings import RankingsPage
from tui_casino.ui.screens.table import TableScreen
from tui_casino.ui.widgets.coach_panel import CoachPanel
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.move_bar import KEYS, MoveBar, SeatBar


class PokerScreen(TableScreen):
    BINDINGS = [
        Binding("h", "coach"),
        Binding("s", "stand_up"),
        *(Binding(str(number + 1), f"size({number})") for number in range(len(SIZES))),
    ]

    sitting: PokerSitting
    _croupier: PokerCroupier

    def __init__(self, sitting: PokerSitting) -> None:
        super().__init__(sitting, PokerCroupier(self.casino, sitting, self._update))
        self._move_bar = MoveBar(lambda by: self.action_arrow(by, 0))
        self._seat_bar, self._coach = SeatBar(), CoachPanel()
        self._bet_panel.border_title = "Take a seat"

    def body(self) -> ComposeResult:
        yield Container(self.board, self._bet_panel, id="oval")
        yield Container(self._move_bar, self._seat_bar, id="bars")
        yield self._croupier.caption
        yield self._coach
        yield self._verify_panel

    def hints(self) -> list[Hint]:
        croupier = self._croupier
        middle = [Hint("h", "Coach", "coach")]
        if not self.sitting.stage.latest:
            middle = [Hint("←→", "Seats"), Hint("↑↓", "Level")]
        elif croupier.amount is not None:
            middle += [Hint("tab", "Amount", "app.focus_next", spare=True)]
        return [
            Hint("space", croupier.verb(croupier.decision), "main", croupier.ready),
            *middle,
            Hint("v", "Verify", "verify", bool(self.sitting.last)),
            Hint("o", "Odds", "odds"),
            Hint("?", "Help", "help"),
            Hint("esc", "Lobby", "leave"),
        ]

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self.sitting.prepare)

    def on_screen_resume(self) -> None:
        self._request(self._croupier.resume)

    def on_key(self, event: events.Key) -> None:
        if event.key in KEYS and self._in_a_hand:
            event.prevent_default()
            event.stop()
            self.casino.press = self.casino.press.then(event.key, event.time)
            self._act(KEYS[event.key], self.casino.press)

    def action_move(self, name: str) -> None:
        self._act(name, None)

    def action_use(self, tool: str) -> None:
        """A click on the felt skips ahead, or deals the next hand."""
        if self._in_a_hand or not self.sitting.chair:
            self._request(self._croupier.skip)
        else:
            self.action_main()

    def action_size(self, number: int) -> None:
        share = [*SIZES.values()][number]
        self._request(self._croupier.size, lambda view, _: view.pot_raise(share))

    def action_coach(self) -> None:
        self._request(self.toggle_class, "-coached")

    def action_stand_up(self) -> None:
        self._request(self._croupier.stand_up)

    def action_odds(self) -> None:
        self._request(self._open, lambda sitting: RankingsPage())

    def action_own_seed(self) -> None:
        self._croupier.caption.refuse(Refusal("Hold'em takes no seed from its player"))

    @property
    def _in_a_hand(self) -> bool:
        return bool(self.sitting.open or self.sitting.stage.flying)

    def _act(self, name: str, press: Press | None) -> None:
        if not self.too_small:
            self._request(self._take_edits)
            self._request(self._croupier.act, name, press, self._croupier.turn)

    def _arrow(self, across: int, down: int) -> None:
        if self._in_a_hand:
            self._croupier.size(lambda _, amount: amount + (across - down) * BIG_BLIND)
        elif self.sitting.stage.latest:
            self._coach.step(across + down)
        else:
            super()._arrow(across, down)

    def _restake(self, change: Callable[[int], int]) -> None:
        if self._in_a_hand:
            self._croupier.size(lambda _, amount: change(amount))
        else:
            super()._restake(change)

    def _take_edits(self) -> None:
        if (text := self._move_bar.amount.take_edit()) is not None:
            self._croupier.type_size(text)
        super()._take_edits()

    async def _leave(self) -> None:
        self._croupier.skip()
        try:
            if not self.sitting.open:
                await self.sitting.stand_up()
        except Refusal as refusal:  # The stack waits at the table, and the way out stays open.
            self.casino.complain(refusal)
        await super()._leave()

    def _update_panels(self) -> None:
        sitting, croupier = self.sitting, self._croupier
        decision, seated, playing = croupier.decision, bool(sitting.stage.latest), self._in_a_hand
        self.casino.purse = sitting.purse
        self.update_bars(refill=bool(sitting.purse.refill) and not playing)
        self._bet_panel.display, self._move_bar.display = not seated, playing
        self._seat_bar.display = seated and not playing
        if playing:
            self._move_bar.update(croupier.turn, croupier.amount)
        elif seated:
            stack = sitting.chair.stacks[0] if sitting.chair else 0
            self._seat_bar.update(croupier.verb(decision), stack)
        else:
            self._bet_panel.update(decision, croupier.verb(decision), True)
        self._coach.consider(sitting.view if self.has_class("-coached") else None)
        self._verify_panel.update()
