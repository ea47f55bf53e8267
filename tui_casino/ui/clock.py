"""The one frame clock. It stops when nothing moves, and slows when frames come late."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeAlias

FASTEST, SLOWEST = 1 / 36, 1 / 8

Animation: TypeAlias = Callable[[], bool]
"""Draws one frame, and says whether it wants another."""


class FrameClock:
    def __init__(
        self,
        now: Callable[[], float] = time.monotonic,
        fastest: Callable[[], float] = lambda: FASTEST,
    ) -> None:
        """`fastest` gives the shortest interval allowed just now."""
        self.now, self._fastest = now, fastest
        self.interval = FASTEST
        self._animations: set[Animation] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def animate(self, animation: Animation) -> None:
        """Draws a frame now, and more for as long as it asks."""
        if animation():
            self._animations.add(animation)
            if self._timer is None:
                self._schedule(asyncio.get_running_loop().time())

    def tick(self) -> None:
        for animation in list(self._animations):
            if not animation():
                self._animations.discard(animation)

    def _schedule(self, after: float) -> None:
        due = after + self.interval
        self._timer = asyncio.get_running_loop().call_at(due, self._frame, due)

    def _frame(self, due: float) -> None:
        started = asyncio.get_running_loop().time()
        late = started - due > self.interval
        self.interval = max(self._fastest(), min(self.interval * (1.25 if late else 0.9), SLOWEST))
        try:
            self.tick()
        finally:
            self._timer = None
        if self._animations:
            self._schedule(started if late else due)
