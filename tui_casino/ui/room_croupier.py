"""The croupier of a shared table, where the room sets the pace."""

from collections.abc import Awaitable, Callable
from math import inf
from typing import TYPE_CHECKING

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.house.scene import WITHDRAW
from tui_casino.ui.autopilot import Autopilot, RoomAutopilot
from tui_casino.ui.croupier import Croupier
from tui_casino.ui.keys import Press
from tui_casino.ui.room_sitting import RoomSitting
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.table import WITHDRAWAL

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino

REACTION = 0.8
"""For so many seconds after a round has ended by itself, a key was meant for that round."""


class RoomCroupier(Croupier):
    _sitting: RoomSitting

    def __init__(self, casino: "Casino", sitting: RoomSitting) -> None:
        super().__init__(casino, sitting)
        self._told: object = None
        self._ended = -inf
        """When a round with this player's bet last ended, other than by this player's move."""

    @property
    def decision(self) -> Decision:
        sitting, turn = self._sitting, self._sitting.open
        main_move = self.board.main_move(sitting.funds) if sitting.has_a_move else ""
        view, params = turn.view if turn else None, self._stage.params
        return Decision(sitting.game, sitting.stake, params, view, main_move)

    @property
    def ready(self) -> bool:
        sitting = self._sitting
        if sitting.open and not self.autopilot:
            return sitting.has_a_move or (sitting.is_out and not sitting.excused)
        return self.auto_tab or sitting.scene.began is None

    def verb(self, decision: Decision) -> str:
        if self.auto_tab or not self._sitting.open or self._sitting.has_a_move:
            return super().verb(decision)
        return "Go on" if self._sitting.is_out else "Bet is in"

    def hear(self) -> None:
        """Only the latest play is animated, so that the board never lags behind the room."""
        sitting, now = self._sitting, self._casino.clock.now()
        if plays := sitting.listen():
            for play in [*self._stage.flying][:-1]:
                play.starts = play.lands = -inf
            self._launch(plays[-1:])
            seated = [each.player for play in plays if play.outcome for each in play.punters]
            if self._stage.player in seated and set(self.table.moves) - {WITHDRAWAL}:
                self._ended = now
        self.land(now)
        # Other people's bets do not wipe out what was last said.
        if self._situation != self._told and not self._stage.flying:
            self._tell()

    async def main(self, press: Press | None, take_edits: Callable[[], None]) -> None:
        if press and self.is_held(press):
            return
        self._last_step, sitting = press or Press(), self._sitting
        if self.skip():
            return
        if sitting.is_out:
            await self.sit_out()
        elif sitting.has_a_move:
            await self.move(self.decision.main_move)
        elif not sitting.open:
            self._check_in_time()
            take_edits()
            if self.auto_tab:
                self.autopilot = self._autopilot()
                self._tell()
            else:
                await sitting.bet(sitting.seat)

    async def move(self, name: str) -> None:
        if self.skip():
            return
        self._check_in_time()
        await self._ask(self._sitting.move(name))
        if name == WITHDRAW:
            self.caption.say("Your bet is withdrawn.")

    async def sit_out(self) -> None:
        sitting = self._sitting
        if sitting.open and not sitting.is_out:
            raise Refusal("you have a bet in this round")
        await self._ask(sitting.excuse())
        if sitting.excused and sitting.open:
            self.caption.say("Your winnings are safe. The round goes on for the others.")
        elif sitting.excused:
            self.caption.say("The room will not wait for you in this round.", "$muted")

    def invite(self) -> None:
        if self.auto_tab or self._sitting.scene.began is None:
            super().invite()
        else:
            self._tell()

    @property
    def _situation(self) -> object:
        scene, turn = self._sitting.scene, self._sitting.open
        return scene.began, scene.trouble, turn and turn.view

    async def _ask(self, request: Awaitable[object]) -> None:
        await request
        self.hear()
        self._ended = -inf

    def _check_in_time(self) -> None:
        if not self._sitting.open and self._casino.clock.now() < self._ended + REACTION:
            raise Refusal("too late: that round is over. Press space to bet on the next")

    def _autopilot(self) -> Autopilot:
        return RoomAutopilot(self._sitting, self.table)

    def _tell(self) -> None:
        sitting, shown, self._told = self._sitting, self._stage.shown, self._situation
        if trouble := sitting.scene.trouble:
            self.caption.refuse(Refusal(trouble))
        elif self.autopilot:
            super()._tell()
        elif sitting.open and WITHDRAW in sitting.open.view.legal:
            self.caption.say("Your bet is in. The round starts when all are ready, or time is up.")
        elif sitting.open:
            super()._tell()
        elif sitting.scene.began is not None:
            bets = counted(len(sitting.scene.punters), "bet")
            self.caption.say(f"You are watching {bets}. Yours can join the next round.", "$muted")
        elif shown and sitting.results and sitting.results[-1][0] == shown.seal.nonce:
            super()._tell()
        else:
            super().invite()
