"""Where things go on the live Blackjack table: the seats, their hands, and every card."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.cards import Card
from tui_casino.ui.art.cards import HUGE, LARGE, MEDIUM, SLIM, SLIP, SMALL, Size
from tui_casino.ui.art.fan import Laid
from tui_casino.ui.tables.blackjack_beats import Beat
from tui_casino.ui.tables.blackjack_felt import RULES, Layout, layout

NOTICE, WIDE_NOTICE = 15, 26
PLATE = 2
"""The lines of a seat's name and stake."""
TAG = 3
"""How much of a covered card must show for its place in the shoe, such as `#12`, to fit."""
FEW = 3


class Spread(NamedTuple):
    cards: list[Laid]
    """The hands' in order, and then the dealer's."""
    badges: list[Region]
    """Where each hand's total goes."""


@lru_cache(16)
def table(width: int, height: int, seats: int, crowded: bool = False) -> Layout:
    """If it is crowded, the cards have the room of the printed rules and the chips."""
    solo = layout(width, height)
    side = max(solo.shoe.width + width // 40, NOTICE if solo.card == MEDIUM else WIDE_NOTICE) + 1
    dealer = Region(side, solo.dealer.y, width - 2 * side, solo.card.height + 1)
    top = dealer.y + dealer.height
    spare = 0 if crowded else height - top - (solo.card.height + 2) - PLATE
    chips = min(4 if seats <= FEW else 3, spare // 2) if spare >= 6 else 0
    rules = max(0, min(len(RULES), spare - chips - 1)) if seats <= FEW or chips else 0
    first = top + (spare - chips - rules >= 2 and rules > 0 and seats <= FEW)
    foot = height - PLATE - chips
    return solo._replace(
        dealer=dealer,
        insurance=Region(0, 0, 0, 0),
        rules=range(first, first + rules),
        seats=Region(0, first + rules, width, foot - first - rules),
        chips=Region(0, foot, width, chips + PLATE - 1),
    )


def fitted(width: int, height: int, seats: int, *beats: Beat) -> Layout | None:
    """The table on which every card of those beats can be seen, if there is one."""
    tables = (table(width, height, seats, crowded) for crowded in (False, True))
    return next((places for places in tables if all(spread(b, places) for b in beats)), None)


def seat_box(places: Layout, seat: int, seats: int) -> Region:
    pitch = places.width // seats
    left = (places.width - pitch * seats + 1) // 2 + pitch * seat
    return Region(left, places.seats.y, pitch - 1, places.seats.height)


@lru_cache(16)
def spread(beat: Beat, places: Layout) -> Spread | None:
    """None if some card would be hidden."""
    sizes = [size for size in (HUGE, LARGE, MEDIUM) if size.width <= places.card.width]
    seats = [[hand.cards for hand in own] for _, own in groupby(beat.hands, lambda h: h.seat)]
    found = Spread([], [])
    for number, hands in enumerate(seats):
        box = seat_box(places, number, len(seats))
        ways = product((*sizes, SLIM, SLIP), range(len(hands), 0, -1))
        seat = next(filter(None, (_seat(hands, box, *way) for way in ways)), None)
        if seat is None:
            return None
        found = Spread(found.cards + seat.cards, found.badges + seat.badges)
    for size in *sizes, SMALL:
        if _height(len(beat.dealer), places.dealer.width, size) <= places.dealer.height:
            return found._replace(cards=found.cards + _hand(beat.dealer, places.dealer, size))
    return None


def _seat(hands: Sequence[Sequence[Card]], box: Region, size: Size, columns: int) -> Spread | None:
    """Hands side by side and then in rows, standing on the foot of the box."""
    pitch = min((box.width + 1) // columns, 6 * size.width)
    rows = [hands[first : first + columns] for first in range(0, len(hands), columns)]
    heights = [1 + max(_height(len(cards), pitch - 1, size) for cards in row) for row in rows]
    if pitch <= size.width or sum(heights) > box.height:
        return None
    found, y = Spread([], []), box.y + box.height - sum(heights)
    for row, height in zip(rows, heights, strict=True):
        for column, cards in enumerate(row):
            x = box.x + (box.width + 1 - pitch * len(row)) // 2 + pitch * column
            found.badges.append(Region(x, y, pitch - 1, 1))
            found.cards.extend(_hand(cards, Region(x, y + 1, pitch - 1, height - 1), size))
        y += height
    return found


def _across(width: int, size: Size) -> int:
    return max(1, (width - size.width) // max(TAG, size.corner[0]) + 1)


def _height(count: int, width: int, size: Size) -> int:
    """Room for two cards is kept from the start, so that a deal does not change their size."""
    count = max(2, count)
    if size in (SLIM, SLIP):
        return count - 1 + size.height
    return ceil(count / _across(width, size)) * (size.height + 1)


def _hand(cards: Sequence[Card | None], box: Region, size: Size) -> list[Laid]:
    """A column of cards, or rows of them with a line under each for their places."""
    in_row = 1 if size in (SLIM, SLIP) else max(1, min(len(cards), _across(box.width, size)))
    drop = 1 if size in (SLIM, SLIP) else size.height + 1
    step = min(size.width + 1, (box.width - size.width) // max(1, in_row - 1))
    left = box.x + (box.width - size.width - step * (in_row - 1)) // 2
    return [
        Laid(left + index % in_row * step, box.y + index // in_row * drop, card, size)
        for index, card in enumerate(cards)
    ]
