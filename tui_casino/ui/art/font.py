"""Large digits and capitals."""

import re
from functools import lru_cache
from pathlib import Path

from textual.geometry import Region

from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.sprite import Sprite, sprites
from tui_casino.ui.art.surface import Surface, middle_of

HEIGHT, SMALL_HEIGHT = 7, 5
"""The small face has only what a multiplier needs."""


def width_of(text: str, small: bool = False) -> int:
    return sum(_glyphs(small)[char].width + 1 for char in text) - 1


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
    small: bool = False,
) -> None:
    """Centred on `middle` or the surface, shading from one colour into the other. In pixels."""
    x = ((surface.width if middle is None else 2 * middle + 1) - width_of(text, small) * scale) // 2
    for glyph in map(_glyphs(small).__getitem__, text):
        glyph.draw(surface, x, y, _shades(top, foot), scale)
        x += (glyph.width + 1) * scale


def write_within(surface: Surface, box: Region, figure: str, ink: Colour) -> None:
    """In the middle of the box, as large as fits. Plain text is the last resort."""
    text = figure.replace(",", "")
    for scale, small in (3, False), (2, False), (2, True), (1, False), (1, True):
        spare = 2 * box.height - scale * (SMALL_HEIGHT if small else HEIGHT)
        if spare >= 0 and scale * width_of(text, small) <= box.width:
            top = 2 * box.y + (spare // 4 * 2 if scale == 2 else spare // 2)
            write(surface, top, text, scale, ink, ink, middle_of(box), small)
            return
    surface.label(middle_of(box), box.y + box.height // 2, figure, ink, bold=True)


@lru_cache(2)
def _glyphs(small: bool) -> dict[str, Sprite]:
    """Each pixel is lettered with its line, so that each line can take a shade of its own."""
    drawn = sprites(Path(__file__).with_name("font_small.art" if small else "font.art"))
    return {
        char: Sprite(tuple(re.sub(r"[^.]", str(line), row) for line, row in enumerate(glyph.rows)))
        for char, glyph in drawn.items()
    }


@lru_cache(256)
def _shades(top: Colour, foot: Colour) -> dict[str, Colour]:
    return {str(line): blend(top, foot, line / (HEIGHT - 1)) for line in range(HEIGHT)}
