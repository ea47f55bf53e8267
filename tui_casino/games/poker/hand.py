"""A hand of Hold'em: the betting, the cards that it hides, and the showdown."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.cards import Card
from tui_casino.games.game import ABANDON, Seat
from tui_casino.games.poker.betting import Betting
from tui_casino.games.poker.deck import Dealt
from tui_casino.games.poker.moves import BOARD_ON, CHECK, FOLD, POST, Action
from tui_casino.games.poker.pots import Pot, pots
from tui_casino.games.poker.ranking import best_five, hand_name, rank
from tui_casino.games.poker.view import PokerView, Shown
from tui_casino.games.refusal import IllegalMove, Refusal


class Hand(Struct, frozen=True):
    seats: Sequence[Seat[Any]]
    dealt: Dealt
    betting: Betting
    moves: tuple[tuple[int, str], ...] = ()

    def __repr__(self) -> str:
        return f"Hand({self.betting})"  # The cards are secrets.

    @classmethod
    def first(cls, seats: Sequence[Seat[Any]], dealt: Dealt) -> "Hand":
        """Each seat's stake is its stack."""
        if len(seats) != len(dealt.hands):
            raise Refusal(f"the cards are dealt for {len(dealt.hands)} seats, not {len(seats)}")
        return cls(seats, dealt, Betting.first([seat.stake for seat in seats]))

    @property
    def mover(self) -> int | None:
        return self.betting.turn

    @property
    def over(self) -> bool:
        return self.mover is None

    def view(self, seat: int) -> PokerView:
        betting, pots = self.betting, self._pots
        shares = [share for pot in pots for share in pot.shares]
        players = tuple(
            replace(player, won=sum(share.amount for share in shares if share.seat == n))
            for n, player in enumerate(betting.players)
        )
        own, moving = players[seat], seat == self.mover
        least, most = (moving and betting.raises) or (None, None)
        return PokerView(
            params=self.seats[seat].params,
            stake=own.stake,
            wagered=own.wagered,
            moves=tuple(move for mover, move in self.moves if mover == seat),
            legal=betting.legal if moving else {},
            multiplier=Fraction(own.won, own.stake) if self.over else Fraction(1),
            payout=own.won if self.over else None,
            seat=seat,
            cards=self.dealt.hands[seat],
            board=self.dealt.board[: BOARD_ON[betting.street]],
            players=players,
            pots=pots,
            turn=self.mover,
            actions=betting.actions,
            high=betting.high,
            least_raise=least,
            most_raise=most,
            shown=tuple(starmap(_shown, self._showdown.items())),
        )

    def after(self, seat: int, move: str) -> "Hand":
        if seat != self.mover:
            raise IllegalMove("the hand is over" if self.over else "it is another seat's turn")
        moves = (*self.moves, (seat, move))
        betting = self.betting if move == ABANDON else self.betting.after(move)
        while (betting.turn, ABANDON) in moves:
            betting = betting.after(CHECK if CHECK in betting.legal else FOLD)
        return replace(self, betting=betting, moves=moves)

    @property
    def _showdown(self) -> dict[int, tuple[Card, ...]]:
        """Nobody mucks: the revealed seed would show the cards anyway."""
        live = self.betting.live
        if not self.over or len(live) == 1:
            return {}
        return {seat: self.dealt.hands[seat] + self.dealt.board for seat in live}

    @property
    def _pots(self) -> tuple[Pot, ...]:
        live = self.betting.live
        made = pots([player.wagered - player.bet for player in self.betting.players], live)
        if not self.over:
            return tuple(made)
        ranks = {seat: rank(cards) for seat, cards in self._showdown.items()} or {live[0]: 0}
        return tuple(pot.awarded(ranks) for pot in made)


@lru_cache(64)  # Every seat's view shows the same hands.
def _shown(seat: int, cards: tuple[Card, ...]) -> Shown:
    return Shown(seat, cards[:2], hand_name(cards), best_five(cards))


def decisions(view: PokerView) -> Iterator[tuple[PokerView, Action]]:
    """What the seat saw before each move of its own, and what it did, from a later view alone."""
    hands = tuple(view.cards if seat == view.seat else () for seat in range(len(view.players)))
    seats = [Seat(player.stake, view.params) for player in view.players]
    hand = Hand.first(seats, Dealt(hands, view.board, ()))
    chosen = iter(view.moves)
    for action in view.actions:
        if action.kind == POST:
            continue
        move = next(chosen, ABANDON) if action.seat == view.seat else action.move
        if move == ABANDON:
            return
        if action.seat == view.seat:
            yield hand.view(view.seat), action
        hand = hand.after(action.seat, move)
