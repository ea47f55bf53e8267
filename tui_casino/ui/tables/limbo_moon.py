"""Limbo's moon: the stars, the planet that rises behind its ridges, and the course to the hoop."""

from functools import lru_cache
from math import sin
from typing import NamedTuple

from tui_casino.games.credits import times
from tui_casino.games.limbo import LimboParams
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, at_scale, scale_for
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

HOOP_AT = 0.6
"""How far along the course the target stands, whatever it is."""


class Moon(NamedTuple):
    width: int
    height: int
    scale: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Moon":
        return cls(width, height, scale_for(width, height))

    @property
    def ground(self) -> int:
        """In pixels, as is the altitude at which the rocket flies."""
        return 2 * self.height - 2 - 2 * self.scale

    @property
    def altitude(self) -> int:
        return self.ground - 8 * self.scale

    def sprite(self, name: str) -> Sprite:
        return at_scale(art_of("limbo"), name, self.scale)

    def column(self, share: float) -> int:
        """Of the rocket's nose. Beyond the hoop, all the rest of the way is squeezed in."""
        along = HOOP_AT * share if share <= 1 else 1 - (1 - HOOP_AT) / share**2
        start = 14 * self.scale
        return start + round(along * (self.width - 1 - start))

    def draw_hoop(self, surface: Surface, half: str, colour: Colour) -> None:
        """Its back half `b`, or its front half `f`, so that the rocket can pass between them."""
        hoop = _only(self.sprite("hoop"), half)
        x, y = self.column(1) - hoop.width // 2, self.altitude - hoop.height // 2
        hoop.draw(surface, x, y, {half: colour})


@lru_cache(16)
def _only(sprite: Sprite, letter: str) -> Sprite:
    return Sprite(tuple("".join(c if c == letter else "." for c in row) for row in sprite.rows))


@lru_cache(32)
def backdrop(moon: Moon, params: LimboParams, palette: Palette) -> Surface:
    surface, line = Surface(moon.width, moon.height, palette.sky), moon.height - 1
    surface.paste(0, 0, _landscape(moon, palette))
    surface.fill(0, line, moon.width, 1, palette.background)
    start, hoop = moon.column(0), moon.column(1)
    surface.text(start, line, "╌" * (hoop - start), palette.lose)
    surface.text(hoop, line, "━" * (moon.width - hoop), palette.win)
    surface.label(start, line, " ×1 ", palette.muted)
    surface.label(hoop, line, f" target {times(params.prize)} ", palette.gold, bold=True)
    return surface


@lru_cache(4)
def _landscape(moon: Moon, palette: Palette) -> Surface:
    width, scale, ground, lit = moon.width, moon.scale, moon.ground, lamplit(palette)
    scene, dust = (
        Bitmap.blank(width, 2 * moon.height, palette.sky),
        blend(lit.steel, lit.black, 0.4),
    )
    if not palette.stark:
        _heavens(scene, moon, lit)
        for salt, (tall, haze) in enumerate(((3.5, 0.7), (2, 0.45))):
            for x in range(width):
                along = x / scale / 5 + 4 * salt
                peak = round(tall * scale * (0.9 - 0.6 * abs(sin(along)) + 0.3 * sin(0.37 * along)))
                scene.box(x, ground - peak, 1, peak, blend(dust, palette.sky, haze))
    scene.box(0, ground, width, 2 * scale, dust)
    for crater in range(width // scale // 8):
        middle, size = (
            (8 * crater + 6 * scatter(crater)) * scale,
            (1.5 + scatter(crater, 1)) * scale,
        )
        scene.oval(middle, ground + 1.25 * scale, size, scale / 2, blend(dust, lit.black, 0.4))
    for x, top in (
        (4 * scale, 4),
        (9 * scale, 4),
        (moon.column(1), 5),
    ):  # Under the pad and the hoop.
        y = moon.altitude + top * scale
        scene.box(x - scale // 2, y, scale, ground - y, lit.steel)
    scene.box(2 * scale, moon.altitude + 4 * scale, 10 * scale, scale, lit.fire)

    surface = Surface(width, moon.height, palette.sky)
    scene.show(surface, 0, 0)
    for star in range(width * moon.altitude // 45):
        x, y = int(scatter(star) * width), int(scatter(star, 1) * max(0, moon.altitude) / 2)
        if scene.rows[2 * y][x] == scene.rows[2 * y + 1][x] == scene.rows[2 * y][0]:
            surface.text(
                x, y, "··˙+"[star % 4], blend(palette.sky, palette.text, 0.3 + star % 3 / 5)
            )
    return surface


def _heavens(scene: Bitmap, moon: Moon, palette: Palette) -> None:
    """A glow on the horizon, and a planet that is half risen."""
    violet, scale = blend(palette.gem, palette.lose, 0.55), moon.scale
    for y in range(moon.ground):
        glow = 0.3 * (y // 2 * 2 / moon.ground) ** 2
        scene.box(0, y, moon.width, 1, blend(palette.sky, violet, glow))
    x, y, radius = 0.44 * moon.width, moon.ground - scale, 11 * scale
    scene.oval(x, y, radius + 1, radius + 1, blend(palette.sky, palette.gem, 0.5))
    sea, land = blend(palette.sky, palette.gem, 0.3), blend(palette.sky, palette.win, 0.35)
    scene.oval(x + scale / 2, y + scale / 2, radius + 0.5, radius + 0.5, sea)
    for across, up, size in (
        (-5, 6, 3),
        (-3, 4, 3),
        (-7, 1, 2.5),
        (4, 6.5, 3),
        (6, 2, 4),
        (0, 9, 2),
    ):
        scene.oval(x + across * scale, y - up * scale, size * scale, size * scale / 1.7, land)
