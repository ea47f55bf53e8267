"""Playing cards: faces, backs and turning over, in several sizes."""

from functools import lru_cache
from itertools import product
from math import cos, pi
from pathlib import Path
from typing import NamedTuple

from tui_casino.games.cards import SUITS, Card, card_name, rank_name
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import inks, resampled, sprites
from tui_casino.ui.art.surface import Cell, Surface

RED = "hd"
_ART = sprites(Path(__file__).with_name("font.art")) | sprites(Path(__file__).with_suffix(".art"))


class Size(NamedTuple):
    """In cells."""

    width: int
    height: int
    corner: tuple[int, int]
    """How much of a covered card must show for it to be read."""


SIZES = HUGE, LARGE, MEDIUM, SMALL, TINY = (
    Size(25, 18, (11, 9)),
    Size(13, 9, (3, 2)),
    Size(8, 5, (3, 2)),
    Size(5, 4, (2, 2)),
    Size(3, 2, (2, 2)),
)
SLIM, SLIP = Size(7, 4, (7, 1)), Size(7, 1, (7, 1))
"""For a column of cards, each read from its top line. A slip is that line alone."""


def draw_card(
    surface: Surface,
    x: int,
    y: int,
    card: Card | None,
    size: Size,
    palette: Palette,
    turned: float = 1.0,
) -> None:
    """Face down if there is no card. From its back to its face, `turned` goes from 0 to 1."""
    inset = min(round(size.width / 2 * (1 - abs(cos(pi * clamp(turned))))), (size.width - 1) // 2)
    picture = _narrowed(card if turned > 0.5 else None, size, inset, palette)
    left, right, foot = x + inset, x + size.width - inset - 1, 2 * (y + size.height) - 1
    corners = product((left, right), (2 * y, foot)) if size.width >= MEDIUM.width else ()
    beneath = [
        (column, line, surface.rows[line // 2][column][2])
        for column, line in corners
        if 0 <= column < surface.width and 0 <= line // 2 < surface.height
    ]
    surface.paste(left, y, picture)
    for corner in beneath:
        surface.pixel(*corner, 0.6)


def ink_of(card: Card, palette: Palette) -> Colour:
    return blend(palette.lose, palette.black, 0.2) if card[1] in RED else palette.black


def draw_place(surface: Surface, x: int, y: int, size: Size, ink: Colour) -> None:
    """The outline of where a card will lie."""
    draw_frame(surface, x, y, size.width, size.height, ink)


def draw_frame(
    surface: Surface, x: int, y: int, width: int, height: int, ink: Colour, pieces: str = "╭─╮│╰╯"
) -> None:
    top_left, level, top_right, upright, foot_left, foot_right = tuple(pieces)
    surface.text(x, y, top_left + level * (width - 2) + top_right, ink)
    for line, column in product(range(y + 1, y + height - 1), (x, x + width - 1)):
        surface.text(column, line, upright, ink)
    surface.text(x, y + height - 1, foot_left + level * (width - 2) + foot_right, ink)


def fade(
    surface: Surface, x: int, y: int, width: int, height: int, towards: Colour, share: float
) -> None:
    left = max(0, x)
    for row in surface.rows[max(0, y) : max(0, y + height)]:
        cells = row[left : x + width]
        row[left : left + len(cells)] = [_faded(cell, towards, share) for cell in cells]


@lru_cache(1024)
def _faded(cell: Cell, towards: Colour, share: float) -> Cell:
    char, ink, paper, _ = cell
    return char, blend(ink, towards, share), blend(paper, towards, share), False


@lru_cache(512)
def _narrowed(card: Card | None, size: Size, inset: int, palette: Palette) -> Surface:
    if not inset:
        return _face(card, size, palette) if card else _back(size, palette)
    span = size.width - 2 * inset
    surface = Surface(span, size.height, palette.white)
    surface.rows = [resampled(row, span) for row in _narrowed(card, size, 0, palette).rows]
    return surface


def _back(size: Size, palette: Palette) -> Surface:
    ground = blend(palette.gem, palette.black, 0.6)
    thread, width, height = blend(palette.gem, palette.black, 0.3), size.width, 2 * size.height
    rim = size not in (TINY, SLIP)
    surface = Surface(width, size.height, palette.white)
    for x, y in product(range(rim, width - rim), range(rim, height - rim)):
        from_centre = (abs(2 * x + 1 - width) + abs(2 * y + 1 - height)) // 2
        colour = thread if from_centre % 3 == 0 else ground
        surface.pixel(x, y, palette.gold if rim and from_centre <= width // 6 else colour)
    return surface


def _face(card: Card, size: Size, palette: Palette) -> Surface:
    surface, rank, suit = Surface(size.width, size.height, palette.white), card[0], card[1]
    red = suit in RED
    ink = ink_of(card, palette)
    skin = {
        "f": blend(palette.white, palette.fire, 0.4),
        "F": blend(palette.white, palette.fire, 0.8),
    }
    robes = {
        **inks(lamplit(palette)),
        **skin,
        "#": ink if red else blend(palette.gem, palette.black, 0.55),
    }
    court = rank in "JQK"

    def stamp(name: str, x: int, y: int) -> None:
        _ART[name].draw(surface, x, y, {"#": ink})

    if size == HUGE:
        stamp(rank, 2, 2)
        stamp(f"{suit}-2", 16, 2)
        if court:
            _ART[f"{rank}-2"].draw(surface, 4, 10, robes, scale=2)
        elif pips := _ART.get(f"pips-{rank}"):
            for x, y in product(range(pips.width), range(pips.height)):
                if pips.rows[y][x] != ".":
                    stamp(f"{suit}-1", 4 + 6 * x, 11 + 3 * y)
        else:
            stamp(f"{suit}-3", 5, 14)
        return surface

    if size in (SLIM, SLIP):
        stamp(f"{suit}-1", 1, 2)
        surface.text(0, 0, card_name(card), ink, bold=True)
        return surface

    if size == LARGE and court:
        _ART[f"{rank}-2"].draw(surface, 2, 3, robes)
    elif size == LARGE:
        stamp(rank, (size.width + 1 - _ART[rank].width) // 2, 2)
        stamp(f"{suit}-2", 3, 10)
    elif size == MEDIUM and court:
        _ART[f"{rank}-1"].draw(surface, 2, 1, robes)
    elif size == MEDIUM:
        stamp(f"{suit}-1", 2, 4)
    name = rank_name(card)
    surface.text(min(1, size.corner[0] - len(name)), 0, name, ink, palette.white, bold=True)
    surface.text(1, 1, SUITS[suit], ink, palette.white)
    if size == SMALL:
        surface.text(size.width - 2, size.height - 1, SUITS[suit], ink)
    return surface
