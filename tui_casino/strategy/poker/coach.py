"""Advice from one seat's view. The same view always gets the same advice."""

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.credits import shown
from tui_casino.games.poker.moves import ALLIN, raised_to
from tui_casino.games.poker.view import PokerView
from tui_casino.games.refusal import Refusal
from tui_casino.strategy.poker.outs import Out
from tui_casino.strategy.poker.policy import Why, choose, needed, playable
from tui_casino.strategy.poker.spot import Spot
from tui_casino.strategy.poker.styles import LEVELS

DEALS = 20_000
STYLE = replace(LEVELS["hard"], bluffs=0)
"""A pure bluff is right only some of the time, which advice that never varies cannot say."""
ROLL = 0.5
"""It does what its style does more often than not."""


class Advice(Struct, frozen=True):
    equity: float
    """An estimate, against what the rivals' moves make them likely to hold."""
    rivals: int
    """How many the equity is against. After a raise, not those who have yet to speak."""
    outs: tuple[Out, ...]
    pot_odds: float
    """The equity at which a call breaks even; 0 with nothing to call."""
    needed: float
    """The same, allowing for the betting still to come."""
    move: str
    why: Why
    reason: str
    """One sentence, which starts with the move."""


def advise(view: PokerView) -> Advice:
    if not view.legal:
        raise Refusal("the coach advises only when it is your turn")
    spot = Spot(view, DEALS, seed=0)
    choice = choose(spot, STYLE, ROLL)
    return Advice(
        equity=spot.equity,
        rivals=len(spot.rivals),
        outs=spot.outs,
        pot_odds=spot.pot_odds,
        needed=needed(spot),
        move=choice.move,
        why=choice.why,
        reason=f"{spoken(view, choice.move).capitalize()}: {_because(spot, choice.why)}.",
    )


def spoken(view: PokerView, move: str) -> str:
    if amount := raised_to(move):
        return f"{'raise to' if view.high else 'bet'} {shown(amount)}"
    return "go all in" if move == ALLIN else move


def roughly(equity: float) -> str:
    """An estimate never claims to be certain."""
    return "under 1%" if equity < 0.01 else "over 99%" if equity > 0.99 else f"about {equity:.0%}"


def _because(spot: Spot, why: Why) -> str:
    name, standing = spot.view.hand_name, max(spot.standing, 0.01)
    starts = f"{name} is in the top {standing:.0%} of starting hands"
    bar = f"the top {playable(spot, STYLE):.0%}"
    wins = f"you win {roughly(spot.equity)} against likely hands"
    price = f"a call needs {spot.pot_odds:.0%}"
    if (full := f"{needed(spot):.0%}") != f"{spot.pot_odds:.0%}":
        price += f", or {full} with the betting still to come"
    match why:
        case Why.OPEN:
            return f"{starts}, and from this seat {bar} are worth a raise"
        case Why.LIMP:
            return f"{name} is not worth a raise here, but others are in and the flop is cheap"
        case Why.UNPLAYABLE:
            return f"{name} is outside {bar} of starting hands, which are worth a raise here"
        case Why.FREE_FLOP:
            return f"{name} is not worth a raise here, and the flop is free"
        case Why.VALUE:
            return f"with {name} {wins}, so make worse hands pay"
        case Why.SEMIBLUFF | Why.BLUFF:
            return (
                f"that may win the pot at once, and if called you still have {len(spot.outs)} outs"
            )
        case Why.FREE_CARD:
            return f"{wins}, too little to bet for value, and staying in is free"
        case Why.PRICED_IN:
            return f"{wins}, and {price}"
        case Why.PRICED_OUT:
            return f"{wins}, but {price}"
