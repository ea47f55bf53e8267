"""The shared tables' rooms: their pending seeds, the bets that they hold, and their locks."""

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from tui_casino.games.game import Seat
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database
from tui_casino.ledger.rounds import stored_params

if TYPE_CHECKING:
    from filelock import BaseFileLock


class StoredRoom(Struct, frozen=True):
    id: int
    game: str
    server_seed: str
    commitment: str
    nonce: int
    open_round: int | None

    def __repr__(self) -> str:
        return f"StoredRoom({self.game}, nonce={self.nonce})"  # The seed is a secret.


class HeldBet(NamedTuple):
    player: Player
    seat: Seat[Any]


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def all(self) -> list[StoredRoom]:
        return self._read("true")

    def get(self, number: int) -> StoredRoom:
        return self._read("id = ?", number)[0]

    def unsettled(self) -> list[StoredRoom]:
        return self._read("open_round IS NOT NULL OR id IN (SELECT room FROM bets)")

    def add(self, game: str, server_seed: str, commitment: str) -> StoredRoom:
        sql = f"""INSERT INTO rooms (game, server_seed, commitment, nonce)
                  VALUES (?1, ?2, ?3, ({_NEXT_NONCE})) RETURNING *"""
        return StoredRoom(*self._execute(sql, (game, server_seed, commitment)).fetchone())

    def open(self, room: StoredRoom, round: int, next_seed: str, next_commitment: str) -> None:
        """The pending seed has gone into `round`, and the next one takes its place."""
        self._execute(
            f"""UPDATE rooms SET server_seed = ?2, commitment = ?3, nonce = ({_NEXT_NONCE}),
                    open_round = ?4 WHERE id = ?5""",
            (room.game, next_seed, next_commitment, round, room.id),
        )

    def reseal(self, room: StoredRoom, seed: str, commitment: str) -> None:
        sql = "UPDATE rooms SET server_seed = ?, commitment = ? WHERE id = ?"
        self._execute(sql, (seed, commitment, room.id))

    def close(self, room: StoredRoom) -> None:
        self._execute("UPDATE rooms SET open_round = NULL WHERE id = ?", (room.id,))

    def bets(self, room: StoredRoom) -> list[HeldBet]:
        sql = """SELECT player, name, stake, params FROM bets JOIN accounts ON accounts.id = player
                 WHERE room = ? ORDER BY bets.id"""
        game = GAMES[room.game]
        try:
            return [
                HeldBet(Player(player, name), Seat(stake, stored_params(game, params)))
                for player, name, stake, params in self._execute(sql, (room.id,)).fetchall()
            ]
        except (ValueError, Refusal):
            raise self._database.damage(f"a bet at {room.game} makes no sense") from None

    def holds_a_bet(self, player: Player, game: str) -> bool:
        sql = "SELECT 1 FROM bets JOIN rooms ON rooms.id = room WHERE player = ? AND game = ?"
        return bool(self._execute(sql, (player.id, game)).fetchall())

    def add_bet(self, room: StoredRoom, bet: HeldBet) -> None:
        sql = "INSERT INTO bets (room, player, params, stake) VALUES (?, ?, ?, ?)"
        self._execute(sql, (room.id, bet.player.id, to_json(bet.seat.params), bet.seat.stake))

    def remove_bet(self, room: StoredRoom, player: Player) -> None:
        self._execute("DELETE FROM bets WHERE player = ? AND room = ?", (player.id, room.id))

    def lock(self, room: StoredRoom) -> "BaseFileLock | None":
        """Ask within a transaction, so that two processes never ask at once."""
        return self._database.lock(f"room-{room.id}")

    def _read(self, condition: str, *values: object) -> list[StoredRoom]:
        rows = self._execute(f"SELECT * FROM rooms WHERE {condition} ORDER BY id", values)
        rooms = [StoredRoom(*row) for row in rows]
        if not all(room.game in GAMES and GAMES[room.game].room_seed for room in rooms):
            raise self._database.damage("a room belongs to no shared table")
        return rooms


# The highest number that was ever given out is always some room's pending one.
_NEXT_NONCE = "SELECT coalesce(max(nonce) + 1, 0) FROM rooms WHERE game = ?1"
