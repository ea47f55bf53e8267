"""TNT Miner's ground in cross-section, whole and dug out, and the gauge of its depth."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from tui_casino.games.credits import times
from tui_casino.games.shaft import BOTTOM_PRIZE, COLUMNS, DEPTH, STRATA, stratum_at
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

PROPS_APART = 4
STARKER = 0.3
"""Among sixteen colours, shades that lie close together would come out the same."""


class Pit(NamedTuple):
    """The view of the shaft, in pixels. It lies under the reels, and left of the gauge."""

    width: int
    height: int
    scale: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Pit":
        scale = 2 if width >= 100 and height >= 26 else 1
        across = max(35, min(width - 21 * scale, 40 + 25 * scale))
        return cls(across, 2 * max(1, height - 1 - 3 * scale), scale)

    @property
    def top(self) -> int:
        """In lines, from the top of the board."""
        return 1 + 3 * self.scale

    @property
    def across(self) -> int:
        """Of a block."""
        return (self.width - 5 * self.scale) // COLUMNS

    @property
    def down(self) -> int:
        return 2 + 2 * self.scale

    def x(self, column: int) -> int:
        return (self.width - COLUMNS * self.across + 1) // 2 + column * self.across

    def y(self, depth: float) -> int:
        """Where the floor is once so many rows are dug, from the top of the sky."""
        return 4 + 4 * self.scale + round(depth * self.down)

    def scroll(self, depth: float) -> int:
        """By whole lines, as labels move with it."""
        lowest = self.y(DEPTH + 1) + 2 - self.height
        return max(0, min(self.y(depth) - self.height // 2, lowest)) // 2 * 2

    def sprite(self, name: str) -> Sprite:
        return art_of("tnt")[f"{name}-{self.scale}"]


@cache
def rock(stratum: str, palette: Palette) -> Colour:
    more = STARKER * palette.stark
    return {
        "soil": blend(palette.black, palette.fire, 0.45 + 2 * more),
        "stone": blend(palette.black, palette.steel, 0.5 + more),
        "coal": blend(palette.black, blend(palette.gem, palette.lose, 0.6), 0.32),
        "gold": blend(palette.black, palette.gold, 0.5 + more),
        "diamond": blend(palette.black, palette.gem, 0.36 + more),
    }[stratum]


@lru_cache(4)
def whole_ground(pit: Pit, palette: Palette) -> Bitmap:
    bedrock = blend(palette.black, palette.lose, 0.2)
    ground = Bitmap.blank(pit.width, pit.y(DEPTH + 2) + pit.height, bedrock)
    for y in range(pit.y(0)):
        ground.box(0, y, pit.width, 1, blend(palette.sky, palette.gem, 0.1 + 0.3 * y / pit.y(0)))
    for row in range(1, DEPTH + 1):
        name, y = stratum_at(row).name, pit.y(row - 1)
        colour, ore = rock(name, palette), pit.sprite(name)
        mortar = blend(colour, palette.black, 0.3 + 2 * STARKER * palette.stark)
        ground.box(0, y, pit.width, pit.down, mortar)
        for column in range(COLUMNS):
            x, block = pit.x(column), row * COLUMNS + column
            face = blend(colour, palette.white, scatter(block) / 10)
            ground.box(x, y, pit.across - 1, pit.down - 1, face)
            if scatter(block, 1) < 0.6:
                x += int(scatter(block, 2) * (pit.across - ore.width))
                lower = int(scatter(block, 3) * (pit.down - ore.height))
                ground.stamp(ore, x, y + lower, inks(palette))
    ground.box(0, pit.y(0) - 1, pit.width, 1, blend(palette.win, palette.black, 0.2))
    pithead, chest = pit.sprite("pithead"), pit.sprite("chest")
    left = (pit.width - pithead.width) // 2
    ground.stamp(pithead, left, pit.y(0) - 1 - pithead.height, inks(palette))
    for place, x in enumerate(range(1, pit.width - 3, 4 * pit.scale)):
        jewel = pit.sprite(("gold", "diamond")[place % 2])
        ground.stamp(jewel, x, pit.y(DEPTH) + 1 + int(scatter(place) * pit.down / 2), inks(palette))
    ground.stamp(chest, (pit.width - chest.width) // 2, pit.y(DEPTH) + 1, inks(palette))
    return ground


@lru_cache(4)
def dug_ground(pit: Pit, palette: Palette) -> Bitmap:
    """A cavern with ragged walls, propped by timbers, with a lamp on each beam."""
    ground = whole_ground(pit, palette).window(0, pit.y(DEPTH))
    timber, scale, span = palette.wood(0.35), pit.scale, COLUMNS * pit.across
    for row in range(1, DEPTH + 1):
        wall, top = rock(stratum_at(row).name, palette), pit.y(row - 1)
        for y in range(top, top + pit.down):
            left, right = (int(scatter(y // 2, side) * (1 + scale)) for side in (0, 1))
            shade = blend(wall, palette.black, 0.72)
            ground.box(pit.x(0) + left, y, span - left + right - 1, 1, shade)
        x = pit.x(0) + 2 + int(scatter(row, 2) * (span - pit.across - 3))
        ground.box(x, top + 2, pit.across - 2, scale, blend(wall, palette.black, 0.55))
    for row in range(2, DEPTH - 1, PROPS_APART):
        y, x = pit.y(row - 1), pit.x(1 + row // PROPS_APART % 2 * 2) + pit.across // 2
        glow = blend(ground.rows[y][x], palette.gold, 0.12)
        ground.oval(x + scale / 2, y + 2.5 * scale, 4 * scale, 2.5 * scale, glow)
        ground.box(pit.x(0), y, span - 1, scale, timber)
        ground.box(x, y + scale, scale, scale, blend(timber, palette.steel, 0.5))
        ground.box(x, y + 2 * scale, scale, scale, palette.gold)
    for x in pit.x(0) + 1 + scale, pit.x(COLUMNS) - 2 - 2 * scale:
        ground.box(x, pit.y(1), scale, pit.y(DEPTH), timber)
    return ground


@lru_cache(2 * DEPTH)
def gauge(pit: Pit, width: int, depth: int, palette: Palette) -> Surface:
    """Every row, what each stratum's rows pay, and how far the digging has come."""
    lines, left, thickness = max(1, pit.height // 2 - 1), 3 + pit.scale, 3 * pit.scale - 1
    surface, words = Surface(width, lines + 1, palette.background), left + thickness + pit.scale

    def line(row: int) -> int:
        return max(0, row - 1) * lines // DEPTH

    for y in range(2 * lines):
        row = 1 + y * DEPTH // (2 * lines)
        colour = blend(rock(stratum_at(row).name, lamplit(palette)), palette.white, 0.1)
        surface.box(left, y, thickness, 1, colour)
        if row <= depth:
            surface.box(left, y, pit.scale, 1, palette.gold)
    for stratum in STRATA:
        here, y = depth in stratum.rows, line(stratum.rows[len(stratum.rows) // 2])
        text = f"{stratum.name:<8}{times(Fraction(stratum.pays, 100))}{' a row' * (pit.scale > 1)}"
        surface.text(words, y, text, palette.text if here else palette.muted, bold=here)
    ink = palette.gold if depth == DEPTH else palette.muted
    surface.text(left, lines, "▀" * thickness, palette.gold)
    surface.text(words, lines, f"bottom  + ×{BOTTOM_PRIZE}", ink, bold=depth == DEPTH)
    y = lines if depth == DEPTH else line(depth)
    surface.text(left - 3, y, f"{depth:>2}▸", palette.gold, bold=True)
    return surface
