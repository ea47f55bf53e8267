"""TNT Miner's figures: what the draw puts in the shaft, and what digging pays."""

from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

COLUMNS, DEPTH, STOPS = 5, 79, 5
LOTS = 1000
"""Every weight here is out of this."""

BlockKind = Literal["explosive", "miner", "boost"]


class Effect(NamedTuple):
    weight: int
    rows: int
    boost: int


class Charge(NamedTuple):
    weight: int
    rows: int


class Stratum(NamedTuple):
    name: str
    rows: range
    pays: int
    """For each row, in hundredths of the stake."""


EFFECTS: dict[BlockKind, Effect] = {
    "explosive": Effect(45, rows=4, boost=0),
    "miner": Effect(6, rows=15, boost=0),
    "boost": Effect(45, rows=0, boost=1),
}
CHARGES = (
    Charge(300, 0),
    Charge(250, 1),
    Charge(160, 2),
    Charge(110, 3),
    Charge(70, 5),
    Charge(45, 7),
    Charge(30, 10),
    Charge(18, 14),
    Charge(10, 20),
    Charge(5, 30),
    Charge(2, 45),
)
"""By the TNT's number, where 0 is none."""
STRATA = (
    Stratum("soil", range(1, 10), 1),
    Stratum("stone", range(10, 20), 4),
    Stratum("coal", range(20, 35), 6),
    Stratum("gold", range(35, 55), 12),
    Stratum("diamond", range(55, DEPTH + 1), 25),
)
BOTTOM_PRIZE = 10


def sets_off(tnt_column: int, block_column: int) -> bool:
    return abs(tnt_column - block_column) <= 1


def stratum_at(row: int) -> Stratum:
    return next(stratum for stratum in STRATA if row in stratum.rows)


@cache
def worth(depth: int) -> Fraction:
    """The multiplier for having dug this deep, before the boost."""
    dug = sum(s.pays * len(s.rows[: max(0, depth + 1 - s.rows.start)]) for s in STRATA)
    return Fraction(dug + 100 * BOTTOM_PRIZE * (depth == DEPTH), 100)
