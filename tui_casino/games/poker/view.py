"""What one seat sees of a hand. The table, the opponents and the coach get nothing else."""

from typing import Any

from msgspec import Struct

from tui_casino.games.cards import Card
from tui_casino.games.game import View
from tui_casino.games.poker.moves import ALLIN, BOARD_ON, CALL, Action, raise_to, raised_to
from tui_casino.games.poker.pots import Pot
from tui_casino.games.poker.ranking import hand_name


class Player(Struct, frozen=True):
    """A seat's chips, which everyone can see."""

    stake: int
    """Its stack before the blinds."""
    wagered: int = 0
    """All that it has put in and not had back, its bet included."""
    bet: int = 0
    """In front of it, on this street."""
    folded: bool = False
    returned: int = 0
    """A bet that nobody called."""
    won: int = 0

    @property
    def stack(self) -> int:
        return self.stake - self.wagered + self.won

    @property
    def all_in(self) -> bool:
        return self.wagered == self.stake

    @property
    def reach(self) -> int:
        """The most that its bet on this street could come to."""
        return self.bet + self.stack


class Shown(Struct, frozen=True):
    seat: int
    cards: tuple[Card, ...]
    name: str
    best: tuple[Card, ...]


class PokerView(View[Any], frozen=True):
    """`stake` is the opening stack, which pays the costs. `legal` lists only the least raise."""

    seat: int
    cards: tuple[Card, ...]
    board: tuple[Card, ...]
    players: tuple[Player, ...]
    pots: tuple[Pot, ...]
    """Without the bets of this street."""
    turn: int | None
    actions: tuple[Action, ...]
    high: int
    """The bet to match on this street."""
    least_raise: int | None
    """Both are amounts to raise to, and None unless this seat may raise now."""
    most_raise: int | None
    shown: tuple[Shown, ...]
    """Every hand that reached the showdown. Empty until then."""

    @property
    def button(self) -> int:
        return len(self.players) - 1

    @property
    def street(self) -> int:
        return BOARD_ON.index(len(self.board))

    @property
    def streets(self) -> tuple[tuple[Action, ...], ...]:
        """The actions, street by street so far."""
        return tuple(
            tuple(action for action in self.actions if action.street == street)
            for street in range(self.street + 1)
        )

    @property
    def own(self) -> Player:
        return self.players[self.seat]

    @property
    def rivals(self) -> list[int]:
        """The other seats that have not folded."""
        return [n for n, player in enumerate(self.players) if n != self.seat and not player.folded]

    @property
    def pot(self) -> int:
        """All the pots and all the bets."""
        return sum(player.wagered for player in self.players)

    @property
    def to_call(self) -> int:
        return self.legal.get(CALL, 0)

    @property
    def hand_name(self) -> str:
        return hand_name(self.cards + self.board)

    def pot_raise(self, share: float) -> int:
        """What to raise to, so as to call and then bet that share of the pot."""
        return self.high + round(share * (self.pot + self.to_call))

    def nearest_raise(self, amount: int) -> str:
        """The legal raise that comes closest to that amount, for a seat that may raise."""
        assert self.least_raise and self.most_raise
        amount = max(amount, self.least_raise)
        return raise_to(amount) if amount < self.most_raise else ALLIN

    def cost(self, move: str) -> int:
        """Of a legal move, whether `legal` lists it or not."""
        amount = raised_to(move)
        return self.legal[move] if amount is None else amount - self.own.bet
