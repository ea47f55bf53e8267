"""Chicken: a hen crosses a road lane by lane, and in each lane a tank may hit her."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.ladder import CASHOUT, Difficulty, FixedLadder, LadderView, first_failure


class Road(NamedTuple):
    danger: int
    """The chance of a tank in each lane, in percent."""
    lanes: int


ROADS: dict[Difficulty, Road] = {
    "easy": Road(10, 20),
    "medium": Road(20, 18),
    "hard": Road(30, 15),
    "expert": Road(45, 12),
}
_CHANCES = {name: [Fraction(100 - danger, 100)] * lanes for name, (danger, lanes) in ROADS.items()}


class ChickenParams(Struct, frozen=True):
    difficulty: Difficulty = "easy"

    @property
    def road(self) -> Road:
        return ROADS[self.difficulty]


class Traffic(Struct, frozen=True):
    fatal_lane: int | None


class Chicken(FixedLadder[ChickenParams, Traffic]):
    name, title, rung = "chicken", "Chicken", "lane"
    params_type, outcome_type = ChickenParams, Traffic
    claim_chances = {
        "fatal_lane": lambda lane, params: first_failure(
            lane, 1 - params.road.danger / 100, params.road.lanes
        )
    }
    drawn_with = ("difficulty",)
    moves, moves_in_brief = ("step", CASHOUT), "use step or cashout"

    def draw(self, stream: Stream, params: ChickenParams) -> Traffic:
        danger, lanes = params.road
        return Traffic(next((lane for lane in range(1, lanes + 1) if stream.happens(danger)), None))

    def chances(self, params: ChickenParams) -> Sequence[Fraction]:
        return _CHANCES[params.difficulty]

    def is_safe(self, outcome: Traffic, taken: Sequence[str], step: str) -> bool:
        return len(taken) + 1 != outcome.fatal_lane

    def meanings(self, outcome: Traffic) -> Iterator[str]:
        for lane in count(1):
            yield f"lane {lane}: {'a tank' if lane == outcome.fatal_lane else 'clear'}"

    def tell_fall(self, view: LadderView[ChickenParams]) -> str:
        return f"A tank hits in lane {view.height + 1}"
