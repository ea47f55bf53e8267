"""Tower Rush: drop house on house. Each hangs from the crane, with its chance, before it drops."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Literal, NamedTuple

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import NoParams, View
from tui_casino.games.ladder import CASHOUT, Ladder, LadderView, first_failure

FLOORS = 15

HouseName = Literal["hut", "house", "villa", "leaning-tower"]


class Kind(NamedTuple):
    comes: int
    holds: int
    """Both in percent."""


KINDS: dict[HouseName, Kind] = {
    "hut": Kind(30, 90),
    "house": Kind(35, 80),
    "villa": Kind(22, 70),
    "leaning-tower": Kind(13, 55),
}
_CHANCES = {name: Fraction(kind.holds, 100) for name, kind in KINDS.items()}
FLOOR_HOLDS = Fraction(sum(kind.comes * kind.holds for kind in KINDS.values()), 100**2)
"""The chance of a floor, before its house is known."""
_PICKS = [name for name, kind in KINDS.items() for _ in range(kind.comes)]


def house_title(house: str) -> str:
    return house.replace("-", " ")


class Floors(Struct, frozen=True):
    houses: tuple[HouseName, ...]
    falls_on_floor: int | None


class Tower(Ladder[NoParams, Floors]):
    name, title, rung = "tower", "Tower Rush", "floor"
    params_type, outcome_type = NoParams, Floors
    claim_chances = {
        "houses": lambda houses, params: prod(KINDS[house].comes / 100 for house in houses),
        "falls_on_floor": lambda floor, params: first_failure(floor, float(FLOOR_HOLDS), FLOORS),
    }
    moves, moves_in_brief = ("drop", CASHOUT), "use drop or cashout"
    odds_note = (
        f"These are for the first floor. Each further one, up to {FLOORS}, divides the multiplier "
        f"by its house's chance. {Ladder.odds_note}"
    )

    def draw(self, stream: Stream, params: NoParams) -> Floors:
        houses, falls = [], []
        for floor in range(1, FLOORS + 1):
            houses.append(house := _PICKS[stream.below(len(_PICKS))])
            if not stream.happens(KINDS[house].holds):
                falls.append(floor)
        return Floors(tuple(houses), min(falls, default=None))

    def steps(self, params: NoParams, outcome: Floors, taken: Sequence[str]) -> dict[str, Fraction]:
        ahead = outcome.houses[len(taken) :]
        return {"drop": _CHANCES[ahead[0]]} if ahead else {}

    def is_safe(self, outcome: Floors, taken: Sequence[str], step: str) -> bool:
        return len(taken) + 1 != outcome.falls_on_floor

    def seen(self, outcome: Floors, steps: int) -> tuple[str, ...]:
        return outcome.houses[: steps + 1]

    def rungs(self, params: NoParams) -> Iterable[tuple[str, Fraction]]:
        for name, kind in KINDS.items():
            yield f"A {house_title(name)} ({kind.comes}% of floors) holds", _CHANCES[name]

    def meanings(self, outcome: Floors) -> Iterator[str]:
        fall = outcome.falls_on_floor or FLOORS + 1
        for floor, house in enumerate(outcome.houses, 1):
            yield f"floor {floor} is a {house_title(house)}"
            yield "it holds" if floor < fall else "it falls" if floor == fall else "never reached"

    def situation(self, view: View[NoParams]) -> str:
        assert isinstance(view, LadderView)
        house, chance = house_title(view.seen[-1]), view.steps["drop"].chance
        return f"{super().situation(view)} with a {house} ({chance * 100}% to hold) on the crane"

    def tell_fall(self, view: LadderView[NoParams]) -> str:
        return f"The {house_title(view.seen[view.height])} on floor {view.height + 1} falls"
