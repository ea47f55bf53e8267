"""Pump: each press opens the next of 25 notches, and the first trap pops the balloon."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from msgspec import Struct

from tui_casino.fair.stream import PLACES, Stream
from tui_casino.games.ladder import CASHOUT, Difficulty, FixedLadder, LadderView, chances_among

TRAPS: dict[Difficulty, int] = {"easy": 1, "medium": 3, "hard": 5, "expert": 10}


class PumpParams(Struct, frozen=True):
    difficulty: Difficulty = "easy"


class Traps(Struct, frozen=True):
    traps: tuple[int, ...]
    pops_on_press: int


def _layouts(params: PumpParams) -> int:
    return comb(PLACES, TRAPS[params.difficulty])


class Pump(FixedLadder[PumpParams, Traps]):
    name, title, rung = "pump", "Pump", "press"
    params_type, outcome_type = PumpParams, Traps
    claim_chances = {
        "traps": lambda traps, params: (len(traps) == TRAPS[params.difficulty]) / _layouts(params),
        "pops_on_press": lambda press, params: (
            comb(PLACES - press, TRAPS[params.difficulty] - 1) / _layouts(params)
        ),
    }
    drawn_with, unordered = ("difficulty",), ("traps",)
    moves, moves_in_brief = ("pump", CASHOUT), "use pump or cashout"

    def draw(self, stream: Stream, params: PumpParams) -> Traps:
        traps = stream.place(TRAPS[params.difficulty])
        return Traps(tuple(traps), min(traps) + 1)

    def chances(self, params: PumpParams) -> Sequence[Fraction]:
        return chances_among(TRAPS[params.difficulty])

    def is_safe(self, outcome: Traps, taken: Sequence[str], step: str) -> bool:
        return len(taken) + 1 < outcome.pops_on_press

    def meanings(self, outcome: Traps) -> list[str]:
        return [f"trap {trap}, press {trap + 1}" for trap in outcome.traps]

    def tell_fall(self, view: LadderView[PumpParams]) -> str:
        return f"Press {view.height + 1} pops the balloon"
