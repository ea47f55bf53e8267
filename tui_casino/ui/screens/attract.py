"""What a kiosk shows while it waits for a visitor: the tables go by."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from tui_casino.games.registry import GAMES
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.screens.base import CasinoScreen
from tui_casino.ui.tables.registry import LISTINGS, art_of
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.hall import IN_BRIEF, sign
from tui_casino.ui.widgets.line import Hint

STEP = 0.2
"""Seconds. It may run all day, so it moves in steps and not on the frame clock."""
PICTURE, GAP = 16, 6


class Parade(Canvas):
    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__()
        self._now, self._began = now, now()

    def paint(self, surface: Surface) -> None:
        palette, middle = self.palette, surface.width // 2
        scale = 2 if surface.height >= 34 else 1
        band, pitch = (PICTURE // 2 + 1) * scale + 1, (PICTURE + GAP) * scale
        top = (surface.height - band) // 2
        surface.paste(0, 0, sign(surface.width, top, palette))
        surface.fill(0, top, surface.width, band, palette.felt)
        first, shift = divmod(round((self._now() - self._began) / STEP) * scale, pitch)
        for place in range(surface.width // pitch + 2):
            game, x = LISTINGS[(first + place) % len(LISTINGS)].game, place * pitch - shift
            art_of(game)["lobby"].draw(surface, x, 2 * top + scale, inks(palette), scale)
            title = GAMES[game].title
            left = x + (PICTURE * scale - len(title)) // 2
            surface.text(left, top + band - 1, title, palette.text, bold=True)
        line = (top + band + surface.height - 3) // 2
        surface.label(
            middle, line, "  Press any key to play  ", palette.on_bright, palette.gold, True
        )
        surface.label(middle, line + 2, IN_BRIEF, palette.muted)


class Attract(CasinoScreen):
    def __init__(self) -> None:
        super().__init__("Welcome")
        self._parade = Parade(self.casino.clock.now)

    def body(self) -> ComposeResult:
        yield self._parade

    def hints(self) -> list[Hint]:
        return [
            Hint("", "It is free, and the credits have no value. Every round can be proved fair.")
        ]

    def on_mount(self) -> None:
        self.set_interval(STEP, self._parade.redraw)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.on_click()

    def on_click(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.app.call_later(self.casino.begin)
