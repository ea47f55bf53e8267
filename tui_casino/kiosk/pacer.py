"""Runs frames only when the loop has nothing else to do, so that no key waits behind them.

A key passes through some thirty turns of the loop. If each turn also drew every frame that was due,
a busy server would answer late. This way it answers at once, and draws fewer frames.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextvars import Context, copy_context

FASTEST = 1 / 22
QUIET = 4
"""A turn of the loop has done nothing if it took less than so many times the shortest yet."""
STINT = 0.002
"""Seconds for which frames are drawn in one turn."""
LONGEST_WAIT = 0.02
"""Seconds between two stints, however busy the loop is."""


class Pacer:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Context, Callable[[], object]]] = deque()
        self._context = Context()
        self._turned = self._served = 0.0
        self._shortest = 0.0001

    def when_idle(self, work: Callable[[], object]) -> None:
        """Work that only posts a message gives True. Its cost is to come, so it ends the stint."""
        if not self._waiting:
            self._served = time.perf_counter()
            self._look_again()
        self._waiting.append((copy_context(), work))

    def _look_again(self) -> None:
        asyncio.get_running_loop().call_soon(self._turn, context=self._context)
        self._turned = time.perf_counter()

    def _turn(self) -> None:
        now = time.perf_counter()
        self._shortest = min(self._shortest, max(now - self._turned, 1e-6))
        try:
            if now - self._turned < QUIET * self._shortest or now - self._served > LONGEST_WAIT:
                self._served = now
                while self._waiting and time.perf_counter() < now + STINT:
                    if self._run_first():
                        break
        finally:
            if self._waiting:
                self._look_again()

    def _run_first(self) -> object:
        context, work = self._waiting[0]
        try:
            return context.run(work)
        finally:
            self._waiting.popleft()
