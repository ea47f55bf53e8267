"""Which of two hands wins, and what each is called."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tui_casino.games.cards import Card
from tui_casino.games.poker.deck import DECK, NUMBERS, RANKS


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


_WORST_RANKS = (10, 166, 322, 1599, 1609, 2467, 3325, 6185)
"""Of each kind, from the straight flush down to the pair."""
_SPOT_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = dict(zip(RANKS, (*_SPOT_WORDS, "jack", "queen", "king", "ace"), strict=True))
_NAMES = {
    Kind.HIGH_CARD: "{high} high",
    Kind.PAIR: "a pair of {0}",
    Kind.TWO_PAIR: "two pair, {0} and {1}",
    Kind.THREE_OF_A_KIND: "three {0}",
    Kind.STRAIGHT: "a straight to the {high}",
    Kind.FLUSH: "a flush, {high} high",
    Kind.FULL_HOUSE: "a full house, {0} over {1}",
    Kind.FOUR_OF_A_KIND: "four {0}",
    Kind.STRAIGHT_FLUSH: "a straight flush to the {high}",
}


class Evaluator(NamedTuple):
    by_size: Mapping[int, Callable[..., int]]
    """For 5, 6 and 7 cards, by their numbers: a rank from 1, the royal flush, to 7,462."""
    slowness: int
    """About how many hands the fastest one ranks while this one ranks one."""


def native() -> Evaluator:
    # The public wrapper takes five times as long as the functions that it wraps.
    from phevaluator import _pheval

    return Evaluator({size: getattr(_pheval, f"evaluate_{size}cards") for size in (5, 6, 7)}, 1)


def portable() -> Evaluator:
    import treys

    evaluate, codes = treys.Evaluator().evaluate, [treys.Card.new(card) for card in DECK]

    def ranked(*numbers: int) -> int:
        return int(evaluate([codes[number] for number in numbers], []))

    return Evaluator(dict.fromkeys((5, 6, 7), ranked), 40)


@cache
def evaluator() -> Evaluator:
    try:
        return native()
    except ImportError:  # It has no wheel for ARM Linux.
        return portable()


def rank(cards: Sequence[Card]) -> int:
    """Of the best five among five to seven cards. The lower rank wins."""
    return evaluator().by_size[len(cards)](*map(NUMBERS.__getitem__, cards))


def kind(cards: Sequence[Card]) -> Kind:
    return Kind(Kind.STRAIGHT_FLUSH - bisect_left(_WORST_RANKS, rank(cards)))


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """In the order in which they count: sets before kickers, and a low ace last."""
    five = min(combinations(cards, 5), key=rank)
    counts = Counter(card[0] for card in five)
    order = sorted(five, key=lambda card: (counts[card[0]], NUMBERS[card]), reverse=True)
    return (*order[1:], order[0]) if set(counts) == set("A2345") else tuple(order)


def hand_name(cards: Sequence[Card]) -> str:
    """Of two cards, or five to seven: `ace-king suited`, `two pair, kings and sixes`."""
    if len(cards) == 2:
        high, low = sorted(cards, key=NUMBERS.__getitem__, reverse=True)
        if high[0] == low[0]:
            return _NAMES[Kind.PAIR].format(_plural(high[0]))
        return f"{_WORDS[high[0]]}-{_WORDS[low[0]]} {'suited' if high[1] == low[1] else 'offsuit'}"
    if rank(cards) == 1:
        return "a royal flush"
    ranks = list(dict.fromkeys(card[0] for card in best_five(cards)))
    return _NAMES[kind(cards)].format(*map(_plural, ranks), high=_WORDS[ranks[0]])


def _plural(letter: str) -> str:
    return _WORDS[letter] + ("es" if letter == "6" else "s")
