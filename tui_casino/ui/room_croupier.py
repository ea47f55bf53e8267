"""The croupier of a shared table, where the room sets the pace."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tui_casino.games.ladder import CASHOUT
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.house.scene import WITHDRAW
from tui_casino.ui.autopilot import Autopilot, RoomAutopilot
from tui_casino.ui.croupier import Croupier
from tui_casino.ui.keys import Press
from tui_casino.ui.room_sitting import RoomSitting
from tui_casino.ui.sitting import Plays
from tui_casino.ui.tables.offers import Decision

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino


class RoomCroupier(Croupier):
    _sitting: RoomSitting

    def __init__(self, casino: "Casino", sitting: RoomSitting) -> None:
        super().__init__(casino, sitting)
        self._told: object = None

    @property
    def decision(self) -> Decision:
        sitting, turn = self._sitting, self._sitting.open
        main_move = self.board.main_move(sitting.funds) if self._has_a_move else ""
        view, params = turn.view if turn else None, self._stage.params
        return Decision(sitting.game, sitting.stake, params, view, main_move)

    @property
    def ready(self) -> bool:
        if self._sitting.open:
            return self._has_a_move or self._is_out
        return self.auto_tab or self._sitting.scene.began is None

    @property
    def dashing(self) -> bool:
        return False

    def verb(self, decision: Decision) -> str:
        if self.auto_tab or not self._sitting.open or self._has_a_move:
            return super().verb(decision)
        return "Go on" if self._is_out else "Bet is in"

    def hear(self, plays: Plays) -> None:
        """Only the latest play is animated, so that the board never lags behind the room."""
        if plays:
            self._stage.flying.pop()
            self.skip()
            self._stage.flying.append(plays[-1])
            self._launch(plays[-1:])
        self.land(self._casino.clock.now())
        scene, turn = self._sitting.scene, self._sitting.open
        # Other people's bets do not wipe out what was last said.
        moment = scene.began, scene.trouble, turn and turn.view
        if moment != self._told and not self._stage.flying:
            self._tell()
        self._told = moment

    async def main(self, press: Press | None, take_edits: Callable[[], None]) -> None:
        if press and self.is_held(press):
            return
        self._last_step = press or Press()
        if not self._sitting.open:
            if not self.skip():
                await super().main(None, take_edits)
                self._last_step = press or Press()
        elif not self.skip() and self.ready:
            await (self._sitting.ready() if self._is_out else self.move(self.decision.main_move))

    async def move(self, name: str) -> None:
        if not self.skip():
            await self._sitting.move(name)

    async def sit_out(self) -> None:
        if self._sitting.open and not self._is_out:
            raise Refusal("you have a bet in this round")
        await self._sitting.ready()
        self.caption.say("The room will not wait for you in this round.", "$muted")

    def invite(self) -> None:
        if self._sitting.open or self._sitting.scene.began is None:
            super().invite()
        else:
            self._tell()

    @property
    def _has_a_move(self) -> bool:
        turn = self._sitting.open
        return bool(turn and turn.view.legal.keys() - {WITHDRAW})

    @property
    def _is_out(self) -> bool:
        turn = self._sitting.open
        return bool(turn and any(move.startswith(CASHOUT) for move in turn.view.moves))

    def _autopilot(self) -> Autopilot:
        return RoomAutopilot(self._sitting, self.table)

    def _tell(self) -> None:
        sitting, shown = self._sitting, self._stage.shown
        if trouble := sitting.scene.trouble:
            self.caption.refuse(Refusal(trouble))
        elif self.autopilot:
            super()._tell()
        elif sitting.open and WITHDRAW in sitting.open.view.legal:
            self.caption.say("Your bet is in. The round starts when all are ready, or time is up.")
        elif sitting.open:
            super()._tell()
        elif sitting.scene.began is not None:
            riders = counted(len(sitting.scene.punters), "bet")
            self.caption.say(f"You are watching {riders}. Yours can join the next round.", "$muted")
        elif shown and sitting.results and sitting.results[-1][0] == shown.seal.nonce:
            super()._tell()
        else:
            super().invite()
