"""What can be counted at each table, and held against an exact chance."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from tui_casino.games.blackjack import Blackjack
from tui_casino.games.cards import RANKS, rank_name
from tui_casino.games.credits import times
from tui_casino.games.game import AnyGame, odds_of
from tui_casino.games.hands import is_blackjack
from tui_casino.games.hilo import HiLo
from tui_casino.games.ladder import FixedLadder
from tui_casino.games.shaft import DEPTH, STRATA, stratum_at
from tui_casino.games.text import counted
from tui_casino.games.tnt import TntMiner, dig
from tui_casino.games.tower import FLOOR_HOLDS, Tower
from tui_casino.lab.inference import Cell

Chances: TypeAlias = dict[float, tuple[str, Fraction]]
"""Each cell's name and exact chance. They sum to 1."""


class Tally(NamedTuple):
    title: str
    cell: Callable[[Any, Any], float]
    """Of a finished round's view and outcome."""
    chances: Callable[[Any, Any, Counter[float]], Chances]
    """Given the game, the params and the counts."""
    partial: bool = False
    """The payouts have no exact table, so something else is counted."""

    def cells(self, game: AnyGame, params: object, counts: Counter[float]) -> list[Cell]:
        rounds = counts.total()
        return [
            Cell(name, counts[cell], rounds * float(chance))
            for cell, (name, chance) in self.chances(game, params, counts).items()
            if chance
        ]


def _prizes(game: AnyGame, params: Any, counts: Counter[float]) -> Chances:
    chances: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
    for prize in odds_of(game, params).prizes:
        chances[prize.multiplier] += prize.chance
    return {float(prize): (times(prize), chances[prize]) for prize in sorted(chances)}


def _heights(game: FixedLadder[Any, Any], params: Any, counts: Counter[float]) -> Chances:
    """A fall counts as minus its step. Every plan stops at one height: the highest that is seen."""
    top, reached = int(max(map(abs, counts))), Fraction(1)
    chances: Chances = {}
    for step, chance in enumerate(game.chances(params)[:top], 1):
        chances[-step] = f"Lost at step {step}", reached * (1 - chance)
        reached *= chance
    return chances | {top: (f"{counted(top, 'step')} safe", reached)}


def _stratum(view: object, shaft: Any) -> int:
    depth = len(dig(shaft))
    return depth and 1 + (len(STRATA) if depth == DEPTH else STRATA.index(stratum_at(depth)))


def _events(game: AnyGame, params: Any, counts: Counter[float]) -> Chances:
    return {n: (prize.event, prize.chance) for n, prize in enumerate(odds_of(game, params).prizes)}


def _natural(view: Any, outcome: object) -> int:
    mine, dealers = view.own[0].blackjack, is_blackjack(view.dealer)
    return int(dealers) if mine else 3 - dealers


def _naturals(game: AnyGame, params: Any, counts: Counter[float]) -> Chances:
    chances = [prize.chance for prize in odds_of(game, params).prizes[:3]]
    names = "Yours", "Both", "The dealer's", "Neither"
    return dict(enumerate(zip(names, [*chances, Fraction(1) - sum(chances)], strict=True)))


def _ranks(game: AnyGame, params: Any, counts: Counter[float]) -> Chances:
    return {n: (rank_name(rank), Fraction(1, len(RANKS))) for n, rank in enumerate(RANKS)}


def _first_floor(game: AnyGame, params: Any, counts: Counter[float]) -> Chances:
    return {0: ("Stands", FLOOR_HOLDS), 1: ("Falls", 1 - FLOOR_HOLDS)}


PRIZES = Tally("Prizes", lambda view, _: float(view.multiplier), _prizes)
_OTHERS: dict[type, Tally] = {
    FixedLadder: Tally(
        "How far", lambda view, _: -len(view.risked) if view.fell else view.height, _heights
    ),
    TntMiner: Tally("How deep", _stratum, _events, True),
    Blackjack: Tally("Blackjacks", _natural, _naturals, True),
    HiLo: Tally("The first card", lambda view, _: RANKS.index(view.seen[0][0]), _ranks, True),
    Tower: Tally("The first floor", lambda view, _: int(not view.height), _first_floor, True),
}


def tally_of(game: AnyGame) -> Tally:
    return next((tally for kind, tally in _OTHERS.items() if isinstance(game, kind)), PRIZES)
