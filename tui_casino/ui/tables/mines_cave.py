"""The cave of Mines: its rock and timbers, its slabs, and the cart for the gems."""

from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from textual.geometry import Region

from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, at_scale, inks, resampled
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

SIDE = 5
LADDER_WIDTH = 13
GRAINS = 4
"""How many different slabs there are."""

Face = Literal["back", "cracked", "gem", "mine", "spared gem", "spared mine"]


class Cave(NamedTuple):
    """Where things are, in cells."""

    width: int
    height: int
    left: int
    top: int
    across: int
    down: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Cave":
        down = max(3, min((height - 1) // SIDE, (width - LADDER_WIDTH - 3) // SIDE // 2 - 1, 8))
        across = 2 * down + 2
        spare = max(0, width - SIDE * across - LADDER_WIDTH - 3)
        left = 3 + max(min(1, spare), (spare - 20) // 2)
        return cls(width, height, left, (height - SIDE * down + 1) // 2, across, down)

    def corner(self, tile: int) -> tuple[int, int]:
        row, column = divmod(tile, SIDE)
        return self.left + column * self.across, self.top + row * self.down

    def centre(self, tile: int) -> tuple[float, float]:
        """In pixels."""
        left, top = self.corner(tile)
        return left + self.across / 2 - 1, 2 * top + self.down - 1

    def tile_at(self, x: int, y: int) -> int | None:
        column, row = (x - self.left) // self.across, (y - self.top) // self.down
        return row * SIDE + column if 0 <= column < SIDE and 0 <= row < SIDE else None

    @property
    def right(self) -> int:
        return self.left + SIDE * self.across

    @property
    def scale(self) -> int:
        """Of what stands beside the tiles."""
        return 2 if self.width - self.right >= 32 and self.height >= 27 else 1

    @property
    def side(self) -> Region:
        """The room beyond the tiles, and beyond the right post if there is one."""
        x = self.right + 3 * (self.width - self.right >= LADDER_WIDTH + 4)
        return Region(x, self.top - 1, min(self.width - x, 36), SIDE * self.down + 2)

    @property
    def ladder(self) -> Region:
        """With its heading."""
        side, width = self.side, min(self.side.width, LADDER_WIDTH + 5)
        top = side.y + 8 * (self.scale - 1)
        x = side.x + (side.width - width) // 2
        return Region(x, top, width, side.y + side.height - top - 5 * self.scale - 1)

    def sprite(self, name: str) -> Sprite:
        return at_scale(art_of("mines"), name, self.scale)


def _rock(palette: Palette, light: float) -> Colour:
    return palette.black if palette.stark else blend(palette.wood(0.12), palette.steel, light)


@lru_cache(64)
def backdrop(cave: Cave, gems: int, palette: Palette) -> Surface:
    """With so many gems heaped in the cart."""
    surface, ink = Surface(cave.width, cave.height, palette.black), inks(lamplit(palette))
    surface.paste(0, 0, _walls(cave, lamplit(palette)))
    cart, nugget, side = cave.sprite("cart"), cave.sprite("nugget"), cave.side
    x, y = (
        side.x + (side.width - cart.width) // 2,
        2 * min(cave.height, side.y + side.height) - cart.height,
    )
    heap = [(layer, place) for layer in range(5) for place in range(6 - layer)]
    for layer, place in reversed(heap[:gems]):
        left = x + (1 + layer + 2 * place) * cave.scale - cave.scale // 2
        nugget.draw(surface, left, y - (2 + layer) * cave.scale + cave.scale // 2, ink)
    cart.draw(surface, x, y, ink)
    return surface


@lru_cache(4)
def _walls(cave: Cave, palette: Palette) -> Surface:
    scene, ink = Bitmap.blank(cave.width, 2 * cave.height, _rock(palette, 0)), inks(palette)
    for stone in range(cave.width * cave.height // 14):
        x, y = scatter(stone) * cave.width, scatter(stone, 1) * 2 * cave.height
        size = cave.scale * (1.5 + 2 * scatter(stone, 2))
        scene.oval(x, y, size, size / 2, _rock(palette, stone % 3 / 16))
        if stone % 9 == 0 and not palette.stark:
            scene.pixel(int(x), int(y), ink["BG"[stone % 2]])
    top, foot = 2 * cave.top - 2, 2 * (cave.top + SIDE * cave.down)
    scene.box(cave.left, top, SIDE * cave.across, foot - top, palette.black)
    posts = [cave.left - 3] + [cave.right - 1] * (cave.side.x > cave.right)
    for x in posts:
        scene.box(x, top, 3, 2 * cave.height, _timber(palette, 0.3))
        scene.box(x, top, 1, 2 * cave.height, _timber(palette, 0.45))
    scene.box(cave.left - 4, top, cave.side.x - cave.left + 4, 2, _timber(palette, 0.38))
    scene.box(cave.left, foot, SIDE * cave.across - 1, 2, _timber(palette, 0.3))
    x, y, width, height = cave.ladder
    if cave.scale > 1:
        lantern, side = art_of("mines")["lantern"], cave.side
        scene.box(side.x + 1, top + 2, side.width - 2, 12, _timber(palette, 0.38))
        scene.box(side.x + 2, top + 3, side.width - 4, 10, palette.black)
        for middle in x - 4, x + width + 3:
            for ring in range(3) if not palette.stark else ():
                glow = blend(_rock(palette, 0), palette.gold, (1 + ring) / 10)
                scene.oval(middle + 0.5, top + 19, 7 - 1.5 * ring, 7 - 1.5 * ring, glow)
            scene.stamp(lantern, middle - lantern.width // 2, top + 14, ink)
    scene.box(x, 2 * y, width, 2 * height, palette.black)
    scene.box(x, 2 * y, width, 2, _timber(palette, 0.38))
    surface = Surface(cave.width, cave.height, palette.black)
    scene.show(surface, 0, 0)
    return surface


def _timber(palette: Palette, light: float) -> Colour:
    return palette.surface if palette.stark else palette.wood(light)


@lru_cache(512)
def slab(
    face: Face, grain: int, picked: bool, narrowed: int, size: tuple[int, int], palette: Palette
) -> Surface:
    """One tile with the gap beside and below it, `narrowed` from each side as it turns."""
    surface, palette = Surface(*size, palette.black), lamplit(palette)
    width, height, middle = size[0] - 1, 2 * size[1] - 1, (size[1] - 1) // 2
    stone = (
        palette.steel
        if palette.stark
        else blend(blend(palette.steel, palette.gem, 0.15), palette.black, 0.4)
    )
    body = {
        "gem": blend(palette.black, palette.gem, 0.2),
        "mine": blend(palette.black, palette.lose, 0.4),
        "spared gem": _rock(palette, 0.07),
        "spared mine": _rock(palette, 0.07),
    }.get(face, palette.gold if picked else stone)
    surface.box(0, 0, width, height, body)
    if face in ("back", "cracked"):
        _chisel(surface, body, grain, face == "cracked", palette)
    else:
        sizes = (art_of("mines")[f"{face.split()[-1]}-{n}"] for n in (3, 2, 1))
        sprite = next(sprite for sprite in sizes if sprite.height <= height)
        x, y, ink = (width - sprite.width) // 2, (height - sprite.height) // 2, inks(palette)
        if (
            face == "spared gem"
        ):  # Flat, so that it differs from a gem that was found in any colours.
            ink = dict.fromkeys(
                ink, palette.surface if palette.stark else blend(body, palette.gem, 0.2)
            )
        sprite.draw(surface, x, y, ink)
    if picked:
        edge = palette.on_bright if body == palette.gold else palette.gold
        surface.text(0, middle, "[", edge, body, bold=True)
        surface.text(width - 1, middle, "]", edge, body, bold=True)
    if height > 5:
        for x, y in product((0, width - 1), (0, height - 1)):
            surface.pixel(x, y, palette.black)
    for row in surface.rows:
        gap = row[-1:] * narrowed
        row[:width] = gap + resampled(row[:width], width - 2 * narrowed) + gap
    return surface


def _chisel(surface: Surface, body: Colour, grain: int, cracked: bool, palette: Palette) -> None:
    width, height = surface.width - 1, 2 * surface.height - 1
    light, dark = blend(body, palette.white, 0.25), blend(body, palette.black, 0.3)
    for fleck in range(width * height // 30) if not palette.stark else ():
        x, y = (
            1 + int(scatter(fleck, 2 * grain + n) * (span - 3))
            for n, span in enumerate((width, height))
        )
        surface.box(x, y + 1, 1 + fleck % 3, 1, blend(body, (dark, light)[fleck % 2], 0.5))
    surface.box(0, 0, width, 1, light)
    surface.box(0, height - 1, width, 1, dark)
    surface.box(width - 1, 1, 1, height - 1, dark)
    for y in range(height) if cracked else ():
        surface.pixel(width // 2 + abs((y + grain) % 4 - 2) - 1, y, palette.black)
