"""An app that finishes with one key before it takes the next.

Textual hands a typed letter to its widget at once, but runs a binding only when the key has bubbled
up. So keys that arrive together, as they do over a slow link, would overtake one another.
"""

from collections import deque
from math import inf
from time import monotonic

from textual import events
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui_casino.ui.internals.app import DiscreetApp

MOST_HELD = 4096
LOOK_AGAIN, LONGEST_WAIT = 0.02, 0.5
"""Seconds. A widget that is removed never passes on what was sent to it."""
LAPS = 4
"""A key that leaves a field sets off a chain of messages, and each link takes a lap to follow."""
WARNING_STAYS = 30
FLOODED = f"More than {MOST_HELD:,} keys came at once, and some were lost. A paste is not whole."


class OrderlyApp(DiscreetApp):
    class Passed(Message):
        """Follows a key up from its widget, and so arrives when the key has been dealt with."""

        def __init__(self, screen: Screen[object], target: Widget, laps: int) -> None:
            super().__init__()
            self.screen, self.target, self.laps, self.sent = screen, target, laps, monotonic()

    class Flooded(Message):
        """Keys were dropped."""

    _held: deque[events.Event] | None = None
    _awaited: Passed | None = None
    _looking = False
    _warned = -inf

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return await super().on_event(event)
        if self._held is None:
            self._held = deque()
        if len(self._held) < MOST_HELD:
            self._held.append(event)
        else:
            self.on_orderly_app_flooded()
        return await self._take_next()

    def on_orderly_app_flooded(self) -> None:
        if monotonic() > self._warned + WARNING_STAYS:
            self._warned = monotonic()
            self.notify(FLOODED, severity="error", timeout=WARNING_STAYS)

    async def on_orderly_app_passed(self, passed: Passed) -> None:
        if passed is not self._awaited or not self.screen_stack:  # Or the app is ending.
            return
        screen, target, focused = passed.screen, passed.target, self.focused
        if passed.laps > 1 and target.is_attached and screen is self.screen:
            self._follow(self.Passed(screen, target, passed.laps - 1))
        elif focused and focused is not target and screen is self.screen:
            self._follow(self.Passed(screen, focused, 1))  # It may have to get ready for keys.
        else:
            self._awaited = None
            await self._take_next()

    def _follow(self, passed: Passed) -> None:
        self._awaited = passed
        passed.target.post_message(passed)

    @property
    def _is_busy(self) -> bool:
        passed = self._awaited
        return bool(
            passed and passed.screen is self.screen and monotonic() < passed.sent + LONGEST_WAIT
        )

    async def _take_next(self) -> None:
        if not self.screen_stack:  # The app is ending.
            return
        while self._held and not self._is_busy:
            event, screen, target = self._held.popleft(), self.screen, self.focused or self.screen
            await super().on_event(event)
            self._awaited = None
            if isinstance(event, events.Key):
                plain = target is screen or event.is_printable
                self._follow(self.Passed(screen, target, 1 if plain else LAPS))
        if self._held and not self._looking:
            self._looking = True
            self.set_timer(LOOK_AGAIN, self._look_again)

    async def _look_again(self) -> None:
        self._looking = False
        await self._take_next()
