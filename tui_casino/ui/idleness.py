"""Ends a visit that has had no input for long, after a warning."""

from collections.abc import Callable

from textual.app import App

WARNING = 15
"""Seconds before the end."""


class Idleness:
    def __init__(self, app: App[None], patience: float, now: Callable[[], float]) -> None:
        self._app, self._patience, self._now = app, patience, now
        self._last_input: float | None = None
        self._warned = self.ended = False

    @property
    def started(self) -> bool:
        return self._last_input is not None

    def reset(self) -> None:
        """The first call starts the watch."""
        started, self._last_input = self.started, self._now()
        if self._warned:
            self._warned = False
            self._app.clear_notifications()
        if not started:
            self.check()

    def check(self) -> None:
        left = (self._last_input or 0) + self._patience - self._now()
        warning = min(WARNING, self._patience / 2)
        if left <= 0:
            self.ended = True
            self._app.exit()
        elif left <= warning:
            if not self._warned:
                self._warned = True
                said = f"Press any key, or this visit ends in {left:.0f} seconds."
                self._app.notify(said, title="Still there?", severity="warning", timeout=left)
            self._app.set_timer(left, self.check)
        else:
            self._app.set_timer(left - warning, self.check)
