"""What is hidden in an open round leaves no mark on its view."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.game import Seat
from tui_casino.games.hands import is_blackjack
from tui_casino.games.registry import SOLO


def agreeing(game, outcome, other, view):
    """`other`, with just what the view is entitled to know taken from `outcome`."""
    steps = len(view.moves)
    match game.name:
        case "blackjack":
            dealt = 2 + sum(len(hand.cards) for hand in view.hands)
            cards = (
                *outcome.cards[:3],
                other.cards[3],
                *outcome.cards[4:dealt],
                *other.cards[dealt:],
            )
            peeked = "decline" not in view.legal and is_blackjack(cards[1:4:2])
            return outcome if peeked else replace(other, cards=cards)
        case "hilo":
            return replace(other, cards=outcome.cards[: steps + 1] + other.cards[steps + 1 :])
        case "coinflip":
            return replace(other, sides=outcome.sides[:steps] + other.sides[steps:])
        case "tower":
            houses = outcome.houses[: steps + 1] + other.houses[steps + 1 :]
            return replace(other, houses=houses, falls_on_floor=steps + 1)
        case "chicken":
            return replace(other, fatal_lane=steps + 1)
        case "pump":
            return replace(other, traps=(steps,), pops_on_press=steps + 1)
        case "mines":
            unturned = [n for n, tile in enumerate(game.moves[:25]) if tile not in view.moves]
            return replace(other, mines=tuple(unturned[:3]))


@pytest.mark.parametrize(
    "game", [game for game in SOLO.values() if game.moves], ids=lambda g: g.name
)
@given(st.randoms(use_true_random=True))
def test_an_open_view_is_the_same_whatever_is_hidden(game, chance):
    seats = [Seat(1_00, game.params_type())]
    outcome, other = (
        game.draw(Stream(Seeds(str(chance.random()), "", 0)), seats[0].params) for _ in range(2)
    )
    state = game.open(seats, outcome)
    while not state.over:
        view = state.view(0)
        twin = game.open(seats, agreeing(game, outcome, other, view))
        for name in view.moves:
            twin = twin.after(0, name)
        assert twin.view(0) == view
        state = state.after(0, chance.choice([*view.legal]))
