"""Hands of Hold'em for tests: dictated ones, and random ones."""

from random import Random

from tui_casino.games.game import NoParams, Seat
from tui_casino.games.poker.deck import DECK, dealt, unseen
from tui_casino.games.poker.hand import Hand
from tui_casino.games.poker.moves import ALLIN, raise_to, read_move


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
