"""Plinko's cabinet: where the pegs and slots are, and all that stands still."""

from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from math import atan2, log
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.plinko import PlinkoParams, slot_multipliers
from tui_casino.ui.art import font
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.surface import Surface, middle_of

SIGN = "PLINKO"


class Pyramid(NamedTuple):
    """Where things are, in pixels."""

    rows: int
    width: int
    height: int
    top: int
    across: int
    down: int
    slot_line: int
    slot_lines: int

    @classmethod
    def fit(cls, rows: int, width: int, height: int) -> "Pyramid":
        slot_lines = 3 if height >= 28 else 1
        room = 2 * (height - slot_lines)
        down = max(2, min(room // rows, 6))
        widest = max(3, width // (rows + 1))
        across = min(widest if widest == 3 else widest // 2 * 2, 2 * down, 10)
        # Pegs must stay clear of the corners, so spare room goes above the pyramid.
        top = room - rows * down + (down - 1) // 2
        return cls(rows, width, height, top, across, down, height - slot_lines, slot_lines)

    @property
    def fine(self) -> bool:
        """Whether there is room to draw in pixels. If not, pegs and balls are characters."""
        return self.down > 2

    def x(self, row: float, rights: float) -> float:
        return self.width // 2 + (rights - row / 2) * self.across

    def peg(self, row: int, rights: int) -> tuple[int, int]:
        return int(self.x(row, rights)), self.top + row * self.down

    def slot_span(self, slot: int) -> tuple[int, int]:
        span = max(3, self.across - 1)
        return int(self.x(self.rows, slot)) - span // 2, span

    def rail(self, y: int) -> int:
        """How far from the middle each one is, at that height."""
        return round(((y - self.top) / self.down / 2 + 0.9) * self.across)

    @property
    def bulbs(self) -> list[tuple[int, int]]:
        """How far from the middle each pair is and how far down, from the top."""
        return [(self.rail(y) + 3, y) for y in range(self.top // 2 * 2, 2 * self.slot_line - 3, 4)]

    @property
    def display(self) -> Region | None:
        """For the last prize, where there is room above the right slope."""
        roomy = self.width >= 104 and self.height >= 28
        return Region(self.width - 31, 1, 29, 6) if roomy else None


def backdrop(
    pyramid: Pyramid, params: PlinkoParams, tally: tuple[int, ...], palette: Palette
) -> Surface:
    """The cabinet, with a bar for the balls that each slot has had."""
    surface = Surface(pyramid.width, pyramid.height, palette.sky)
    surface.paste(0, 0, _cabinet(pyramid, palette))
    tallest = pyramid.rows * pyramid.down * 0.6
    for slot, count in enumerate(tally):
        left, span = pyramid.slot_span(slot)
        # No higher than the rail above it.
        room = pyramid.down * (2 * min(slot, pyramid.rows - slot) + 1)
        bar = min(room, count * min(2, tallest / max(*tally, 1)))
        shade = blend(_field(palette), slot_colour(params, slot, palette), 0.3)
        if pyramid.fine:
            pixels = max(round(bar), count > 0)
            surface.box(left, 2 * pyramid.slot_line - pixels, span, pixels, shade)
        else:
            lines = max(round(bar / 2), count > 0)
            surface.fill(left, pyramid.slot_line - lines, span, lines, shade)
        draw_slot(surface, pyramid, params, slot, palette, 0)
    peg = blend(palette.gem, palette.text, 0.55)
    for row in range(pyramid.rows):
        for rights in range(row + 1):
            x, y = pyramid.peg(row, rights)
            if pyramid.fine:
                surface.pixel(x, y, peg)
            else:
                surface.text(x, y // 2, "•", peg)
    return surface


def _field(palette: Palette) -> Colour:
    return blend(palette.sky, palette.background, 0.4)


@lru_cache(16)
def _cabinet(pyramid: Pyramid, palette: Palette) -> Surface:
    """A sunburst, and in front of it the field between its two rails."""
    width, middle, foot, lit = (
        pyramid.width,
        pyramid.width // 2,
        2 * pyramid.slot_line,
        lamplit(palette),
    )
    scene, violet = (
        Bitmap.blank(width, 2 * pyramid.height, palette.sky),
        blend(lit.gem, lit.lose, 0.6),
    )
    rays = [blend(blend(palette.sky, violet, 0.2), lit.lose, share) for share in (0, 0.12)]
    for y in range(foot) if not palette.stark else ():
        scene.rows[y] = [rays[round(7 * atan2(x - middle, foot - y)) % 2] for x in range(width)]
    for y in range(foot):
        half = max(pyramid.rail(y), pyramid.across // 2 + 1)
        scene.box(middle - half - 1, y, 2 * half + 3, 1, palette.gem)
        scene.box(middle - half + 1, y, 2 * half - 1, 1, _field(palette))
    scene.box(0, foot, width, 2 * pyramid.slot_lines, palette.background)
    surface = Surface(width, pyramid.height, palette.sky)
    scene.show(surface, 0, 0)
    draw_bulbs(surface, pyramid, [blend(lit.gold, lit.fire, 0.3)])
    if display := pyramid.display:
        sign = Region(2, display.y, font.width_of(SIGN) + 6, display.height)
        for box in sign, display:
            surface.fill(*box, lit.gold)
            surface.box(box.x + 1, 2 * box.y + 1, box.width - 2, 2 * box.height - 2, lit.black)
        font.write(surface, 2 * sign.y + 2, SIGN, 1, lit.gold, lit.lose, middle_of(sign))
    return surface


def draw_bulbs(surface: Surface, pyramid: Pyramid, colours: list[Colour]) -> None:
    for (away, y), colour in zip(pyramid.bulbs, cycle(colours)):
        for x in pyramid.width // 2 - away - 1, pyramid.width // 2 + away + 1:
            surface.text(x, y // 2, "●", colour)


@lru_cache(1024)
def slot_colour(params: PlinkoParams, slot: int, palette: Palette) -> Colour:
    """Cool for a loss, then from green through gold to red as the prize grows."""
    multipliers, palette = slot_multipliers(params), lamplit(palette)
    if multipliers[slot] < 1:
        return palette.steel
    heat = 3 * log(multipliers[slot]) / log(multipliers[0])
    stops = palette.win, palette.gold, palette.fire, palette.lose, palette.lose
    return blend(stops[int(heat)], stops[int(heat) + 1], heat % 1)


def draw_slot(
    surface: Surface,
    pyramid: Pyramid,
    params: PlinkoParams,
    slot: int,
    palette: Palette,
    lit: float,
) -> None:
    (left, span), palette = pyramid.slot_span(slot), lamplit(palette)
    colour = blend(slot_colour(params, slot, palette), palette.text, lit)
    line = pyramid.slot_line + pyramid.slot_lines // 2
    if pyramid.slot_lines > 1:
        surface.box(left, 2 * line - 1, span, 3, colour)
        surface.box(left, 2 * line + 2, span, 1, blend(colour, palette.black, 0.35))
    label = short(slot_multipliers(params)[slot], span)
    if span == pyramid.across:  # No gap parts the slots, so a shade and a space must.
        colour, label = blend(colour, palette.white, slot % 2 * 0.4), label.removeprefix("0")
    surface.text(left, line, label.center(span), palette.on_bright, colour, bold=True)


def short(multiplier: Fraction, room: int) -> str:
    text = f"{float(multiplier):g}"
    if room >= 7:
        return f"×{text}"
    return text if len(text) <= room else text.replace("000", "K")
