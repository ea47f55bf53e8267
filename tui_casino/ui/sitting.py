"""One player at one table, as far as the screen may know it.

The house answers before the animation starts. This holds each answer back until it lands, and keeps
the player's own copy of what was promised and sent, to check the receipt against.
"""

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import check_funds
from tui_casino.games.game import AnyGame, View
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.house.slips import Bet, Purse, Seal, Standing, Turn
from tui_casino.house.visit import Visit
from tui_casino.ui.stage import REMEMBERED_PLAYS, Play, Stage
from tui_casino.verify.record import Record


class Evidence(NamedTuple):
    receipt: Receipt
    """As the house gave it."""
    record: Record
    """What to check: the receipt, under the commitment and the bet that the screen saw."""
    witnessed: bool
    """False for a round from an earlier visit, where the ledger's word is all there is."""


class _Promise(NamedTuple):
    seal: Seal
    bet: Bet
    witnessed: bool


class Sitting:
    def __init__(
        self,
        visit: Visit,
        game: AnyGame,
        standing: Standing,
        stake: int,
        params: Struct,
        new_client_seed: Callable[[], str],
    ) -> None:
        self._visit, self._new_client_seed = visit, new_client_seed
        self.game, self.stake = game, stake
        self.stage: Stage[Any, Any] = Stage(params)
        self.open: Turn | None = None
        self.last: Evidence | None = None
        self.rounds = self.profit = 0
        self.results: deque[tuple[int, View[Any]]] = deque(maxlen=REMEMBERED_PLAYS)
        """The nonce and the final view of this visit's rounds."""
        self._in_flight: deque[tuple[Turn, _Promise]] = deque()
        self._own_seed: tuple[Seal, str] | None = None
        self._promise: _Promise | None = None
        self._adopt(standing)

    @property
    def purse(self) -> Purse:
        """Without what the rounds still in the air have paid."""
        hidden = [turn.receipt for turn, _ in self._in_flight if turn.receipt]
        return Purse(
            max(0, self._standing.purse.balance - sum(receipt.payout for receipt in hidden)),
            self._standing.purse.in_play + sum(receipt.wagered for receipt in hidden),
        )

    @property
    def next(self) -> Seal:
        return self._standing.next

    @property
    def in_play(self) -> Seal | None:
        """The seal of the round whose end has not been shown yet."""
        turn = self._in_flight[-1][0] if self._in_flight else self.open
        return turn.seal if turn else None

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

    async def bet(self) -> Play[Any, Any]:
        if self._in_flight:
            # The house would accept hidden winnings as a stake, and so give them away.
            check_funds(self.stake, self.purse.balance)
        seal, client_seed = self.next, self.own_seed or self._new_client_seed()
        bet = Bet(seal.commitment, client_seed, self.stake, self.stage.params)
        return await self._play(self._visit.bet(self.game, bet), _Promise(seal, bet, True))

    async def move(self, name: str) -> Play[Any, Any]:
        if self.open is None or self._promise is None:
            raise Refusal("no round is open")
        return await self._play(self._visit.move(self.game, self.open, name), self._promise)

    def land(self, now: float = inf) -> bool:
        """Shows each play whose time has come, or all of them. True if there was one."""
        flying, any_landed = self.stage.flying, False
        while flying and flying[0].lands <= now:
            play, (turn, promise) = flying.popleft(), self._in_flight.popleft()
            if now == inf:
                play.lands = -inf
            self.stage.landed.append(play)
            self.open, any_landed = None if turn.receipt else turn, True
            if turn.receipt:
                self.last = _evidence(turn.receipt, promise)
                self.results.append((turn.seal.nonce, turn.view))
                self.rounds += 1
                self.profit += turn.receipt.payout - turn.receipt.wagered
        return any_landed

    async def _play(
        self, answer: Awaitable[tuple[Turn, Standing]], promise: _Promise
    ) -> Play[Any, Any]:
        try:
            turn, self._standing = await answer
        except Refusal:
            with suppress(Refusal):
                await self.catch_up()
            raise
        self._promise = promise
        self._in_flight.append((turn, promise))
        self.stage.flying.append(_play(turn))
        return self.stage.flying[-1]

    def _adopt(self, standing: Standing) -> None:
        self._standing = standing
        if self._in_flight:
            return
        known = self.last.receipt if self.last else None
        if standing.last and standing.last.receipt and standing.last.receipt != known:
            self.last = _evidence(standing.last.receipt, _hearsay(standing.last))
        if standing.open != self.open:
            self.open = standing.open
            if turn := standing.open or standing.last:
                self.stage.landed.append(_play(turn))
        if turn := self.open:
            self.stake, self.stage.params = turn.view.stake, turn.view.params
            if self._promise is None or self._promise.seal != turn.seal:
                self._promise = _hearsay(turn)


def _play(turn: Turn) -> Play[Any, Any]:
    return Play(turn.view, turn.receipt.outcome if turn.receipt else None)


def _hearsay(turn: Turn) -> _Promise:
    bet = Bet(turn.seal.commitment, turn.client_seed, turn.view.stake, turn.view.params)
    return _Promise(turn.seal, bet, False)


def _evidence(receipt: Receipt, promise: _Promise) -> Evidence:
    bet = promise.bet
    record = replace(
        Record.of(replace(receipt, stake=bet.stake, params=bet.params)),
        commitment=bet.commitment,
        seeds=Seeds(receipt.server_seed, bet.client_seed, promise.seal.nonce),
    )
    return Evidence(receipt, record, promise.witnessed)
