"""The escape codes that turn one picture into the next."""

from collections.abc import Sequence
from functools import lru_cache

from rich.color import Color, ColorSystem
from textual.geometry import Offset, Region

from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.surface import Cell

Row = Sequence[Cell]


def codes_for(
    rows: Sequence[tuple[int, Row, Row]], origin: Offset, depth: ColorSystem, covers: list[Region]
) -> str:
    """`rows` are the changed ones: each one's number, and its cells before and after."""
    codes: list[str] = []
    ink_now = paper_now = None
    bold_now = False
    for y, old, new in rows:
        y += origin.y
        hidden = {x - origin.x for c in covers if y in c.line_range for x in c.column_range}
        cursor = -1
        for x in [x for x, cell in enumerate(new) if cell != old[x] and x not in hidden]:
            char, ink, paper, bold = new[x]
            if not char:  # The second half of a wide character, which its first has drawn.
                continue
            if x != cursor:
                codes.append(f"\x1b[{y + 1};{origin.x + x + 1}H")
            if paper != paper_now:
                codes.append(_colour(paper_now := paper, depth, False))
            if char != " ":
                if ink != ink_now:
                    codes.append(_colour(ink_now := ink, depth, True))
                if bold != bold_now:
                    codes.append("\x1b[1m" if (bold_now := bold) else "\x1b[22m")
            codes.append(char)
            cursor = x + 1
    return "".join(codes) + "\x1b[0m"


@lru_cache(8192)
def _colour(colour: Colour, depth: ColorSystem, foreground: bool) -> str:
    codes = Color.from_rgb(*colour.to_bytes(3)).downgrade(depth).get_ansi_codes(foreground)
    return f"\x1b[{';'.join(codes)}m"
