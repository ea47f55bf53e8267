"""Rounds, with their seats and moves."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby, starmap
from operator import itemgetter
from typing import Any

from msgspec import Struct, json

from tui_casino.fair.seeds import Seeds
from tui_casino.games.fields import read_params
from tui_casino.games.game import RULES, AnyGame, Seat
from tui_casino.games.poker.deck import read_deck_seed
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.receipt import Company, Receipt, to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import Move, Round
from tui_casino.games.schemes import PLAYABLE
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database

_SELECT = """
    SELECT round, rounds.game, scheme, rules, server_seed, commitment, client_seed, nonce, time,
           outcome, player, name, params, stake, wagered, payout,
           pair, pair IS NOT NULL AND (SELECT sealed FROM pairs WHERE id = pair) IS NOT 0,
           EXISTS (SELECT 1 FROM moves WHERE moves.round = seats.round)
    FROM seats JOIN rounds ON rounds.id = round JOIN accounts ON accounts.id = player
    WHERE {} ORDER BY round, seat"""


class Booking(Struct, frozen=True):
    """Whose a seat is, and the credits that it has moved."""

    player: Player
    wagered: int
    payout: int | None


class StoredRound(Struct, frozen=True):
    id: int
    round: Round
    commitment: str
    time: str
    bookings: tuple[Booking, ...]
    outcome: Struct | None = None
    """None while the round is open."""
    rules: int = RULES
    pair: int | None = None
    sealed: bool = False
    """Its seed pair is still in play."""

    def seat_of(self, player: Player) -> int:
        return [booking.player.id for booking in self.bookings].index(player.id)

    def receipt(self, seat: int) -> Receipt | None:
        """None until the round is settled, for a receipt reveals the seed."""
        round, booking = self.round, self.bookings[seat]
        if self.outcome is None or booking.payout is None:
            return None
        game, own, seeds, company = round.game, round.seats[seat], round.seeds, None
        if game.most_seats:
            company = Company(seat, tuple(each.stake for each in round.seats), round.moves)
        return Receipt(
            scheme=game.scheme,
            game=game.name,
            server_seed=None if self.sealed else seeds.server,
            commitment=self.commitment,
            client_seed=seeds.client,
            nonce=seeds.nonce,
            params=own.params,
            outcome=self.outcome,
            player=booking.player.name,
            time=self.time,
            rules=self.rules,
            moves=tuple([name for mover, name in round.moves if mover == seat]),
            stake=own.stake,
            wagered=booking.wagered,
            payout=booking.payout,
            company=company,
        )


class Unreadable(Struct, frozen=True):
    id: int
    reason: str


class Rounds:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def add(
        self,
        round: Round,
        commitment: str,
        time: str,
        players: list[Player],
        room: int | None,
        pair: int | None = None,
    ) -> StoredRound:
        game, bookings = round.game, list[Booking]()
        number = self._execute(
            """INSERT INTO rounds (game, scheme, rules, server_seed, client_seed, nonce,
                   commitment, time, room, pair) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (game.name, game.scheme, RULES, *round.seeds, commitment, time, room, pair),
        ).lastrowid
        assert number
        for player, seat in zip(players, round.seats, strict=True):
            bet = to_json(seat.params), seat.stake, seat.stake
            self._execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
                (number, len(bookings), player.id, game.name, *bet),
            )
            bookings.append(Booking(player, seat.stake, None))
        return StoredRound(
            number, round, commitment, time, tuple(bookings), pair=pair, sealed=pair is not None
        )

    def add_move(self, number: int, step: int, move: Move) -> None:
        self._execute("INSERT INTO moves VALUES (?, ?, ?, ?)", (number, step, *move))

    def book(self, number: int, seat: int, wagered: int, payout: int | None) -> None:
        self._execute(
            "UPDATE seats SET wagered = ?, payout = ? WHERE round = ? AND seat = ?",
            (wagered, payout, number, seat),
        )

    def settle(self, number: int, outcome: Struct) -> None:
        self._execute("UPDATE rounds SET outcome = ? WHERE id = ?", (to_json(outcome), number))

    def get(self, number: int) -> StoredRound:
        missing = Unreadable(number, "it is missing")
        return self.whole(next(self._read("round = ?", number), missing))

    def of(self, player: Player) -> Iterator[StoredRound]:
        theirs = "round IN (SELECT round FROM seats WHERE player = ?)"
        return map(self.whole, self._read(theirs, player.id))

    def page(
        self, player: Player, game: str | None, beyond: int | None, count: int, newer: bool
    ) -> list[StoredRound | Unreadable]:
        """The settled rounds next after round `beyond`, or next before it, from the oldest."""
        terms = {"player = ?": player.id, "game = ?": game, f"round {'<>'[newer]} ?": beyond}
        given = {term: value for term, value in terms.items() if value is not None}
        theirs = f"""round IN (
            SELECT round FROM seats WHERE {" AND ".join(given)} AND payout IS NOT NULL
            ORDER BY round {"ASC" if newer else "DESC"} LIMIT ?)"""
        return [*self._read(theirs, *given.values(), count)]

    def on_pair(self, pair: int, after: int, count: int) -> list[StoredRound]:
        following = "round IN (SELECT id FROM rounds WHERE pair = ? AND id > ? ORDER BY id LIMIT ?)"
        return [*map(self.whole, self._read(following, pair, after, count))]

    def latest_in(self, room: int, count: int) -> list[StoredRound]:
        latest = "round IN (SELECT id FROM rounds WHERE room = ? ORDER BY id DESC LIMIT ?)"
        return [*map(self.whole, self._read(latest, room, count))]

    def outcomes(self, game: AnyGame, after: int, span: int) -> tuple[list[Any], int]:
        """Those of one table among the next `span` rounds, and the number of the last of these."""
        (newest,) = self._execute("SELECT coalesce(max(id), 0) FROM rounds").fetchone()
        last = min(after + span, newest)
        sql = "SELECT outcome FROM rounds WHERE id > ? AND id <= ? AND game = ? AND outcome NOTNULL"
        rows = self._execute(sql, (after, last, game.name))
        return [json.decode(drawn, type=game.outcome_type) for (drawn,) in rows], last

    def all(self) -> Iterator[StoredRound | Unreadable]:
        return self._read("true")

    def whole(self, stored: StoredRound | Unreadable) -> StoredRound:
        if isinstance(stored, Unreadable):
            raise self._database.damage(f"round {stored.id}: {stored.reason}")
        return stored

    def _read(self, condition: str, *values: object) -> Iterator[StoredRound | Unreadable]:
        rows = self._execute(_SELECT.format(condition), values)
        for number, seat_rows in groupby(rows, itemgetter(0)):
            try:
                yield self._assemble(list(seat_rows))
            except (KeyError, ValueError, ArithmeticError, Refusal):
                yield Unreadable(number, "its game, params or outcome make no sense")

    def _assemble(self, rows: list[Any]) -> StoredRound:
        number, name, scheme, rules, server, commitment, client, nonce, time, drawn = rows[0][:10]
        game, seats, bookings = PLAYABLE[scheme, name], [], []
        for row in rows:
            player, player_name, params, stake, wagered, payout, pair, sealed, moved = row[10:]
            seats.append(Seat(stake, stored_params(game, params)))
            bookings.append(Booking(_player(player, player_name), wagered, payout))
        sql = "SELECT seat, move FROM moves WHERE round = ? ORDER BY step"
        moves = tuple(starmap(_move, self._execute(sql, (number,)))) if moved else ()
        if moves and not all(0 <= move.seat < len(seats) for move in moves):
            raise ValueError("a move is from no seat")
        if game is HOLDEM:
            read_deck_seed(server)
        round = Round(game, Seeds(server, client, nonce), tuple(seats), moves)
        outcome = None if drawn is None else json.decode(drawn, type=game.outcome_type)
        return StoredRound(
            number, round, commitment, time, tuple(bookings), outcome, rules, pair, bool(sealed)
        )


_loosely = json.Decoder(dict, float_hook=Decimal).decode
_player, _move = lru_cache(256)(Player), lru_cache(256)(Move)


@lru_cache(256)
def stored_params(game: AnyGame, stored: str) -> Any:
    """Raises a ValueError or a Refusal if they make no sense."""
    read_params(game, _loosely(stored))  # Their types alone would allow a case that there is not.
    return json.decode(stored, type=game.params_type)
