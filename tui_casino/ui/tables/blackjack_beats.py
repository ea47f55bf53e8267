"""A Blackjack move, broken into what the dealer does one thing at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from math import pi, sin
from typing import NamedTuple

from msgspec.structs import replace

from tui_casino.games.cards import Card
from tui_casino.games.deal import DECLINE, BlackjackView
from tui_casino.games.hands import Hand, value
from tui_casino.ui.art.fan import Laid
from tui_casino.ui.art.motion import clamp, ease_out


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
    """First the table as the moves find it, with their chips put up. None runs ahead of its cards.

    Cards come in the order of the shoe, so any number of moves may lie between the two views.
    """
    up, hole = view.dealer_places[:2]
    places = [place for hand in view.hands for place in hand.places]
    first = 1 + max(hole, *(p for hand in before.hands for p in hand.places)) if before else 0

    def table(dealt: int, turn: int | None) -> Beat:
        hands = (replace(h, cards=h.cards[: bisect_left(h.places, dealt)]) for h in view.hands)
        return Beat(tuple(hands), (view.dealer[0], None)[: (dealt > up) + (dealt > hole)], turn)

    turn = before.turn if before else None
    if before and len(before.hands) < len(view.hands):
        yield at_rest(before)
    yield table(first, turn)
    if before and DECLINE in before.legal and DECLINE not in view.legal:
        yield table(first, turn)._replace(peeks=True)
    for place in range(first, 1 + max(hole, *places)):
        holder = next((n for n, hand in enumerate(view.hands) if place in hand.places), None)
        order = [each for each in (*places, up, hole) if each <= place]
        yield table(place + 1, holder if place > hole else None)._replace(dealt=order.index(place))
        if place == hole and value(view.dealer[0]) == 10:
            yield table(place + 1, None)._replace(peeks=True)
    for held in range(1, len(view.dealer)):
        dealt = len(places) + held if held > 1 else None
        yield Beat(view.hands, view.dealer[: held + 1], None, dealt)


def under_way(
    starts: list[Laid], ends: list[Laid], shoe: Laid, beat: Beat, progress: float
) -> list[Laid]:
    """The cards, part of the way into a beat. One that is being dealt is last, and so on top."""
    if beat.dealt is not None:
        starts = [*starts[: beat.dealt], shoe, *starts[beat.dealt :]]
    moved, turned = ease_out(progress * 1.25), clamp(progress * 2 - 0.8)
    cards = [start.towards(end, moved, turned) for start, end in zip(starts, ends, strict=True)]
    if beat.peeks:
        cards[-1] = cards[-1]._replace(turned=0.35 * sin(pi * progress))
    if beat.dealt is not None:
        cards.append(cards.pop(beat.dealt))
    return cards
