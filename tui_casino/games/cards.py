"""Playing cards, written as rank and suit: `As`, `Td`, `2c`."""

from typing import Annotated, TypeAlias

from msgspec import Struct

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted, read_text

RANKS = "A23456789TJQK"
"""From the lowest, where an ace is low."""
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_CARDS = {rank + suit for rank in RANKS for suit in SUITS}
_LETTERS = str.maketrans("".join(SUITS.values()), "".join(SUITS))


def read_card(value: object, what: str) -> str:
    if isinstance(value, str) and value in _CARDS:
        return value
    card = read_text(value, what).replace("10", "T").translate(_LETTERS).capitalize()
    if card not in _CARDS:
        raise Refusal(f"{what} are written like As, Td or 2c, not {quoted(value)}")
    return card


Card: TypeAlias = Annotated[str, read_card]


class Cards(Struct, frozen=True):
    cards: tuple[Card, ...]


CARD_CHANCES = {"cards": lambda cards, params: len(_CARDS) ** -len(cards)}


def rank_name(card: Card) -> str:
    return card[0].replace("T", "10")


def card_name(card: Card) -> str:
    """For people: `10♦`."""
    return rank_name(card) + SUITS[card[1]]
