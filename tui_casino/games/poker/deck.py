"""The 52 cards, and who is dealt which."""

from collections.abc import Sequence

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.cards import Card
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted, read_seed

RANKS = "23456789TJQKA"
DECK = tuple(rank + suit for rank in RANKS for suit in "cdhs")
NUMBERS = {card: number for number, card in enumerate(DECK)}
PLAYERS = range(2, 7)
BOARD = 5


class Dealt(Struct, frozen=True):
    hands: tuple[tuple[Card, ...], ...]
    board: tuple[Card, ...]
    cards: tuple[Card, ...]


def draw(stream: Stream, players: int) -> Dealt:
    cards = list(DECK)
    stream.shuffle(cards)
    return dealt(cards, players)


def check_players(players: int) -> None:
    if players not in PLAYERS:
        raise Refusal(f"Hold'em is for {PLAYERS[0]} to {PLAYERS[-1]} players, not {players}")


def dealt(cards: Sequence[Card], players: int) -> Dealt:
    check_players(players)
    hands = tuple(tuple(cards[2 * seat : 2 * seat + 2]) for seat in range(players))
    return Dealt(hands, tuple(cards[2 * players :][:BOARD]), tuple(cards))


def unseen(*seen: Card) -> list[Card]:
    return [card for card in DECK if card not in seen]


def read_deck_seed(value: object) -> str:
    seed = read_seed(value, "the server seed").strip()
    if not (seed.isascii() and seed.isdecimal()):
        raise Refusal(f"a deck's seed is a whole number in decimal, not {quoted(value)}")
    return seed
