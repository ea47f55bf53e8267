"""When each thing happens in a round of TNT Miner. No moment depends on what comes after it."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from tui_casino.games.tnt import Dug, Shaft, dig
from tui_casino.ui.art.motion import clamp

SPIN, FALL, BREATH = 0.5, 0.22, 0.16
"""Seconds before the first reel stops, for a TNT to fall, and before each further reel stops."""
ROW, FIRST_ROW = 0.035, 0.06
"""A blast gathers speed: its nth row takes ROW + FIRST_ROW / n."""
BANG = 0.14
"""It stays so much longer where a block goes off, for that to be seen."""


class Timing(NamedTuple):
    """In seconds from the bet."""

    stops: list[float]
    rows: list[Dug]
    reached: list[float]
    """When the blast gets to each of the rows."""
    length: float

    def dug(self, seconds: float) -> list[Dug]:
        return self.rows[: bisect_right(self.reached, seconds)]

    def stopped(self, seconds: float) -> int:
        return bisect_right(self.stops, seconds)

    def depth(self, seconds: float) -> float:
        """In rows, with the part of the last one that has given way."""
        rows = bisect_right(self.reached, seconds)
        return rows - 1 + clamp((seconds - self.reached[rows - 1]) / ROW) if rows else 0


@lru_cache(256)  # A server has many digs at once.
def timing_of(shaft: Shaft) -> Timing:
    rows, stops, reached, clock = dig(shaft), [], [], SPIN
    for index, stop in enumerate(shaft.stops):
        stops.append(clock)
        clock += FALL * bool(stop.tnt)
        for nth, row in enumerate((row for row in rows if row.stop == index), 1):
            reached.append(clock)
            clock += ROW + FIRST_ROW / nth + BANG * bool(row.set_off)
        clock += BREATH
    return Timing(stops, rows, reached, clock)
