"""No-limit betting, from the blinds to the last call. It knows nothing of the cards."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.credits import shown
from tui_casino.games.poker.moves import (
    ALLIN,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    FOLD,
    POST,
    RAISE,
    SMALL_BLIND,
    STREETS,
    Action,
    not_a_move,
    raise_to,
    raised_to,
)
from tui_casino.games.poker.pots import uncalled
from tui_casino.games.poker.view import Player
from tui_casino.games.refusal import IllegalMove, Refusal


class Betting(Struct, frozen=True):
    players: tuple[Player, ...]
    street: int = 0
    high: int = 0
    """The bet to match."""
    step: int = BIG_BLIND
    """The size of a full raise."""
    waiting: tuple[int, ...] = ()
    """Who has yet to act, in order. Nobody, once the betting is over."""
    actions: tuple[Action, ...] = ()

    @classmethod
    def first(cls, stacks: Sequence[int]) -> "Betting":
        if min(stacks) <= 0:
            raise Refusal("every seat needs chips to be dealt in")
        small, big = (1, 0) if len(stacks) == 2 else (0, 1)
        # The bet to match is a whole big blind, even if its seat cannot post one.
        betting = cls(tuple(map(Player, stacks)), high=BIG_BLIND)
        for seat, blind in (small, SMALL_BLIND), (big, BIG_BLIND):
            betting = betting._acted(seat, POST, min(blind, stacks[seat]))
        return betting._opened(big + 1)

    @property
    def live(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.folded]

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def raises(self) -> tuple[int, int] | None:
        """The least and the most that the seat in turn may raise to."""
        if self._why_no_raise:
            return None
        most = self._mover.reach
        return min(self.high + self.step, most), most

    @property
    def legal(self) -> dict[str, int]:
        """For the seat in turn."""
        player, owed = self._mover, self._owed
        legal = {FOLD: 0, CALL: owed} if owed else {CHECK: 0}
        if (raises := self.raises) and raises[0] < raises[1]:
            legal[raise_to(raises[0])] = raises[0] - player.bet
        if raises or owed == player.stack:
            legal[ALLIN] = player.stack
        return legal

    def after(self, move: str) -> "Betting":
        seat, paid = self.waiting[0], self._cost(move)
        if paid <= self._owed:
            acted = self._acted(seat, CALL if paid else move, paid)
            return replace(acted, waiting=self.waiting[1:])._onward()
        to = self._mover.bet + paid
        return replace(
            self._acted(seat, RAISE if self.high else BET, paid),
            high=to,
            step=max(self.step, to - self.high),
            waiting=tuple(self._with_chips(seat)[1:]),
        )

    @property
    def _mover(self) -> Player:
        return self.players[self.waiting[0]]

    @property
    def _owed(self) -> int:
        player = self._mover
        contested = self._can_top(self.waiting[0], player.bet)
        return min(self.high - player.bet, player.stack) if contested else 0

    @property
    def _why_no_raise(self) -> str:
        seat, player = self.waiting[0], self._mover
        if player.reach <= self.high:
            return "the stack covers no more than a call"
        if not self._can_top(seat, self.high):
            return "nobody has the chips to call a raise"
        acted = any(
            (action.seat, action.street) == (seat, self.street) and action.kind != POST
            for action in self.actions
        )
        if acted and self.high - player.bet < self.step:
            return "an all-in for less than a full raise does not reopen the betting"
        return ""

    def _cost(self, move: str) -> int:
        if move in (legal := self.legal):
            return legal[move]
        if move == CHECK:
            raise IllegalMove(f"there is no checking with {shown(self._owed)} to call")
        if move in (FOLD, CALL):
            raise IllegalMove(f"there is no bet to {move}{' to' * (move == FOLD)}: check instead")
        to = self._mover.reach if move == ALLIN else raised_to(move)
        if to is None:
            raise not_a_move(move)
        if not (raises := self.raises):
            raise IllegalMove(f"there is no raising now: {self._why_no_raise}")
        least, most = raises
        if not least <= to <= most:
            limit = f"at least {shown(least)}" if to < least else f"at most {shown(most)}, all in"
            raise IllegalMove(f"a {'raise must be to' if self.high else 'bet must be'} {limit}")
        return to - self._mover.bet

    def _can_top(self, seat: int, bet: int) -> bool:
        """Whether any of the seat's rivals has put in more than that bet, or still could."""
        return any(self.players[other].reach > bet for other in self.live if other != seat)

    def _with_chips(self, first: int) -> list[int]:
        """The seats that can still bet, clockwise from that one."""
        order = sorted(self.live, key=lambda seat: (seat - first) % len(self.players))
        return [seat for seat in order if self.players[seat].stack]

    def _seated(self, seat: int, player: Player) -> "Betting":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def _acted(self, seat: int, kind: str, paid: int) -> "Betting":
        was = self.players[seat]
        player = replace(was, wagered=was.wagered + paid, bet=was.bet + paid, folded=kind == FOLD)
        action = Action(seat, self.street, kind, paid, player.bet, player.all_in)
        return replace(self._seated(seat, player), actions=(*self.actions, action))

    def _opened(self, first: int) -> "Betting":
        waiting = (n for n in self._with_chips(first) if self._can_top(n, self.players[n].bet))
        return replace(self, waiting=tuple(waiting))._onward()

    def _onward(self) -> "Betting":
        """Goes on until someone has a decision to make."""
        contested = len(self.live) > 1
        if contested and self.waiting:
            return self
        seat, back = uncalled([player.bet for player in self.players])
        was = self.players[seat]
        player = replace(was, wagered=was.wagered - back, returned=was.returned + back)
        players = tuple(replace(each, bet=0) for each in self._seated(seat, player).players)
        swept = Betting(players, self.street, actions=self.actions)
        if contested and self.street + 1 < len(STREETS):
            return replace(swept, street=self.street + 1)._opened(0)
        return swept
