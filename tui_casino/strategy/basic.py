"""Basic strategy for six decks, a dealer who stands on all 17s, and doubling after a split."""

from typing import Any

from tui_casino.games.deal import DECLINE, DOUBLE, HIT, SPLIT, STAND, BlackjackView
from tui_casino.games.game import View
from tui_casino.games.hands import count, value

ACE = 11

# Each gives, for a pair's value or a total, the dealer's up cards against which to do that.
_SPLITS = {
    1: range(2, ACE + 1),
    2: range(2, 8),
    3: range(2, 8),
    4: (5, 6),
    6: range(2, 7),
    7: range(2, 8),
    8: range(2, ACE + 1),
    9: (2, 3, 4, 5, 6, 8, 9),
}
_HARD_DOUBLES = {9: range(3, 7), 10: range(2, 10), 11: range(2, ACE)}
_SOFT_DOUBLES = {
    **dict.fromkeys([13, 14], range(5, 7)),
    **dict.fromkeys([15, 16], range(4, 7)),
    **dict.fromkeys([17, 18], range(3, 7)),
}
_HARD_STANDS = {12: range(4, 7), **dict.fromkeys(range(13, 17), range(2, 7))}
_SOFT_STANDS = {18: range(2, 9)}
_ALWAYS_STANDS = {False: 17, True: 19}


def basic(view: View[Any], made: int, funds: int) -> str:
    assert isinstance(view, BlackjackView)
    if DECLINE in view.legal:
        return DECLINE
    cards = view.hands[view.turn or 0].cards
    total, soft = count(cards)
    up = count(view.dealer)[0]
    possible = [move for move, cost in view.legal.items() if cost <= funds]
    if SPLIT in possible and up in _SPLITS.get(value(cards[0]), ()):
        return SPLIT
    if DOUBLE in possible and up in (_SOFT_DOUBLES if soft else _HARD_DOUBLES).get(total, ()):
        return DOUBLE
    stands = (_SOFT_STANDS if soft else _HARD_STANDS).get(total, ())
    return STAND if total >= _ALWAYS_STANDS[soft] or up in stands else HIT
