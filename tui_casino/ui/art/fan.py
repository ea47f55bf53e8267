"""A hand of cards, fanned to fit a box, and the badge that gives its total."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.cards import Card
from tui_casino.ui.art.cards import SIZES, Size, draw_card
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface, middle_of


class Laid(NamedTuple):
    """A card on the table, as `draw_card` takes it."""

    x: int
    y: int
    card: Card | None
    size: Size
    turned: float = 1.0

    def towards(self, end: "Laid", moved: float, turned: float) -> "Laid":
        """Part of the way to another place, turning over if it is face up only there."""
        x, y = (round(a + (b - a) * moved) for a, b in zip(self[:2], end[:2], strict=True))
        return Laid(x, y, end.card, end.size, 1.0 if self.card else turned)


def fan(cards: Sequence[Card | None], box: Region) -> list[Laid]:
    """The largest cards that leave every corner in sight: apart, overlapping, or in rows."""
    if not cards:
        return []
    for size in SIZES:
        across, down = size.corner
        rows = ceil(len(cards) / max(1, (box.width - size.width) // across + 1))
        if size.width <= box.width and size.height + (rows - 1) * down <= box.height:
            break
    in_row = ceil(len(cards) / rows)
    step = min(size.width + 1, (box.width - size.width) // max(1, in_row - 1))
    drop = max(1, min(size.height, (box.height - size.height) // max(1, rows - 1)))
    left = middle_of(box) - (size.width + step * (in_row - 1)) // 2
    return [
        Laid(left + index % in_row * step, box.y + index // in_row * drop, card, size)
        for index, card in enumerate(cards)
    ]


def draw_cards(surface: Surface, cards: Iterable[Laid], palette: Palette) -> None:
    """Each on top of those before it, with a line where white would meet white."""
    white, edge = palette.white, blend(palette.white, palette.black, 0.5)
    for x, y, card, size, turned in cards:
        draw_card(surface, x, y, card, size, palette, turned)
        if turned < 1 or not card:
            continue
        left = ((x, y + down, x - 1, y + down, "▏") for down in range(size.height))
        top = ((x + across, y, x + across, y - 1, "▔") for across in range(size.width))
        for column, line, next_column, next_line, stroke in (*left, *top):
            if (
                min(next_column, next_line) >= 0
                and column < surface.width
                and line < surface.height
            ):
                char, _, paper, _ = surface.rows[line][column]
                if char == " " and paper == surface.rows[next_line][next_column][2] == white:
                    surface.text(column, line, stroke, edge)


def draw_total(
    surface: Surface,
    x: int,
    y: int,
    total: str,
    palette: Palette,
    tint: Colour | None = None,
    padding: int = 1,
) -> None:
    """A badge centred on `x`, lit if it has a tint."""
    ink, paper = (palette.text, palette.background) if tint is None else (palette.on_bright, tint)
    surface.label(x, y, total.center(len(total) + 2 * padding), ink, paper, bold=True)
