"""An app that finishes with one key before it takes the next.

Textual hands a typed letter to its widget at once, but runs a binding only when the key has bubbled
up. So keys that arrive together, as they do over a slow link, would overtake one another.
"""

from collections import deque

from textual import events
from textual.message import Message

from tui_casino.ui.internals import DiscreetApp

MOST_HELD = 4096
LONGEST_WAIT = 0.5
"""Seconds. A widget that is removed never passes on what was sent to it."""


class OrderlyApp(DiscreetApp):
    class Passed(Message):
        """Follows a key up from its widget, and so arrives when the key has been dealt with."""

    _held: deque[events.Event] | None = None
    _awaited: Passed | None = None

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return await super().on_event(event)
        if self._held is None:
            self._held = deque(maxlen=MOST_HELD)
        self._held.append(event)
        if self._awaited and len(self._held) == 1:
            self._give_up_later(self._awaited)
        return await self._take_next()

    async def on_orderly_app_passed(self, passed: Passed) -> None:
        if passed is self._awaited:
            self._awaited = None
            await self._take_next()

    async def _take_next(self) -> None:
        while self._held and not self._awaited:
            event, target = self._held.popleft(), self.focused or self.screen
            await super().on_event(event)
            if isinstance(event, events.Key) and target.post_message(passed := self.Passed()):
                self._awaited = passed
                if self._held:
                    self._give_up_later(passed)

    def _give_up_later(self, passed: Passed) -> None:
        self.set_timer(LONGEST_WAIT, lambda: self.on_orderly_app_passed(passed))
