"""Tells the player, every so many minutes, how long the visit has lasted and how it stands."""

from collections.abc import Callable
from functools import partial

from textual.app import App
from textual.timer import Timer

from tui_casino.games.credits import shown
from tui_casino.ui.figures import duration, standing
from tui_casino.ui.tab import Tab

SECONDS_SHOWN = 20


class Reminder:
    def __init__(self, app: App[None], tab: Tab, now: Callable[[], float]) -> None:
        self._app, self._tab, self._now = app, tab, now
        self._period = 0
        self._timer: Timer | None = None

    def set(self, minutes: int | None) -> None:
        """They count from the start of the visit."""
        if (period := 60 * max(0, minutes or 0)) != self._period:
            self._period = period
            self._wind(self._lasted)

    @property
    def _lasted(self) -> float:
        return self._now() - self._tab.opened

    def _wind(self, after: float) -> None:
        if self._timer:
            self._timer.stop()
        if self._period:
            due = (after // self._period + 1) * self._period
            self._timer = self._app.set_timer(due - self._lasted, partial(self._ring, due))

    def _ring(self, due: float) -> None:
        lasted, totals = max(due, self._lasted), self._tab.totals  # A timer may be a little early.
        self._app.notify(
            f"You have wagered {shown(totals.wagered)} in this visit, and are "
            f"{standing(totals.profit)}. Time for a break?",
            title=f"You have been here for {duration(lasted)}",
            severity="warning",
            timeout=SECONDS_SHOWN,
        )
        self._wind(lasted)
