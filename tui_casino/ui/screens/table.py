"""The frame that every table shares. It turns keys and clicks into bets and moves."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from tui_casino.games.credits import MAX_STAKE, MIN_STAKE, shown
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.refusal import Refusal
from tui_casino.ui.keys import Press
from tui_casino.ui.screens.base import CasinoScreen, Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.tables.table import Setting
from tui_casino.ui.widgets.bet_panel import BetPanel
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.verify_panel import VerifyPanel
from tui_casino.ui.widgets.visit_panel import VisitPanel


class TableScreen(CasinoScreen):
    BINDINGS = [
        Binding("space", "main_key"),
        Binding("c", "cashout"),
        Binding("minus", "halve"),
        Binding("plus,equals_sign", "double"),
        Binding("left", "arrow(-1, 0)"),
        Binding("right", "arrow(1, 0)"),
        Binding("up", "arrow(0, -1)"),
        Binding("down", "arrow(0, 1)"),
        Binding("r", "refill"),
        Binding("s", "own_seed"),
        Binding("v", "verify"),
        Binding("o", "odds"),
        Binding("question_mark", "help"),
        Binding("escape", "leave"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.game.title)
        self.sitting, self._table = sitting, table_of(sitting.game.name)
        self._clock = self.casino.clock
        self.board = self._table.board(sitting.stage, self._clock.now)
        self._bet_panel = BetPanel(self._table, sitting, self._request_step)
        self._visit_panel, self._verify_panel = (
            VisitPanel(sitting),
            VerifyPanel(sitting, self._table.many_at_once),
        )
        self._caption = Caption()
        self._in_turn = asyncio.Lock()
        self._last_step = Press()
        self.set_class(self._table.corners, "-corners")

    def body(self) -> ComposeResult:
        yield Container(self._bet_panel, self.board, self._visit_panel, id="floor")
        yield self._caption
        yield self._verify_panel

    def hints(self) -> list[Hint]:
        turn = self.sitting.open
        if turn:
            middle = [
                Hint("←↑↓→", "Move"),
                Hint("c", "Cash out", "cashout", CASHOUT in turn.view.legal),
            ]
        else:
            settings = zip(("←→", "↑↓"), self._table.settings, strict=False)
            middle = [Hint(keys, s.label) for keys, s in settings if s.step]
            middle += [Hint("-", "½", "halve"), Hint("+", "2×", "double")]
        return [
            Hint("space", self._table.verb_for(turn), "main"),
            *middle,
            Hint("v", "Verify", "verify", self.sitting.last is not None),
            Hint("o", "Odds", "odds"),
            Hint("?", "Help", "help"),
            Hint("esc", "Lobby", "leave"),
        ]

    def on_mount(self) -> None:
        self._invite()
        self._update()

    def on_screen_resume(self) -> None:
        self._update()

    # Each request waits its turn, so keys keep their order and the screen never waits for the disk.

    def on_key(self, event: events.Key) -> None:
        if event.key != "space" and self.sitting.stage.flying and not self._table.many_at_once:
            self._request(self._skip)

    def action_main_key(self) -> None:
        self._request(partial(self._main, self.casino.press))

    def action_main(self) -> None:
        self._request(partial(self._main, None))

    def action_cashout(self) -> None:
        self._request(partial(self._move, CASHOUT))

    def on_board_moved(self, event: Board.Moved) -> None:
        self._request(partial(self._move, event.move))

    def on_board_adjusted(self, event: Board.Adjusted) -> None:
        self._request(lambda: self._set_up(self.sitting.stake, event.params))

    def on_field_edited(self) -> None:
        self._request(self._take_edits)

    def action_halve(self) -> None:
        self._request(lambda: self._restake(lambda stake: stake // 2))

    def action_double(self) -> None:
        self._request(lambda: self._restake(lambda stake: stake * 2))

    def action_stake_all(self) -> None:
        self._request(lambda: self._restake(lambda stake: MAX_STAKE))

    def action_arrow(self, across: int, down: int) -> None:
        self._request(partial(self._arrow, across, down))

    def action_refill(self) -> None:
        self._request(self._refill)

    def action_own_seed(self) -> None:
        from tui_casino.ui.screens.seed import SeedPage

        self._request(partial(self._open, SeedPage))

    def action_verify(self) -> None:
        from tui_casino.ui.screens.verify import VerifyPage

        self._request(partial(self._open, VerifyPage.of_last_round))

    def action_odds(self) -> None:
        from tui_casino.ui.screens.odds import OddsPage

        self._request(partial(self._open, OddsPage))

    def action_help(self) -> None:
        from tui_casino.ui.screens.help import HelpPage

        self._request(partial(self._open, lambda sitting: HelpPage(sitting.game)))

    def action_leave(self) -> None:
        self._request(self._leave)

    def _request_step(self, setting: Setting[Any], direction: int) -> None:
        self._request(partial(self._step, setting, direction))

    @work
    async def _request(self, deed: Callable[[], Awaitable[None] | None]) -> None:
        async with self._in_turn:
            if not self.is_active:
                return
            try:
                if (waiting := deed()) is not None:
                    await waiting
            except Refusal as refusal:
                self._caption.refuse(refusal)
            if self.is_active:
                self._update()

    async def _main(self, press: Press | None) -> None:
        if self.too_small:
            return
        latest = self.sitting.stage.latest
        if not self._table.many_at_once and self.sitting.stage.flying:
            self._skip()
            if latest and latest.outcome is not None:
                return
        if self.sitting.open:
            self._last_step = press or Press()
            await self._move(self.board.main_move())
        elif self._table.many_at_once or not (press and press.could_be_held(self._last_step)):
            self._take_edits()
            self.set_focus(None)
            self._launch(await self.sitting.bet())

    async def _move(self, move: str) -> None:
        if self.too_small:
            return
        had_flight = bool(self.sitting.stage.flying)
        self._skip()
        if self.sitting.open:
            self._launch(await self.sitting.move(move))
        elif self._table.step_verb and not had_flight:
            raise Refusal("no round is open: press space to start one")

    def _launch(self, play: Play[Any, Any]) -> None:
        if self.casino.preferences.animations:
            play.lands = self._clock.now() + self.board.flight(play.view)
        if not self._table.many_at_once:
            self._caption.say("")

    def _skip(self) -> None:
        self._land(inf)

    def _land(self, now: float) -> bool:
        if landed := self.sitting.land(now):
            self._tell()
        return landed

    def _arrow(self, across: int, down: int) -> None:
        if self.sitting.open:
            self.board.steer(across, down)
        else:
            for setting in self._table.settings[abs(down) : abs(down) + 1]:
                self._step(setting, across - down)

    def _step(self, setting: Setting[Any], direction: int) -> None:
        if setting.step:
            stake, params = self._bet_panel.read_edits()
            self._set_up(stake, setting.step(params, direction))

    def _restake(self, change: Callable[[int], int]) -> None:
        stake, params = self._bet_panel.read_edits()
        self._set_up(
            max(MIN_STAKE, min(change(stake), self.sitting.purse.balance, MAX_STAKE)), params
        )

    def _take_edits(self) -> None:
        if (edited := self._bet_panel.read_edits()) != (
            self.sitting.stake,
            self.sitting.stage.params,
        ):
            self._set_up(*edited)

    def _set_up(self, stake: int, params: Any) -> None:
        if params != self.sitting.stage.params:
            self._skip()
        if self.sitting.open:
            raise Refusal("the bet cannot change until this round is over")
        self.sitting.stake, self.sitting.stage.params = stake, params
        self.casino.remember_setup(self.sitting)
        self._invite()

    async def _refill(self) -> None:
        self._skip()
        purse = await self.casino.visit.refill()
        await self.sitting.catch_up()
        self._caption.say(
            f"Refilled to {shown(purse.balance)}. A refill is free, and is not a win."
        )

    async def _open(self, page: Callable[[Sitting], Page]) -> None:
        self._skip()
        self._update()
        await self.app.push_screen(page(self.sitting))

    def _leave(self) -> None:
        self._skip()
        self.casino.purse = self.sitting.purse
        self.app.pop_screen()

    def _update(self) -> None:
        self._land(self._clock.now())
        self._update_panels()
        self._clock.animate(self._frame)

    def _frame(self) -> bool:
        if not self.is_attached:
            return False
        if self._land(self._clock.now()):
            self._update_panels()
        moving = self.board.moving  # Asked first, so that the last frame drawn is a still one.
        self.board.redraw()
        return moving

    def _update_panels(self) -> None:
        self.casino.purse = purse = self.sitting.purse
        self.update_bars(refill=bool(purse.refill) and not self.sitting.stage.flying)
        self._bet_panel.update()
        self._visit_panel.update()
        self._verify_panel.update()

    def _invite(self) -> None:
        if self.sitting.open:
            self._tell()
        else:
            self._caption.say(self._table.invitation(self.sitting.stage.params), "$muted")

    def _tell(self) -> None:
        if play := self.sitting.stage.shown:
            self._caption.tell(self.sitting.game, play)
