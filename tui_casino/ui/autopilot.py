"""A run of automatic bets at a table, as far as the screen may know it."""

from collections import deque
from math import inf
from typing import Any

from msgspec.structs import replace

from tui_casino.games.refusal import Refusal
from tui_casino.strategy.staking import Run
from tui_casino.ui.sitting import Plays, Sitting
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.table import Table

BETWEEN_ROUNDS, BETWEEN_MOVES, BETWEEN_BALLS = 0.7, 0.3, 0.2


class Autopilot:
    def __init__(self, sitting: Sitting, table: Table) -> None:
        staking = sitting.plan.staking
        stops = [stop for stop in (staking.stop_loss, sitting.room) if stop is not None]
        staking = replace(staking, stop_loss=min(stops, default=None))
        tactic = table.tactic(sitting.plan, sitting.stage.params)
        self._sitting = sitting
        self._run = self._shown = Run(sitting.game, sitting.seat, staking, tactic)
        self._hidden: deque[tuple[Play[Any, Any], Run]] = deque()
        self._overlaps = table.many_at_once and staking.blind

    @property
    def run(self) -> Run:
        """Without the rounds that are still in the air."""
        while self._hidden and self._hidden[0][0] not in self._sitting.stage.flying:
            _, self._shown = self._hidden.popleft()
        return self._shown

    @property
    def due(self) -> float:
        """When the next step may be taken."""
        if (latest := self._sitting.stage.latest) is None:
            return -inf
        if self._overlaps and not self._run.ending:
            return latest.starts + BETWEEN_BALLS
        return latest.lands + (BETWEEN_MOVES if latest.outcome is None else BETWEEN_ROUNDS)

    async def step(self) -> Plays:
        """One bet or one move, to be animated."""
        sitting, run = self._sitting, self._run
        if turn := sitting.open:
            funds = run.funds(sitting.purse.balance, turn.view.wagered)
            if (move := run.tactic(turn.view, len(turn.view.moves), funds)) is None:
                raise Refusal("the plan has no further move")
            plays = await sitting.move(move)
        else:
            plays = await sitting.bet(run.seat)
        if plays[-1].outcome is not None:
            self._run = run.after([play.view for play in plays])
            self._hidden.append((plays[-1], self._run))
        return plays

    async def dash(self) -> None:
        """As many rounds as share one commit, shown at once."""
        batch = await self._sitting.play(self._run)
        self._run = self._shown = batch.run
        if batch.refusal:
            raise batch.refusal
