"""The Dice table before the throw: its studded wall, its felt, and the bar of winning rolls."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tui_casino.games.credits import percent
from tui_casino.games.dice import DiceParams
from tui_casino.ui.art.figures import lamplight, oval
from tui_casino.ui.art.palette import Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, at_scale, scale_for
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of


class Tub(NamedTuple):
    width: int
    height: int
    scale: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Tub":
        return cls(width, height, scale_for(width, height))

    @property
    def bar(self) -> int:
        """Its first line."""
        return self.height - 1 - 3 * self.scale

    @property
    def wall(self) -> int:
        """Its foot, in pixels."""
        return 6 * self.scale

    @property
    def die(self) -> Sprite:
        return at_scale(art_of("dice"), "die", self.scale)

    def die_at(self, index: int) -> tuple[int, int]:
        """Its corner, in pixels. The middle two stand further apart, for the decimal point."""
        pitch = min(13 * self.scale, self.width // 4 - self.scale)
        offset = (
            (index - 2) * pitch
            + (pitch - 11 * self.scale) // 2
            + (2 if index >= 2 else -2) * self.scale
        )
        y = (self.wall + 2 * (self.bar - self.scale - 1) - 11 * self.scale) // 4 * 2
        return self.width // 2 + offset, y + self.scale % 2

    def column(self, roll: float | Decimal) -> int:
        margin = 3 * self.scale
        return margin + round(float(roll) / 100 * (self.width - 1 - 2 * margin))


@lru_cache(64)
def backdrop(tub: Tub, params: DiceParams, palette: Palette) -> Surface:
    surface = Surface(tub.width, tub.height, palette.felt)
    surface.paste(0, 0, _table(tub, palette))
    left, split, right = tub.column(0), tub.column(params.target), tub.column(100)
    sides = [(palette.win, f"WIN {percent(params.chance)}"), (palette.lose, "LOSE")]
    if params.side == "over":
        sides.reverse()
    top, height = 2 * tub.bar, 2 + 2 * tub.scale
    for (start, end), (colour, label) in zip(((left, split), (split, right)), sides, strict=True):
        surface.box(start, top, end - start + 1, height, colour)
        surface.box(start, top + height - 1, end - start + 1, 1, blend(colour, palette.black, 0.3))
        fitting = (text for text in (label, label.split()[0]) if len(text) + 2 < end - start)
        middle, line = (start + end) // 2 + 1, tub.bar + tub.scale // 2
        surface.label(middle, line, next(fitting, ""), palette.on_bright, bold=True)
    surface.box(split - tub.scale // 2, top, tub.scale // 2 * 2 + 1, height, palette.text)
    surface.text(split, tub.bar + tub.scale // 2, "↔", palette.background, bold=True)

    under, target = tub.bar + tub.scale + 1, f"▲ {params.side} {params.target:.2f}"
    if split + len(target) > surface.width:
        target = f"{target[2:]} ▲"
    start = split - target.index("▲")
    for mark in range(0, 101, 25 if tub.scale == 1 else 10):
        if not start - 3 < tub.column(mark) < start + len(target) + 2:
            surface.label(tub.column(mark), under, str(mark), palette.muted)
    surface.text(start, under, target, palette.gold, bold=True)
    return surface


@lru_cache(4)
def _table(tub: Tub, palette: Palette) -> Surface:
    surface, scale = Surface(tub.width, tub.height, palette.felt), tub.scale
    if not palette.stark:
        lamplight(surface, palette.felt, palette.tile)
        _wall(surface, tub, lamplit(palette))
        for index in range(4):
            x, y = tub.die_at(index)
            shadow = blend(palette.felt, palette.black, 0.35)
            oval(surface, x + 5.5 * scale, y + 10.5 * scale, 6.5 * scale, 1.7 * scale, shadow)
    surface.box(0, 0, tub.width, 2 * scale, palette.wood(0.6))
    surface.box(0, 2, tub.width, 2 * scale - 2, palette.wood(0.35))
    for line in range(2 * tub.height - 2 * scale + 2, 2 * tub.height):
        surface.box(0, line, tub.width, 1, palette.wood(0.35 if line % 2 else 0.6))
    x, y = tub.width // 2 - scale, tub.die_at(0)[1] + 9 * scale
    surface.box(x, y, 2 * scale, 2 * scale, palette.gold)
    return surface


def _wall(surface: Surface, tub: Tub, palette: Palette) -> None:
    """Of rubber pyramids, as at the end of a craps table."""
    stud, rubber = (
        at_scale(art_of("dice"), "stud", tub.scale),
        blend(palette.sky, palette.lose, 0.35),
    )
    shades = {letter: blend(rubber, palette.lose, n / 8) for n, letter in enumerate("lh", 1)}
    shades |= {letter: blend(rubber, palette.black, n / 5) for n, letter in enumerate("mdk")}
    for x in range(0, tub.width, stud.width):
        stud.draw(surface, x, tub.wall - stud.height, shades)
    surface.box(0, tub.wall, tub.width, 1, blend(palette.gold, palette.black, 0.35))
