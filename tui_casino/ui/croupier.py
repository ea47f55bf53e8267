"""Turns what the player asks for at a table into bets and moves, and says what came of it.

It has no widgets but the board and the caption. `TableScreen` calls one deed at a time, and shows a
Refusal from any of them in place.
"""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tui_casino.games.credits import MAX_STAKE, MIN_STAKE, shown, signed
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.house.preferences import AutoPlan
from tui_casino.ui.autopilot import Autopilot
from tui_casino.ui.keys import Press
from tui_casino.ui.sitting import Plays, Sitting
from tui_casino.ui.stage import salvo
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.plan import progress, proposal
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import sentence

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino


class Croupier:
    def __init__(self, casino: "Casino", sitting: Sitting) -> None:
        self._casino, self._sitting, self._stage = casino, sitting, sitting.stage
        self.table = table_of(sitting.game.name)
        self.board, self.caption = self.table.board(sitting.stage, casino.clock.now), Caption()
        self.auto_tab = False
        self.autopilot: Autopilot | None = None
        self._last_step = Press()
        self._stage.marked = ()

    @property
    def decision(self) -> Decision:
        sitting, turn = self._sitting, self._sitting.open
        view, main_move = (turn.view, self.board.main_move(sitting.funds)) if turn else (None, "")
        return Decision(sitting.game, sitting.stake, self._stage.params, view, main_move)

    def verb(self, decision: Decision) -> str:
        """What Space does."""
        if self.auto_tab:
            return "Stop" if self.autopilot else "Start auto"
        labels = {key.name: key.label for key in self.table.moves}
        return (
            labels.get(decision.main_move, self.table.step_verb)
            if decision.view
            else self.table.verb
        )

    @property
    def ready(self) -> bool:
        """Whether Space can do anything."""
        return True

    def is_held(self, press: Press) -> bool:
        return press.could_be_held(self._last_step)

    async def main(self, press: Press | None, take_edits: Callable[[], None]) -> None:
        latest = self._stage.latest
        skipped = not self.table.many_at_once and self.skip()
        if skipped and latest and (latest.outcome is not None or self.table.informed):
            return
        if self._sitting.open:
            self._last_step = press or Press()
            await self.move(self.board.main_move(self._sitting.funds))
        elif press and self.is_held(press) and (self.auto_tab or not self.table.many_at_once):
            return
        elif self.auto_tab:
            take_edits()
            self.skip()
            self._last_step, self.autopilot = press or Press(), self._autopilot()
        else:
            take_edits()
            self._launch(await self._sitting.bet(self._sitting.seat))

    async def move(self, name: str) -> None:
        skipped = self.skip()
        if skipped and (self.table.informed or not self._sitting.open):
            return
        if self._sitting.open:
            self._launch(await self._sitting.move(name))
        elif self.auto_tab and self.table.marks and name != CASHOUT:
            moves = self._sitting.plan.moves
            moves = tuple(m for m in moves if m != name) if name in moves else (*moves, name)
            self.set_plan(replace(self._sitting.plan, moves=moves))
        else:
            raise Refusal("no round is open: press space to start one")

    def use(self, tool: str) -> None:
        if not self.skip():
            self.set_up(self._stage.stake, self.board.use(tool))

    def set_up(self, stake: int, params: Any) -> None:
        if params != self._stage.params:
            self.skip()
        if self._sitting.open:
            raise Refusal("the bet cannot change until this round is over")
        self._stage.stake, self._stage.params = stake, params
        self._casino.remember_setup(self._sitting)
        self.invite()

    def restake(self, stake: int, params: Any) -> None:
        most = min(self._sitting.funds // self._sitting.game.salvo(params), MAX_STAKE)
        self.set_up(max(MIN_STAKE, min(stake, most)), params)

    async def refill(self) -> None:
        self.skip()
        purse = await self._casino.visit.refill()
        await self._sitting.catch_up()
        self.caption.say(f"Refilled to {shown(purse.balance)}. A refill is free, and is not a win.")

    def switch_tab(self) -> None:
        self.skip()
        if not self.table.auto:
            raise Refusal("this table has no auto-bet")
        if self._sitting.open:
            raise Refusal("auto-bet starts between rounds: finish this one first")
        self.auto_tab = not self.auto_tab
        self.set_plan(self._sitting.plan)

    def set_plan(self, plan: AutoPlan) -> None:
        self._sitting.plan, self._stage.marked = plan, plan.moves if self.auto_tab else ()
        self._casino.remember_setup(self._sitting)
        self.invite()

    @property
    def dashing(self) -> bool:
        """Auto-bet takes one step after another, with no frame clock between them."""
        return self.autopilot is not None and self._batches and not self._casino.venue.is_remote

    @property
    def _batches(self) -> bool:
        return not (self._casino.preferences.animations or self._sitting.game.room_seed)

    async def auto_step(self) -> None:
        if (autopilot := self.autopilot) is None:
            return
        refusal = None
        try:
            if not autopilot.run.ending and self._batches:
                refusal = await autopilot.dash(self._casino.clock.now(), not self.dashing)
            elif not autopilot.run.ending:
                self._launch(await autopilot.step())
        except Refusal as error:
            refusal = error
        if self.autopilot is None:  # It was stopped while the house was asked.
            self._sum_up(autopilot, "")
            return
        self.land(self._casino.clock.now())
        if refusal or autopilot.run.ending:
            self.stop_auto(str(refusal or autopilot.run.ending))

    def stop_auto(self, reason: str = "", press: Press | None = None) -> None:
        if autopilot := self.autopilot:
            self.autopilot, self._last_step = None, press or self._last_step
            self._sum_up(autopilot, reason)

    def skip(self) -> bool:
        return self.land(inf)

    def land(self, now: float) -> bool:
        if landed := self._sitting.land(now):
            if self.autopilot:
                self.autopilot.count(landed)
            self._tell()
        return bool(landed)

    def invite(self) -> None:
        if self._sitting.open:
            self._tell()
        elif self.auto_tab:
            self.caption.say(proposal(self._sitting.plan, self._sitting.stake), "$muted")
        else:
            self.caption.say(self.table.invitation(self._stage.params), "$muted")

    def _autopilot(self) -> Autopilot:
        return Autopilot(self._sitting, self.table)

    def _launch(self, plays: Plays) -> None:
        if not plays:
            return
        if self._casino.preferences.animations:
            self.board.launch(plays)
        if self.autopilot:
            self._tell()
        elif not self.table.many_at_once:
            self.caption.say("")

    def _tell(self) -> None:
        if self.autopilot:
            self.caption.say(progress(self.autopilot.run))
        elif self._sitting.open:
            self.caption.say(self.table.prompt(self.decision))
        elif self._stage.landed:
            self.caption.tell(self._sitting.game, salvo(self._stage.landed))

    def _sum_up(self, autopilot: Autopilot, reason: str) -> None:
        autopilot.count(self._sitting.land())
        if self._sitting.open:  # The player goes on with it by hand.
            self.auto_tab, self._stage.marked = False, ()
            self._tell()
            return
        run = autopilot.run
        done = f"Auto: {counted(run.played, 'round')}, {signed(run.profit)}."
        early = reason and run.played < run.staking.rounds
        self.caption.say(f"{done} {sentence(reason)}" if early else done, "bold")
