"""The few statistics that the lab needs."""

from collections.abc import Sequence
from math import erfc, exp, inf, lgamma, log, sqrt
from typing import NamedTuple

from tui_casino.games.totals import STANDARD_ERRORS

FEWEST_EXPECTED = 5
"""Under so many to a cell, the statistic no longer follows the chi-square distribution."""
FEWEST_ROUNDS = 30
POOLED = "Rare, pooled"


class Cell(NamedTuple):
    name: str
    observed: int
    expected: float


class Fit(NamedTuple):
    statistic: float
    freedom: int
    p: float


def pooled(cells: Sequence[Cell]) -> list[Cell]:
    """The rarest become one, at the end. What was expected decides, and never what was seen."""
    rare: list[Cell] = []
    expected = 0.0
    for cell in sorted(cells, key=lambda cell: cell.expected):
        if cell.expected >= FEWEST_EXPECTED and not 0 < expected < FEWEST_EXPECTED:
            break
        rare.append(cell)
        expected += cell.expected
    if len(rare) < 2:
        return list(cells)
    pool = Cell(POOLED, sum(cell.observed for cell in rare), expected)
    return [*(cell for cell in cells if cell not in rare), pool]


def chi_square(cells: Sequence[Cell]) -> Fit | None:
    """Pearson's test, if there are two cells to compare."""
    if len(cells) < 2:
        return None
    statistic = sum((cell.observed - cell.expected) ** 2 / cell.expected for cell in cells)
    return Fit(statistic, len(cells) - 1, chi_square_tail(statistic, len(cells) - 1))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """With whole degrees of freedom, the incomplete gamma function is a finite sum."""
    if (half := statistic / 2) <= 0:
        return 1.0
    powers = (freedom % 2 / 2 + n for n in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, freedom % 2 * erfc(sqrt(half)) + sum(terms))


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% interval of a chance. It has a width even when there were no hits."""
    z = STANDARD_ERRORS
    middle, margin = hits + z * z / 2, z * sqrt(hits * (tries - hits) / tries + z * z / 4)
    low, high = ((middle + side) / (tries + z * z) for side in (-margin, margin))
    return low if hits else 0.0, high if hits < tries else 1.0


def skewness(mean: float, squares: float, cubes: float) -> float:
    """From the means of the first three powers. Without any spread, nothing bounds it."""
    variance = squares - mean**2
    if variance < 1e-12:
        return inf
    return (cubes - 3 * mean * variance - mean**3) / sqrt(variance) ** 3


def rounds_needed(skew: float) -> float:
    """Cochran's rule for when a mean is near enough to normal for its interval to hold."""
    return max(FEWEST_ROUNDS, 25 * skew**2)
