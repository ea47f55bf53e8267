"""Ovals and flying debris, both in pixels."""

from collections.abc import Iterator
from math import ceil, cos, floor, pi, sin, sqrt

from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.surface import Surface


def oval(
    surface: Surface,
    x: float,
    y: float,
    across: float,
    down: float,
    colour: Colour,
    taper: float = 0.0,
) -> None:
    """Hard at its edge, and quick at any size. `taper` narrows it towards its foot, like a pear."""

    def span(line: int) -> range:
        depth = (line - y) / down
        if abs(depth) >= 1:
            return range(0)
        half = across * sqrt(1 - depth**2) * (1 - taper * depth)
        return range(ceil(x - half), floor(x + half) + 1)

    for row in range(floor(y - down) // 2, ceil(y + down) // 2 + 1) if down > 0 else ():
        upper, lower = span(2 * row), span(2 * row + 1)
        both = range(max(upper.start, lower.start), min(upper.stop, lower.stop))
        surface.fill(both.start, row, len(both), 1, colour)
        for line, columns in enumerate((upper, lower), 2 * row):
            ends = (*range(columns.start, both.start), *range(both.stop, columns.stop))
            for column in ends if both else columns:
                surface.pixel(column, line, colour)


def debris(
    count: int, x: float, y: float, reach: float, fall: float, salt: int = 0
) -> Iterator[tuple[int, int]]:
    """Where each piece of a burst is, once the fastest has flown so far and all have dropped."""
    for piece in range(count):
        angle = 2 * pi * scatter(piece, 2 * salt)
        speed = 0.35 + 0.65 * scatter(piece, 2 * salt + 1)
        yield round(x + cos(angle) * reach * speed), round(y + sin(angle) * reach * speed + fall)
