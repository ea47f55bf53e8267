"""One player in a room. Here the plays come from the room, whoever's move caused them."""

from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from tui_casino.games.game import AnyGame, Seat
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.refusal import Refusal
from tui_casino.house.preferences import AutoPlan
from tui_casino.house.scene import WITHDRAW, Punter, Scene
from tui_casino.house.slips import Bet, Purse, Seal, Standing, Turn
from tui_casino.house.visit import Visit
from tui_casino.ui.evidence import Evidence, Promise
from tui_casino.ui.sitting import Answer, Plays, Sitting
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tab import Tab

RESULTS_KEPT = 32


class RoomSitting(Sitting):
    def __init__(
        self, visit: Visit, tab: Tab, game: AnyGame, stage: Stage[Any, Any], plan: AutoPlan
    ) -> None:
        outside = Standing(Purse(0, 0), Seal("", 0), None, None)
        super().__init__(visit, tab, game, outside, stage, plan, lambda: game.room_seed)
        self.wake: Callable[[], object] = lambda: None
        """Called, from the room's task, when there is something to `listen` to."""
        self._news: tuple[Scene, Purse | None] | None = None
        self._place = visit.place(game, self._hear)
        self._recent: deque[Evidence] = deque(maxlen=RESULTS_KEPT)
        self._witnessed: deque[Seal] = deque(maxlen=RESULTS_KEPT)
        self._sent: Bet | None = None
        self._excused: tuple[Seal, float | None] | None = None
        self._heard = -1
        """The number of the last round whose end was heard."""
        stage.player = self._place.player.id

    @property
    def scene(self) -> Scene:
        assert self.stage.scene
        return self.stage.scene

    @property
    def in_play(self) -> Seal | None:
        if self._in_flight:
            return self._in_flight[-1].turn.seal
        return None if self.scene.began is None else self.scene.seal

    @property
    def verifiable(self) -> Sequence[Evidence]:
        return [*reversed(self._recent)]

    @property
    def has_a_move(self) -> bool:
        return bool(self.open and self.open.view.legal.keys() - {WITHDRAW})

    @property
    def is_out(self) -> bool:
        """The bet is cashed out, and the round goes on."""
        return bool(self.open and any(move.startswith(CASHOUT) for move in self.open.view.moves))

    @property
    def excused(self) -> bool:
        """The room has been told not to wait: for a bet, or for the round to be watched."""
        return self._excused == (self.scene.seal, self.scene.began)

    async def catch_up(self) -> None:
        await self._place.enter()
        purse = await self._visit.purse()
        self._hear(self._news[0] if self._news else self.scene, purse)
        self.listen()
        self.land()

    async def leave(self) -> None:
        self._excused = None
        await self._place.leave()

    async def bet(self, seat: Seat[Any]) -> Plays:
        self._check(seat.stake)
        before, self._sent = self._sent, Bet(self.next.commitment, self.game.room_seed, seat)
        try:
            await self._place.bet(self._sent)
        except Refusal:
            self._sent = before
            raise
        return []

    async def move(self, name: str) -> Plays:
        if (turn := self.open) is None:
            raise Refusal("you have no bet in this round")
        if self.is_out:
            raise Refusal("you have cashed out already")
        if name != WITHDRAW and WITHDRAW in turn.view.legal:
            raise Refusal("the round has not started yet")
        self._check(turn.view.legal.get(name, 0))
        await self._place.move(turn.seal, len(turn.view.moves), name)
        if name == WITHDRAW:
            self._sent = None
        return []

    async def excuse(self) -> None:
        scene = self.scene
        await self._place.ready(scene.seal)
        self._excused = scene.seal, scene.began

    def land(self, now: float = inf) -> list[Answer]:
        landed = super().land(now)
        self._recent += (Evidence(t.receipt, promise) for t, promise, _ in landed if t.receipt)
        if self.stage.scene and not self._in_flight:
            own = self.scene.punter(self._place.player.id)
            self.open = self._turn(self.scene.seal, own) if own else None
        return landed

    def _hear(self, scene: Scene, purse: Purse | None) -> None:
        """A screen that is behind skips to the latest scene."""
        waiting, self._news = self._news, (scene, purse or (self._news and self._news[1]))
        if waiting is None:
            self.wake()

    def listen(self) -> Plays:
        """Takes in the latest scene, and gives the plays that it sets flying."""
        if self._news is None:
            return []
        (scene, purse), self._news = self._news, None
        before, self.stage.scene, plays = self.stage.scene, scene, []
        self._standing = Standing(purse or self._standing.purse, scene.seal, None, None)
        if self._place.present and all(seal.nonce != scene.seal.nonce for seal in self._witnessed):
            self._witnessed.append(scene.seal)
        for result in scene.results:
            if result.seal.nonce > self._heard:
                self._heard = result.seal.nonce
                began = before.began if before and before.seal == result.seal else None
                plays.append(self._flown(result.seal, result.punters, began))
        # Where seats bear on one another, everyone's moves are seen on the table.
        if scene.began is not None and self.game.most_seats:
            latest = self.stage.latest
            if not latest or (latest.seal, latest.punters) != (scene.seal, scene.punters):
                plays.append(self._flown(scene.seal, scene.punters, scene.began))
        return plays

    def _flown(self, seal: Seal, punters: Sequence[Punter], began: float | None) -> Play[Any, Any]:
        own = next((each for each in punters if each.player == self._place.player.id), None)
        turn = self._turn(seal, own or punters[0])
        seen = next((seen for seen in self._witnessed if seen.nonce == seal.nonce), None)
        promise = None
        if seen:
            bet = Bet(seen.commitment, turn.client_seed, Seat(turn.view.stake, turn.view.params))
            if own and self._sent and self._sent.commitment == seen.commitment:
                bet = self._sent
            promise = Promise(bet, seen.nonce)
        # A round that this screen never saw open is no part of this visit.
        play = self._fly(Answer(turn, promise, bool(own and seen)))
        play.punters, play.began = tuple(punters), began
        return play

    def _turn(self, seal: Seal, punter: Punter) -> Turn:
        return Turn(seal, self.game.room_seed, punter.view, punter.receipt)
