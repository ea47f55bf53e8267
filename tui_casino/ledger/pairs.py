"""Seed pairs: each player's one in play, and those that have been rotated."""

from msgspec import Struct

from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database

_COLUMNS = "id, player, server_seed, commitment, client_seed, next_seed, next_commitment, nonce"


class StoredPair(Struct, frozen=True):
    id: int
    player: int
    server_seed: str
    commitment: str
    client_seed: str
    next_seed: str
    next_commitment: str
    nonce: int

    def __repr__(self) -> str:
        return f"StoredPair({self.id}, nonce={self.nonce})"  # Both seeds may be secrets.


class Pairs:
    def __init__(self, database: Database) -> None:
        self._execute = database.execute

    def in_play(self, player: Player) -> StoredPair | None:
        sql = f"SELECT {_COLUMNS} FROM pairs WHERE player = ? AND sealed"
        return next((StoredPair(*row) for row in self._execute(sql, (player.id,)).fetchall()), None)

    def all(self) -> list[tuple[StoredPair, bool]]:
        """From the oldest, each with whether it is still sealed."""
        rows = self._execute(f"SELECT {_COLUMNS}, sealed FROM pairs ORDER BY id")
        return [(StoredPair(*row), bool(sealed)) for *row, sealed in rows]

    def add(
        self, player: Player, sealed: tuple[str, str], client_seed: str, next: tuple[str, str]
    ) -> StoredPair:
        """`sealed` and `next` are each a server seed and its commitment."""
        sql = f"""INSERT INTO pairs ({_COLUMNS}) VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)
                  RETURNING {_COLUMNS}"""
        return StoredPair(*self._execute(sql, (player.id, *sealed, client_seed, *next)).fetchone())

    def advance(self, pair: StoredPair) -> None:
        self._execute("UPDATE pairs SET nonce = nonce + 1 WHERE id = ?", (pair.id,))

    def reseal_next(self, pair: StoredPair, seed: str, commitment: str) -> None:
        sql = "UPDATE pairs SET next_seed = ?, next_commitment = ? WHERE id = ?"
        self._execute(sql, (seed, commitment, pair.id))

    def unseal(self, pair: StoredPair) -> None:
        self._execute("UPDATE pairs SET sealed = 0 WHERE id = ?", (pair.id,))

    def open_tables(self, pair: StoredPair) -> list[str]:
        sql = """SELECT spots.game FROM spots CROSS JOIN rounds ON rounds.id = open_round
                 WHERE player = ? AND pair = ?"""
        return [game for (game,) in self._execute(sql, (pair.player, pair.id))]
