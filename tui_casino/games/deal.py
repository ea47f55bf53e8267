"""A round of Blackjack, from the first card to the dealer's last."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.cards import Card
from tui_casino.games.credits import pay
from tui_casino.games.game import ABANDON, TIMEOUT, NoParams, Seat, View
from tui_casino.games.hands import RETURNS, Hand, is_blackjack, total, value
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.text import printable

HIT, STAND, DOUBLE, SPLIT, INSURE, DECLINE = MOVES = (
    "hit",
    "stand",
    "double",
    "split",
    "insure",
    "decline",
)
DEALER_STANDS = 17
MOST_HANDS = 4
INSURANCE_RETURNS = 3

_NEEDS = {
    DOUBLE: "needs a hand of two cards",
    SPLIT: f"needs two cards of equal value, and fewer than {MOST_HANDS} hands",
    **dict.fromkeys([INSURE, DECLINE], "is only for when insurance is offered"),
}


class BlackjackView(View[NoParams], frozen=True):
    hands: tuple[Hand, ...]
    """Everyone's, in the order of play."""
    dealer: tuple[Card, ...]
    """Only the up card, until the round is over."""
    turn: int | None
    """The hand that is being played."""
    insurance: int
    seat: int = 0
    dealer_places: tuple[int, ...] = ()
    """Where in the shoe the dealer's cards lay, the hole card's included."""

    @property
    def own(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.seat == self.seat]


class Deal(Struct, frozen=True):
    shoe: tuple[Card, ...]
    seats: Sequence[Seat[NoParams]]
    hands: tuple[Hand, ...]
    dealer_places: tuple[int, ...]
    dealt: int
    insurance: tuple[int, ...]
    """What each seat has put up, as far as they have answered."""
    turn: int = 0
    moves: tuple[tuple[int, str], ...] = ()

    def __repr__(self) -> str:
        return f"Deal({self.hands})"  # The shoe and the hole card are secrets.

    @classmethod
    def first(cls, seats: Sequence[Seat[NoParams]], shoe: tuple[Card, ...]) -> "Deal":
        lap = len(seats) + 1
        hands = tuple(
            Hand(n, (shoe[n], shoe[n + lap]), seat.stake, places=(n, n + lap))
            for n, seat in enumerate(seats)
        )
        insurance = () if value(shoe[lap - 1]) == 1 else (0,) * len(seats)
        return cls(shoe, seats, hands, (lap - 1, 2 * lap - 1), 2 * lap, insurance)._peeked()

    @property
    def dealer(self) -> tuple[Card, ...]:
        return tuple(map(self.shoe.__getitem__, self.dealer_places))

    @property
    def mover(self) -> int | None:
        return None if self.over else self.hands[self.turn].seat

    @property
    def over(self) -> bool:
        return self.turn == len(self.hands)

    def view(self, seat: int) -> View[Any]:
        stake, insurance = self.seats[seat].stake, sum(self.insurance[seat : seat + 1])
        hands = [hand for hand in self.hands if hand.seat == seat]
        multiplier = Fraction(1)
        if self.over:
            insured = INSURANCE_RETURNS * insurance * is_blackjack(self.dealer)
            won = (hand.stake * RETURNS[hand.against(self.dealer)] for hand in hands)
            multiplier = Fraction(sum(won, insured), stake)
        return BlackjackView(
            params=self.seats[seat].params,
            stake=stake,
            wagered=insurance + sum(hand.stake for hand in hands),
            moves=tuple(move for mover, move in self.moves if mover == seat),
            legal=self._legal(seat),
            multiplier=multiplier,
            payout=pay(stake, multiplier) if self.over else None,
            hands=self.hands,
            dealer=self.dealer if self.over else self.dealer[:1],
            turn=None if self.over else self.turn,
            insurance=insurance,
            seat=seat,
            dealer_places=self.dealer_places,
        )

    def after(self, seat: int, move: str) -> "Deal":
        if not (legal := self._legal(seat)):
            raise IllegalMove("the round is over" if self.over else "it is another seat's turn")
        deal = replace(self, moves=(*self.moves, (seat, move)))
        if move in legal:
            deal = deal._played(move, legal[move])
        elif move not in (ABANDON, TIMEOUT):
            why = "must wait: first insure or decline" if self._insuring else _NEEDS.get(move)
            raise IllegalMove(f"{printable(move[:24])} {why or 'cannot be played now'}")
        while (deal.mover, ABANDON) in deal.moves or (deal.mover, TIMEOUT) in deal.moves:
            deal = deal._played(DECLINE if deal._insuring else STAND, 0)
        return deal

    @property
    def _insuring(self) -> bool:
        return len(self.insurance) < len(self.seats)

    def _legal(self, seat: int) -> dict[str, int]:
        if self.over or (hand := self.hands[self.turn]).seat != seat:
            return {}
        if self._insuring:
            return {INSURE: hand.stake // 2, DECLINE: 0}
        legal = {HIT: 0, STAND: 0}
        if len(hand.cards) == 2:
            legal[DOUBLE] = hand.stake
        if hand.pair and sum(other.seat == seat for other in self.hands) < MOST_HANDS:
            legal[SPLIT] = hand.stake
        return legal

    def _played(self, move: str, cost: int) -> "Deal":
        if self._insuring:
            insurance = (*self.insurance, cost)
            return replace(
                self, insurance=insurance, turn=len(insurance) % len(self.seats)
            )._peeked()
        hand = self.hands[self.turn]
        if move == STAND:
            return replace(self, turn=self.turn + 1)._onward()
        if move == SPLIT:
            halves = (
                replace(hand, cards=(self.shoe[place],), places=(place,), split=True)
                for place in hand.places
            )
            return self._holding(*halves)._onward()
        return self._drawn_to(replace(hand, stake=hand.stake + cost, doubled=move == DOUBLE))

    def _peeked(self) -> "Deal":
        if self._insuring:
            return self
        return replace(self, turn=len(self.hands)) if is_blackjack(self.dealer) else self._onward()

    def _onward(self) -> "Deal":
        """Goes on until someone has a decision to make."""
        if self.over:
            return self._dealer_played()
        hand = self.hands[self.turn]
        if len(hand.cards) == 1:
            return self._drawn_to(hand)
        return replace(self, turn=self.turn + 1)._onward() if hand.stands_by_itself else self

    def _drawn_to(self, hand: Hand) -> "Deal":
        cards, places = (*hand.cards, self.shoe[self.dealt]), (*hand.places, self.dealt)
        drawn = self._holding(replace(hand, cards=cards, places=places))
        return replace(drawn, dealt=self.dealt + 1)._onward()

    def _holding(self, *hands: Hand) -> "Deal":
        """With these in place of the hand that is being played."""
        return replace(self, hands=(*self.hands[: self.turn], *hands, *self.hands[self.turn + 1 :]))

    def _dealer_played(self) -> "Deal":
        deal = self
        if not all(hand.bust or hand.blackjack for hand in self.hands):
            while total(deal.dealer) < DEALER_STANDS:
                places = (*deal.dealer_places, deal.dealt)
                deal = replace(deal, dealer_places=places, dealt=deal.dealt + 1)
        return deal
