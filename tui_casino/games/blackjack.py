"""Blackjack from a fresh six-deck shoe. The play of a round is in `deal`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tui_casino.fair.stream import Stream
from tui_casino.games.cards import CARD_CHANCES, Cards, card_name
from tui_casino.games.deal import INSURANCE_RETURNS, MOVES, BlackjackView, Deal
from tui_casino.games.game import ABANDON, TIMEOUT, Game, NoParams, Odds, Prize, Seat, State, View
from tui_casino.games.hands import BEST, RETURNS, is_blackjack, total, value

SHOE = [rank + suit for suit in "hdcs" for rank in "23456789TJQKA"] * 6
PUBLISHED_EDGE = Fraction(40, 10_000)
VARIANCE = 1.33
"""Of a round under basic strategy, as `simulate` finds it."""
NOTE = (
    "Any other hand that wins pays ×2, and a push returns the stake. The return is the published "
    "one for these rules with basic strategy: a house edge of 0.40% of the opening stake. "
    "Other play returns less."
)
_SAID = {"blackjack": "wins", "win": "wins", "push": "pushes", "lose": "loses", "bust": "busts"}


class Blackjack(Game[NoParams, Cards]):
    name, title = "blackjack", "Blackjack"
    params_type, outcome_type = NoParams, Cards
    claim_chances = CARD_CHANCES
    endless = ("cards",)
    moves, moves_in_brief = MOVES, f"use {', '.join(MOVES)}, or basic alone"

    def draw(self, stream: Stream, params: NoParams) -> Cards:
        stream.shuffle(shoe := SHOE.copy())
        return Cards(tuple(shoe))

    def open(self, seats: Sequence[Seat[NoParams]], outcome: Cards) -> State:
        return Deal.first(seats, outcome.cards)

    def claim(self, outcome: Cards, view: View[NoParams]) -> Cards:
        if not isinstance(view, BlackjackView):  # The round is void, and no card was dealt.
            return Cards(outcome.cards[:1])
        return Cards(outcome.cards[: len(view.dealer) + sum(len(h.cards) for h in view.hands)])

    def odds(self, params: NoParams) -> Odds:
        values, size = Counter(map(value, SHOE)), len(SHOE)
        first, second = (
            Fraction(2 * (values[1] - n) * (values[10] - n), (size - 2 * n) * (size - 2 * n - 1))
            for n in (0, 1)
        )
        prizes = (
            Prize("You have blackjack", first * (1 - second), RETURNS["blackjack"]),
            Prize("Both have blackjack", first * second, RETURNS["push"]),
            Prize("The dealer has blackjack", first * (1 - second), RETURNS["lose"]),
            Prize("Insurance wins", Fraction(values[10], size - 1), Fraction(INSURANCE_RETURNS)),
        )
        return Odds(prizes, 1 - PUBLISHED_EDGE, VARIANCE, NOTE, exact=False)

    def meanings(self, outcome: Cards) -> list[str]:
        return [card_name(card) for card in outcome.cards[:0:-1]]

    def situation(self, view: View[NoParams]) -> str:
        assert isinstance(view, BlackjackView)
        cards = view.hands[view.turn or 0].cards
        held = f"{' '.join(map(card_name, cards))} ({total(cards)})"
        return f"holding {held} against {card_name(view.dealer[0])}"

    def tell(self, view: View[NoParams], outcome: Cards) -> str:
        assert isinstance(view, BlackjackView)
        dealer, (first, *others) = view.dealer, view.own
        if is_blackjack(dealer):
            insured = ", but you are insured" if view.insurance else ""
            return f"{'Both have' if first.blackjack else 'The dealer has'} blackjack{insured}"
        if first.blackjack:
            return "Blackjack"
        theirs = "a bust" if total(dealer) > BEST else str(total(dealer))
        if others:
            results = Counter(hand.against(dealer) for hand in view.own)
            won, pushed = results["win"], results["push"]
            return f"{won} won, {pushed} pushed, {len(view.own) - won - pushed} lost"
        said = f"{total(first.cards)} {_SAID[first.against(dealer)]}"
        return said if first.bust else f"{said} against {theirs}"


class LiveBlackjack(Blackjack):
    name, title, room_seed = "live-blackjack", "Live Blackjack", "blackjack-live"
    most_seats = 7

    def tell(self, view: View[NoParams], outcome: Cards) -> str:
        excuses = {TIMEOUT: "Out of time. ", ABANDON: "The house stopped. "}
        return "".join(excuses.get(move, "") for move in view.moves) + super().tell(view, outcome)
