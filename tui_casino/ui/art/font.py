"""Large digits and capitals."""

import re
from pathlib import Path

from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.sprite import Sprite, sprites
from tui_casino.ui.art.surface import Surface

HEIGHT = 7
# Each pixel is lettered with its line, so that each line can take a shade of its own.
_GLYPHS = {
    char: Sprite(tuple(re.sub(r"[^.]", str(line), row) for line, row in enumerate(glyph.rows)))
    for char, glyph in sprites(Path(__file__).with_name("font.art")).items()
}


def width_of(text: str) -> int:
    return sum(_GLYPHS[char].width + 1 for char in text) - 1


def scale_to_fit(text: str, width: int, height: int) -> int:
    return max(1, min(width // width_of(text), height // HEIGHT))


def write(
    surface: Surface,
    y: int,
    text: str,
    scale: int,
    top: Colour,
    foot: Colour,
    middle: int | None = None,
) -> None:
    """Centred on `middle` or the surface, shading from one colour into the other. In pixels."""
    x = ((surface.width if middle is None else 2 * middle + 1) - width_of(text) * scale) // 2
    shades = {str(line): blend(top, foot, line / (HEIGHT - 1)) for line in range(HEIGHT)}
    for glyph in map(_GLYPHS.__getitem__, text):
        glyph.draw(surface, x, y, shades, scale)
        x += (glyph.width + 1) * scale
