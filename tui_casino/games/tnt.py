"""TNT Miner: five stops drop TNT down a shaft, and every row that is dug pays."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games import shaft_odds
from tui_casino.games.credits import NOTHING
from tui_casino.games.game import NoParams, Odds, View
from tui_casino.games.one_step import OneStep
from tui_casino.games.shaft import (
    CHARGES,
    COLUMNS,
    DEPTH,
    EFFECTS,
    LOTS,
    STOPS,
    BlockKind,
    sets_off,
    stratum_at,
    worth,
)

_KINDS = [kind for kind, effect in EFFECTS.items() for _ in range(effect.weight)]
_TNTS = [number for number, charge in enumerate(CHARGES) for _ in range(charge.weight)]
_LIKELIEST_STOP = max(charge.weight for charge in CHARGES) / LOTS / COLUMNS
_LIKELIEST_BLOCK = max(effect.weight for effect in EFFECTS.values()) / LOTS / COLUMNS


class Block(Struct, frozen=True):
    row: int
    column: int
    kind: BlockKind


class Stop(Struct, frozen=True):
    tnt: int
    column: int


class Shaft(Struct, frozen=True):
    blocks: tuple[Block, ...]
    stops: tuple[Stop, ...]


class Dug(NamedTuple):
    """One row of the digging."""

    stop: int
    row: int
    set_off: Block | None
    boost: int

    @property
    def multiplier(self) -> Fraction:
        return worth(self.row) * self.boost


def dig(shaft: Shaft) -> list[Dug]:
    blocks, dug, boost = {block.row: block for block in shaft.blocks}, list[Dug](), 1
    for index, stop in enumerate(shaft.stops):
        end = len(dug) + CHARGES[stop.tnt].rows
        while len(dug) < min(end, DEPTH):
            block = blocks.get(row := len(dug) + 1)
            if block and sets_off(stop.column, block.column):
                end += EFFECTS[block.kind].rows
                boost += EFFECTS[block.kind].boost
            else:
                block = None
            dug.append(Dug(index, row, block, boost))
    return dug


class TntMiner(OneStep[NoParams, Shaft]):
    name, title = "tnt", "TNT Miner"
    params_type, outcome_type = NoParams, Shaft
    claim_chances = {
        # At most: as if each were of the likeliest kind.
        "stops": lambda stops, params: _LIKELIEST_STOP ** len(stops),
        "blocks": lambda blocks, params: _LIKELIEST_BLOCK ** len(blocks),
    }

    def draw(self, stream: Stream, params: NoParams) -> Shaft:
        blocks = []
        for row in range(1, DEPTH + 1):
            lot, column = stream.below(LOTS), stream.below(COLUMNS)
            if lot < len(_KINDS):
                blocks.append(Block(row, column, _KINDS[lot]))
        stops = [Stop(_TNTS[stream.below(LOTS)], stream.below(COLUMNS)) for _ in range(STOPS)]
        return Shaft(tuple(blocks), tuple(stops))

    def multiplier(self, params: NoParams, outcome: Shaft) -> Fraction:
        return dug[-1].multiplier if (dug := dig(outcome)) else NOTHING

    def odds(self, params: NoParams) -> Odds:
        return shaft_odds.odds()

    def meanings(self, outcome: Shaft) -> Iterator[str]:
        blocks = {block.row: block for block in outcome.blocks}
        for row in range(1, DEPTH + 1):
            block = blocks.get(row)
            yield f"row {row}: {block.kind if block else 'nothing'}"
            yield f"in column {block.column}" if block else "not used"
        for number, stop in enumerate(outcome.stops, 1):
            yield f"stop {number}: {f'TNT {stop.tnt}' if stop.tnt else 'no TNT'}"
            yield f"in column {stop.column}"

    def tell(self, view: View[NoParams], outcome: Shaft) -> str:
        if not (dug := dig(outcome)):
            return "No stop holds TNT"
        _, row, _, boost = dug[-1]
        reached = "the bottom" if row == DEPTH else f"{stratum_at(row).name} in row {row}"
        return f"Dug down to {reached}{f', boosted ×{boost}' if boost > 1 else ''}"
