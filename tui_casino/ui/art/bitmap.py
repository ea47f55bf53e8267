"""Bare pixels, for scenes that scroll. A tall one is drawn once, and each frame cuts a window."""

from collections.abc import Mapping
from typing import NamedTuple

from tui_casino.ui.art.figures import chord
from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.sprite import Sprite
from tui_casino.ui.art.surface import UPPER_HALF, Decal, Surface

CLEAR = -1
"""The colour of what a decal leaves uncovered."""


class Bitmap(NamedTuple):
    """Whatever falls outside is clipped."""

    rows: list[list[Colour]]

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour) -> "Bitmap":
        return cls([[colour] * width for _ in range(height)])

    def window(self, top: int, height: int) -> "Bitmap":
        return Bitmap([row.copy() for row in self.rows[top : top + height]])

    def pixel(self, x: int, y: int, colour: Colour) -> None:
        if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]):
            self.rows[y][x] = colour

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        for row in self.rows[max(y, 0) : max(y + height, 0)]:
            left, right = max(x, 0), min(x + width, len(row))
            if left < right:
                row[left:right] = [colour] * (right - left)

    def oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        """By its centre and its two radii."""
        for line in range(max(0, round(y - down)), min(round(y + down), len(self.rows))):
            row, span = self.rows[line], chord(x - 0.5, across, (line + 0.5 - y) / down)
            left, right = max(span.start, 0), min(span.stop, len(row))
            if left < right:
                row[left:right] = [colour] * (right - left)

    def stamp(self, sprite: Sprite, x: int, y: int, inks: Mapping[str, Colour]) -> None:
        for line, letters in enumerate(sprite.rows, y):
            if 0 <= line < len(self.rows):
                row = self.rows[line]
                for column, letter in enumerate(letters, x):
                    if letter != "." and 0 <= column < len(row):
                        row[column] = inks[letter]

    def decal(self) -> Decal:
        return Decal.of([[None if each == CLEAR else each for each in row] for row in self.rows])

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
