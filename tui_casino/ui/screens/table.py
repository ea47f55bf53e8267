"""The frame that every table shares. It hands keys and clicks to the croupier, one at a time."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.worker import Worker

from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.refusal import Refusal, ShortOfFunds
from tui_casino.ui.croupier import Croupier
from tui_casino.ui.keys import Press
from tui_casino.ui.screens.base import CasinoScreen, Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.table import Setting
from tui_casino.ui.widgets.auto_panel import AutoPanel
from tui_casino.ui.widgets.bet_panel import BetPanel
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.verify_panel import VerifyPanel
from tui_casino.ui.widgets.visit_panel import VisitPanel

DASHING_FRAME = 0.1
"""Seconds between pictures while auto-bet runs with no animation. Each one costs some rounds."""


class TableScreen(CasinoScreen):
    BINDINGS = [
        Binding("space", "main_key"),
        Binding("minus", "halve"),
        Binding("plus,equals_sign", "double"),
        Binding("left", "arrow(-1, 0)"),
        Binding("right", "arrow(1, 0)"),
        Binding("up", "arrow(0, -1)"),
        Binding("down", "arrow(0, 1)"),
        Binding("a", "auto"),
        Binding("r", "refill"),
        Binding("y", "own_seed"),
        Binding("v", "verify"),
        Binding("o", "odds"),
        Binding("question_mark", "help"),
        Binding("escape", "leave"),
    ]

    def __init__(self, sitting: Sitting, croupier: Croupier | None = None) -> None:
        super().__init__(sitting.game.title)
        self.sitting, self._clock = sitting, self.casino.clock
        self._croupier = croupier = croupier or Croupier(self.casino, sitting)
        self._table, self.board = croupier.table, croupier.board
        self._bet_panel = BetPanel(
            self._table, sitting, croupier.decision, lambda *step: self._request(self._step, *step)
        )
        self._auto_panel = AutoPanel(self._table, lambda *s: self._request(self._step_plan, *s))
        self._visit_panel = VisitPanel(sitting)
        self._verify_panel = VerifyPanel(sitting, self._table.many_at_once)
        self._deeds: deque[Callable[[], object]] = deque()
        self.disable_messages(Worker.StateChanged)
        self._auto_asked, self._painted = False, -inf
        self.set_class(self._table.corners, "-corners")

    def body(self) -> ComposeResult:
        yield Container(self._bet_panel, self.board, self._visit_panel, id="floor")
        yield self._croupier.caption
        yield self._verify_panel

    def hints(self) -> list[Hint]:
        decision = self._croupier.decision
        main = Hint("space", self._croupier.verb(decision), "main", self._croupier.ready)
        if self._croupier.autopilot:
            return [main]
        middle = [Hint("←↑↓→", "Move")] if self.board.steers else []
        if view := decision.view:
            legal = (key for key in self._table.moves if key.name in view.legal)
            middle += [Hint(k.key, k.label, f"move({k.name!r})", spare=True) for k in legal]
        else:
            settings = zip(("←→", "↑↓"), self._table.settings, strict=False)
            middle = middle or [Hint(keys, s.label) for keys, s in settings if s.step]
            middle += [Hint("-", "½", "halve", spare=True), Hint("+", "2×", "double", spare=True)]
            other_tab = "Bet" if self._croupier.auto_tab else "Auto"
            middle += [Hint("a", other_tab, "auto", spare=True)] * self._table.auto
        return [
            main,
            *middle,
            Hint("v", "Verify", "verify", bool(self.sitting.last)),
            Hint("o", "Odds", "odds"),
            Hint("?", "Help", "help"),
            Hint("esc", "Lobby", "leave"),
        ]

    def on_mount(self) -> None:
        self._croupier.invite()
        self._update()

    def on_screen_resume(self) -> None:
        self._update()

    def on_key(self, event: events.Key) -> None:
        moves = {key.key: key.name for key in self._table.moves}
        tools = {key.key: key.name for key in self._table.tools}
        if self._croupier.autopilot and not (event.key in moves and self.sitting.game.room_seed):
            event.stop()
            self._stop_auto(self.casino.press.then(event.key, event.time))
        elif event.key in moves:
            self.action_move(moves[event.key])
        elif event.key in tools and self.focused is None:
            self.action_use(tools[event.key])
        elif event.key != "space" and self.sitting.stage.flying and not self._table.many_at_once:
            self._request(self._croupier.skip)

    def action_main_key(self) -> None:
        self._request(self._main, self.casino.press)

    def action_main(self) -> None:
        self._request(self._main, None)

    def action_move(self, name: str) -> None:
        if not self.too_small:
            self._request(self._croupier.move, name)

    def action_use(self, tool: str) -> None:
        self._request(self._take_edits)
        self._request(self._croupier.use, tool)

    def on_board_moved(self, event: Board.Moved) -> None:
        self.action_move(event.move)

    def on_board_used(self, event: Board.Used) -> None:
        self.action_use(event.tool)

    def on_board_adjusted(self, event: Board.Adjusted) -> None:
        self._request(lambda: self._croupier.set_up(self.sitting.stage.stake, event.params))

    def on_field_edited(self) -> None:
        if not self._croupier.autopilot:
            self._request(self._take_edits)

    def action_halve(self) -> None:
        self._request(self._restake, lambda stake: stake // 2)

    def action_double(self) -> None:
        self._request(self._restake, lambda stake: stake * 2)

    def action_stake_all(self) -> None:
        self._request(self._restake, lambda stake: MAX_STAKE)

    def action_arrow(self, across: int, down: int) -> None:
        self._request(self._arrow, across, down)

    async def action_auto(self) -> None:
        self.set_focus(None)
        if self._table.auto and not self._auto_panel.is_attached:  # Few players ever need it.
            await self.query_one("#floor").mount(self._auto_panel, after=self._bet_panel)
        self._request(self._croupier.switch_tab)

    def action_refill(self) -> None:
        self._request(self._croupier.refill)

    def action_own_seed(self) -> None:
        if self.sitting.next.pair_seed:
            from tui_casino.ui.screens.fairness import FairnessPage

            self._request(self._open, lambda sitting: FairnessPage(sitting.catch_up))
        else:
            from tui_casino.ui.screens.seed import SeedPage

            self._request(self._open, SeedPage)

    def action_verify(self) -> None:
        from tui_casino.ui.screens.verify import VerifyPage

        self._request(self._open, VerifyPage.of_last_round)

    def action_odds(self) -> None:
        from tui_casino.ui.screens.odds import OddsPage

        self._request(self._open, OddsPage)

    def action_help(self) -> None:
        from tui_casino.ui.screens.help import HelpPage

        self._request(self._open, lambda sitting: HelpPage(sitting.game))

    def action_leave(self) -> None:
        self._request(self._leave)

    def _request(self, deed: Callable[..., object], *arguments: object) -> None:
        """Whatever the player asks for while auto-bet runs only stops it."""
        if self._croupier.autopilot:
            self._stop_auto(None)
        else:
            self._queue(partial(deed, *arguments))

    def _queue(self, deed: Callable[[], object]) -> None:
        """Each deed waits its turn, so keys keep their order and the screen never waits."""
        self._deeds.append(deed)
        if len(self._deeds) == 1:
            self._do_deeds()

    @work
    async def _do_deeds(self) -> None:
        while self._deeds:
            if self.is_active:
                await self._do(self._deeds[0])
            self._deeds.popleft()

    async def _do(self, deed: Callable[[], object]) -> None:
        try:
            if isinstance(waiting := deed(), Awaitable):
                await waiting
        except Refusal as refusal:
            if isinstance(refusal, ShortOfFunds) and self._may_refill:
                refusal = Refusal(f"{refusal}: r refills it, free")
            self._croupier.caption.refuse(refusal)
        if self.is_active:
            self._update()

    def _stop_auto(self, press: Press | None) -> None:
        self.casino.press = press or self.casino.press
        self._croupier.stop_auto(press=press)
        self._update()

    async def _auto_step(self) -> None:
        await self._croupier.auto_step()
        self._auto_asked = False

    async def _main(self, press: Press | None) -> None:
        if not self.too_small:
            await self._croupier.main(press, self._finish_editing)

    def _arrow(self, across: int, down: int) -> None:
        if self.board.steers:
            self.board.steer(across, down)
        elif not self.sitting.open:
            for setting in self._table.settings[abs(down) : abs(down) + 1]:
                self._step(setting, across - down)

    def _step(self, setting: Setting[Any], direction: int) -> None:
        if setting.step:
            stake, params = self._bet_panel.read_edits()
            self._croupier.set_up(stake, setting.step(params, direction))

    def _step_plan(self, setting: Setting[Any], direction: int) -> None:
        if setting.step:
            plan = self._auto_panel.form.read_edits(self.sitting.plan)
            self._croupier.set_plan(setting.step(plan, direction))

    def _restake(self, change: Callable[[int], int]) -> None:
        stake, params = self._bet_panel.read_edits()
        self._croupier.restake(change(stake), params)

    def _take_edits(self) -> None:
        stage, plan = self.sitting.stage, self.sitting.plan
        if (bet := self._bet_panel.read_edits()) != (stage.stake, stage.params):
            self._croupier.set_up(*bet)
        if (edited := self._auto_panel.form.read_edits(plan)) != plan:
            self._croupier.set_plan(edited)

    def _finish_editing(self) -> None:
        self._take_edits()
        self.set_focus(None)

    async def _open(self, page: Callable[[Sitting], Page]) -> None:
        self._croupier.skip()
        self._update()
        await self.app.push_screen(page(self.sitting))

    async def _leave(self) -> None:
        self._croupier.skip()
        self.casino.purse = self.sitting.purse
        self.app.pop_screen()

    def _update(self) -> None:
        now = self._clock.now()
        self._croupier.land(now)
        if self._croupier.dashing and now < self._painted + DASHING_FRAME:
            self._drive(now)
        else:
            self._painted = now
            self._update_panels()
            self._clock.animate(self._frame)

    def _drive(self, now: float) -> None:
        autopilot = self._croupier.autopilot
        if autopilot and not self._auto_asked and now >= autopilot.due:
            self._auto_asked = True
            self._queue(self._auto_step)

    def _frame(self) -> bool:
        if not (self.is_attached and self.is_active):
            return False
        now = self._clock.now()
        if self._croupier.land(now):
            self._update_panels()
        self._drive(now)
        moving = self.board.moving  # Asked first, so that the last frame drawn is a still one.
        self.board.redraw()
        return moving or (self._croupier.autopilot is not None and not self._croupier.dashing)

    @property
    def _may_refill(self) -> bool:
        return bool(self.sitting.purse.refill) and not self.sitting.stage.flying

    def _update_panels(self) -> None:
        croupier, decision = self._croupier, self._croupier.decision
        self.casino.purse = self.sitting.purse
        self.update_bars(refill=self._may_refill)
        self._bet_panel.display, self._auto_panel.display = not croupier.auto_tab, croupier.auto_tab
        self._bet_panel.update(decision, croupier.verb(decision), croupier.ready)
        if croupier.auto_tab:
            self._auto_panel.update(self.sitting.plan, croupier.autopilot is not None)
        self._visit_panel.update()
        self._verify_panel.update()
