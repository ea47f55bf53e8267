"""A Blackjack move, broken into what the dealer does one thing at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tui_casino.games.cards import Card
from tui_casino.games.deal import DECLINE, SPLIT, BlackjackView
from tui_casino.games.hands import Hand, value


class Beat(NamedTuple):
    """The table once the dealer has done one thing."""

    hands: tuple[Hand, ...]
    dealer: tuple[Card | None, ...]
    """The hole card is None until it turns."""
    turn: int | None
    dealt: int | None = None
    """Which card came from the shoe, counting through the hands and then the dealer's."""
    peeks: bool = False


def at_rest(view: BlackjackView) -> Beat:
    return Beat(view.hands, view.dealer if view.turn is None else (*view.dealer, None), view.turn)


def beats(before: BlackjackView | None, view: BlackjackView) -> Iterator[Beat]:
    """First the table as the move finds it, with its chips put up. None runs ahead of its cards."""
    if before is None:
        turn, hands = None, [replace(hand, cards=()) for hand in view.hands]
        dealer: tuple[Card | None, ...] = ()
        yield Beat(tuple(hands), dealer, turn)
        for held, card in enumerate((view.dealer[0], None), 1):
            hands[0] = replace(hands[0], cards=view.hands[0].cards[:held])
            yield Beat(tuple(hands), dealer, turn, held - 1)
            yield Beat(tuple(hands), dealer := (*dealer, card), turn, 2 * held - 1)
        peeks = value(view.dealer[0]) == 10
    else:
        turn, hands, dealer = before.turn or 0, list(before.hands), at_rest(before).dealer
        hands[turn] = hand = replace(view.hands[turn], cards=hands[turn].cards)
        yield Beat(tuple(hands), dealer, turn)
        if view.moves[-1] == SPLIT:
            hands[turn : turn + 1] = (replace(hand, cards=(card,)) for card in hand.cards)
            yield Beat(tuple(hands), dealer, turn)
        peeks = DECLINE in before.legal
    if peeks:
        yield Beat(tuple(hands), dealer, turn, peeks=True)

    for index, hand in enumerate(view.hands):
        for held in range(len(hands[index].cards), len(hand.cards)):
            hands[index] = replace(hand, cards=hand.cards[: held + 1])
            yield Beat(tuple(hands), dealer, index, sum(len(h.cards) for h in hands[:index]) + held)
    on_table = sum(len(hand.cards) for hand in hands)
    for held in range(1, len(view.dealer)):
        yield Beat(view.hands, view.dealer[: held + 1], None, on_table + held if held > 1 else None)
