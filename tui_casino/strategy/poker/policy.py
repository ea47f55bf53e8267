"""One line of reasoning, for every opponent and for the coach."""

from enum import Enum, auto
from typing import NamedTuple

from tui_casino.games.poker.moves import BIG_BLIND, CALL, CHECK, FOLD, SMALL_BLIND, STREETS
from tui_casino.strategy.poker.spot import Spot
from tui_casino.strategy.poker.starting import opening_share
from tui_casino.strategy.poker.styles import Style

STRONG_DRAW = 8
COMMITTED = 0.45
"""A raise of this much of the stack leaves too little to fold with, so all of it goes in."""
COMPLETES = 0.6
"""The share of hands worth the other half of a blind, once someone has limped."""
PREFLOP_ALLOWANCE = 0.22
"""How much less of an edge a raise takes before the flop, where even aces are no lock."""
WEAK = 0.42
"""The edge under which a hand has little to lose by bluffing."""


class Why(Enum):
    OPEN = auto()
    LIMP = auto()
    UNPLAYABLE = auto()
    FREE_FLOP = auto()
    VALUE = auto()
    SEMIBLUFF = auto()
    BLUFF = auto()
    FREE_CARD = auto()
    PRICED_IN = auto()
    PRICED_OUT = auto()


class Choice(NamedTuple):
    move: str
    why: Why


def choose(spot: Spot, style: Style, roll: float) -> Choice:
    """`roll`, from 0 to 1, settles what a style does only some of the time: low is bold."""
    view = spot.view
    if not view.street and not spot.raises and spot.can_bet_on:
        return _unraised(spot, style)
    if view.least_raise and (why := _cause_to_raise(spot, style, roll)):
        return Choice(_raise(spot, _size(spot, style, why)), why)
    if not view.to_call:
        return Choice(CHECK, Why.FREE_CARD)
    if spot.equity >= needed(spot) + style.caution:
        return Choice(CALL, Why.PRICED_IN)
    return Choice(FOLD, Why.PRICED_OUT)


def needed(spot: Spot) -> float:
    """The equity that a call takes: the pot odds, allowing for the betting still to come."""
    view = spot.view
    unheard = 0.015 * (len(view.rivals) - len(spot.rivals))
    if not spot.can_bet_on or view.street == len(STREETS) - 1:
        return spot.pot_odds + unheard
    # Later bets drive out a middling hand, most of all if it acts first, but pay off a draw.
    kept = (0.92 if spot.in_position else 0.82) + 0.15 * (spot.draw >= STRONG_DRAW)
    return spot.pot_odds / kept + unheard


def playable(spot: Spot, style: Style) -> float:
    """The share of hands with which to raise a pot that nobody has raised."""
    view = spot.view
    limpers = len(spot.entered) if len(view.players) > 2 else 0
    return style.opens * opening_share(view.seat, len(view.players)) * 0.75**limpers


def _unraised(spot: Spot, style: Style) -> Choice:
    view = spot.view
    if view.least_raise and spot.standing <= playable(spot, style):
        return Choice(_raise(spot, BIG_BLIND * (5 + 2 * len(spot.entered)) // 2), Why.OPEN)
    if not view.to_call:
        return Choice(CHECK, Why.FREE_FLOP)
    share = opening_share(view.seat, len(view.players))
    limps = share * max(style.limps, bool(spot.entered))
    if spot.entered and view.to_call <= SMALL_BLIND:
        limps = max(limps, COMPLETES)
    return Choice(CALL, Why.LIMP) if spot.standing <= limps else Choice(FOLD, Why.UNPLAYABLE)


def _cause_to_raise(spot: Spot, style: Style, roll: float) -> Why | None:
    view = spot.view
    bar = style.raises if spot.raises else style.bets
    if spot.edge >= (bar if view.street else bar - PREFLOP_ALLOWANCE):
        return Why.VALUE
    # A bluff needs few rivals, all of them able to fold, and none that has shown great strength.
    if len(spot.rivals) > 2 or spot.raises > 1 or any(view.players[n].all_in for n in spot.rivals):
        return None
    if spot.raises:
        if view.pot_raise(1) >= COMMITTED * spot.depth:
            return None
        roll *= 3
    if spot.draw >= STRONG_DRAW and roll < style.semibluffs:
        return Why.SEMIBLUFF
    if view.street:
        suits = not spot.raises and spot.edge < WEAK
    else:
        suits = view.cards[0][1] == view.cards[1][1] and spot.edge < WEAK and spot.standing < 0.5
    often = style.bluffs * (1.3 if spot.in_position else 0.7) / len(spot.rivals) ** 2
    return Why.BLUFF if suits and roll < often else None


def _size(spot: Spot, style: Style, why: Why) -> int:
    view = spot.view
    if not view.street:
        return view.pot_raise(1 if spot.raises == 1 else 0.7)
    # Strong draws are bet as large as the best hands, so that a large bet gives nothing away.
    large = why == Why.SEMIBLUFF or spot.edge >= 0.8
    return view.pot_raise(style.size + style.greed * large)


def _raise(spot: Spot, amount: int) -> str:
    if amount >= COMMITTED * spot.depth:
        amount = spot.depth
    else:
        amount = round(amount / SMALL_BLIND) * SMALL_BLIND
    return spot.view.nearest_raise(amount)
