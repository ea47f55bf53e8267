"""Drives the real app, on known seeds and a clock that moves only when it is told to."""

from contextlib import asynccontextmanager, suppress

from msgspec.structs import asdict
from textual import events
from textual.worker import WorkerCancelled

from tests.company import pass_time
from tests.support import StillClock, known_seeds, rig
from tui_casino.house.floor import Floor
from tui_casino.house.preferences import Preferences
from tui_casino.house.visit import Visit
from tui_casino.ui.app import Casino
from tui_casino.ui.clock import FrameClock

SMALL, LARGE = (80, 24), (140, 40)
TICKS = "✓ seed matches its commitment   ✓ result   ✓ payout"
STILL = Preferences(animations=False)
NAMED_KEYS = {"?": "question_mark", "+": "plus", "-": "minus", " ": "space"}


class Driver:
    def __init__(self, house, player, table=None, preferences=None, venue=None):
        self.house, self.player = house, player
        self._key_time, self.clock = 0.0, StillClock()
        self.floor = Floor(house, self.clock)
        self.visit = Visit(self.floor, player)
        self.app = Casino(
            self.visit,
            preferences or Preferences(),
            house.purse(player),
            table,
            clock=FrameClock(self.clock.now),
            new_client_seed=known_seeds("client", 16),
            venue=venue,
        )

    @asynccontextmanager
    async def running(self, size=SMALL):
        async with self.app.run_test(size=size) as pilot:
            yield await self.take(pilot)
        await self.floor.close()

    async def take(self, pilot):
        self.pilot = pilot
        await self.settle()
        return self

    async def settle(self):
        # A key goes to the screen, back to the app and on to a worker, which may open a screen.
        for _ in range(4):
            await self.pilot.pause(0)
            with suppress(WorkerCancelled):  # Its screen has closed.
                await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)

    async def press(self, *keys, gap=1.0):
        """`gap` is the time between keys that the keyboard reports. The animation stands still."""
        for key in keys:
            self.strike(key, gap)
            await self.settle()

    def strike(self, key, gap=1.0):
        character = key if len(key) == 1 else {"space": " "}.get(key)
        event = events.Key(NAMED_KEYS.get(key, key), character)
        event.time = self._key_time = self._key_time + gap
        self.app.post_message(event)

    async def rig(self, wanted):
        """Makes the next round's outcome one that `wanted` likes, under the params on screen."""
        sitting = self.app.screen.sitting
        rig(self.house, self.player, sitting.game.name, wanted, **asdict(sitting.stage.params))
        await sitting.catch_up()
        sitting.own_seed = "rigged"

    async def wait(self, seconds=10):
        await pass_time(self.floor, self.clock, seconds)
        self.app.clock.tick()
        await self.settle()

    async def click(self, text, across=0):
        """On the first place where the screen shows the text."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.click_at(line.index(text) + across, y)

    async def click_at(self, x, y):
        for kind in events.MouseDown, events.MouseUp:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await self.settle()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)
