"""A player's settled rounds, newest first. It holds only those near the one that is chosen."""

import asyncio
from collections.abc import AsyncIterator

from tui_casino.house.slips import Blot, Entry
from tui_casino.house.visit import Visit

PAGE = 100


class Logbook:
    def __init__(self, visit: Visit, table: str | None, count: int) -> None:
        self._visit, self.table, self.count = visit, table, count
        self._held: list[Entry | Blot] = []
        self._first = 0
        """The place of the first that is held."""
        self._turning = asyncio.Lock()

    def get(self, index: int) -> Entry | Blot | None:
        at = index - self._first
        return self._held[at] if 0 <= at < len(self._held) else None

    async def turn_to(self, index: int, around: int) -> None:
        """Holds that round and so many on each side. It is quick from nearby and from each end."""
        async with self._turning:
            await self._hold(max(0, index - around), min(self.count, index + around + 1))

    async def pages(self) -> AsyncIterator[list[Entry]]:
        """All of them, from the oldest."""
        beyond = None
        while page := await self._page(beyond, True):
            yield page
            beyond = page[-1].number

    async def _hold(self, low: int, high: int) -> None:
        if low == 0 and not self.get(0):
            self._held, self._first = await self._leaf(None, False), 0
        elif high == self.count and not self.get(high - 1):
            self._held = (await self._leaf(None, True))[: self.count][::-1]
            self._first = self.count - len(self._held)
        while self._held and self._first > low:
            if not (newer := (await self._leaf(self._held[0].number, True))[: self._first]):
                break
            self._held, self._first = newer[::-1] + self._held, self._first - len(newer)
        while self._held and self._first + len(self._held) < high:
            if not (older := await self._leaf(self._held[-1].number, False)):
                break
            self._held = self._held + older
        cut = max(0, low - PAGE - self._first)
        self._held, self._first = self._held[cut : high + PAGE - self._first], self._first + cut

    async def _leaf(self, beyond: int | None, newer: bool) -> list[Entry | Blot]:
        return await self._visit.browse(self.table, PAGE, beyond, newer)

    async def _page(self, beyond: int | None, newer: bool) -> list[Entry]:
        return await self._visit.history(self.table, PAGE, beyond, newer)


class Shortlist(Logbook):
    """Some rounds that were picked out of a logbook."""

    def __init__(self, whole: Logbook, oldest_first: list[Entry]) -> None:
        super().__init__(whole._visit, whole.table, len(oldest_first))
        self._entries = oldest_first

    async def _leaf(self, beyond: int | None, newer: bool) -> list[Entry | Blot]:
        return [*await self._page(beyond, newer)]

    async def _page(self, beyond: int | None, newer: bool) -> list[Entry]:
        way = 1 if newer else -1
        ahead = (e for e in self._entries[::way] if beyond is None or (e.number - beyond) * way > 0)
        return [*ahead][:PAGE]
