"""One player at Hold'em, as far as the screen may know it."""

from contextlib import suppress
from typing import cast

from tui_casino.games.game import Seat
from tui_casino.games.poker.holdem import (
    HOLDEM,
    LEAST_BUY_IN,
    USUAL_BUY_IN,
    HoldemParams,
    check_buy_in,
)
from tui_casino.games.poker.view import PokerView
from tui_casino.games.refusal import Refusal
from tui_casino.house.poker import Chair, Deal, PokerStanding
from tui_casino.house.preferences import AutoPlan
from tui_casino.house.slips import STALE, Bet, Purse, Standing, Turn
from tui_casino.house.visit import Visit
from tui_casino.ui.evidence import Evidence, Promise
from tui_casino.ui.sitting import Answer, Plays, Sitting
from tui_casino.ui.stage import Play
from tui_casino.ui.tab import Tab
from tui_casino.ui.tables.holdem import PokerStage


class PokerSitting(Sitting):
    stage: PokerStage

    @classmethod
    async def begun(cls, visit: Visit, tab: Tab, params: HoldemParams, buy_in: int) -> Sitting:
        standing = await visit.dealer().standing()
        stage = PokerStage(params, max(LEAST_BUY_IN, min(USUAL_BUY_IN, standing.purse.balance)))
        with suppress(Refusal):
            stage.stake = check_buy_in(buy_in)
        return cls(visit, tab, HOLDEM, standing, stage, AutoPlan(), str)

    @property
    def purse(self) -> Purse:
        """As it was before the end of a hand, until that has been shown."""
        ending = self._in_flight and self._in_flight[-1].turn.receipt
        return self._purse_in_hand if ending else self._standing.purse

    @property
    def chair(self) -> Chair | None:
        """It tells how a hand ended: do not show it while plays are flying."""
        return cast(PokerStanding, self._standing).chair

    @property
    def view(self) -> PokerView | None:
        """Of the hand on the table, once that is at rest."""
        stage = self.stage
        return cast(PokerView, stage.shown.view) if stage.shown and not stage.flying else None

    @property
    def waits_for_opponents(self) -> bool:
        return self._standing.open is not None and not self._standing.open.view.legal

    async def prepare(self) -> None:
        await self._visit.dealer().prepare()

    async def catch_up(self) -> None:
        self._adopt(await self._visit.dealer().standing())

    async def deal(self) -> Plays:
        await self.prepare()  # Or the first deal's imports would hold up the writer.
        chair, seal = self.chair, self.next
        seat = Seat(chair.stacks[0], chair.params) if chair else self.seat
        # The whole stack can be lost in any hand.
        self._tab.check(seat.stake, self.purse.in_play - (seat.stake if chair else 0))
        turn = await self._answer(self._visit.dealer().deal(Deal(seal.commitment, seat, not chair)))
        self._promise = Promise(Bet(seal.commitment, "", seat), seal.nonce)
        return self._flown([turn])

    async def move(self, name: str) -> Plays:
        return self._flown([await self._answer(self._visit.dealer().move(self._seen, name))])

    async def replies(self) -> Plays:
        return self._flown(await self._answer(self._visit.dealer().replies(self._seen)))

    async def stand_up(self) -> None:
        await self._answer(self._visit.dealer().leave())
        self._adopt(self._standing)

    @property
    def _seen(self) -> Turn:
        """The last turn that this screen has been given."""
        if not (turn := self._in_flight[-1].turn if self._in_flight else self.open):
            raise Refusal(STALE)
        return turn

    def _flown(self, turns: list[Turn]) -> Plays:
        self.stage.sealed = self.next.commitment
        if self._standing.open:
            self._purse_in_hand = self._standing.purse
        return [self._fly(Answer(turn, self._promise)) for turn in turns]

    def _adopt(self, standing: Standing) -> None:
        self.land()
        self._standing, self._purse_in_hand, self.open = standing, standing.purse, standing.open
        self.stage.sealed = standing.next.commitment
        known = self.last[-1].receipt if self.last else None
        if standing.last and standing.last.receipt and standing.last.receipt != known:
            self.last = (Evidence(standing.last.receipt),)
        if self._promise and self.in_play and self._promise.nonce != self.in_play.nonce:
            self._promise = None
        self.stage.landed.clear()
        if self.chair and (turn := standing.open or standing.last):
            outcome = turn.receipt.outcome if turn.receipt else None
            self.stage.landed.append(Play(turn.view, outcome, turn.seal))  # type: ignore[arg-type]
