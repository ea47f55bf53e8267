"""A grid of cells to draw on. Each cell is a character, or two pixels, one above the other."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat, zip_longest
from math import ceil, floor, hypot
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from textual.geometry import Region

from tui_casino.ui.art.palette import Colour, blend

Cell: TypeAlias = tuple[str, Colour, Colour, bool]
"""Character, ink, paper, bold."""

UPPER_HALF = "▀"
COVERED = ""
"""The character of the cell that a wide one reaches into."""


class Decal(NamedTuple):
    """Pixels made ready to draw many times: runs of whole cells, and the halves left over."""

    runs: list[tuple[int, int, list[Cell]]]
    halves: list[tuple[int, int, Colour]]

    @classmethod
    def of(cls, pixels: Sequence[Sequence[Colour | None]]) -> "Decal":
        decal = cls([], [])
        for line, pair in enumerate(zip_longest(pixels[::2], pixels[1::2], fillvalue=())):
            end = None
            for x, (upper, lower) in enumerate(zip_longest(*pair)):
                if upper is not None and lower is not None:
                    if x != end:
                        decal.runs.append((x, line, []))
                    decal.runs[-1][2].append(
                        (" " if upper == lower else UPPER_HALF, upper, lower, False)
                    )
                    end = x + 1
                elif upper is not None or lower is not None:
                    decal.halves.append((x, 2 * line + (upper is None), upper or lower or 0))
        return decal


class Surface:
    """Whatever falls outside is clipped. Only `name` takes characters of any width."""

    def __init__(self, width: int, height: int, paper: Colour) -> None:
        self.width, self.height = width, height
        self.rows: list[list[Cell]] = [*map(list, repeat([_blank(paper)] * width, height))]
        self._wide_lines: set[int] = set()

    def fill(self, x: int, y: int, width: int, height: int, paper: Colour) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        for row in self.rows[max(y, 0) : max(y + height, 0)] if left < right else ():
            row[left:right] = [_blank(paper)] * (right - left)

    def paste(self, x: int, y: int, other: "Surface") -> None:
        left, right = max(x, 0), min(x + other.width, self.width)
        lines = range(max(y, 0), min(y + len(other.rows), self.height) if left < right else 0)
        rows, theirs, whole = self.rows, other.rows, right - left == other.width
        if whole and other.width == self.width:  # A copy is thrice as fast as filling a row.
            for line in lines:
                rows[line] = theirs[line - y].copy()
        else:
            for line in lines:
                cells = theirs[line - y]
                rows[line][left:right] = cells if whole else cells[left - x : right - x]
        if other._wide_lines:
            self._wide_lines.update(line for line in lines if line - y in other._wide_lines)

    def lay(self, x: int, y: int, cells: Sequence[Cell], wide: bool) -> None:
        """`wide` says whether any character takes two cells."""
        if 0 <= y < self.height:
            self.rows[y][x : x + len(cells)] = cells[: self.width - x]
            if wide:
                self._wide_lines.add(y)

    def stamp(self, x: int, y: int, decal: Decal) -> None:
        for across, down, cells in decal.runs:
            start = x + across
            left, right = max(start, 0), min(start + len(cells), self.width)
            if 0 <= y + down < self.height and left < right:
                self.rows[y + down][left:right] = cells[left - start : right - start]
        for across, down, colour in decal.halves:
            self.pixel(x + across, 2 * y + down, colour)

    def text(
        self,
        x: int,
        y: int,
        text: Iterable[str],
        ink: Colour,
        paper: Colour | None = None,
        bold: bool = False,
    ) -> None:
        if 0 <= y < self.height:
            row = self.rows[y]
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    row[column] = (char, ink, row[column][2] if paper is None else paper, bold)

    def label(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour,
        paper: Colour | None = None,
        bold: bool = False,
    ) -> None:
        """Text centred on `x`, as far as the edges allow."""
        left = max(0, min(x - len(text) // 2, self.width - len(text)))
        self.text(left, y, text, ink, paper, bold)

    def name(
        self,
        x: int,
        y: int,
        name: str,
        width: int,
        ink: Colour,
        paper: Colour | None = None,
        bold: bool = False,
    ) -> None:
        """A user's text, cut short to so many cells."""
        cells = cells_of(name, width)
        self.text(x, y, cells, ink, paper, bold)
        if COVERED in cells and 0 <= y < self.height:
            self._wide_lines.add(y)

    def mend(self) -> None:
        """Blanks what is left of any wide character that was clipped or half drawn over."""
        for row in map(self.rows.__getitem__, self._wide_lines):
            for x, (char, ink, paper, bold) in enumerate(row):
                if char == COVERED:
                    whole = x > 0 and cell_len(row[x - 1][0]) == 2
                else:
                    whole = cell_len(char) == 1 or (x + 1 < len(row) and row[x + 1][0] == COVERED)
                if not whole:
                    row[x] = (" ", ink, paper, bold)

    def pixel(self, x: int, y: int, colour: Colour, opacity: float = 1.0) -> None:
        if not (0 <= x < self.width and 0 <= y < 2 * self.height):
            return
        row = self.rows[y // 2]
        char, ink, lower, _ = row[x]
        upper = ink if char == UPPER_HALF else lower
        if y % 2:
            lower = colour if opacity >= 1 else blend(lower, colour, opacity)
        else:
            upper = colour if opacity >= 1 else blend(upper, colour, opacity)
        row[x] = (" " if upper == lower else UPPER_HALF, upper, lower, False)

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        """A rectangle in pixels."""
        if height <= 0:
            return
        first, last = (y + 1) // 2, (y + height) // 2
        if first < last:
            self.fill(x, first, width, last - first, colour)
        for column in range(x, x + width) if y % 2 else ():
            self.pixel(column, y, colour)
        for column in range(x, x + width) if (y + height) % 2 else ():
            self.pixel(column, y + height - 1, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour, opacity: float = 1.0) -> None:
        """Soft at its edge, so that it can move by less than a pixel."""
        for line in range(floor(y - radius), ceil(y + radius) + 1):
            for column in range(floor(x - radius), ceil(x + radius) + 1):
                cover = min(1.0, (radius - hypot(column - x, line - y)) * 1.5 + 0.5)
                if cover > 0.15:
                    self.pixel(column, line, colour, cover * opacity)


def middle_of(region: Region) -> int:
    """Its middle column."""
    return region.x + region.width // 2


@lru_cache(1024)
def _blank(paper: Colour) -> Cell:
    return " ", paper, paper, False


@lru_cache(1024)
def cells_of(name: str, most: int) -> tuple[str, ...]:
    """What each cell holds. An accent stays with its letter, and a cut ends in an ellipsis."""
    letters: list[str] = []
    for char in name:
        if cell_len(char):
            letters.append(char)
        elif letters:
            letters[-1] += char
    cells = [cell for letter in letters for cell in (letter, COVERED)[: cell_len(letter)]]
    if len(cells) <= most:
        return tuple(cells)
    return (*cells[: most - 1 - (cells[most - 1] == COVERED)], "…") if most > 0 else ()
