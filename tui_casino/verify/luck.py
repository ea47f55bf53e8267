"""How likely seeds that have nothing to do with a claim are to give it all the same."""

from collections.abc import Callable, Iterable
from math import comb, expm1, log1p, perm, prod
from typing import Any

from tui_casino.fair.stream import PLACES
from tui_casino.games.cases import CASES, POSITIONS
from tui_casino.games.draw import WORDS
from tui_casino.games.foreign import DECK
from tui_casino.games.pump import TRAPS
from tui_casino.games.roulette import POCKETS
from tui_casino.games.tower import FLOORS, KINDS
from tui_casino.verify.record import Record

CAPS = {(WORDS, "limbo"): 10_000, (WORDS, "crash"): 1_000}
_FLOOR_HOLDS = sum(kind.comes * kind.holds for kind in KINDS.values()) / 100**2


def _first_failure(step: int | None, holds: float, steps: int) -> float:
    return holds**steps if step is None else holds ** (step - 1) * (1 - holds) * (step <= steps)


def _among(hazards: int) -> float:
    return 1 / comb(PLACES, hazards)


def _lowest_trap(press: int, traps: int) -> float:
    return comb(PLACES - press, traps - 1) * _among(traps)


# For the games that have no `claim_chances` of their own.
CHANCES: dict[str, Callable[[Any, Any], float]] = {
    "roll": lambda roll, params: 1 / params.rolls,
    "pocket": lambda pocket, params: 1 / POCKETS,
    "segment": lambda segment, params: (segment < params.segments) / params.segments,
    "position": lambda position, params: 1 / POSITIONS,
    "item": lambda name, params: (
        sum(item.weight for item in CASES[params.case] if item.name == name) / POSITIONS
    ),
    "path": lambda path, params: (len(path) == params.rows) / 2**params.rows,
    "slot": lambda slot, params: comb(params.rows, slot) / 2**params.rows,
    "mines": lambda mines, params: (len(mines) == params.mines) * _among(params.mines),
    "traps": lambda traps, params: (len(traps) == TRAPS[params.difficulty]) * _among(len(traps)),
    "pops_on_press": lambda press, params: _lowest_trap(press, TRAPS[params.difficulty]),
    "sides": lambda sides, params: 0.5 ** len(sides),
    "cards": lambda cards, params: (1 / len(DECK)) ** len(cards),
    "hands": lambda hands, params: 1 / perm(len(DECK), 2 * params.players),
    "board": lambda board, params: 1 / perm(len(DECK), len(board)),
    "houses": lambda houses, params: prod(KINDS[house].comes / 100 for house in houses),
    "falls_on_floor": lambda floor, params: _first_failure(floor, _FLOOR_HOLDS, FLOORS),
    "fatal_lane": lambda lane, params: _first_failure(
        lane, 1 - params.road.danger / 100, params.road.lanes
    ),
    # At most: each has a column, one of five, and no stop is likelier than the empty one.
    "stops": lambda stops, params: (0.3 / 5) ** len(stops),
    "blocks": lambda blocks, params: (0.045 / 5) ** len(blocks),
}


def luck(tried: Iterable[Record]) -> float:
    """The chance that at least one of them fits. Their claim must be one that can be drawn."""
    return -expm1(sum(log1p(-chance(record)) for record in tried))


def chance(record: Record) -> float:
    """Of several keys the rarest counts, which never understates the luck."""
    chances = record.game.claim_chances or CHANCES
    return min(
        _multiplier(value, record) if key == "multiplier" else chances[key](value, record.params)
        for key, value in record.claim.items()
    )


def _multiplier(claimed: Any, record: Record) -> float:
    cap = CAPS.get((record.game.scheme, record.game.name), float("inf"))
    reached, passed = (
        1.0 if level <= 1 else 0.99 / level * (level <= cap)
        for level in (float(claimed), float(claimed) + 0.01)
    )
    return reached - passed
