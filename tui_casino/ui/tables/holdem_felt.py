"""The Hold'em table's furniture: where things go, the felt in its rail, and the name plates."""

from functools import lru_cache
from typing import NamedTuple

from tui_casino.games.poker.deck import BOARD
from tui_casino.games.poker.holdem import LEVELS
from tui_casino.ui.art.cards import LARGE, MEDIUM, SMALL, TINY, Size, draw_card, draw_place
from tui_casino.ui.art.fan import Laid
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import fitted

PLATE, CHIPS = 16, 7
"""Their widths. A plate is two lines high, and has two lines under it for what its seat did."""
TIERS = (122, 27, MEDIUM, LARGE), (88, 18, SMALL, MEDIUM), (76, 0, TINY, MEDIUM)
"""The least width and height for an opponent's cards of one size, and the rest of another."""
PLACES_TAKEN = {2: (2,), 3: (1, 3), 4: (0, 2, 4), 5: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4)}
"""Of the five that run clockwise from the player's left, by the number of players."""


class Point(NamedTuple):
    x: int
    y: int


class Place(NamedTuple):
    cards: tuple[Laid, Laid]
    plate: Point
    chips: Point
    """The middle of their foot."""


class Layout(NamedTuple):
    width: int
    height: int
    places: tuple[Place, ...]
    """By chair."""
    board: tuple[Laid, ...]
    pot: Point
    pot_chips: Point
    rail: range
    """The lines that the table spans."""


@lru_cache(16)
def layout(width: int, height: int, players: int) -> Layout:
    fitting = (tier[2:] for tier in TIERS if width >= tier[0] and height >= tier[1])
    theirs, size = next(fitting, (TINY, SMALL))
    narrow, middle, pair = size == SMALL, width // 2, 2 * theirs.width + 1
    top_row = theirs.height + (4 if narrow else 2)
    spare = max(0, height - top_row - 2 * size.height - 2)
    gap = min(2, spare // 4)
    top = max(0, spare - 2 * gap - 1) // 2
    line = top + top_row + gap + 1
    own_line = line + size.height + 1 + gap

    step = min(size.width + 1, max(2, (width - 2 * PLATE - 2 - size.width) // (BOARD - 1)))
    left = middle - (size.width + step * (BOARD - 1) + 1) // 2
    board = tuple(Laid(left + n * step, line, None, size) for n in range(BOARD))

    def stacked(x: int, y: int, chips_first: bool = False) -> Place:
        """The cards stand on the plate, and the chips on the side that faces the pot."""
        span = max(PLATE, pair + CHIPS + 1)
        if chips_first:
            x -= span - PLATE
        cards, chips = (x + span - pair, x + 3) if chips_first else (x, x + span - 4)
        plate = Point(x + (span - PLATE) * chips_first, y + theirs.height)
        return Place(_pair(cards, y, theirs), plate, Point(chips, plate.y - 1))

    def abreast(x: int) -> Place:
        plate = Point(x + pair + 1, top + (theirs.height - 2) // 2)
        return Place(_pair(x, top, theirs), plate, Point(x + pair // 2, top + theirs.height + 1))

    span = PLATE if narrow else pair + 1 + PLATE
    pitch = span + min(8, max(0, width - 3 * span - 2) // 2)
    across = (middle - span // 2 + n * pitch for n in (-1, 0, 1))
    margin = max(0, left - max(PLATE, pair + CHIPS + 1)) // 2
    side = line + max(0, size.height - theirs.height - 2) // 2
    around = (
        stacked(margin, side),
        *(stacked(x, top) if narrow else abreast(x) for x in across),
        stacked(width - margin - PLATE, side, chips_first=True),
    )
    plate = Point(middle + size.width + 2, own_line + (size.height - 2) // 2)
    own = Place(
        _pair(middle - size.width - 1, own_line, size), plate, Point(plate.x + 5, plate.y - 1)
    )
    return Layout(
        width,
        height,
        (own, *(around[place] for place in PLACES_TAKEN[players])),
        board,
        Point(middle, line + size.height + gap // 2),
        Point(middle - size.width - 8, plate.y - 1),
        range(top + theirs.height // 2, own_line + size.height - 1),
    )


def _pair(x: int, y: int, size: Size) -> tuple[Laid, Laid]:
    return Laid(x, y, None, size), Laid(x + size.width + 1, y, None, size)


@lru_cache(4)
def tiny_back(palette: Palette) -> Surface:
    """Hatched, as a plain one is as dark as a plate."""
    surface = Surface(TINY.width, TINY.height, palette.felt)
    draw_card(surface, 0, 0, None, TINY, palette)
    for y in range(TINY.height):
        surface.text(0, y, "▒" * TINY.width, palette.gem)
    return surface


@lru_cache(1024)
def name_plate(
    name: str, level: str | None, stack: int, x: int, lit: bool, palette: Palette
) -> Surface:
    """With so much room on its left for cards."""
    ink, paper = (palette.on_bright, palette.gold) if lit else (palette.text, _slate(palette))
    surface = Surface(x + PLATE, 2, paper)
    surface.text(x, 0, name.rjust(4), ink, bold=True)
    surface.text(x, 1, f"{fitted(stack, PLATE - 4)} ".rjust(PLATE), ink)
    if level:
        tint = (palette.win, palette.gem, palette.lose)[LEVELS.index(level)]
        badge = f"AI {level}".center(10)
        surface.text(x + PLATE - len(badge), 0, badge, palette.on_bright, tint, bold=True)
    return surface


def _slate(palette: Palette) -> Colour:
    """For a plate. It must stand out from both the felt and the floor."""
    shaded = blend(blend(palette.sky, palette.steel, 0.25), palette.gem, 0.07)
    return palette.surface if palette.stark else shaded


@lru_cache(8)
def felt(places: Layout, palette: Palette) -> Surface:
    # In the light theme, a white card needs a darker floor than the background.
    surface = Surface(places.width, places.height, blend(palette.background, palette.black, 0.15))
    wood, edge = palette.wood(0.35), palette.wood(0.6)
    rings = [(0.0, wood), (1.0, edge), (2.0, palette.felt)]
    if palette.stark:
        rings = [(1.0, palette.tile), (2.0, palette.felt)]
    else:
        depth = len(places.rail) / 6
        rings += [(2 + n * depth, blend(palette.felt, palette.tile, n / 16)) for n in range(1, 5)]
    for inset, colour in rings:
        across, down = places.width / 2 - 1 - inset * 1.6, len(places.rail) - inset
        for y in range(2 * places.rail.start, 2 * places.rail.stop):
            away = abs(y + 0.5 - places.rail.start - places.rail.stop)
            if away < down:
                half = round(across * (1 - (away / down) ** 2.6) ** (1 / 4))
                surface.box(places.width // 2 - half, y, 2 * half, 1, colour)
    for card in places.board:
        draw_place(surface, card.x, card.y, card.size, palette.line)
    return surface
