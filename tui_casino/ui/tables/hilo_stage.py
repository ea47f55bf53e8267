"""Hi-Lo's stage: where things go, its curtain and table, and the stairs of ranks."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.cards import RANKS, rank_name
from tui_casino.ui.art.cards import HUGE, LARGE, Size
from tui_casino.ui.art.figures import lamplight
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

FOLDS = 0, 1, 2, 3, 2, 1
"""How much light each column of the curtain catches."""


class Layout(NamedTuple):
    width: int
    card: Size
    deck: Region
    showing: Region
    panels: tuple[Region, Region]
    stairs: Region
    """Between the panels."""
    run: Region

    @classmethod
    def fit(cls, width: int, height: int) -> "Layout":
        card = HUGE if width >= 106 and height >= 27 else LARGE
        tall, each = (card.height + 3, 5) if card == HUGE else (card.height + 2, 2)
        top = max(0, min((height - tall - 6) // 4, (height - tall - 11) // 2 + 1))
        wide = max(26, min(width - 2 * card.width - 4, 52) // 13 * 13)
        gap = max(1, (width - 2 * card.width - wide) // 4)
        deck, showing = (
            Region(gap + n * (card.width + gap), top + tall - card.height - 1, *card[:2])
            for n in (0, 1)
        )
        left = showing.x + card.width + gap
        panels = Region(left, top, wide, each), Region(left, top + tall - each, wide, each)
        stairs = Region(left, top + each, wide, tall - 2 * each)
        run = Region(0, top + tall, width, max(0, height - top - tall))
        return cls(width, card, deck, showing, panels, stairs, run)


@lru_cache(4)
def backdrop(places: Layout, palette: Palette) -> Surface:
    width, run, lit = places.width, places.run, lamplit(palette)
    surface, table = (
        Surface(width, run.y + run.height, palette.sky),
        Surface(*run[2:], palette.felt),
    )
    if not palette.stark:
        for x in range(width):
            light = FOLDS[x * LARGE.width // places.card.width % len(FOLDS)]
            surface.fill(x, 0, 1, run.y, blend(palette.velvet, lit.lose, light / 16))
        lamplight(table, palette.felt, palette.tile)
        for x in range(width) if places.panels[0].y else ():
            surface.box(x, 0, 1, 1 + (x % 4 < 2), blend(lit.gold, lit.black, 0.25))
    surface.paste(0, run.y, table)
    surface.box(0, 2 * run.y - 2, width, 1, palette.wood(0.6))
    surface.box(0, 2 * run.y - 1, width, 1, palette.wood(0.35))
    return surface


def draw_stairs(
    surface: Surface, stairs: Region, tints: Mapping[str, Colour], palette: Palette
) -> None:
    """A step for each rank, in the tint of the call that it would win."""
    for rank in RANKS:
        draw_step(surface, stairs, rank, tints.get(rank, palette.steel), palette)


def draw_step(surface: Surface, stairs: Region, rank: str, tint: Colour, palette: Palette) -> None:
    index, pitch, line = RANKS.index(rank), stairs.width // len(RANKS), stairs.y + stairs.height - 1
    x, y = _tread(stairs, rank)
    shade = blend(tint, palette.black, 0.15 * (index % 2) * (not palette.stark))
    surface.box(x, y, pitch, 2 * line + 2 - y, shade)
    # Where steps are two cells wide, the names after the 10 move over to make room for it.
    inset = index > RANKS.index("T") if pitch == 2 else 1
    surface.text(x + inset, line, rank_name(rank), palette.black, shade, bold=True)


def draw_pawn(surface: Surface, stairs: Region, rank: str, palette: Palette) -> None:
    """On a lit step. Small stairs have room only for a pointer."""
    pawn, (x, y) = art_of("hilo")["pawn"], _tread(stairs, rank)
    draw_step(surface, stairs, rank, lamplit(palette).gold, palette)
    if stairs.height > len(RANKS) // 2 + 1:
        pawn.draw(surface, x, y - pawn.height, inks(lamplit(palette)))
    elif y // 2 > stairs.y:
        surface.text(x, y // 2 - 1, "◥◤", palette.text)


def _tread(stairs: Region, rank: str) -> tuple[int, int]:
    """Its left end, in pixels."""
    index = RANKS.index(rank)
    return stairs.x + index * (stairs.width // len(RANKS)), 2 * (
        stairs.y + stairs.height
    ) - 2 - index
