"""Pixel art, kept in `.art` files: a `[name]`, then rows with a letter for each pixel."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import cos, hypot, sin, tau
from pathlib import Path
from typing import NamedTuple, TypeVar

from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Decal, Surface

T = TypeVar("T")
TURNS = 24
"""The angles at which a sprite can be drawn."""


class Sprite(NamedTuple):
    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def draw(
        self, surface: Surface, x: int, y: int, inks: Mapping[str, Colour], scale: int = 1
    ) -> None:
        colours = tuple(map(inks.__getitem__, _letters(self)))
        surface.stamp(x, y // 2, _decal(self, colours, scale, y % 2))


def scale_for(width: int, height: int) -> int:
    """How many times a board of this size holds the smallest one, near enough."""
    return max(1, min(width // 48, height // 14))


def at_scale(art: Mapping[str, Sprite], name: str, scale: int) -> Sprite:
    """For what is drawn twice, as `name-1` and in twice the detail as `name-2`."""
    detail = 2 - scale % 2
    return _zoomed(art[f"{name}-{detail}"], scale // detail)


@cache
def _zoomed(sprite: Sprite, zoom: int) -> Sprite:
    rows = resampled(sprite.rows, zoom * sprite.height)
    return Sprite(tuple("".join(resampled(row, zoom * sprite.width)) for row in rows))


def resampled(items: Sequence[T], count: int) -> list[T]:
    """A row of pixels or cells, stretched or squeezed to so many."""
    return [items[(2 * n + 1) * len(items) // (2 * count)] for n in range(count)]


@lru_cache(1024)
def rotated(sprite: Sprite, turns: int) -> Sprite:
    """Clockwise, in a square with the same centre."""
    side, angle = round(hypot(sprite.width, sprite.height)), tau * turns / TURNS
    along, across = cos(angle), sin(angle)

    def letter(x: float, y: float) -> str:
        column = x * along + y * across + sprite.width / 2
        line = y * along - x * across + sprite.height / 2
        inside = 0 <= column < sprite.width and 0 <= line < sprite.height
        return sprite.rows[int(line)][int(column)] if inside else "."

    places = [place - side // 2 + 0.25 for place in range(side)]
    return Sprite(tuple("".join(letter(x, y) for x in places) for y in places))


@lru_cache(1024)
def _letters(sprite: Sprite) -> str:
    return "".join({*"".join(sprite.rows)} - {"."})


@lru_cache(2048)
def _decal(sprite: Sprite, colours: tuple[Colour, ...], scale: int, lowered: int) -> Decal:
    ink = dict(zip(_letters(sprite), colours, strict=True))
    lines = [[ink.get(letter) for letter in row for _ in range(scale)] for row in sprite.rows]
    return Decal.of([[]] * lowered + [line for line in lines for _ in range(scale)])


@cache
def sprites(path: Path) -> dict[str, Sprite]:
    blocks = (block.split() for block in path.read_text("utf-8").split("\n\n"))
    return {name[1:-1]: Sprite(tuple(rows)) for name, *rows in blocks}


@cache
def inks(palette: Palette) -> dict[str, Colour]:
    """What each letter means. A capital is the same colour in shadow, and a dot is clear."""
    lit = {
        "w": palette.white,
        "s": palette.steel,
        "g": palette.gold,
        "r": palette.lose,
        "e": palette.win,
        "b": palette.gem,
        "o": palette.fire,
        "c": blend(palette.gem, palette.white, 0.6),
    }
    shaded = {letter.upper(): blend(colour, palette.black, 0.35) for letter, colour in lit.items()}
    return {"k": palette.black, **lit, **shaded}
