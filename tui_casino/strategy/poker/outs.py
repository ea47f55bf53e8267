"""The cards that would make a hand into a better one of its own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_casino.games.cards import Card
from tui_casino.games.poker.deck import BOARD, RANKS, unseen
from tui_casino.games.poker.ranking import Kind, kind


class Out(NamedTuple):
    card: Card
    makes: Kind


def outs(cards: Sequence[Card], board: Sequence[Card]) -> Iterator[Out]:
    """On the flop and the turn. An out makes top pair or better; it may still not win."""
    if not 0 < len(board) < BOARD:
        return
    now, top = kind((*cards, *board)), max(RANKS.index(card[0]) for card in board)
    for card in unseen(*cards, *board):
        makes = kind((*cards, *board, card))
        if makes <= now or (makes == Kind.PAIR and RANKS.index(card[0]) < top):
            continue
        pairs_own = card[0] in (cards[0][0], cards[1][0])
        if (pairs_own or makes >= Kind.STRAIGHT) and not _shared((*board, card), makes):
            yield Out(card, makes)


def _shared(board: Sequence[Card], makes: Kind) -> bool:
    """Whether the board alone would give everyone that kind of hand."""
    return kind(board) == makes if len(board) == BOARD else len({card[0] for card in board}) == 1
