"""Blackjack hands: what they count, and what they are paid."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tui_casino.games.cards import RANKS, Card

BEST = 21
VALUES = {rank: min(value, 10) for value, rank in enumerate(RANKS, 1)}

Result = Literal["blackjack", "win", "push", "lose", "bust"]
RETURNS: dict[Result, Fraction] = {
    "blackjack": Fraction(5, 2),
    "win": Fraction(2),
    "push": Fraction(1),
    "lose": Fraction(0),
    "bust": Fraction(0),
}


def value(card: Card) -> int:
    """With an ace as 1."""
    return VALUES[card[0]]


def count(cards: Sequence[Card]) -> tuple[int, bool]:
    """The total, and whether it is soft: whether an ace counts 11 in it."""
    values = [VALUES[card[0]] for card in cards]
    hard = sum(values)
    return (hard + 10, True) if hard + 10 <= BEST and 1 in values else (hard, False)


def total(cards: Sequence[Card]) -> int:
    return count(cards)[0]


def is_blackjack(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total(cards) == BEST


class Hand(Struct, frozen=True):
    seat: int
    cards: tuple[Card, ...]
    stake: int
    split: bool = False
    doubled: bool = False
    places: tuple[int, ...] = ()
    """Where in the shoe each card lay, from 0."""

    @property
    def blackjack(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def bust(self) -> bool:
        return total(self.cards) > BEST

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and value(self.cards[0]) == value(self.cards[1])

    @property
    def stands_by_itself(self) -> bool:
        split_ace = self.split and value(self.cards[0]) == 1
        return self.doubled or split_ace or total(self.cards) >= BEST

    def against(self, dealer: Sequence[Card]) -> Result:
        if self.bust:
            return "bust"
        if self.blackjack != is_blackjack(dealer):
            return "blackjack" if self.blackjack else "lose"
        ours, theirs = total(self.cards), total(dealer)
        return "win" if ours > theirs or theirs > BEST else "push" if ours == theirs else "lose"
