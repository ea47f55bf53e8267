"""A chart with axes: lines, a band behind them, and a level to compare them with."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple, TypeAlias

from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import UNITS

Points: TypeAlias = Sequence[tuple[float, float]]
"""At least one, from left to right. Beyond its ends a curve runs level."""


class Curve(NamedTuple):
    points: Points
    colour: Colour
    name: str = ""
    """For the legend."""


class Band(NamedTuple):
    low: Points
    high: Points
    name: str = ""


class Level(NamedTuple):
    value: float
    name: str = ""


class Chart(NamedTuple):
    title: str
    curves: Sequence[Curve]
    band: Band | None = None
    level: Level | None = None
    across: str = "round"
    """What the x axis counts, in whole numbers from 0."""
    unit: str = ""
    """Of the y axis, such as `%`."""
    settled: float = 0
    """The y axis fits what lies from this x on. Anything wilder before it is cut off."""

    def draw(self, width: int, height: int, palette: Palette) -> Surface:
        surface = Surface(width, height, palette.background)
        rows = height - 3
        if rows < 2:
            return surface
        low, high, step = _y_scale(*self._range(), rows)
        labels = _ticks(low, high, step, self.unit)
        left = max(len(self.across), *map(len, labels.values())) + 1
        end = max(1, *(curve.points[-1][0] for curve in self.curves))
        plot = _Plot(Surface(max(1, width - left), rows, palette.background), end, low, high)
        self._fill(plot, palette)
        surface.paste(left, 1, plot.surface)

        for y in range(1, rows + 1):
            surface.text(left - 1, y, "│", palette.line)
        for value, label in labels.items():
            y = 1 + plot.y(value) // 2
            surface.text(0, y, label.rjust(left - 1), palette.muted)
            surface.text(left - 1, y, "┤", palette.line)
        self._x_axis(surface, plot, left, palette)
        self._legend(surface, palette)
        return surface

    def _range(self) -> tuple[float, float]:
        edges = [curve.points for curve in self.curves] + [*(self.band or ())[:2]]
        values = [y for edge in edges for x, y in edge if x >= min(self.settled, edge[-1][0])]
        values += [self.level.value] if self.level else []
        low, high = min(values), max(values)
        return (low, high) if low < high else (low - 1, high + 1)

    def _fill(self, plot: "_Plot", palette: Palette) -> None:
        surface, columns = plot.surface, range(plot.surface.width)
        if self.band:
            for x in columns:
                top, foot = plot.span(self.band.high, x)[0], plot.span(self.band.low, x)[1]
                surface.box(x, top, 1, foot - top + 1, _band_colour(palette))
        if self.level:
            surface.text(0, plot.y(self.level.value) // 2, "╌" * surface.width, palette.muted)
        for curve in self.curves:
            for x in columns:
                top, foot = plot.span(curve.points, x)
                surface.box(x, top, 1, foot - top + 1, curve.colour)

    def _x_axis(self, surface: Surface, plot: "_Plot", left: int, palette: Palette) -> None:
        y, width = surface.height - 2, plot.surface.width
        surface.text(left - 1, y, "└" + "─" * width, palette.line)
        step = next(_round_steps(max(1, plot.end / max(2, width // 7))))
        for value, label in _ticks(0, plot.end, step).items():
            x = left + round(value / plot.end * (width - 1))
            surface.text(x, y, "┬", palette.line)
            surface.label(x, y + 1, label, palette.muted)
        surface.text(max(0, left - len(self.across) - 1), y + 1, self.across, palette.muted)

    def _legend(self, surface: Surface, palette: Palette) -> None:
        surface.text(0, 0, self.title, palette.gold, bold=True)
        keys = [("━", curve.colour, curve.name) for curve in self.curves]
        keys += [("╌", palette.muted, self.level.name)] if self.level else []
        keys += [("█", _band_colour(palette), self.band.name)] if self.band else []
        x = surface.width
        for sign, colour, name in reversed(keys):
            if name and x - len(name) - 2 > len(self.title):
                surface.text(x - len(name), 0, name, palette.muted)
                surface.text(x - len(name) - 2, 0, sign, colour)
                x -= len(name) + 4


class _Plot(NamedTuple):
    surface: Surface
    end: float
    low: float
    high: float

    def y(self, value: float) -> int:
        """In pixels. What is out of range lies just outside the surface."""
        last = 2 * self.surface.height - 1
        return max(-1, min(round((self.high - value) / (self.high - self.low) * last), last + 1))

    def span(self, points: Points, column: int) -> tuple[int, int]:
        """The top and the foot of a curve in one column, so that no peak is lost."""
        each = self.end / max(1, self.surface.width - 1)
        start, stop = (column - 1) * each, column * each
        within = points[bisect_left(points, (start,)) : bisect_right(points, (stop,))]
        values = [_at(points, stop), *(y for _, y in within)]
        top, foot, before = self.y(max(values)), self.y(min(values)), self.y(_at(points, start))
        return min(top, before + 1), max(foot, before - 1)


def _at(points: Points, x: float) -> float:
    after = bisect_left(points, (x,))
    if after in (0, len(points)):
        return points[min(after, len(points) - 1)][1]
    (x0, y0), (x1, y1) = points[after - 1], points[after]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def _round_steps(least: float) -> Iterator[float]:
    """1, 2, 5, 10, 20 and so on, from `least` up."""
    steps = (each * 10.0**power for power in count(floor(log10(least))) for each in (1, 2, 5))
    return (step for step in steps if step >= least)


def _y_scale(low: float, high: float, rows: int) -> tuple[float, float, float]:
    """The tightest range whose round steps fall on evenly spaced rows, and that step."""

    def fit(rows_to_a_step: int) -> tuple[float, float, float]:
        for step in _round_steps((high - low) / rows * rows_to_a_step):
            row = step / rows_to_a_step
            # A row's two pixels lie a quarter of a row either side of its label.
            foot = (floor(low / row + 0.25) - 0.25) * row
            if (top := foot + (rows - 0.5) * row) >= high:
                break
        return foot, top, step

    spacings = range(min(2, rows // 2), min(5, rows // 2) + 1)
    return min(map(fit, spacings), key=lambda scale: scale[1] - scale[0])


def _ticks(low: float, high: float, step: float, unit: str = "") -> dict[float, str]:
    multiples = range(ceil(low / step), floor(high / step) + 1)
    size, letter = next(((size, letter) for size, letter in UNITS if step >= size), (1, ""))
    if max(-low, high) < 10 * size and letter == "k":
        size, letter = 1, ""
    places = max(0, -floor(log10(step)))
    return {
        n * step: f"{n * step / size:,.{places}f}{letter if n else ''}{unit}" for n in multiples
    }


def _band_colour(palette: Palette) -> Colour:
    return blend(palette.surface, palette.line, 0.125)
