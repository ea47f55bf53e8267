"""The house's players. Each knows what a person in its seat would, and nothing more."""

from random import Random

from tui_casino.games.poker.view import PokerView
from tui_casino.strategy.poker.policy import choose
from tui_casino.strategy.poker.spot import Spot
from tui_casino.strategy.poker.styles import LEVELS

DEALS = 1000


def decide(level: str, view: PokerView, chance: Random) -> str:
    """The move of the seat in turn. `chance` must owe nothing to the deck's seed."""
    style = LEVELS[level]
    spot = Spot(view, DEALS, chance.getrandbits(64), style.insight)
    return choose(spot, style, chance.random()).move
