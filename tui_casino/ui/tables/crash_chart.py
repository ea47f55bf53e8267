"""Crash's chart: a landscape at dusk, axes that keep the craft in view, and the curve."""

from functools import lru_cache
from itertools import count, pairwise
from math import sin
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.crash import START, climbed, seconds_to
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.sprite import Sprite
from tui_casino.ui.art.surface import UPPER_HALF, Surface
from tui_casino.ui.tables.registry import art_of

LEAST_SPAN = seconds_to(3_00)
"""The seconds that the axes show until the craft has flown them."""
LABELS = 7
"""Columns at the right that the craft leaves free."""
RANGES = (0.2, 0.25), (0.1, 0.7)
"""Of hills, from the far one: their share of the height, and how deep in shadow they lie."""


class Chart(NamedTuple):
    width: int
    height: int
    """In cells, with the line of the time axis."""
    span: float

    @classmethod
    def fit(cls, width: int, height: int, seconds: float) -> "Chart":
        return cls(width, height, max(LEAST_SPAN, seconds))

    @property
    def scale(self) -> int:
        return max(1, min(self.width // 46, self.height // 11))

    @property
    def zoom(self) -> int:
        """Of the sprites, which come in two sizes."""
        return max(1, self.scale // 2)

    def sprite(self, name: str) -> Sprite:
        return art_of("crash")[f"{name}-large" if self.scale > 1 else name]

    @property
    def ground(self) -> int:
        """In pixels."""
        return 2 * self.height - 2

    @property
    def origin(self) -> tuple[int, int]:
        """Where the craft's belly is on the pad."""
        x, up = (16, 4) if self.scale > 1 else (8, 3)
        return x * self.zoom, self.ground - up * self.zoom

    def x(self, seconds: float) -> float:
        start, end = self.origin[0], self.width - LABELS - 5 * self.scale
        return start + seconds / self.span * max(1, end - start)

    def y(self, multiplier: float) -> float:
        foot, top = self.origin[1], 5 * self.scale
        return foot - (multiplier - START) / (climbed(self.span) - START) * max(1, foot - top)

    def line(self, multiplier: int) -> int:
        return round(self.y(multiplier)) // 2

    def place(self, seconds: float) -> tuple[int, int]:
        return round(self.x(seconds)), round(self.y(climbed(seconds)))

    def path(self, seconds: float) -> list[tuple[int, int]]:
        """A point in each column."""
        (start, foot), end = self.origin, round(self.x(seconds))
        rise, pace = self.y(START + 1) - foot, seconds / max(1, end - start)
        heights = (climbed(pace * n) - START for n in range(end - start + 1))
        return [(x, round(foot + rise * height)) for x, height in enumerate(heights, start)]


def draw_land(surface: Surface, palette: Palette, chart: Chart) -> None:
    surface.paste(0, 0, _dusk(chart.width, chart.height, palette, None))


def draw_shade(
    surface: Surface, palette: Palette, chart: Chart, seconds: float, ink: Colour
) -> None:
    """Tints all that is under the curve."""
    tinted, path = _dusk(chart.width, chart.height, palette, ink), chart.path(seconds)
    end, below = path[-1][0] + 1, chart.height - 1
    for x, y in path:
        for line in range(max(0, (y + 1) // 2), below):
            surface.rows[line][x:end] = tinted.rows[line][x:end]
        below = min(below, (y + 1) // 2)


def draw_curve(surface: Surface, chart: Chart, seconds: float, ink: Colour) -> None:
    path = chart.path(seconds)
    for (_, before), (x, y) in pairwise([path[0], *path]):
        surface.box(x, y, 1, max(1, before - y) + chart.scale // 2, ink)


def draw_course(surface: Surface, palette: Palette, chart: Chart) -> None:
    """The way that the craft will take."""
    for x, y in chart.path(chart.span)[7 * chart.scale :: 2]:
        surface.pixel(x, y, palette.gold, 0.55)


def draw_axes(surface: Surface, palette: Palette, chart: Chart, clear: Region) -> None:
    top, faint = climbed(chart.span), blend(palette.sky, palette.muted, 0.55)
    step = _round_step((top - START) / min(6, max(3, chart.height // 4)), 50)
    for multiplier in range(START // step * step + step, 2 * top, step):
        if 0 <= (line := chart.line(multiplier)) < chart.height - 1:
            label = f"×{multiplier / START:,g}"
            draw_level(surface, line, clear, "·", label, faint, palette.muted)
    step = _round_step(chart.span / max(1, chart.width // 14), 1)
    for seconds in range(0, round(1.1 * chart.span), step):
        surface.text(round(chart.x(seconds)), chart.height - 1, f"{seconds}s", palette.muted)


def draw_level(
    surface: Surface,
    line: int,
    clear: Region,
    dash: str,
    label: str,
    ink: Colour,
    label_ink: Colour,
) -> None:
    """A dashed line across the sky, with its label at the right."""
    row, end = surface.rows[line], surface.width - len(label) - 1
    for x in range(clear.right // 2 * 2 if line < clear.bottom else 0, end - 1, 2):
        if row[x][0] != UPPER_HALF:
            row[x] = dash, ink, row[x][2], False
    surface.text(end, line, label, label_ink)


def _round_step(rough: float, least: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= max(rough, least)))


@lru_cache(12)
def _dusk(width: int, height: int, palette: Palette, tint: Colour | None) -> Surface:
    surface, ground = Surface(width, height, palette.sky), 2 * height - 2
    if palette.stark:
        surface.fill(0, height - 1, width, 1, palette.surface)
        return surface

    def lit(colour: Colour) -> Colour:
        return colour if tint is None else blend(colour, tint, 0.25)

    rose = blend(palette.sky, palette.lose, 0.35)
    glow = blend(rose, palette.fire, 0.4)
    for line in range(height - 1):
        depth = (line / max(1, height - 3)) ** 2
        shade = blend(blend(palette.sky, rose, 1.6 * depth), glow, 2.2 * depth - 1.2)
        surface.fill(0, line, width, 1, lit(shade))
    for salt, (tall, dark) in enumerate(RANGES):
        for x in range(width):
            along = 13 * x / width + 9 * scatter(salt)
            rock = 0.55 + 0.3 * sin(along) + 0.25 * abs(sin(1.7 * along + salt))
            peak = round(tall * ground * rock)
            surface.box(x, ground - peak, 1, peak, lit(blend(rose, palette.sky, dark)))
    return surface
