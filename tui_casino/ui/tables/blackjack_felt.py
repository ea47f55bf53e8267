"""The Blackjack table before anything is on it: where things go, and what is printed there."""

from functools import lru_cache
from math import floor
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.deal import DEALER_STANDS, INSURANCE_RETURNS
from tui_casino.games.hands import RETURNS
from tui_casino.ui.art.cards import HUGE, LARGE, MEDIUM, Size, draw_card
from tui_casino.ui.art.figures import lamplight
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface

RULES = (
    "BLACKJACK PAYS {} TO {}".format(*(RETURNS["blackjack"] - 1).as_integer_ratio()),
    f"Dealer stands on all {DEALER_STANDS}s",
    f"Insurance pays {INSURANCE_RETURNS - 1} to 1",
)


class Layout(NamedTuple):
    width: int
    card: Size
    dealer: Region
    shoe: Region
    insurance: Region
    rules: range
    """The lines that they are printed on."""
    seats: Region
    chips: Region

    def seat(self, index: int, count: int) -> Region:
        pitch = min(self.seats.width // count, 6 * self.card.width)
        left = (self.width - pitch * count) // 2 + pitch * index
        return Region(left + 1, self.seats.y, pitch - 1, self.seats.height)


@lru_cache(8)
def layout(width: int, height: int) -> Layout:
    roomy = (s for s in (HUGE, LARGE) if height >= 2 * s.height + 11 and width >= 6 * s.width)
    card = next(roomy, MEDIUM)
    spare = max(0, height - 2 * card.height - 7)
    top, rail, chips = min(1, spare // 3), min(1, spare // 4), 3 + min(3, spare // 3)
    seats = max(height - rail - chips, 2 * card.height + 4) - card.height
    first = top + card.height + 1
    gap = seats - 1 - first
    apart = 2 if gap >= 8 else 1
    count = min(len(RULES), gap)
    first += (gap - (count - 1) * apart - 1) // 2
    side, margin = card.width + 4, width // 40
    return Layout(
        width,
        card,
        dealer=Region(side + margin + 1, top, width - 2 * (side + margin + 1), card.height),
        shoe=Region(width - side - margin, top, side, card.height),
        insurance=Region(margin, top + card.height // 2, side, card.height - card.height // 2 + 2),
        rules=range(first, first + count * apart, apart),
        seats=Region(4 * rail, seats, width - 8 * rail, card.height + 1),
        chips=Region(0, seats + card.height, width, chips),
    )


@lru_cache(8)
def felt(places: Layout, height: int, palette: Palette) -> Surface:
    surface = Surface(width := places.width, height, palette.felt)
    if not palette.stark:
        lamplight(surface, palette.felt, palette.tile)
    _rail(surface, places, palette)
    for number, (line, rule) in enumerate(zip(places.rules, RULES, strict=False)):
        ink = palette.muted if number else palette.gold
        _arc(surface, line, places.card.height * 0.55, blend(palette.felt, ink, 0.7))
        surface.label(width // 2, line, f" {rule} ", ink, bold=not number)
    if places.insurance.width:
        _rack(surface, places, palette)
    _shoe(surface, places, palette)
    return surface


def _arc(surface: Surface, line: int, rise: float, ink: Colour) -> None:
    """A dotted curve around the dealer, level where the words go."""
    half, level = surface.width / 2, max(map(len, RULES)) / 2
    for x in range(1, surface.width - 1):
        beyond = max(0, abs(x + 0.5 - half) - level) / max(1, half - level)
        y = line + 0.5 - rise * beyond**1.7
        surface.text(x, floor(y), "˙·."[floor(y % 1 * 3)], ink, bold=True)


def _rail(surface: Surface, places: Layout, palette: Palette) -> None:
    thickness = 2 if places.card == MEDIUM else 3
    foot = 2 * (places.chips.y + places.chips.height)
    for x in range(surface.width):
        top = foot - round(1.3 * places.card.height * abs((2 * x + 1) / surface.width - 1) ** 7)
        surface.box(x, top, 1, 2 * surface.height, palette.background)
        surface.box(x, top, 1, thickness, palette.wood(0.35))
        surface.pixel(x, top, palette.wood(0.6))


def _rack(surface: Surface, places: Layout, palette: Palette) -> None:
    """The house's chips."""
    left, width, depth = places.insurance.x, places.insurance.width, 2 * places.insurance.y - 1
    rolls = (width - 1) // 3
    surface.box(left, 0, 3 * rolls + 1, depth + 1, palette.wood(0.35))
    for roll in range(rolls):
        colour = inks(lamplit(palette))["rebgo"[roll % 5]]
        for y in range(depth):
            surface.box(left + 1 + 3 * roll, y, 2, 1, blend(colour, palette.black, 0.3 * (y % 2)))


def _shoe(surface: Surface, places: Layout, palette: Palette) -> None:
    x, y, width, height = places.shoe
    draw_card(surface, x, y, None, places.card, palette)
    mouth = x + places.card.width * 3 // 4
    surface.fill(mouth, y, x + width - mouth, height, palette.wood(0.35))
    for line in range(2 * height):
        # The front plate is cut away in the middle, for the dealer's finger.
        lip = round(places.card.width / 3 * abs((line + 0.5) / height - 1) ** 3)
        surface.box(mouth - lip, 2 * y + line, lip + 1, 1, palette.wood(0.6))
    for column in range(mouth + 1, x + width - 1):
        shade = blend(palette.white, palette.gem, 0.5 * (column % 2))
        surface.box(column, 2 * y + 2, 1, 2 * height - 4, blend(shade, palette.black, 0.2))
