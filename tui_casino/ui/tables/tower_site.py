"""Tower Rush's building site: the city, the sky above it and the crane."""

from functools import lru_cache
from typing import NamedTuple

from tui_casino.games.tower import FLOORS, KINDS
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite
from tui_casino.ui.tables.registry import art_of


class Site(NamedTuple):
    """In pixels. An altitude counts up from the street."""

    width: int
    height: int
    scale: int

    @property
    def middle(self) -> int:
        return self.width * 5 // 12

    @property
    def street(self) -> int:
        return self.height - 2 * self.scale

    @property
    def jib(self) -> int:
        """Where its underside is."""
        return 2 + self.scale

    @property
    def hook(self) -> int:
        """Where the foot of a hanging house is."""
        return 3 + 10 * self.scale

    @property
    def ceiling(self) -> int:
        """An altitude that no tower reaches."""
        return FLOORS * max(self.sprite(house).height for house in KINDS) + self.height

    def sprite(self, name: str) -> Sprite:
        return art_of("tower")[f"{name}-{self.scale}"]

    def climb(self, altitude: float) -> int:
        """How far the view rises to keep that altitude clear of the hook."""
        return max(0, round(altitude) - self.street + self.hook + 1 + 4 * self.scale)

    def view(self, climbed: int, palette: Palette) -> Bitmap:
        return _backdrop(self, palette).window(max(0, self.ceiling - climbed), self.height)

    def crane(self, scene: Bitmap, trolley: int, x: int, y: int, palette: Palette) -> None:
        """The jib, and a cable from the trolley down to that place."""
        scene.rows[: self.jib] = _jib(self, scene.rows[0][-1], palette).window(0, self.height).rows
        for line in range(self.jib, y):
            along = (line - self.jib) / (y - self.jib)
            scene.box(round(trolley + (x - trolley) * along), line, 1, 1, palette.steel)
        scene.box(trolley - self.scale, self.jib - 1, 2 * self.scale + 1, self.scale, palette.lose)
        scene.box(x - 1, y - 1, 3, 1, palette.steel)


@lru_cache(64)
def _jib(site: Site, sky: Colour, palette: Palette) -> Bitmap:
    jib = Bitmap.blank(site.width, site.jib, lamplit(palette).gold)
    for x in range(0, site.width, 2 + site.scale):
        for line in range(site.jib - 2):
            jib.box(x + line, 1 + line, 1 + site.scale, 1, sky)
    return jib


@lru_cache(4)
def _backdrop(site: Site, palette: Palette) -> Bitmap:
    street, scale = site.ceiling + site.street, site.scale
    world = Bitmap(
        [[_sky((street - y) / scale, palette)] * site.width for y in range(street + 2 * scale)]
    )
    _heavens(world, site, street, palette)
    _city(world, site, street, palette)
    world.box(0, street, site.width, 2 * scale, blend(palette.black, palette.steel, 0.3))
    mast = 2 + scale
    for y in range(street):
        for x in 0, mast, abs(y % (2 * mast) - mast):
            world.box(1 + x, y, 1, 1, blend(lamplit(palette).gold, palette.black, 0.25))
    return world


def _sky(altitude: float, palette: Palette) -> Colour:
    """From dusk at the street to night. Sixteen colours have no shades for that."""
    if palette.stark:
        return palette.sky
    blue = blend(palette.sky, palette.gem, 0.3)
    rose = blend(palette.sky, palette.lose, 0.55)
    if altitude < 14:
        return blend(blend(palette.fire, palette.white, 0.3), rose, (altitude - 4) / 10)
    if altitude < 30:
        return blend(rose, blue, (altitude - 14) / 16)
    return blend(blue, blend(palette.black, palette.gem, 0.06), (altitude - 40) / 46)


def _heavens(world: Bitmap, site: Site, street: int, palette: Palette) -> None:
    scale, lowest_star = site.scale, street - 62 * site.scale
    for star in range(site.width * lowest_star // 70):
        x, y = int(scatter(star) * site.width), int(scatter(star, 1) * lowest_star)
        world.box(x, y, 1, 1, blend(world.rows[y][0], palette.white, 0.3 + star % 3 / 3))
    x, y = site.width // 5, street - 104 * scale
    world.oval(x, y, 3 * scale, 3 * scale, palette.white)
    world.oval(x + 2 * scale, y - scale, 2.5 * scale, 2.5 * scale, _sky(105, palette))
    for cloud in range(site.width // scale // 7):
        altitude = 31 + cloud * 13 % 40
        x, y = int((0.72 + cloud * 0.41) % 1 * site.width), street - altitude * scale
        for lift, light in (0, 0.25), (1, 0.45):
            colour = blend(_sky(altitude, palette), palette.white, light)
            world.oval(x, y - lift, 8 * scale, 1.5 * scale, colour)
            world.oval(x - scale, y - lift - 1.5 * scale, 4 * scale, 2 * scale, colour)


def _city(world: Bitmap, site: Site, street: int, palette: Palette) -> None:
    scale = site.scale
    far = blend(_sky(14, palette), palette.sky, 0.55)
    near = blend(blend(palette.sky, palette.steel, 0.2), palette.black, 0.45)
    if palette.stark:
        far = palette.surface
    for salt, (colour, tallest) in enumerate(((far, 17), (near, 13))):
        x = -2
        while x < site.width:
            width = (3 + int(3 * scatter(x, salt))) * scale + 2
            height = round(tallest * scale * (0.35 + 0.65 * scatter(x, salt + 2)))
            world.box(x, street - height, width, height, colour)
            for y in range(street - height + 1, street - 1, 1 + scale) if salt else ():
                for window in range(x + 1, x + width - 1, 2):
                    if scatter(window, y) < 0.3:
                        world.box(window, y, 1, 1, blend(colour, palette.gold, 0.35))
            x += width + salt
