"""The escape codes that turn one picture into the next."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from operator import is_not

from rich.color import ColorSystem
from textual.color import Color

from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.surface import Cell
from tui_casino.ui.internals.drawing import Window

Row = Sequence[Cell]


def codes_for(rows: Sequence[tuple[int, Row, Row]], window: Window) -> str:
    """`rows` are the changed ones: each one's number, and its cells before and after."""
    inks, papers = _colours(window.depth, window.grey)
    left, top = window.origin
    codes: list[str] = []
    add = codes.append
    ink_now = paper_now = None
    bold_now = False
    for y, old, new in rows:
        hidden, cursor = window.covered.get(y, ()), None
        for x in compress(count(), map(is_not, old, new)):  # Most are the very same cell.
            char, ink, paper, bold = cell = new[x]
            # The second half of a wide character is empty, as its first has drawn it.
            if cell == old[x] or not char or x in hidden:
                continue
            if cursor is None:
                add(f"\x1b[{top + y + 1};{left + x + 1}H")
            elif x != cursor:
                add(f"\x1b[{left + x + 1}G")
            if paper != paper_now:
                add(papers[paper_now := paper])
            if char != " ":
                if ink != ink_now:
                    add(inks[ink_now := ink])
                if bold != bold_now:
                    add("\x1b[1m" if (bold_now := bold) else "\x1b[22m")
            add(char)
            cursor = x + 1
    return "".join(codes) + "\x1b[0m"


class _Codes(dict[Colour, str]):
    """It stays small, as every colour is one of sixteen shades between two others."""

    def __init__(self, depth: ColorSystem, grey: bool, foreground: bool) -> None:
        self._depth, self._grey, self._foreground = depth, grey, foreground

    def __missing__(self, value: Colour) -> str:
        colour = Color(*value.to_bytes(3))
        shown = (colour.monochrome if self._grey else colour).rich_color.downgrade(self._depth)
        return self.setdefault(value, f"\x1b[{';'.join(shown.get_ansi_codes(self._foreground))}m")


@cache
def _colours(depth: ColorSystem, grey: bool) -> tuple[_Codes, _Codes]:
    return _Codes(depth, grey, True), _Codes(depth, grey, False)
