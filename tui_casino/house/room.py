"""A shared table: one object that any number of screens watch, on the house's clock."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec.structs import replace

from tui_casino.games.game import AnyGame
from tui_casino.games.refusal import Refusal
from tui_casino.house.clock import RoomClock, Timer
from tui_casino.house.house import House
from tui_casino.house.pit import Pit
from tui_casino.house.scene import Scene
from tui_casino.house.slips import Bet, Purse, Seal
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.batcher import Batcher
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.writer import Writer

if TYPE_CHECKING:
    from filelock import BaseFileLock

RETRY = 1.0
"""Seconds until a room tries a failing ledger again."""

Listener: TypeAlias = Callable[[Scene, Purse | None], object]
"""Told of each new scene, with the player's purse if the room has changed it."""
Request: TypeAlias = tuple[float, Callable[[Pit], None]]


class Place:
    """One screen's place in a room. Each request is answered after its listener has been told."""

    def __init__(self, room: "Room", player: Player, listener: Listener) -> None:
        self._room, self.player, self.listener = room, player, listener
        self.present = False

    async def enter(self) -> None:
        await self._room.seat(self)

    async def leave(self) -> None:
        """It still hears how a round ends in which its player has a seat."""
        await self._room.unseat(self)

    async def bet(self, bet: Bet) -> None:
        await self._ask(lambda pit: pit.bet(self.player, bet))

    async def move(self, seal: Seal, step: int, name: str) -> None:
        await self._ask(lambda pit: pit.move(self.player, seal, step, name))

    async def ready(self, seal: Seal) -> None:
        await self._ask(lambda pit: pit.ready(self.player, seal))

    async def _ask(self, deed: Callable[[Pit], None]) -> None:
        if not self.present:
            raise Refusal("you have left this table")
        await self._room.ask(deed)


class Room:
    def __init__(self, house: House, writer: Writer, game: AnyGame, clock: RoomClock) -> None:
        self._house, self._writer, self._game, self._clock = house, writer, game, clock
        self._requests = Batcher(self._serve)
        self._places: list[Place] = []
        self._pit: Pit | None = None
        self._lock: BaseFileLock | None = None
        self._timer: Timer | None = None
        self._owed: list[Request] = []
        """Departures that the ledger has failed to take."""
        self.scene: Scene | None = None

    def place(self, player: Player, listener: Listener) -> Place:
        return Place(self, player, listener)

    def ask(self, deed: Callable[[Pit], None]) -> asyncio.Future[Any]:
        """What is late is decided by the time of asking, however long the ledger then takes."""
        return self._requests.ask((self._clock.now(), deed))

    async def seat(self, place: Place) -> None:
        if not place.present:
            place.present, self._places = True, [*dict.fromkeys([*self._places, place])]
            try:
                await self.ask(lambda pit: pit.enter(place, place.player))
            except Refusal:
                place.present = False
                raise

    async def unseat(self, place: Place) -> None:
        if place.present:
            place.present = False
            with suppress(Refusal):
                await self.ask(_Departure(place))

    async def close(self) -> None:
        """Everyone leaves, which settles the round, and another process may have the room."""
        await asyncio.gather(*map(self.unseat, self._places))
        await self._requests.drain()
        self._set_timer(inf)
        if self._lock:
            self._lock.release()

    async def _serve(self, requests: list[Request]) -> list[Refusal | None]:
        owed, self._owed = self._owed, []
        try:
            self._pit, scene, purses, answers = await self._writer.run(
                partial(self._apply, [*owed, *requests])
            )
        except LedgerError as error:
            self._owed = [each for each in (*owed, *requests) if isinstance(each[1], _Departure)]
            if self._pit is None and self._lock:
                self._lock.release()
            elif self.scene:
                self._set_timer(self._clock.now() + RETRY)
                self._tell(replace(self.scene, trouble=str(error)), {})
            raise
        self._set_timer(self._pit.due)
        self._tell(scene, purses)
        return answers[len(owed) :]

    def _apply(
        self, requests: list[Request]
    ) -> tuple[Pit, Scene, dict[Player, Purse], list[Refusal | None]]:
        """On the writer's thread."""
        pit, answers = copy(self._pit) if self._pit else self._open(), list[Refusal | None]()
        pit.touched = frozenset()
        for when, deed in requests:
            pit.advance(when)
            try:
                deed(pit)
                answers.append(None)
            except LedgerError:
                raise
            except Refusal as refusal:
                answers.append(refusal)
            pit.advance(when)
        return pit, pit.scene, {p: self._house.purse(p) for p in pit.touched}, answers

    def _open(self) -> Pit:
        """Takes a room that no living process runs, or else makes one."""
        rooms, name = self._house.ledger.rooms, self._game.name
        known = [room for room in rooms.all() if room.game == name]
        while True:
            room = known.pop(0) if known else rooms.add(name, *self._house.cashier.sealed_seed())
            if lock := rooms.lock(room):
                self._lock = lock
                return Pit(self._house, room)

    def _tell(self, scene: Scene, purses: dict[Player, Purse]) -> None:
        self.scene = scene
        for place in self._places:
            place.listener(scene, purses.get(place.player))
        self._places = [p for p in self._places if p.present or scene.punter(p.player.id)]

    def _set_timer(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if when == inf else self._clock.call_at(when, self._tick)

    def _tick(self) -> None:
        self.ask(lambda pit: None).add_done_callback(_raise_unless_told)


def _raise_unless_told(answer: asyncio.Future[Any]) -> None:
    with suppress(LedgerError):  # The scene tells of that.
        answer.result()


class _Departure:
    def __init__(self, place: Place) -> None:
        self._place = place

    def __call__(self, pit: Pit) -> None:
        pit.leave(self._place, self._place.player)
