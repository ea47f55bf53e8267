"""Where everything in the lobby goes, for any number of tables and any size of terminal.

With room, every table has a card. Without, a few cards follow the choice along one shelf, and below
them every table has a chip, in lines by group.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.ui.widgets.tile import PICTURE, Tile

SCALES = 3, 2, 1
LEAST_SIGN, LEAST_FOOT, WHOLE_FOOT = 4, 1, 4
FEWEST_ON_A_SHELF = 4
USUAL_CHIPS = 5
"""On a line. Groups of up to so many line up with each other."""


class Plan(NamedTuple):
    sign: int
    """Its height."""
    foot: int
    scale: int
    lines: int
    """How many a card has for its words."""
    cards: dict[int, Region]
    chips: dict[int, Region]

    @property
    def places(self) -> dict[int, Region]:
        """One for every table, which stays put whatever is chosen."""
        return self.chips or self.cards


def plan(tiles: Sequence[Tile], chosen: int, width: int, height: int) -> Plan:
    return _gallery(len(tiles), width, height) or _shelf(tiles, chosen, width, height)


def _gallery(count: int, width: int, height: int) -> Plan | None:
    for scale, lines in *((scale, _lines(scale)) for scale in SCALES), (1, 0):
        rows = ceil(count / max(1, width // _pitch(scale)))
        storey = _card_height(scale, lines) + 1  # With its group's heading.
        if (spare := height - rows * storey) >= LEAST_SIGN + LEAST_FOOT:
            sign, foot = _ends(spare)
            columns = ceil(count / rows)
            cards: dict[int, Region] = {}
            for row, first in enumerate(range(0, count, columns)):
                indices = range(first, min(first + columns, count))
                cards |= _row(indices, columns, width, sign + row * storey + 1, storey - 1)
            return Plan(sign, foot, scale, lines, cards, {})
    return None


def _shelf(tiles: Sequence[Tile], chosen: int, width: int, height: int) -> Plan:
    groups = [tile.listing.group for tile in tiles]
    left = max(map(len, groups)) + 2
    lists = _lists(tiles, width - left)
    room = height - len(lists) - LEAST_SIGN - LEAST_FOOT
    wide_enough = (scale for scale in SCALES if width >= FEWEST_ON_A_SHELF * _pitch(scale))
    scale = next((scale for scale in wide_enough if _card_height(scale, _lines(scale)) <= room), 1)
    lines = _lines(scale) if _card_height(scale, _lines(scale)) <= room else 0
    tall = _card_height(scale, lines)
    step = 2 if room - tall >= len(lists) + WHOLE_FOOT + 1 else 1
    gap = int(room - tall > 1)
    sign, foot = _ends(height - tall - gap - step * len(lists))

    columns = max(1, min(len(groups), width // _pitch(scale)))
    first = max(0, min(chosen - (columns - 1) // 2, len(groups) - columns))
    cards = _row(range(first, first + columns), columns, width, sign, tall)
    chips = {}
    for line, indices in enumerate(lists):
        edges = _edges([_need(tiles[index]) for index in indices], left, width)
        for index, x, end in zip(indices, edges, edges[1:], strict=False):
            chips[index] = Region(x, sign + tall + gap + step * line, end - x - 1, 1)
    return Plan(sign, foot, scale, lines, cards, chips)


def _lists(tiles: Sequence[Tile], width: int) -> list[list[int]]:
    """The chips of each line. A group takes as many lines as it needs."""
    lists: list[list[int]] = []
    for _, group in groupby(range(len(tiles)), lambda index: tiles[index].listing.group):
        lists.append([])
        for index in group:
            if lists[-1] and sum(_need(tiles[each]) for each in (*lists[-1], index)) > width:
                lists.append([])
            lists[-1].append(index)
    return lists


def _need(tile: Tile) -> int:
    """Its chip's title, the mark before that, and a gap."""
    return len(tile.title) + 2


def _edges(needs: list[int], left: int, right: int) -> list[int]:
    """Between a line's chips. They are of one width if the longest title allows."""
    slots = min(max(len(needs), USUAL_CHIPS), (right - left) // max(needs))
    ends = [0, *accumulate([1] * slots if slots >= len(needs) else needs)]
    return [left + (right - left) * end // ends[-1] for end in ends]


def _row(indices: range, columns: int, width: int, top: int, height: int) -> dict[int, Region]:
    pitch = width // columns // 2 * 2  # Even, so that a picture has a middle to stand in.
    left = (width - pitch * len(indices)) // 2 + 1
    return {i: Region(left + n * pitch, top, pitch - 2, height) for n, i in enumerate(indices)}


def _ends(spare: int) -> tuple[int, int]:
    """The heights of the sign and the foot."""
    foot = max(WHOLE_FOOT, spare // 3) if spare > LEAST_SIGN + WHOLE_FOOT else LEAST_FOOT
    return max(0, spare - foot), foot


def _pitch(scale: int) -> int:
    return PICTURE * scale + 4


def _lines(scale: int) -> int:
    return 2 if scale == 1 else 1


def _card_height(scale: int, lines: int) -> int:
    return PICTURE * scale // 2 + lines + 2
