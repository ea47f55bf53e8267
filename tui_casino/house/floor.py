"""The house as an event loop runs it: one writer, and one room for each shared table."""

from typing import TYPE_CHECKING

from tui_casino.games.game import AnyGame
from tui_casino.house.clock import RoomClock
from tui_casino.house.house import House
from tui_casino.ledger.writer import Writer

if TYPE_CHECKING:
    from tui_casino.house.room import Room


class Floor:
    def __init__(self, house: House, clock: RoomClock | None = None) -> None:
        self.house, self.writer, self._clock = house, Writer(house.ledger), clock or RoomClock()
        self._rooms: dict[str, Room] = {}

    def room(self, game: AnyGame) -> "Room":
        from tui_casino.house.room import Room

        if game.name not in self._rooms:
            self._rooms[game.name] = Room(self.house, self.writer, game, self._clock)
        return self._rooms[game.name]

    def crowds(self) -> dict[str, int]:
        """How many are in each room."""
        return {name: len(room.scene.crowd) for name, room in self._rooms.items() if room.scene}

    async def close(self) -> None:
        for room in self._rooms.values():
            await room.close()
        await self.writer.close()
