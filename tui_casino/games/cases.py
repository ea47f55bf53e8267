"""Cases: each holds items of set weights, and the item that is drawn sets the multiplier."""

import json
from bisect import bisect_right
from fractions import Fraction
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import Odds, Prize, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, read_choice, read_text

POSITIONS = 10_000
LARGEST_SALVO = 10


class Item(NamedTuple):
    name: str
    weight: int
    multiplier: Fraction


CASES = {
    case: tuple(Item(name, weight, Fraction(multiplier)) for name, weight, multiplier in items)
    for case, items in json.loads(
        Path(__file__).with_name("cases.json").read_bytes(), parse_float=str
    ).items()
}
"""In order of rising risk, each with its items from the least to the best."""
_ENDS = {case: list(accumulate(item.weight for item in items)) for case, items in CASES.items()}
_ITEM_NAMES = {folded(item.name): item.name for items in CASES.values() for item in items}


def item_at(case: str, position: int) -> Item:
    return CASES[case][bisect_right(_ENDS[case], position)]


def _read_item(value: object, what: str) -> str:
    name = read_text(value, what)
    return _ITEM_NAMES.get(folded(name), name)


class CasesParams(Struct, frozen=True):
    case: Annotated[str, partial(read_choice, choices=tuple(CASES))] = next(iter(CASES))
    """Empty in a record that names none."""
    count: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.count <= LARGEST_SALVO:
            raise Refusal(f"count must be from 1 to {LARGEST_SALVO}")


class Pick(Struct, frozen=True, omit_defaults=True):
    position: int
    item: Annotated[str, _read_item] | None = None


class Cases(OneStep[CasesParams, Pick]):
    name, title = "cases", "Cases"
    params_type, outcome_type = CasesParams, Pick
    claim_chances = {
        "position": lambda position, params: 1 / POSITIONS,
        "item": lambda name, params: (
            sum(item.weight for item in CASES[params.case] if item.name == name) / POSITIONS
        ),
    }
    named_by = {"item": "case"}

    def draw(self, stream: Stream, params: CasesParams) -> Pick:
        position = stream.below(POSITIONS)
        return Pick(position, item_at(params.case, position).name if params.case else None)

    def salvo(self, params: CasesParams) -> int:
        return params.count

    def multiplier(self, params: CasesParams, outcome: Pick) -> Fraction:
        return item_at(params.case, outcome.position).multiplier

    def odds(self, params: CasesParams) -> Odds:
        items = CASES[params.case]
        return odds_from(Prize(i.name, Fraction(i.weight, POSITIONS), i.multiplier) for i in items)

    def meanings(self, outcome: Pick) -> list[str]:
        return [", ".join(filter(None, [f"position {outcome.position}", outcome.item]))]

    def tell(self, view: View[CasesParams], outcome: Pick) -> str:
        return f"The {view.params.case} case holds the {outcome.item}"
