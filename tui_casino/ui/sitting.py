"""One player at one table, as far as the screen may know it.

The house answers before the animation starts. This holds each answer back until it lands, and keeps
the player's own copy of what was promised and sent, to check the receipt against.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from tui_casino.games.credits import check_funds
from tui_casino.games.game import VOID, AnyGame, Seat, View
from tui_casino.games.refusal import Refusal
from tui_casino.games.totals import Totals
from tui_casino.house.batch import Batch
from tui_casino.house.preferences import AutoPlan
from tui_casino.house.slips import Bet, Purse, Seal, Standing, Turn
from tui_casino.house.visit import Visit
from tui_casino.strategy.staking import Run
from tui_casino.ui.evidence import Evidence, Promise
from tui_casino.ui.stage import REMEMBERED_PLAYS, Play, Stage
from tui_casino.ui.tab import Tab

T = TypeVar("T")
Plays: TypeAlias = list[Play[Any, Any]]


class Answer(NamedTuple):
    turn: Turn
    promise: Promise | None
    own: bool = True
    """False for a round that was only watched."""


class Sitting:
    def __init__(
        self,
        visit: Visit,
        tab: Tab,
        game: AnyGame,
        standing: Standing,
        stage: Stage[Any, Any],
        plan: AutoPlan,
        new_client_seed: Callable[[], str],
    ) -> None:
        self._visit, self._tab, self._new_client_seed = visit, tab, new_client_seed
        self.game, self.stage, self.plan = game, stage, plan
        self.open: Turn | None = None
        self.last: tuple[Evidence, ...] = ()
        """Of the last bet that ended: one round, or a salvo."""
        self.results: deque[tuple[int, View[Any]]] = deque(maxlen=REMEMBERED_PLAYS)
        """The nonce and the final view of this visit's rounds."""
        self._in_flight: deque[Answer] = deque()
        self._own_seed: tuple[Seal, str] | None = None
        self._promise: Promise | None = None
        self._adopt(standing)

    @property
    def totals(self) -> Totals:
        return self._tab.tables[self.game.name]

    @property
    def purse(self) -> Purse:
        """Without what the rounds still in the air have paid."""
        hidden = [turn.receipt for turn, _, own in self._in_flight if turn.receipt and own]
        return Purse(
            max(0, self._standing.purse.balance - sum(receipt.payout for receipt in hidden)),
            self._standing.purse.in_play + sum(receipt.wagered for receipt in hidden),
        )

    @property
    def room(self) -> int | None:
        """What the loss limit leaves, if there is one."""
        return self._tab.room(self.purse.in_play)

    @property
    def funds(self) -> int:
        return self.purse.balance if self.room is None else min(self.purse.balance, self.room)

    @property
    def stake(self) -> int:
        """Of each round of the next bet. At Roulette the stage's own is the value of a chip."""
        stake = self.game.stake_of(self.stage.params)
        return self.stage.stake if stake is None else stake

    @property
    def seat(self) -> Seat[Any]:
        return self.game.seat(self.stake, self.stage.params)

    @property
    def next(self) -> Seal:
        return self._standing.next

    @property
    def in_play(self) -> Seal | None:
        """The seal of the round whose end has not been shown yet."""
        turn = self._in_flight[-1].turn if self._in_flight else self.open
        return turn.seal if turn else None

    @property
    def verifiable(self) -> Sequence[Evidence]:
        return self.last

    @property
    def own_seed(self) -> str:
        """Void once the commitment changes, as the house could have picked the new one to suit."""
        return self._own_seed[1] if self._own_seed and self._own_seed[0] == self.next else ""

    @own_seed.setter
    def own_seed(self, seed: str) -> None:
        self._own_seed = self.next, seed

    async def catch_up(self) -> None:
        """Learns what another table or another terminal has done meanwhile."""
        self._adopt(await self._visit.standing(self.game))

    async def bet(self, seat: Seat[Any]) -> Plays:
        self._check(seat.stake * self.game.salvo(seat.params))
        seal = self.next
        bet = Bet(seal.commitment, seal.pair_seed or self.own_seed or self._new_client_seed(), seat)
        turns = await self._answer(self._visit.bet(self.game, bet))
        # Another terminal may have bet on the pair. Its rotation shows whether nonces were skipped.
        first = max(seal.nonce, turns[0].seal.nonce) if seal.pair_seed else seal.nonce
        self._promise = Promise(bet, first)
        return [
            self._fly(Answer(turn, Promise(bet, nonce))) for nonce, turn in enumerate(turns, first)
        ]

    async def move(self, name: str) -> Plays:
        if self.open is None:
            raise Refusal("no round is open")
        self._check(self.open.view.legal.get(name, 0))
        turn = await self._answer(self._visit.move(self.game, self.open, name))
        return [self._fly(Answer(turn, self._promise))]

    async def play(self, run: Run, most: int) -> Batch:
        """Many rounds at once. The screen has shown only the first commitment, or a pair's."""
        seal = self.next
        batch = Batch(run, False, self.own_seed, seal.commitment, self._new_client_seed, most)
        for turn in (await self._answer(self._visit.play(batch))).turns:
            bet = Bet(seal.commitment, seal.pair_seed, Seat(turn.view.stake, run.seat.params))
            self._fly(Answer(turn, Promise(bet, turn.seal.nonce) if seal.pair_seed else None))
        self._promise = None
        return batch

    def land(self, now: float = inf) -> list[Answer]:
        """Shows each play whose time has come, or all of them."""
        flying, landed = self.stage.flying, []
        while flying and flying[0].lands <= now:
            self.stage.landed.append(play := flying.popleft())
            if now == inf:
                play.starts = play.lands = -inf
            landed.append(self._in_flight.popleft())
            self._show(landed[-1])
        return landed

    def _show(self, answer: Answer) -> None:
        turn, promise, own = answer
        self.open = turn if own and not turn.receipt else None
        if receipt := turn.receipt:
            salvo = self.last and self.last[0].receipt.commitment == receipt.commitment
            earlier = self.last if salvo and not turn.seal.pair_seed else ()
            self.last = (*earlier, Evidence(receipt, promise))
            if own:
                self.results.append((turn.seal.nonce, turn.view))
                self._tab.tables[self.game.name] = self.totals.plus(Totals.of(self.game, turn.view))

    def _check(self, cost: int) -> None:
        if self._in_flight:
            # The house would accept hidden winnings as a stake, and so give them away.
            check_funds(cost, self.purse.balance)
        self._tab.check(cost, self.purse.in_play)

    async def _answer(self, asking: Awaitable[tuple[T, Standing]]) -> T:
        try:
            answer, self._standing = await asking
        except Refusal:
            with suppress(Refusal):
                await self.catch_up()
            raise
        return answer

    def _fly(self, answer: Answer) -> Play[Any, Any]:
        self._in_flight.append(answer)
        self.stage.flying.append(play := _play(answer.turn))
        return play

    def _adopt(self, standing: Standing) -> None:
        self._standing = standing
        if self._in_flight:
            return
        known = self.last[-1].receipt if self.last else None
        if standing.last and (receipt := standing.last.receipt) and receipt != known:
            self.last = (self.last[-1].after(receipt) if self.last else Evidence(receipt),)
        if standing.open != self.open:
            self.open = standing.open
            if (turn := standing.open or standing.last) and VOID not in turn.view.moves:
                self.stage.landed.append(_play(turn))
        if turn := self.open:
            self.stage.stake, self.stage.params = turn.view.stake, turn.view.params
            if (promise := self._promise) and (
                (promise.bet.commitment, promise.nonce) != (turn.seal.commitment, turn.seal.nonce)
            ):
                self._promise = None


def _play(turn: Turn) -> Play[Any, Any]:
    return Play(turn.view, turn.receipt.outcome if turn.receipt else None, turn.seal)
