"""How good two cards are before the flop, and how good they must be in each position."""

import json
from collections.abc import Sequence
from functools import cache
from math import comb
from pathlib import Path

from tui_casino.games.cards import Card
from tui_casino.games.poker.deck import NUMBERS

TABLE = Path(__file__).with_name("starting.json")
"""Each hand's equity against two random ones, written by tests/strategy/poker/make_starting.py."""

_ALL_WAYS = comb(len(NUMBERS), 2)
_WAYS = {"": 6, "s": 4, "o": 12}
_OPENS = (0.30, 0.45, 0.42, 0.27, 0.20, 0.16)
"""The share of hands worth a first raise, by how many seats have yet to speak."""
_OPENS_HEADS_UP = 0.75


def shorthand(cards: Sequence[Card]) -> str:
    """`QQ`, `AKs` or `72o`."""
    high, low = sorted(cards, key=NUMBERS.__getitem__, reverse=True)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def standing(cards: Sequence[Card]) -> float:
    """The share of all holdings that are at least as good: 0.005 for aces, 1 for the worst."""
    return _standings()[shorthand(cards)]


def yet_to_speak(seat: int, players: int) -> int:
    """How many seats act after this one in the first lap before the flop."""
    return seat if players == 2 else (1 - seat) % players


def opening_share(seat: int, players: int) -> float:
    return _OPENS_HEADS_UP if players == 2 and seat else _OPENS[yet_to_speak(seat, players)]


@cache
def _standings() -> dict[str, float]:
    equities = json.loads(TABLE.read_bytes())
    standings, ways = {}, 0
    for name in sorted(equities, key=equities.get, reverse=True):
        ways += _WAYS[name[2:]]
        standings[name] = ways / _ALL_WAYS
    return standings
