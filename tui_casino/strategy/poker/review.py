"""A look back at a hand. Each decision is judged on what could be seen when it was made."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from tui_casino.games.poker.hand import decisions
from tui_casino.games.poker.moves import CALL, FOLD, STREETS, Action
from tui_casino.games.poker.view import PokerView
from tui_casino.games.text import counted
from tui_casino.strategy.poker.coach import Advice, advise, roughly, spoken
from tui_casino.strategy.poker.policy import Why
from tui_casino.strategy.poker.starting import opening_share, standing

DOUBT = 0.06
"""Equity rests on a guess at the rivals' hands, so a smaller gap than this proves no mistake."""
OVERBET = 2
"""In pots."""
PREMIUM = 0.05


class Verdict(StrEnum):
    GOOD = "good"
    REASONABLE = "reasonable"
    MISTAKE = "mistake"


class Remark(Struct, frozen=True):
    action: Action
    advice: Advice
    verdict: Verdict
    text: str


def review(view: PokerView) -> Iterator[Remark]:
    """One remark for each of the seat's decisions. Each takes as long as a piece of advice."""
    for then, action in decisions(view):
        advice = advise(then)
        verdict, comment = _judged(then, action, advice)
        street = STREETS[action.street].capitalize()
        yield Remark(action, advice, verdict, f"{street}, {action.told}: {comment}.")


def summary(remarks: Sequence[Remark]) -> str:
    if not remarks:
        return "You had no decision to make."
    mistakes = sum(remark.verdict == Verdict.MISTAKE for remark in remarks)
    found = counted(mistakes, "clear mistake") if mistakes else "No clear mistake"
    return f"{found} in {counted(len(remarks), 'decision')}, however the cards fell."


def _judged(view: PokerView, action: Action, advice: Advice) -> tuple[Verdict, str]:
    coach_raises = view.cost(advice.move) > view.to_call
    instead = f"the coach would {spoken(view, advice.move)}"
    risked = min(action.to, max(view.players[seat].reach for seat in view.rivals))
    advised = view.own.bet + view.cost(advice.move)
    if action.aggressive and risked > max(view.pot_raise(OVERBET), 2 * advised):
        strong = advice.why == Why.VALUE or (not view.street and standing(view.cards) < PREMIUM)
        verdict = Verdict.REASONABLE if strong else Verdict.MISTAKE
        return verdict, f"so large a bet is seldom called by a worse hand; {instead}"
    if coach_raises if action.aggressive else action.kind == advice.move:
        return Verdict.GOOD, f"sound, as {advice.reason.partition(': ')[2].removesuffix('.')}"
    if advice.why in (Why.OPEN, Why.LIMP, Why.UNPLAYABLE, Why.FREE_FLOP):
        verdict, comment = _by_position(view, action)
    else:
        verdict, comment = _by_equity(action, advice)
    return verdict, f"{comment}; {instead}"


def _by_position(view: PokerView, action: Action) -> tuple[Verdict, str]:
    place, share = standing(view.cards), opening_share(view.seat, len(view.players))
    if action.kind == FOLD and place < share / 2:
        return Verdict.MISTAKE, f"{view.hand_name} is too good to give up from this seat"
    if action.paid and place > share * 2:
        return Verdict.MISTAKE, f"{view.hand_name} is too weak to play from this seat"
    if not action.aggressive and place < share / 2:
        return Verdict.REASONABLE, f"{view.hand_name} wins more in a raised pot"
    return Verdict.REASONABLE, f"{view.hand_name} can be played more than one way here"


def _by_equity(action: Action, advice: Advice) -> tuple[Verdict, str]:
    # The price is whichever favours the player: only a clear mistake is called one.
    price = advice.needed if action.kind == FOLD else advice.pot_odds
    had, gap = f"{roughly(advice.equity)} to win", advice.equity - price
    figures = f"you had {had}, and a call needed {price:.0%}"
    if action.kind == FOLD or (action.kind == CALL and advice.move == FOLD):
        if (gap if action.kind == FOLD else -gap) < DOUBT:
            return Verdict.REASONABLE, f"a close one, as {figures}"
        return Verdict.MISTAKE, figures
    if not action.aggressive:
        missed = "made worse hands pay" if advice.why == Why.VALUE else "won the pot at once"
        return Verdict.REASONABLE, f"with {had}, more chips in might have {missed}"
    if advice.move == FOLD and gap < -DOUBT:
        return Verdict.MISTAKE, f"a bluff against a show of strength, with only {had}"
    return Verdict.REASONABLE, f"with {had}, this pays only if better hands fold"
