"""How the items of Cases look: their rarity, their cards, and the list of a case's contents."""

from fractions import Fraction
from functools import lru_cache
from statistics import mode
from textwrap import wrap
from typing import NamedTuple

from tui_casino.games.cases import CASES, POSITIONS, Item
from tui_casino.games.credits import briefly, percent
from tui_casino.ui.art.cards import fade
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

ICON = 8
NARROWEST_CARD = 10
GAP = 2
ROOMY_CARD = 20
GALLERY_HEIGHT = 9


class Rarity(NamedTuple):
    least: int
    """It goes by the multiplier, so an item that loses credits is never dressed up as a find."""
    name: str
    mark: str
    ink: str

    def colour(self, palette: Palette) -> Colour:
        return inks(palette)[self.ink]


RARITIES = (
    Rarity(0, "common", "○", "s"),
    Rarity(1, "uncommon", "●", "e"),
    Rarity(2, "rare", "◆", "b"),
    Rarity(6, "epic", "▲", "r"),
    Rarity(50, "legendary", "★", "g"),
)


def rarity_of(item: Item) -> Rarity:
    return next(rarity for rarity in reversed(RARITIES) if item.multiplier >= rarity.least)


def worth(item: Item) -> str:
    return briefly(item.multiplier)


def _chance(item: Item) -> str:
    return percent(Fraction(item.weight, POSITIONS))


def _scale(width: int, height: int) -> int:
    return 2 if width >= 2 * ICON + 2 and height >= ICON + 3 else 1


def card_size(width: int, height: int) -> tuple[int, int]:
    """The largest card that a reel's window of this size has room for."""
    icon = ICON * _scale(width, height)
    return max(NARROWEST_CARD, min(width, icon + 6)), min(height, icon // 2 + 4)


def _ground(item: Item, width: int, height: int, palette: Palette) -> Surface:
    colour, surface = rarity_of(item).colour(palette), Surface(width, height, palette.black)
    for y in range(height):
        surface.fill(0, y, width, 1, blend(palette.black, colour, 0.1 + 0.3 * y / height))
    surface.fill(0, height - 1, width, 1, colour)
    return surface


@lru_cache(256)
def blurred(item: Item, width: int, height: int, palette: Palette) -> Surface:
    """All that is seen of a card that goes by too fast to be read: streaks of its colours.

    They run on into the next card, as each edge that moves has to be sent in every frame.
    """
    palette, scale = lamplit(palette), _scale(width, height)
    surface, ink = Surface(width + 1, height, palette.black), inks(palette)
    surface.fill(0, height - 1, width, 1, rarity_of(item).colour(palette))
    for y, row in enumerate(_icon(item).rows[:: 2 // scale], scale - 1):
        if (letters := row.replace(".", "")) and y < height - 1:
            surface.fill(
                0, y, width + 1, 1, blend(palette.black, ink[mode(letters)], len(letters) / 11)
            )
    return surface


@lru_cache(512)
def card(item: Item, width: int, height: int, dimmed: bool, palette: Palette) -> Surface:
    rarity, scale, palette = rarity_of(item), _scale(width, height), lamplit(palette)
    colour, surface = rarity.colour(palette), _ground(item, width, height, palette)
    names = wrap(item.name, width)
    spare = max(0, height - 1 - len(names) - ICON * scale // 2)
    _icon(item).draw(surface, (width - ICON * scale) // 2, min(spare, 2), inks(palette), scale)
    for y, name in enumerate(names, height - 1 - len(names)):
        surface.text((width - len(name)) // 2, y, name, palette.white, bold=True)
    band = " ".join([rarity.mark, *[rarity.name] * (width >= ROOMY_CARD), worth(item)])
    surface.text(0, height - 1, band.center(width), palette.on_bright, colour, bold=True)
    if dimmed:
        fade(surface, 0, 0, width, height, palette.sky, 0.55)
    return surface


@lru_cache(32)
def contents(case: str, width: int, height: int, palette: Palette) -> Surface:
    """Every item with its chance and multiplier, as richly as there is room for, or not at all."""
    items = CASES[case][::-1]
    if height >= GALLERY_HEIGHT and width >= NARROWEST_CARD * len(items):
        return _gallery(items, width, palette)
    columns = -(-len(items) // max(height, 1))
    rows = -(-len(items) // columns)
    lists = [_list(items[first : first + rows], palette) for first in range(0, len(items), rows)]
    surface, x = Surface(sum(part.width + GAP for part in lists) - GAP, rows, palette.sky), 0
    for part in lists:
        surface.paste(x, 0, part)
        x += part.width + GAP
    return surface if surface.width <= width and rows <= height else Surface(0, 0, palette.sky)


def _list(items: tuple[Item, ...], palette: Palette) -> Surface:
    chances_end = max(len(f"{rarity_of(i).mark} {i.name} {_chance(i)}") for i in items)
    width = chances_end + 1 + max(len(worth(item)) for item in items)
    surface = Surface(width, len(items), palette.sky)
    for y, item in enumerate(items):
        rarity = rarity_of(item)
        surface.text(0, y, rarity.mark, rarity.colour(palette))
        surface.text(2, y, item.name, palette.text)
        surface.text(chances_end - len(_chance(item)), y, _chance(item), palette.muted)
        surface.text(width - len(worth(item)), y, worth(item), rarity.colour(palette), bold=True)
    return surface


def _gallery(items: tuple[Item, ...], width: int, palette: Palette) -> Surface:
    pitch = min(width // len(items), 15)
    surface = Surface(pitch * len(items), GALLERY_HEIGHT, palette.sky)
    for index, item in enumerate(items):
        surface.paste(index * pitch, 0, card(item, pitch - 1, GALLERY_HEIGHT - 1, False, palette))
        middle = index * pitch + (pitch - 1) // 2
        surface.label(middle, GALLERY_HEIGHT - 1, _chance(item), palette.muted)
    return surface


def _icon(item: Item) -> Sprite:
    return art_of("cases")[item.name.lower().replace(" ", "-")]
