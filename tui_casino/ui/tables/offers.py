"""What the next decision could bring: figures for the bet panel, and a sentence."""

from typing import Any, NamedTuple, TypeAlias

from tui_casino.games.credits import pay, percent, shown, times
from tui_casino.games.game import AnyGame, View, odds_of
from tui_casino.games.ladder import CASHOUT, FixedLadder, LadderView, Step

Quotes: TypeAlias = list[tuple[str, str]]
NONE = "–"


class Decision(NamedTuple):
    game: AnyGame
    stake: int
    params: Any
    view: View[Any] | None
    """None before the bet."""
    main_move: str


def top_prize(decision: Decision) -> Quotes:
    prizes = odds_of(decision.game, decision.params).prizes
    paying = [prize.multiplier for prize in prizes if prize.multiplier]
    return [("Win" if len(paying) == 1 else "Top", shown(pay(decision.stake, max(paying))))]


def chance_and_top_prize(decision: Decision) -> Quotes:
    if not decision.stake:
        return [("Chance", NONE), ("Win", NONE)]
    prizes = odds_of(decision.game, decision.params).prizes
    chance = sum(prize.chance for prize in prizes if prize.multiplier)
    return [("Chance", percent(chance)), *top_prize(decision)]


def next_rung(decision: Decision) -> Quotes:
    game, stake, params, view, main_move = decision
    step, now = None, NONE
    if isinstance(view, LadderView):
        step = view.steps.get(main_move) or next(iter(view.steps.values()))
        now = shown(pay(stake, view.multiplier)) if CASHOUT in view.legal else NONE
    elif isinstance(game, FixedLadder):
        first = odds_of(game, params).prizes[0]
        step = Step(first.chance, first.multiplier)
    return [
        ("Chance", percent(step.chance) if step else NONE),
        ("Next", shown(pay(stake, step.multiplier)) if step else NONE),
        ("Now", now),
    ]


def climb_or_cash_out(
    decision: Decision, first: str = "Take your first step", again: str = "go on"
) -> str:
    """In a table's own words for its first step, and for another."""
    view = decision.view
    assert isinstance(view, LadderView)
    step = next(iter(view.steps.values()))
    offer = f"{percent(step.chance)} to reach {times(step.multiplier)}"
    if CASHOUT in view.legal:
        return f"Cash out {shown(pay(view.stake, view.multiplier))}, or {again}: {offer}."
    return f"{first}: {offer}."
