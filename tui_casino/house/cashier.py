"""Writes a round into the ledger and moves its credits, at a solo table or a shared one."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.seeds import commit
from tui_casino.games.credits import check_funds
from tui_casino.games.game import VOID, State
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import Move, Round, replay
from tui_casino.house.archive import Archive
from tui_casino.house.slips import Seal, Turn
from tui_casino.ledger.accounts import HOUSE, Cause, Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import Booking, StoredRound


@lru_cache(1)
def _written(second: float) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat().replace("+00:00", "Z")


class Played(NamedTuple):
    """A stored round with its replay, secrets and all."""

    stored: StoredRound
    outcome: Struct
    state: State

    def __repr__(self) -> str:
        return f"Played({self.stored.id})"

    @property
    def seal(self) -> Seal:
        _, client, nonce = self.stored.round.seeds
        return Seal(self.stored.commitment, nonce, "" if self.stored.pair is None else client)

    def turn(self, seat: int) -> Turn:
        client_seed, view = self.stored.round.seeds.client, self.state.view(seat)
        return Turn(self.seal, client_seed, view, self.stored.receipt(seat))


class Cashier:
    def __init__(
        self, ledger: Ledger, new_seed: Callable[[], str], now: Callable[[], datetime]
    ) -> None:
        self._ledger, self._new_seed, self._now = ledger, new_seed, now
        self._accounts, self._rounds = ledger.accounts, ledger.rounds
        self._archive = Archive(ledger)

    def sealed_seed(self) -> tuple[str, str]:
        seed = self._new_seed()
        return seed, commit(seed)

    def client_seed(self) -> str:
        """For a pair whose player has chosen none."""
        return self._new_seed()[:16]

    def time(self) -> str:
        return _written(self._now().timestamp() // 1)

    def recall(self, stored: StoredRound) -> Played:
        try:
            return Played(stored, *replay(stored.round))
        except Refusal:
            raise self._ledger.damage(f"round {stored.id} does not replay") from None

    def find(self, number: int | None) -> Played | None:
        """The round that a spot names, if it names one."""
        return None if number is None else self.recall(self._rounds.get(number))

    def open(
        self,
        round: Round,
        commitment: str,
        players: list[Player],
        room: int | None = None,
        pair: int | None = None,
    ) -> Played:
        stored = self._rounds.add(round, commitment, self.time(), players, room, pair)
        for player, seat in zip(players, round.seats, strict=True):
            self._accounts.move(player.id, HOUSE, seat.stake, Cause.STAKE, stored.id)
        return self.recall(stored)

    def move(self, played: Played, move: Move) -> Played:
        """Whether it is a move for a player to make is the caller's to check."""
        stored, _, state = played
        after, player = state.after(*move), stored.bookings[move.seat].player
        if cost := state.view(move.seat).legal.get(move.name):
            check_funds(cost, self._accounts.balance(player))
            self._accounts.move(player.id, HOUSE, cost, Cause.STAKE, stored.id)
            self._rounds.book(stored.id, move.seat, after.view(move.seat).wagered, None)
        return self.record(played, move, after)

    def record(self, played: Played, move: Move, after: State) -> Played:
        stored, outcome, _ = played
        self._rounds.add_move(stored.id, len(stored.round.moves), move)
        round = replace(stored.round, moves=(*stored.round.moves, move))
        return Played(replace(stored, round=round), outcome, after)

    def void(self, played: Played) -> Played:
        stored, round = played.stored, played.stored.round
        voids = [Move(seat, VOID) for seat in range(len(round.seats))]
        for step, move in enumerate(voids, len(round.moves)):
            self._rounds.add_move(stored.id, step, move)
        round = replace(round, moves=(*round.moves, *voids))
        return self.recall(replace(stored, round=round))

    def settle(self, played: Played) -> Played:
        stored, outcome, state = played
        game, bookings = stored.round.game, []
        for seat, booking in enumerate(stored.bookings):
            view, player = state.view(seat), booking.player
            payout = view.payout or 0
            self._rounds.book(stored.id, seat, view.wagered, payout)
            self._accounts.move(HOUSE, player.id, payout, Cause.PAYOUT, stored.id)
            self._archive.count(player, game, view)
            bookings.append(Booking(player, view.wagered, payout))
        self._rounds.settle(stored.id, claim := game.claim(outcome, view))
        return Played(replace(stored, bookings=tuple(bookings), outcome=claim), outcome, state)
