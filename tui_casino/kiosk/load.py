"""Watches a server's load, and collects its garbage at a quiet moment."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

LOOK = 1.0
"""Seconds between looks. Each collects the young objects, while they are still few."""
NEVER = 2**30
GARBAGE_BORNE = 1_000_000
"""Blocks of memory, about 100 MB, by which the heap may grow before players are made to wait."""
BLOCKS_A_PLAYER = 25_000


class Load:
    def __init__(self, players: Callable[[], int]) -> None:
        self._players = players
        self._timer: asyncio.TimerHandle | None = None
        self._looked, self._spent = time.monotonic(), time.process_time()
        self._blocks, self._thresholds = 0, gc.get_threshold()
        self.share = 0.0
        """Of one core, lately."""

    def warmed_up(self) -> None:
        """A full collection pauses everyone, so none comes unasked or scans the code."""
        gc.collect()
        gc.freeze()
        gc.set_threshold(5_000, NEVER, NEVER)
        self._blocks = sys.getallocatedblocks()

    def watch(self) -> None:
        """Until nobody is left, so that an empty server sleeps."""
        if self._timer is None:
            self._looked, self._spent = time.monotonic(), time.process_time()
            self._timer = asyncio.get_running_loop().call_later(LOOK, self._look)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        gc.set_threshold(*self._thresholds)
        gc.unfreeze()

    def _look(self) -> None:
        share = (time.process_time() - self._spent) / (time.monotonic() - self._looked)
        self.share, self._timer = (self.share + share) / 2, None
        players = self._players()
        if not players or self._spare_blocks(players) > self._blocks + GARBAGE_BORNE:
            gc.collect()
            self._blocks = self._spare_blocks(players)
        else:
            gc.collect(1)
        if players:
            self.watch()

    def _spare_blocks(self, players: int) -> int:
        return sys.getallocatedblocks() - players * BLOCKS_A_PLAYER
