"""Keeps a busy server answering: frames give way to keys, and garbage waits for a quiet moment."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

from tui_casino.ui.clock import SLOWEST

FASTEST = 1 / 24
LOOK = 0.25
"""Seconds between looks at the load."""
BUSIEST = 0.8
"""Of one core. Beyond this, keys begin to queue behind frames."""
NEVER = 2**30
GARBAGE_BORNE = 1_000_000
"""Blocks of memory, about 100 MB, by which the heap may grow before players are made to wait."""


class Load:
    def __init__(self, players: Callable[[], int]) -> None:
        self._players, self._frame = players, FASTEST
        self._timer: asyncio.TimerHandle | None = None
        self._looked, self._spent = time.monotonic(), time.process_time()
        self._blocks, self._thresholds = 0, gc.get_threshold()
        self.share = 0.0
        """Of one core, lately."""

    def frame(self) -> float:
        """The shortest time between one screen's frames."""
        return self._frame

    def warmed_up(self) -> None:
        """A full collection pauses everyone, so none comes unasked or scans the code."""
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000, 10, NEVER)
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
        self._frame = max(FASTEST, min(self._frame * (1.1 if share > BUSIEST else 0.95), SLOWEST))
        players = self._players()
        if not players or sys.getallocatedblocks() > self._blocks + GARBAGE_BORNE:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        if players:
            self.watch()
