"""Long work on the event loop, in turns too short for anyone to notice."""

import asyncio
from collections.abc import Iterator
from time import perf_counter
from weakref import WeakKeyDictionary

from tui_casino.ui.clock import FrameClock
from tui_casino.ui.venue import Venue

TURN = 0.002
OWN_REST, SHARED_REST = 0.25, 3
"""How long the loop is left alone after a turn, in lengths of that turn and the wait for it.

So on a busy server the work gives way to the frames.
"""

# All who have such work wait in one queue, so thirty take no more of the loop than one does.
_QUEUES: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def take_turns(steps: Iterator[object], clock: FrameClock, venue: Venue) -> None:
    queue = _QUEUES.setdefault(asyncio.get_running_loop(), asyncio.Lock())
    rest, more = OWN_REST if venue.is_own else SHARED_REST, True
    while more:
        async with queue:
            asked = perf_counter()
            clock.when_idle((idle := asyncio.Event()).set)
            await idle.wait()
            more = _work_until(perf_counter() + TURN, steps)
            await asyncio.sleep(rest * (perf_counter() - asked))


def _work_until(end: float, steps: Iterator[object]) -> bool:
    return any(perf_counter() > end for _ in steps)
