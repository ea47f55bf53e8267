"""The house as an event loop runs it: one writer, and one room for each shared table."""

from collections import Counter
from typing import TYPE_CHECKING

from tui_casino.games.game import AnyGame
from tui_casino.house.clock import RoomClock
from tui_casino.house.house import House
from tui_casino.house.roster import Player, Roster
from tui_casino.ledger.writer import Writer

if TYPE_CHECKING:
    from tui_casino.house.room import Room
    from tui_casino.house.visit import Visit


class Floor:
    def __init__(self, house: House, clock: RoomClock | None = None) -> None:
        self.house, self.writer, self._clock = house, Writer(house.ledger), clock or RoomClock()
        self._rooms: dict[str, Room] = {}
        self.roster = Roster(house)
        self.visits: list[Visit] = []
        """Those that have begun and not ended."""

    def room(self, game: AnyGame) -> "Room":
        from tui_casino.house.room import Room

        if game.name not in self._rooms:
            self._rooms[game.name] = Room(self.house, self.writer, game, self._clock)
        return self._rooms[game.name]

    def crowds(self) -> Counter[str]:
        """How many players are at each table."""
        return Counter(table for _, table in {(each.player, each.table) for each in self.visits})

    async def rename(self, player: Player, text: str) -> None:
        renamed = await self.writer.run(lambda: self.roster.rename(player, text))
        for visit in self.visits:
            if visit.player == player:
                visit.player = renamed

    async def close(self) -> None:
        for room in self._rooms.values():
            await room.close()
        await self.writer.close()
