"""The house: it alone holds unrevealed seeds and moves credits."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds, commit, new_server_seed
from tui_casino.games.credits import (
    OPENING_BALANCE,
    REFILL_UNDER,
    check_funds,
    check_stake,
    shown,
)
from tui_casino.games.game import AnyGame
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.round import Move, Replay, Round, replay
from tui_casino.games.text import read_own_seed, read_player_name
from tui_casino.house.archive import Archive
from tui_casino.house.slips import Bet, Purse, Seal, Standing, Summary, Turn
from tui_casino.ledger.accounts import HOUSE, MINT, Cause, Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import Booking, StoredRound


class House:
    """Call each method inside a transaction of the ledger, and show nothing until that commits.

    A method that refuses has changed nothing, so the transaction may go on.
    """

    def __init__(
        self,
        ledger: Ledger,
        new_seed: Callable[[], str] = new_server_seed,
        now: Callable[[], datetime] = partial(datetime.now, UTC),  # noqa: B008
    ) -> None:
        self.ledger, self._new_seed, self._now = ledger, new_seed, now
        self._accounts, self._spots, self._rounds = ledger.accounts, ledger.spots, ledger.rounds
        self.archive = Archive(ledger)

    def find(self, name: str) -> Player | None:
        return self._accounts.find(_local_identity(name))

    def admit(self, name: str) -> Player:
        """A local player, with an opening balance if new, and a seed waiting at every table."""
        if (player := self.find(name)) is None:
            player = self._accounts.add(_local_identity(name), read_player_name(name))
            self._accounts.move(MINT, player.id, OPENING_BALANCE, Cause.GRANT)
        seated = {spot.game for spot in self._spots.of(player)}
        for game in GAMES:
            if game not in seated:
                self._spots.add(player, game, *self._sealed_seed())
        return player

    def purse(self, player: Player) -> Purse:
        return Purse(self._accounts.balance(player), self._accounts.in_play(player))

    def refill(self, player: Player) -> Purse:
        if not (due := self.purse(player).refill):
            raise Refusal(f"a refill is for when you have under {shown(REFILL_UNDER)}")
        self._accounts.move(MINT, player.id, due, Cause.REFILL)
        return self.purse(player)

    def next_seal(self, player: Player, game: AnyGame) -> Seal:
        spot = self._spots.get(player, game.name)
        return Seal(spot.commitment, spot.nonce)

    def standing(self, player: Player, game: AnyGame) -> Standing:
        spot = self._spots.get(player, game.name)
        return Standing(
            self.purse(player),
            Seal(spot.commitment, spot.nonce),
            self._recall(player, spot.open_round),
            self._recall(player, spot.last_round),
        )

    def summaries(self, player: Player) -> list[Summary]:
        spots = {spot.game: spot for spot in self._spots.of(player)}
        return [
            Summary(
                spot.game,
                Seal(spot.commitment, spot.nonce),
                _seal(self._rounds.get(spot.open_round)) if spot.open_round else None,
                spot.totals,
            )
            for spot in (spots[game] for game in GAMES if game in spots)
        ]

    def bet(self, player: Player, game: AnyGame, bet: Bet) -> list[Turn]:
        """One round, or each round of a salvo."""
        spot = self._spots.get(player, game.name)
        if spot.open_round:
            raise Refusal(f"a round of {game.title} is still open: finish it first")
        if bet.commitment != spot.commitment:
            raise Refusal("that commitment no longer waits at this table, so no bet was made")
        if not read_own_seed(bet.client_seed):
            raise Refusal("a bet needs a client seed")
        seat = game.seat(bet.seat.stake, bet.seat.params)
        salvo = game.salvo(seat.params)
        check_funds(salvo * check_stake(seat.stake), self._accounts.balance(player))

        time = self._now().isoformat(timespec="seconds").replace("+00:00", "Z")
        next_seed, turns = self._sealed_seed(), []
        for nonce in range(spot.nonce, spot.nonce + salvo):
            round = Round(game, Seeds(spot.server_seed, bet.client_seed, nonce), (seat,))
            stored = self._rounds.add(round, spot.commitment, time, [player])
            self._accounts.move(player.id, HOUSE, seat.stake, Cause.STAKE, stored.id)
            self._spots.open(player, game.name, stored.id, *next_seed)
            turns.append(self._book(player, stored, replay(round)))
        return turns

    def move(self, player: Player, game: AnyGame, seal: Seal, step: int, name: str) -> Turn:
        """`seal` and `step` name the moment that the player saw, so a stale move is refused."""
        number = self._spots.get(player, game.name).open_round
        stored = self._rounds.get(number) if number else None
        if stored is None or _seal(stored) != seal or len(stored.round.moves) != step:
            raise Refusal("the round has moved on, so that move was not made")
        move = Move(stored.seat_of(player), name)
        outcome, state = replay(stored.round)
        after, legal = state.after(*move), state.view(move.seat).legal
        if name not in legal:
            raise IllegalMove(f"{name} is not a player's move")
        if cost := legal[name]:
            check_funds(cost, self._accounts.balance(player))
            self._accounts.move(player.id, HOUSE, cost, Cause.STAKE, stored.id)
        self._rounds.add_move(stored.id, step, move)
        round = replace(stored.round, moves=(*stored.round.moves, move))
        return self._book(player, replace(stored, round=round), Replay(outcome, after))

    def _book(self, player: Player, stored: StoredRound, played: Replay) -> Turn:
        """Writes down where the round stands, and settles it if it is over."""
        views = [played.state.view(seat) for seat in range(len(stored.bookings))]
        bookings = []
        for seat, (booking, view) in enumerate(zip(stored.bookings, views, strict=True)):
            self._rounds.book(stored.id, seat, view)
            bookings.append(Booking(booking.player, view.wagered, view.payout))
            if played.state.over:
                payout = view.payout or 0
                self._accounts.move(HOUSE, booking.player.id, payout, Cause.PAYOUT, stored.id)
                self.archive.count(booking.player, stored.round.game, view)
        if played.state.over:
            outcome = stored.round.game.claim(played.outcome, views[0])
            self._rounds.settle(stored.id, outcome)
            stored = replace(stored, bookings=tuple(bookings), outcome=outcome)
        seat = stored.seat_of(player)
        return Turn(_seal(stored), stored.round.seeds.client, views[seat], stored.receipt(seat))

    def _recall(self, player: Player, number: int | None) -> Turn | None:
        if number is None:
            return None
        stored = self._rounds.get(number)
        seat = stored.seat_of(player)
        try:
            view = replay(stored.round).state.view(seat)
        except IllegalMove:
            raise self.ledger.damage(f"round {number} does not replay") from None
        return Turn(_seal(stored), stored.round.seeds.client, view, stored.receipt(seat))

    def _sealed_seed(self) -> tuple[str, str]:
        seed = self._new_seed()
        return seed, commit(seed)


def _local_identity(name: str) -> str:
    return f"local:{read_player_name(name).casefold()}"


def _seal(stored: StoredRound) -> Seal:
    return Seal(stored.commitment, stored.round.seeds.nonce)
