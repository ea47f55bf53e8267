"""A run of automatic bets at a table, as far as the screen may know it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from math import inf

from msgspec.structs import replace

from tui_casino.games.refusal import Refusal
from tui_casino.house.batch import ROUNDS_PER_COMMIT
from tui_casino.house.scene import BetsClosed
from tui_casino.strategy.staking import Run
from tui_casino.ui.room_sitting import RoomSitting
from tui_casino.ui.sitting import Answer, Plays, Sitting
from tui_casino.ui.tables.table import Table

BETWEEN_ROUNDS, BETWEEN_MOVES, BETWEEN_BALLS = 0.7, 0.3, 0.2
DASH_IN_COMPANY = 25, 0.25
"""Rounds to a commit, and seconds to the next, where other players wait for the same ledger."""


class Autopilot:
    def __init__(self, sitting: Sitting, table: Table) -> None:
        staking = sitting.plan.staking
        stops = [stop for stop in (staking.stop_loss, sitting.room) if stop is not None]
        staking = replace(staking, stop_loss=min(stops, default=None))
        tactic = table.tactic(sitting.plan, sitting.stage.params)
        self._sitting, self._overlaps = sitting, table.many_at_once and staking.blind
        self._rested = -inf
        self.run = Run(sitting.game, sitting.seat, staking, tactic)
        """Without the rounds that are still in the air."""

    @property
    def due(self) -> float:
        """When the next step may be taken."""
        stage, run = self._sitting.stage, self.run
        if (latest := stage.latest) is None or run.ending:
            return -inf
        if self._overlaps and run.played + len(stage.flying) < run.staking.rounds:
            return latest.starts + BETWEEN_BALLS
        pause = BETWEEN_MOVES if latest.outcome is None else BETWEEN_ROUNDS
        return max(latest.lands + pause, self._rested)

    def count(self, landed: Sequence[Answer]) -> None:
        ended = (turn for turn, _, own in landed if own and turn.receipt)
        for _, bet in groupby(ended, lambda turn: turn.seal.bet):
            self.run = self.run.after([turn.view for turn in bet])

    async def step(self) -> Plays:
        """One bet or one move, to be animated."""
        sitting, run = self._sitting, self.run
        if (turn := sitting.open) is None:
            return await sitting.bet(run.seat)
        funds = run.funds(sitting.purse.balance, turn.view.wagered)
        if (move := run.tactic(turn.view, len(turn.view.moves), funds)) is None:
            raise Refusal("the plan has no further move")
        return await sitting.move(move)

    async def dash(self, now: float, in_company: bool) -> Refusal | None:
        """As many rounds as share one commit. What cut them short, if anything did."""
        most, pause = DASH_IN_COMPANY if in_company else (ROUNDS_PER_COMMIT, -inf)
        self._rested = now + pause
        return (await self._sitting.play(self.run, most)).refusal


class RoomAutopilot(Autopilot):
    """It bets whenever bets are open, and once it is out it does not hold the room up."""

    _sitting: RoomSitting

    @property
    def due(self) -> float:
        sitting = self._sitting
        if sitting.open:
            return -inf if sitting.is_out and not (sitting.excused or sitting.stage.flying) else inf
        return super().due if sitting.scene.began is None or self.run.ending else inf

    async def step(self) -> Plays:
        if self._sitting.open:
            await self._sitting.excuse()
        else:
            with suppress(BetsClosed):
                await self._sitting.bet(self.run.seat)
        return []
