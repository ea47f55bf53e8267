"""No-limit Hold'em as one of the house's games: one person, and one to five programs."""

from collections.abc import Iterable, Iterator, Sequence
from math import perm
from typing import TYPE_CHECKING, Literal, cast, get_args

from msgspec import Struct

from tui_casino.fair.deck import DeckStream, DeckTrace, commit_deck
from tui_casino.fair.stream import Stream
from tui_casino.games.cards import CARD_CHANCES
from tui_casino.games.credits import MAX_STAKE, shown
from tui_casino.games.draw import DECK
from tui_casino.games.game import Game, Odds, Outlook, Seat, View
from tui_casino.games.poker import deck, moves
from tui_casino.games.poker.deck import PLAYERS, Dealt
from tui_casino.games.poker.moves import BIG_BLIND, STREETS
from tui_casino.games.refusal import Refusal

if TYPE_CHECKING:
    from tui_casino.games.poker.hand import Hand
    from tui_casino.games.poker.view import PokerView

LEAST_BUY_IN, USUAL_BUY_IN, MOST_BUY_IN = (blinds * BIG_BLIND for blinds in (20, 100, 200))
NO_RETURN = "Hold'em has no exact return: there is no rake, and your play decides"
NAMES = ("You", "Cog", "Relay", "Servo", "Diode", "Rotor")
"""By chair, clockwise from the player. Unlike a seat, a chair does not move with the button."""

Level = Literal["mixed", "easy", "medium", "hard"]
MIXED, *LEVELS = get_args(Level)


class HoldemParams(Struct, frozen=True):
    players: int = PLAYERS[-1]
    level: Level = "mixed"

    def __post_init__(self) -> None:
        deck.check_players(self.players)

    def level_at(self, chair: int) -> str:
        return str(LEVELS[chair % len(LEVELS)]) if self.level == MIXED else self.level

    def chair_of(self, seat: int, own_seat: int) -> int:
        return (seat - own_seat) % self.players

    def own_seat(self, hand: int) -> int:
        """The player has the button in hand 0. Standing up does not dodge the blinds."""
        return (-1 - hand) % self.players


class Holdem(Game[HoldemParams, Dealt]):
    name, title, scheme = "holdem", "Hold'em", DECK
    params_type, outcome_type = HoldemParams, Dealt
    claim_chances = {
        **CARD_CHANCES,
        "hands": lambda hands, params: 1 / perm(len(deck.DECK), 2 * params.players),
        "board": lambda board, params: 1 / perm(len(deck.DECK), len(board)),
    }
    stream, trace = DeckStream, DeckTrace
    drawn_with, endless = ("players",), ("cards",)
    moves, moves_in_brief = moves.PLAIN_MOVES, moves.MOVES_IN_BRIEF
    most_seats, has_odds = PLAYERS[-1], False

    def draw(self, stream: Stream, params: HoldemParams) -> Dealt:
        return deck.draw(stream, params.players)

    def meanings(self, outcome: Dealt) -> Iterable[str]:
        return reversed(outcome.cards[1:])

    def commit(self, server_seed: str, params: HoldemParams) -> str:
        return commit_deck(server_seed)

    def open(self, seats: Sequence[Seat[HoldemParams]], outcome: Dealt) -> "Hand":
        from tui_casino.games.poker.hand import Hand  # Every command loads this module.

        return Hand.first(seats, outcome)

    def odds(self, params: HoldemParams) -> Odds:
        raise Refusal(NO_RETURN)

    def outlook(self, view: View[HoldemParams]) -> Outlook:
        return Outlook(0, 0)

    def read_move(self, text: str) -> str:
        return moves.read_move(text)

    def situation(self, view: View[HoldemParams]) -> str:
        view = cast("PokerView", view)
        street = f"on the {STREETS[view.street]}" if view.street else "before the flop"
        return f"{street}, with {shown(view.pot)} in the pot"

    def tell(self, view: View[HoldemParams], outcome: Dealt) -> str:
        view = cast("PokerView", view)
        winners = [share.seat for share in view.pots[0].shares]
        first = view.seat if view.own.won else winners[0]
        name, hands = name_of(view, first), {each.seat: each.name for each in view.shown}
        if not hands:
            return "The rest fold" if view.own.won else f"You fold, and {name} takes the pot"
        if first not in winners:
            return f"A side pot goes to {hands[first]}"
        if len(winners) > 1:
            return f"A split pot, with {hands[first]}"
        return f"{name} {'win' if view.own.won else 'wins'} with {hands[first]}"


HOLDEM = Holdem()


def name_of(view: "PokerView", seat: int) -> str:
    return NAMES[view.params.chair_of(seat, view.seat)]


def check_buy_in(amount: int) -> int:
    if not LEAST_BUY_IN <= amount <= MOST_BUY_IN:
        raise Refusal(f"the buy-in is from {shown(LEAST_BUY_IN)} to {shown(MOST_BUY_IN)}")
    return amount


def first_stacks(buy_in: int, players: int) -> tuple[int, ...]:
    """By chair."""
    return buy_in, *[USUAL_BUY_IN] * (players - 1)


def next_stacks(ended: Iterable[int]) -> Iterator[int]:
    """By chair. Short of a big blind, an opponent buys in again and the player must stand up."""
    for chair, stack in enumerate(ended):
        yield min(stack, MAX_STAKE) if stack >= BIG_BLIND else USUAL_BUY_IN if chair else 0
