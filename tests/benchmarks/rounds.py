"""Rounds to measure on: sittings of random length, each with its own stake, params and moves."""

from contextlib import closing, suppress
from random import Random
from typing import get_args

from msgspec.structs import fields, replace

from tests.poker import random_move
from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.draw import FLOATS
from tui_casino.games.fields import read_params
from tui_casino.games.game import RULES, Seat
from tui_casino.games.ladder import Ladder
from tui_casino.games.poker.holdem import HOLDEM, LEAST_BUY_IN
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import Move, Round
from tui_casino.house.batch import Batch
from tui_casino.house.house import House
from tui_casino.house.poker import Deal
from tui_casino.lab.simulation import Simulation
from tui_casino.ledger.ledger import Ledger
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Climber, usual_tactic

LONGEST_SITTING = 200
NUMBERS = {
    "target": lambda chance: f"{chance.uniform(2, 97):.2f}",
    "auto": lambda chance: f"{chance.uniform(1.1, 9):.2f}",
    "rows": lambda chance: chance.randint(8, 16),
    "mines": lambda chance: chance.randint(1, 10),
    "chips": lambda chance: chance.choice(["red", "odd", "dozen2", "17", "1-2"]),
}


def any_params(game, chance):
    given = {}
    for field in fields(game.params_type):
        if field.name in NUMBERS:
            given[field.name] = NUMBERS[field.name](chance)
        elif (choices := get_args(field.type)) and isinstance(choices[0], str):
            given[field.name] = chance.choice(choices)
    return read_params(game, given)


def any_run(game, chance, most):
    seat = game.seat(chance.randint(1_00, 9_99), any_params(game, chance))
    tactic = Climber(chance.randint(1, 5)) if isinstance(game, Ladder) else usual_tactic(game)
    return Run(game, seat, Staking(min(most, chance.randint(1, LONGEST_SITTING))), tactic)


def receipts(game, count, seed=0):
    """With no ledger. Under `floats` they share one seed pair, and otherwise each has its own."""
    chance, nonce = Random(seed), 0
    server, client = chance.randbytes(32).hex(), chance.randbytes(8).hex()
    while nonce < count:
        run = any_run(game, chance, count - nonce)
        simulation = Simulation(game, run.seat, run.tactic, "")
        for _ in range(run.staking.rounds):
            if game.scheme != FLOATS:
                server, client = chance.randbytes(32).hex(), chance.randbytes(8).hex()
            outcome, view, _ = simulation.round(Seeds(server, client, nonce), run.seat)
            yield Receipt(
                scheme=game.scheme,
                game=game.name,
                server_seed=server,
                commitment=commit(server),
                client_seed=client,
                nonce=nonce,
                params=view.params,
                outcome=game.claim(outcome, view),
                player="player",
                time="2027-01-01T12:00:00Z",
                rules=RULES,
                moves=view.moves,
                stake=view.stake,
                wagered=view.wagered,
                payout=view.payout,
            )
            nonce += 1


def build_ledger(folder, games, count, seed=0):
    """Adds so many settled rounds of the default player's, spread over those tables."""
    chance = Random(seed)
    with closing(Ledger(folder)) as ledger:
        house = House(ledger)
        with ledger.transaction():
            player = house.admit("player")
        while count > 0:
            game = chance.choice(games)
            sit = _in_a_room if game.room_seed else _at_holdem if game is HOLDEM else _alone
            with ledger.transaction():
                count -= sit(house, player, any_run(game, chance, count), chance)


def _alone(house, player, run, chance):
    batch = Batch(run, refill=True, new_client_seed=lambda: chance.randbytes(8).hex())
    return len(batch.play(house, player).turns)


def _in_a_room(house, player, run, chance):
    cashier, rooms, game = house.cashier, house.ledger.rooms, run.game
    known = [room for room in rooms.all() if room.game == game.name]
    number = (known[0] if known else rooms.add(game.name, *cashier.sealed_seed())).id
    for _ in range(run.staking.rounds):
        with suppress(Refusal):
            house.refill(player)
        room = rooms.get(number)
        round = Round(game, Seeds(room.server_seed, game.room_seed, room.nonce), (run.seat,))
        played = cashier.open(round, room.commitment, [player], number)
        house.ledger.spots.seat(player, game.name, played.stored.id)
        rooms.open(room, played.stored.id, *cashier.sealed_seed())
        while (view := played.state.view(0)).payout is None:
            played = cashier.move(played, Move(0, run.tactic(view, 0, run.seat.stake)))
        cashier.settle(played)
        rooms.close(room)
    return run.staking.rounds


def _at_holdem(house, player, run, chance):
    """One hand. Every seat plays at random, as the real opponents take their time."""
    poker, params = house.poker, replace(run.seat.params, players=chance.randint(2, 6))
    with suppress(Refusal):
        house.refill(player)
    commitment = house.ledger.spots.get(player, HOLDEM.name).commitment
    turn = poker.deal(player, Deal(commitment, Seat(LEAST_BUY_IN, params), True))
    hand, moves = poker.at(player, turn).state, []
    while not hand.over:
        moves.append(Move(hand.mover, random_move(hand.view(hand.mover), chance)))
        hand = hand.after(*moves[-1])
    poker.reply(player, turn, moves)
    poker.leave(player)
    return 1
