"""Slots: three reels stop, and each line that shows three of a kind pays."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.stream import Stream
from tui_casino.games.game import Odds, Prize, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal

_MACHINE = json.loads(Path(__file__).with_name("slots.json").read_bytes())
PAYS: dict[str, int] = _MACHINE["pays"]
"""For three of a symbol, from the best down, times the line's share of the stake."""
LINES: list[list[int]] = _MACHINE["lines"]
"""Each line's row on each reel, from 0 at the top."""
STRIPS: list[list[str]] = _MACHINE["strips"]
STOPS = len(STRIPS[0])
SPINS: int = STOPS ** len(STRIPS)
ROWS = 3
WILD = "wild"

_KINDS = {three: kind for kind in reversed(PAYS) for three in product({kind, WILD}, repeat=3)}
"""What each winning line counts as. The wild comes last, so three of those count as themselves."""


class SlotsParams(Struct, frozen=True):
    lines: int = len(LINES)

    def __post_init__(self) -> None:
        if not 1 <= self.lines <= len(LINES):
            raise Refusal(f"lines must be from 1 to {len(LINES)}")


class Reels(Struct, frozen=True):
    stops: tuple[int, ...]
    """The place on each strip that is in the middle row."""


class Win(NamedTuple):
    line: int
    """From 0."""
    kind: str


def symbol_at(reel: int, stop: int, row: int) -> str:
    return STRIPS[reel][(stop + row - 1) % STOPS]


def wins(params: SlotsParams, reels: Reels) -> list[Win]:
    shown = (
        tuple(map(symbol_at, range(len(STRIPS)), reels.stops, rows))
        for rows in LINES[: params.lines]
    )
    return [Win(line, _KINDS[three]) for line, three in enumerate(shown) if three in _KINDS]


def worth(params: SlotsParams, *kinds: str) -> Fraction:
    """Of winning lines, as a multiplier of the whole stake."""
    return Fraction(sum(PAYS[kind] for kind in kinds), params.lines)


def _spins_by_wins(params: SlotsParams) -> Counter[tuple[str, ...]]:
    """Every spin, counted. The last reel is taken whole, which is ten times as fast as `wins`."""
    lines, by_line = LINES[: params.lines], Counter[tuple[str, ...]]()
    endings = {
        (a, b, row): [_KINDS.get((a, b, symbol_at(2, stop, row)), "") for stop in range(STOPS)]
        for a, b, row in product(PAYS, PAYS, range(ROWS))
    }
    for first, second in product(range(STOPS), repeat=2):
        each = (endings[symbol_at(0, first, a), symbol_at(1, second, b), c] for a, b, c in lines)
        by_line.update(zip(*each, strict=True))
    spins = Counter[tuple[str, ...]]()
    for kinds, count in by_line.items():
        spins[tuple(sorted(filter(None, kinds)))] += count
    return spins


def _named(kinds: tuple[str, ...]) -> str:
    """Such as `Bell, 2 cherry`."""
    names = (f"{kinds.count(kind)} {kind}".removeprefix("1 ") for kind in PAYS if kind in kinds)
    return ", ".join(names).capitalize() or "No line"


class Slots(OneStep[SlotsParams, Reels]):
    name, title = "slots", "Slots"
    params_type, outcome_type = SlotsParams, Reels
    claim_chances = {"stops": lambda stops, params: 1 / SPINS}

    def draw(self, stream: Stream, params: SlotsParams) -> Reels:
        return Reels(tuple([stream.below(STOPS) for _ in STRIPS]))

    def multiplier(self, params: SlotsParams, outcome: Reels) -> Fraction:
        return worth(params, *(win.kind for win in wins(params, outcome)))

    def odds(self, params: SlotsParams) -> Odds:
        prizes = [
            Prize(_named(kinds), Fraction(count, SPINS), worth(params, *kinds))
            for kinds, count in _spins_by_wins(params).items()
        ]
        odds = odds_from(sorted(prizes, key=lambda prize: prize.multiplier))
        return replace(odds, note="A result names the lines that win: 2 cherry is two lines.")

    def meanings(self, outcome: Reels) -> list[str]:
        return [
            f"reel {reel + 1}: {', '.join(symbol_at(reel, stop, row) for row in range(ROWS))}"
            for reel, stop in enumerate(outcome.stops)
        ]

    def tell(self, view: View[SlotsParams], outcome: Reels) -> str:
        won = wins(view.params, outcome)
        if len(won) == 1:
            return f"Line {won[0].line + 1} wins with {won[0].kind}"
        if not won:
            return "No line wins"
        *others, last = (str(win.line + 1) for win in won)
        return f"Lines {', '.join(others)} and {last} win"
