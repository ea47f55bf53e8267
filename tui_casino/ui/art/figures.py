"""Ovals, light, flying debris and sparks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from math import ceil, cos, floor, sin, sqrt, tau
from typing import Protocol

from tui_casino.ui.art.motion import ease_out, scatter
from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.surface import Surface


class Pixels(Protocol):
    """A Surface or a Bitmap."""

    def pixel(self, x: int, y: int, colour: Colour) -> None: ...


def chord(x: float, across: float, depth: float, taper: float = 0.0) -> range:
    """The columns of one line of an oval, whose `depth` goes from -1 at its top to 1."""
    if abs(depth) >= 1:
        return range(0)
    half = across * sqrt(1 - depth * depth) * (1 - taper * depth)
    return range(ceil(x - half), floor(x + half) + 1)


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
    for row in range(floor(y - down) // 2, ceil(y + down) // 2 + 1) if down > 0 else ():
        upper = chord(x, across, (2 * row - y) / down, taper)
        lower = chord(x, across, (2 * row + 1 - y) / down, taper)
        both = range(max(upper.start, lower.start), min(upper.stop, lower.stop))
        surface.fill(both.start, row, len(both), 1, colour)
        for line, columns in enumerate((upper, lower), 2 * row):
            ends = (*range(columns.start, both.start), *range(both.stop, columns.stop))
            for column in ends if both else columns:
                surface.pixel(column, line, colour)


def lamplight(surface: Surface, paper: Colour, light: Colour) -> None:
    """A pool of it, in a few rings so that a line has few changes of colour."""
    for ring in range(1, 5):
        colour, reach = blend(paper, light, ring / 16), 1 - ring / 5
        for y in range(surface.height):
            left = reach - (1.6 * y / surface.height - 0.8) ** 2
            half = round(surface.width / 2 * max(0, left) ** 0.5)
            surface.fill(surface.width // 2 - half, y, 2 * half, 1, colour)


def debris(
    count: int, x: float, y: float, reach: float, fall: float, salt: int = 0
) -> Iterator[tuple[int, int]]:
    """Where each piece of a burst is, once the fastest has flown so far and all have dropped."""
    for piece in range(count):
        across, down = _heading(piece, salt)
        yield round(x + across * reach), round(y + down * reach + fall)


def sparks(
    picture: Pixels,
    x: float,
    y: float,
    reach: float,
    progress: float,
    colours: Sequence[Colour],
    salt: int = 0,
) -> None:
    """They fly apart, sink, and go out one by one."""
    count = round(2.5 * reach * (1 - progress**2)) if 0 < progress < 1 else 0
    places = debris(count, x, y, reach * ease_out(progress), reach * progress**2 / 3, salt % 16)
    for (column, line), colour in zip(places, cycle(colours)):
        picture.pixel(column, line, colour)


def fireball(surface: Surface, x: float, y: float, radius: float, flames: Sequence[Colour]) -> None:
    """In rings, from the outside in."""
    for ring, colour in enumerate(flames):
        size = radius * (1 - ring / (len(flames) + 0.5))
        oval(surface, x, y, size, size, colour)


@lru_cache(4096)
def _heading(piece: int, salt: int) -> tuple[float, float]:
    angle, speed = tau * scatter(piece, 2 * salt), 0.35 + 0.65 * scatter(piece, 2 * salt + 1)
    return cos(angle) * speed, sin(angle) * speed
