"""The one frame clock. It stops when nothing moves, and slows when frames come late."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

FASTEST, SLOWEST = 1 / 36, 1 / 8

Animation: TypeAlias = Callable[[], bool]
"""Draws one frame, and says whether it wants another."""


class FrameClock:
    def __init__(
        self,
        now: Callable[[], float] = time.monotonic,
        fastest: float = FASTEST,
        when_idle: Callable[[Callable[[], object]], object] = lambda work: work(),
    ) -> None:
        """`when_idle` runs what can wait. On a server, that waits for everyone's keys."""
        self.now, self.when_idle = now, when_idle
        self.interval = self._fastest = fastest
        self.running = False
        self._animations: set[Animation] = set()

    def animate(self, animation: Animation) -> None:
        """Draws a frame now, and more for as long as it asks."""
        if animation():
            self._animations.add(animation)
            if not self.running:
                self._schedule(asyncio.get_running_loop().time())

    def has(self, animation: Animation) -> bool:
        return animation in self._animations

    def tick(self) -> None:
        for animation in list(self._animations):
            if not animation():
                self._animations.discard(animation)

    def _schedule(self, after: float) -> None:
        due, self.running = after + self.interval, True
        asyncio.get_running_loop().call_at(due, self.when_idle, partial(self._frame, due))

    def _frame(self, due: float) -> None:
        started = asyncio.get_running_loop().time()
        late = started - due > self.interval
        self.interval = max(self._fastest, min(self.interval * (1.25 if late else 0.9), SLOWEST))
        try:
            self.tick()
        finally:
            self.running = False
        if self._animations:
            self._schedule(started if late else due)
