"""Plinko: a ball goes left or right at each row of pegs, and its slot sets the multiplier."""

import json
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import Odds, Prize, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_text

Risk = Literal["low", "medium", "high"]


class PlinkoParams(Struct, frozen=True):
    rows: int = 16
    risk: Risk = "medium"

    def __post_init__(self) -> None:
        if not 8 <= self.rows <= 16:
            raise Refusal("rows must be from 8 to 16")


@cache
def slot_multipliers(params: PlinkoParams) -> tuple[Fraction, ...]:
    tables = json.loads(Path(__file__).with_name("plinko.json").read_bytes(), parse_float=str)
    return tuple(map(Fraction, tables[str(params.rows)][params.risk]))


def _read_path(value: object, what: str) -> str:
    return read_text(value, what).upper()


class Drop(Struct, frozen=True):
    path: Annotated[str, _read_path]
    slot: int


def dropped(turns: list[int]) -> Drop:
    """0 goes left, and 1 right."""
    return Drop("".join(["LR"[turn] for turn in turns]), sum(turns))


class Plinko(OneStep[PlinkoParams, Drop]):
    name, title = "plinko", "Plinko"
    params_type, outcome_type = PlinkoParams, Drop
    claim_chances = {
        "path": lambda path, params: (len(path) == params.rows) / 2**params.rows,
        "slot": lambda slot, params: comb(params.rows, slot) / 2**params.rows,
    }
    drawn_with = ("rows",)

    def draw(self, stream: Stream, params: PlinkoParams) -> Drop:
        return dropped([stream.below(2) for _ in range(params.rows)])

    def multiplier(self, params: PlinkoParams, outcome: Drop) -> Fraction:
        return slot_multipliers(params)[outcome.slot]

    def odds(self, params: PlinkoParams) -> Odds:
        return odds_from(
            Prize(f"Slot {slot}", Fraction(comb(params.rows, slot), 2**params.rows), multiplier)
            for slot, multiplier in enumerate(slot_multipliers(params))
        )

    def meanings(self, outcome: Drop) -> list[str]:
        turns = {"L": "left", "R": "right"}
        return [f"row {row} goes {turns[turn]}" for row, turn in enumerate(outcome.path, 1)]

    def tell(self, view: View[PlinkoParams], outcome: Drop) -> str:
        return f"The ball lands in slot {outcome.slot}"
