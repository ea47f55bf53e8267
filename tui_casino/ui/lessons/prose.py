"""A few lines of a lesson's text, wrapped on a surface."""

from textwrap import wrap

from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface


def draw_prose(surface: Surface, x: int, y: int, width: int, text: str, palette: Palette) -> int:
    """Words between asterisks stand out. Gives the line below the text."""
    strong = False
    for line in wrap(text, max(1, width)):
        left = x
        for index, part in enumerate(line.split("*")):
            strong ^= index > 0
            surface.text(left, y, part, palette.gold if strong else palette.text, bold=strong)
            left += len(part)
        y += 1
    return y
