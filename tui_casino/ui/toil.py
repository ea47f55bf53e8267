"""Verifying, away from the event loop that other players share."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

from tui_casino.fair.chain import MOST_LINKS, MOST_REMOTE_LINKS
from tui_casino.ui.venue import Venue

T = TypeVar("T")

TURN = 0.05
"""Seconds, after which long work shows its progress and lets another player's have the thread."""

# One for the process: each busy thread would take a further share of the time from the screens.
_THREAD = ThreadPoolExecutor(1, "verifier")


def most_links(venue: Venue) -> int:
    return MOST_LINKS if venue.is_own else MOST_REMOTE_LINKS


class Toil:
    """One long job. A chain that reports to `on_links` ends soon after the job is cancelled."""

    def __init__(self, walked: Callable[[int], object] = lambda links: None) -> None:
        self._loop, self._walked = asyncio.get_running_loop(), walked
        self._links, self._stopped = 0, False

    def on_links(self, links: int) -> None:
        if self._stopped:
            raise asyncio.CancelledError
        self._links += links
        self._loop.call_soon_threadsafe(lambda: self._stopped or self._walked(self._links))

    async def run(self, work: Callable[[], T]) -> T:
        try:
            return await self._loop.run_in_executor(_THREAD, work)
        except asyncio.CancelledError:
            self._stopped = True
            raise

    async def drain(self, steps: Iterator[object], progress: Callable[[], object]) -> None:
        def take_a_turn() -> bool:
            end = monotonic() + TURN
            return any(monotonic() > end for _ in steps)

        while await self.run(take_a_turn):
            progress()
