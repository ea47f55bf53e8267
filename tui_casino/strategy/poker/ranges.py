"""What a rival is likely to hold, going by its public moves.

Every holding starts out as likely as the next, and each move favours those that would make it.
None is ever ruled out, since anyone may bluff. There is also a small chance that the rival bets
whatever it holds, which counts for more the longer it keeps betting: else that would always win.
"""

from functools import cache, lru_cache

import numpy as np

from tui_casino.games.cards import Card
from tui_casino.games.poker.deck import DECK, NUMBERS
from tui_casino.games.poker.moves import BIG_BLIND, BOARD_ON, CALL, CHECK, POST, RAISE, Action
from tui_casino.games.poker.view import PokerView
from tui_casino.strategy.poker.equity import ANY_TWO, HOLDINGS, Weights, possible, ranks
from tui_casino.strategy.poker.starting import opening_share, standing

_RERAISES = (0.28, 0.12, 0.06)
"""The part of an opening range that raises again after one raise, two, and more."""
_WILD, _WILD_HEADS_UP = 0.015, 0.08
_WILD_BETS = 0.9
_STRAIGHTS = [0b11111 << low for low in range(9)] + [0b1_0000_0000_1111]
_OUT_HITS = 0.025
"""For each card to come: a little over the true chance, as people like a draw."""


def likely(view: PokerView, rival: int) -> Weights:
    weights, pot = ANY_TWO * possible(view.board), 0
    wild = weights * (_WILD_HEADS_UP if len(view.players) == 2 else _WILD)
    for street, actions in enumerate(view.streets):
        raises = 0
        for action in actions:
            if action.seat == rival and action.kind != POST:
                wild = wild * (_WILD_BETS if action.aggressive else 1 - _WILD_BETS)
                if street:
                    places = _places(_strengths(view.board[: BOARD_ON[street]]), weights)
                    weights = weights * _after_the_flop(places, action, pot)
                else:
                    weights = weights * _before_the_flop(action, raises, len(view.players))
            pot, raises = pot + action.paid, raises + action.aggressive
    return weights + wild


def _before_the_flop(action: Action, raises: int, players: int) -> Weights:
    places, opens = _standings(), opening_share(action.seat, players)
    if action.kind == CHECK:
        return 1 - 0.7 * _best(places, 0.15, 0)
    # The higher the price, the fewer the hands that pay it.
    dear = min(1, (3 * BIG_BLIND / action.to) ** 0.5)
    if action.kind == CALL:
        share = (0.6 if players == 2 else 0.3) * dear / raises if raises else 0.75
        slow = 0 if action.all_in else 0.6
        return _best(places, share, 0.04) * (1 - slow * _best(places, 0.04, 0))
    if not raises:
        return _best(places, opens * dear, 0.04)
    wide = 0.55 if players == 2 else 0.3
    return _best(places, wide * _RERAISES[min(raises, len(_RERAISES)) - 1], 0.03)


def _after_the_flop(places: Weights, action: Action, pot: int) -> Weights:
    size = min(action.paid / pot, 3)
    if action.kind == CHECK:
        return 1 - 0.65 * _best(places, 0.3, 0)
    if action.kind == CALL:
        return _best(places, 0.8 / (1 + size), 0.08)
    if action.kind == RAISE:
        return _best(places, 0.25 / (1 + size / 2), 0.06)
    return _best(places, 0.45 / (1 + size / 2), 0.14)


def _best(places: Weights, share: float, others: float) -> Weights:
    """Near 1 for the best `share` of holdings, and fading to `others` for the rest."""
    return others + (1 - others) / (1 + (places / share) ** 5)


def _places(strengths: Weights, weights: Weights) -> Weights:
    """How much of the range is stronger than each holding, counting half of its equals."""
    _, tiers = np.unique(-strengths, return_inverse=True)
    sizes = np.bincount(tiers, weights)
    places: Weights = ((sizes.cumsum() - sizes / 2) / sizes.sum())[tiers]
    return places


@cache
def _standings() -> Weights:
    return np.array([standing((DECK[low], DECK[high])) for low, high in HOLDINGS.tolist()])


@lru_cache(256)
def _strengths(board: tuple[Card, ...]) -> Weights:
    """The share of holdings that each one beats now, with an allowance for its draws."""
    live, made = possible(board), np.zeros(len(HOLDINGS))
    made[live] = -ranks(HOLDINGS[live], [[NUMBERS[card]] * int(live.sum()) for card in board])
    behind = _places(made, ANY_TWO * live)
    return 1 - behind * (1 - _OUT_HITS * (BOARD_ON[-1] - len(board)) * _draws(board))


def _draws(board: tuple[Card, ...]) -> Weights:
    """Roughly how many cards would give each holding a flush or a straight."""
    numbers = np.array([NUMBERS[card] for card in board])
    suits = HOLDINGS % 4
    suited = np.bincount(numbers % 4, minlength=4)[suits] + 1 + (suits[:, :1] == suits[:, 1:])
    shared = np.bitwise_or.reduce(1 << numbers // 4)
    held = shared | np.bitwise_or.reduce(1 << HOLDINGS // 4, axis=1)
    wanted = np.zeros_like(held)
    for straight in _STRAIGHTS:
        if np.bitwise_count(straight & shared) < 4:
            wanted |= np.where(np.bitwise_count(straight & held) == 4, straight & ~held, 0)
    outs: Weights = 9.0 * (suited == 4).any(axis=1) + 4.0 * np.bitwise_count(wanted)
    return outs.clip(max=15)
