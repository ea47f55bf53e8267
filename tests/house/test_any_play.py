"""Random legal and illegal moves, at every table."""

from contextlib import closing, nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import bet, dump, known_house, move
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.game import Seat
from tui_casino.games.hands import is_blackjack
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import SOLO
from tui_casino.house.audit import Audit
from tui_casino.house.house import House
from tui_casino.ledger.ledger import Ledger

PARAMS = {
    "cases": [{"count": 3}, {"case": "galaxy"}],
    "roulette": [{"chips": "17"}, {"chips": "red:2,0-1-2:1.33"}],
    "pump": [{}, {"difficulty": "expert"}],
    "chicken": [{}, {"difficulty": "hard"}],
}


@pytest.mark.parametrize("table", SOLO)
@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_credits_are_conserved_refusals_change_nothing_and_rounds_resume(
    tmp_path_factory, table, chance
):
    folder, game, given_free, turn = tmp_path_factory.mktemp("play"), SOLO[table], 1_000_00, None
    with closing(Ledger(folder)) as ledger, closing(Ledger(folder)) as reopened:
        house = known_house(ledger)
        with ledger.transaction():
            player = house.admit("player")
        for _ in range(25):
            before, roll = dump(ledger), chance.random()
            # With the transaction committing even so, a refusal has no rollback to hide behind.
            with ledger.transaction():
                ledger.transaction, whole = nullcontext, ledger.transaction
                try:
                    if due := house.purse(player).refill:
                        house.refill(player)
                        given_free += due
                    elif turn and not turn.receipt and roll < 0.9:
                        names = turn.view.legal if roll < 0.6 else [*game.moves, "abandon", "x"]
                        turn = move(house, player, turn, chance.choice([*names]), table)
                    else:
                        stake = chance.choice([0, 1_00, 3_33, 3_33, 450_00, 950_00])
                        params = chance.choice(PARAMS.get(table, [{}]))
                        turn = bet(house, player, table, stake, str(roll), **params)
                except Refusal:
                    assert dump(ledger) == before
                ledger.transaction = whole
            resumed = House(reopened).standing(player, game)
            assert (resumed.open or resumed.last) == turn
            won = sum(each.payout - each.wagered for each in house.archive.receipts(player))
            assert resumed.purse.balance + resumed.purse.in_play == given_free + won
        assert list(Audit(ledger).faults()) == []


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
