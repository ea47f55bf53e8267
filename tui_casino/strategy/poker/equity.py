"""The share of the pot that a hand wins on average, found by dealing out the rest many times."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tui_casino.games.cards import Card
from tui_casino.games.poker.deck import BOARD, DECK, NUMBERS
from tui_casino.games.poker.ranking import evaluator

Numbers: TypeAlias = NDArray[np.int64]
Weights: TypeAlias = NDArray[np.float64]
"""A figure for each of `HOLDINGS`. As a range: how likely each is, on any scale."""

HOLDINGS: Numbers = np.array(list(combinations(range(len(DECK)), 2)))
ANY_TWO: Weights = np.ones(len(HOLDINGS))
FEWEST_DEALS = 200
FEWEST_KEPT = 0.1

_BITS: Numbers = (1 << HOLDINGS).sum(axis=1)


def possible(seen: Sequence[Card]) -> NDArray[np.bool_]:
    """Which holdings have none of these cards."""
    return np.asarray(_BITS & _bits(seen) == 0)


def ranks(holdings: Numbers, board: Sequence[Sequence[int]]) -> Numbers:
    """`board` gives each of its cards once for every holding."""
    evaluate = evaluator().by_size[2 + len(board)]
    return np.fromiter(map(evaluate, *holdings.T.tolist(), *board), np.int64, len(holdings))


def equity(
    cards: Sequence[Card], board: Sequence[Card], ranges: Sequence[Weights], deals: int, seed: int
) -> float:
    """Against one rival for each range. A tie counts for its share."""
    chance, seen = np.random.default_rng(seed), (*cards, *board)
    deals = max(FEWEST_DEALS, deals // evaluator().slowness)
    picks = _holdings([weights * possible(seen) for weights in ranges], deals, chance)
    used = _BITS[picks].sum(axis=0) | _bits(seen)
    columns = [[NUMBERS[card]] * len(used) for card in board]
    while len(columns) < BOARD:
        drawn = _next_cards(used, chance)
        used |= 1 << drawn
        columns.append(drawn.tolist())
    own = ranks(np.tile([NUMBERS[card] for card in cards], (len(used), 1)), columns)
    theirs = np.array([ranks(HOLDINGS[pick], columns) for pick in picks])
    return float(np.mean((own <= theirs.min(axis=0)) / (1 + (theirs == own).sum(axis=0))))


def _bits(cards: Sequence[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


def _holdings(ranges: Sequence[Weights], deals: int, chance: np.random.Generator) -> Numbers:
    """A row for each rival. Deals in which two share a card are dropped, which adds no bias."""
    picks = np.array([_spread(weights, deals, chance) for weights in ranges])
    apart = np.bitwise_count(np.bitwise_or.reduce(_BITS[picks])) == 2 * len(ranges)
    if apart.mean() < FEWEST_KEPT:  # They cannot all hold the aces that they claim.
        return _holdings([np.sqrt(weights) for weights in ranges], deals, chance)
    return picks[:, apart]


def _spread(weights: Weights, deals: int, chance: np.random.Generator) -> Numbers:
    """Holdings at even steps along the range, which errs less than drawing each at random."""
    running = weights.cumsum()
    steps = (np.arange(deals) + 1 - chance.random()) / deals * running[-1]
    return chance.permutation(running.searchsorted(steps))


def _next_cards(used: Numbers, chance: np.random.Generator) -> Numbers:
    drawn, again = np.empty_like(used), np.arange(len(used))
    while len(again):
        drawn[again] = chance.integers(len(DECK), size=len(again))
        again = again[used[again] >> drawn[again] & 1 == 1]
    return drawn
