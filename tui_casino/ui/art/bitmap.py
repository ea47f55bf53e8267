"""Bare pixels, for scenes that scroll. A tall one is drawn once, and each frame cuts a window."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import sqrt
from typing import NamedTuple

from tui_casino.ui.art.figures import debris
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.sprite import Sprite
from tui_casino.ui.art.surface import UPPER_HALF, Surface


class Bitmap(NamedTuple):
    """Whatever falls outside is clipped."""

    rows: list[list[Colour]]

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour) -> "Bitmap":
        return cls([[colour] * width for _ in range(height)])

    def window(self, top: int, height: int) -> "Bitmap":
        return Bitmap([row.copy() for row in self.rows[top : top + height]])

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        for row in self.rows[max(y, 0) : max(y + height, 0)]:
            left, right = max(x, 0), min(x + width, len(row))
            if left < right:
                row[left:right] = [colour] * (right - left)

    def oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        """By its centre and its two radii."""
        for line in range(round(y - down), round(y + down)):
            half = across * sqrt(max(0, 1 - ((line + 0.5 - y) / down) ** 2))
            self.box(round(x - half), line, round(x + half) - round(x - half), 1, colour)

    def stamp(self, sprite: Sprite, x: int, y: int, inks: Mapping[str, Colour]) -> None:
        for line, letters in enumerate(sprite.rows, y):
            if 0 <= line < len(self.rows):
                row = self.rows[line]
                for column, letter in enumerate(letters, x):
                    if letter != "." and 0 <= column < len(row):
                        row[column] = inks[letter]

    def sparks(
        self, x: float, y: float, reach: int, progress: float, colours: Sequence[Colour], salt: int
    ) -> None:
        """They fly apart, sink, and go out one by one."""
        count = round(4 * reach * (1 - progress**2)) if 0 < progress < 1 else 0
        places = debris(count, x, y, reach * ease_out(progress), reach * progress**2 / 3, salt)
        for place, colour in zip(places, cycle(colours)):
            self.box(*place, 1, 1, colour)

    def show(self, surface: Surface, x: int, y: int) -> None:
        """At a place in cells."""
        cells = Surface(len(self.rows[0]) if self.rows else 0, 0, 0)
        cells.rows = [
            [
                (" " if a == b else UPPER_HALF, a, b, False)
                for a, b in zip(upper, lower, strict=True)
            ]
            for upper, lower in zip(self.rows[::2], self.rows[1::2], strict=True)
        ]
        surface.paste(x, y, cells)
