"""Hands of Hold'em for tests: dictated ones, and random ones."""

from itertools import count
from random import Random

from tests.support import sha256
from tui_casino.fair.deck import DeckStream
from tui_casino.fair.seeds import Seeds
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.poker.deck import DECK, dealt, draw, unseen
from tui_casino.games.poker.hand import Hand
from tui_casino.games.poker.holdem import HoldemParams
from tui_casino.games.poker.moves import ALLIN, raise_to, read_move
from tui_casino.games.round import Move
from tui_casino.house.poker import Chair, Deal


def opened(stacks, cards):
    return Hand.first([Seat(stack, NoParams()) for stack in stacks], dealt(cards, len(stacks)))


def table(stacks, moves="", cards=""):
    """Stacks in credits; `cards` from the top of the deck; each move by the seat in turn."""
    top = cards.split()
    hand = opened([round(stack * 100) for stack in stacks], top + unseen(*top))
    for move in moves.split():
        hand = hand.after(hand.mover, read_move(move))
    return hand


def stacks_of(hand):
    return [player.stack / 100 for player in hand.view(0).players]


def random_start(chance):
    """Short stacks are common, as that is where the rules are hard."""
    deepest = [chance.choice([3_00, 12_00, 50_00, 400_00, 400_00]) for _ in range(6)]
    stacks = [chance.randint(1, most) for most in deepest[: chance.randint(2, 6)]]
    return opened(stacks, chance.sample(DECK, len(DECK)))


def random_move(view, chance):
    if view.least_raise and chance.random() < 0.15:
        most = min(view.most_raise, 3 * view.least_raise)
        return raise_to(chance.randint(view.least_raise, most))
    weights = [{"call": 6, "check": 6, ALLIN: 0.5}.get(move, 1) for move in view.legal]
    return chance.choices(list(view.legal), weights)[0]


def random_hand(seed):
    """As it opens, and after each move."""
    chance = Random(seed)
    states = [hand := random_start(chance)]
    while not hand.over:
        states.append(hand := hand.after(hand.mover, random_move(hand.view(hand.mover), chance)))
    return states


def stack_the_deck(house, player, wanted, players=6):
    """Gives the player a pending seed whose cards `wanted` likes."""
    seeds = (Seeds(str(number), "", 0) for number in count(1_234_567_890_123_456_789))
    seed = next(each.server for each in seeds if wanted(draw(DeckStream(each), players)))
    house.ledger.spots.reseal(player, "holdem", seed, sha256(f"selfpoker:{seed}"))


def deal(house, player, buy_in=200_00, **params):
    """The next hand, buying in if the player is not seated."""
    with house.ledger.transaction():
        standing = house.poker.standing(player)
        chair = standing.chair
        seat = (
            Seat(chair.stacks[0], chair.params) if chair else Seat(buy_in, HoldemParams(**params))
        )
        return house.poker.deal(player, Deal(standing.next.commitment, seat, not chair))


def dictate(house, player, turn, moves):
    """Each move is made by the seat in turn, whoever sits there."""
    with house.ledger.transaction():
        for move in moves.split():
            (turn,) = house.poker.reply(player, turn, [Move(turn.view.turn, read_move(move))])
    return turn


def play_on(house, player, turn, choose):
    """The opponents reply until `choose` has no move for the player's view, or the hand ends."""
    poker = house.poker
    with house.ledger.transaction():
        while not turn.receipt:
            if not turn.view.legal:
                turn = poker.reply(player, turn, poker.replies(poker.at(player, turn)))[-1]
            elif move := choose(turn.view):
                turn = poker.move(player, turn, move)
            else:
                break
    return turn


def call(view):
    return "call" if view.to_call else "check"


def seat_with(house, player, stacks, moves):
    """A hand at a table that has these stacks, the player's first. No audit would pass it."""
    with house.ledger.transaction():
        house.ledger.chairs.put(player, Chair(HoldemParams(len(stacks)), stacks))
    return dictate(house, player, deal(house, player), moves)
