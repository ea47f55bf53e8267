"""TNT Miner's exact odds, by following every way in which the digging can go, row by row.

Chances are whole numbers over a common denominator, as fractions would be far slower. The boost
only multiplies, so it is never a part of the state: its moments ride along with each chance.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tui_casino.games.game import Odds, Prize
from tui_casino.games.shaft import (
    CHARGES,
    COLUMNS,
    DEPTH,
    EFFECTS,
    LOTS,
    STOPS,
    STRATA,
    sets_off,
    worth,
)

WAYS = LOTS * COLUMNS
"""In which one row, or one stop, can be drawn."""


class Ways(NamedTuple):
    """A count of ways, and the sums over them of the boosts gained, and of their squares."""

    total: int = 0
    boosts: int = 0
    squares: int = 0

    def then(self, next: "Ways") -> "Ways":
        return Ways(
            self.total * next.total,
            self.boosts * next.total + self.total * next.boosts,
            self.squares * next.total + 2 * self.boosts * next.boosts + self.total * next.squares,
        )


def _either(ways: Iterable[Ways]) -> Ways:
    return Ways(*map(sum, zip(*ways, strict=True)))


def _blast() -> tuple[list[Ways], list[Ways]]:
    """For each n, the ways in which one stop digs exactly n rows, and at least n rows."""
    exactly: list[list[Ways]] = [[] for _ in range(DEPTH + 1)]
    at_least: list[list[Ways]] = [[] for _ in range(DEPTH + 1)]
    columns = range(COLUMNS)
    for reach, count in Counter(sum(sets_off(a, b) for b in columns) for a in columns).items():
        adds = _row(reach)
        by_end = {charge.rows: Ways(charge.weight * count) for charge in CHARGES}
        for dug in range(DEPTH + 1):
            at_least[dug] += by_end.values()
            exactly[dug].append(by_end.pop(dug, Ways()))
            further = defaultdict(list)
            for end, ways in by_end.items():
                for rows, row_ways in adds.items():
                    further[min(end + rows, DEPTH)].append(ways.then(row_ways))
            by_end = {end: _either(ways) for end, ways in further.items()}
    return [*map(_either, exactly)], [*map(_either, at_least)]


def _row(reach: int) -> dict[int, Ways]:
    """By the rows that it adds to a blast that sets off `reach` columns."""
    adds = defaultdict(list, {0: [Ways(WAYS - reach * sum(e.weight for e in EFFECTS.values()))]})
    for weight, rows, boost in EFFECTS.values():
        adds[rows].append(Ways(*(reach * weight * boost**power for power in range(3))))
    return {rows: _either(ways) for rows, ways in adds.items()}


def _endings() -> list[Ways]:
    """By the final depth, each out of WAYS to the power of the stops and that depth."""
    exactly, at_least = _blast()
    depths = [Ways(1, 1, 1), *[Ways()] * DEPTH]  # The boost starts at 1.
    for _ in range(STOPS):
        depths = [
            _either(
                depths[start].then((at_least if end == DEPTH else exactly)[end - start])
                for start in range(end + 1)
            )
            for end in range(DEPTH + 1)
        ]
    return depths


@cache
def odds() -> Odds:
    endings = _endings()

    def expected(depths: Iterable[int], power: int) -> Fraction:
        """The multiplier to that power, counted only where the digging ends at those depths."""
        terms = (endings[d][power] * worth(d) ** power * WAYS ** (DEPTH - d) for d in depths)
        return Fraction(sum(terms), WAYS ** (STOPS + DEPTH))

    bands = {
        "No TNT": range(1),
        **{f"Ends in {s.name}": range(s.rows.start, min(s.rows.stop, DEPTH)) for s in STRATA},
        "Reaches the bottom": range(DEPTH, DEPTH + 1),
    }
    prizes = tuple(
        Prize(name, chance := expected(depths, 0), expected(depths, 1) / chance)
        for name, depths in bands.items()
    )
    rtp, squares = (expected(range(DEPTH + 1), power) for power in (1, 2))
    return Odds(
        prizes, rtp, float(squares - rtp**2), "Each line pays that on average, with boosts."
    )
