"""Keno's machine: a glass drum of balls, and the tube that the drawn ones roll down."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, cos, hypot, sin, sqrt, tau

from tui_casino.ui.art.figures import oval
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.keno_card import TUBES, Layout
from tui_casino.ui.tables.registry import art_of

TUMBLES = 12
"""Pictures of the turning drum, in a loop."""


@lru_cache(8)
def tube(width: int, grade: int, palette: Palette) -> Surface:
    surface, bore = Surface(width, TUBES[grade], palette.felt), 5 * grade - 2
    surface.box(0, grade - 1, width, bore, _glass(palette))
    surface.box(0, grade - 1 + bore, width, 1, palette.steel)
    return surface


def draw_ball(
    surface: Surface, layout: Layout, place: float, number: int, hit: bool, palette: Palette
) -> None:
    """In the tube, so many balls from its far end."""
    sprite = art_of("keno")[f"ball-{layout.grade}"]
    body, ink = (palette.win, palette.on_bright) if hit else (palette.white, palette.black)
    x, y = layout.left + round(place * sprite.width), 2 * (layout.foot + layout.grade) - 3
    sprite.draw(surface, x, y, _shaded(body, palette))
    middle = (y + sprite.height // 2) // 2
    surface.text(x + sprite.width // 2 - 1, middle, f"{number:>2}", ink, body, bold=hit)
    if layout.grade == 1:  # Half a cell narrower on each side, so that two balls stay two.
        surface.text(x, middle, "▐", body, _glass(palette))
        surface.text(x + sprite.width - 1, middle, "▌", body, _glass(palette))


def balls_in_tube(layout: Layout) -> float:
    """How many it could hold."""
    return (layout.right - layout.left) / art_of("keno")[f"ball-{layout.grade}"].width


@lru_cache(4 * TUMBLES)
def drum(width: int, height: int, grade: int, tumble: int | None, palette: Palette) -> Surface:
    """On the end of the tube. Its balls lie in a heap, or fly about."""
    surface, foot = Surface(width, height, palette.felt), 2 * (height - grade) + 1
    radius = max(2, (min(width - 2, foot) - 1) // 2) + 0.5
    x, y = (width - 1) // 2, foot - ceil(radius)
    surface.paste(0, height - TUBES[grade], tube(x, grade, palette))
    surface.box(0, foot, width - 2, 1, palette.steel)
    oval(surface, x, y, radius, radius, blend(_glass(palette), palette.steel, 0.5))
    oval(surface, x, y, radius - 1, radius - 1, _glass(palette))

    colours = palette.white, palette.lose, palette.gold, palette.gem, palette.fire
    size = 1 if radius < 6 else 2 if radius < 10 else 4
    room = radius - 0.5 - size / 2
    for ball, (across, down) in enumerate(_heap(room, size)):
        colour = colours[(across // size + 2 * down // size) % len(colours)]
        if tumble is not None:
            angle = tau * (scatter(ball) + tumble / TUMBLES * (1 + ball % 2))
            away = room * sqrt(scatter(ball, 1))
            across, down = round(away * cos(angle)), round(away * sin(angle))
        left, top = x + across - size // 2, y + down - size // 2
        if size == 4:
            art_of("keno")["ball-1"].draw(surface, left, top, _shaded(colour, palette))
        else:
            surface.box(left, top, size, size, colour)
    return surface


def _heap(room: float, size: int) -> Iterator[tuple[int, int]]:
    """Where balls of that size lie in the lower half of a circle, from its middle."""
    most = int(room // size)
    for layer, place in product(range(most + 1), range(-most, most + 1)):
        across, down = place * size + layer % 2 * size // 2, layer * size
        if hypot(across, down) < room:
            yield across, down


def _glass(palette: Palette) -> Colour:
    return blend(palette.background, palette.gem, 0.2)


def _shaded(colour: Colour, palette: Palette) -> dict[str, Colour]:
    return {"w": colour, "W": blend(colour, palette.black, 0.3)}
