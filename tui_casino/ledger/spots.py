"""Each player's spot at each table: the pending seed, the open round, the running totals."""

from typing import Any

from msgspec import Struct

from tui_casino.games.totals import Totals
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database

TOTALS = "rounds, wagered, payout, cost, variance"
COLUMNS = f"game, server_seed, commitment, nonce, open_round, last_round, {TOTALS}"


class Spot(Struct, frozen=True):
    game: str
    server_seed: str
    commitment: str
    nonce: int
    open_round: int | None
    last_round: int | None
    totals: Totals

    def __repr__(self) -> str:
        return f"Spot({self.game}, nonce={self.nonce})"  # The seed is a secret.


class Spots:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def of(self, player: Player) -> list[Spot]:
        sql = f"SELECT {COLUMNS} FROM spots WHERE player = ?"
        return [_spot(row) for row in self._execute(sql, (player.id,))]

    def get(self, player: Player, game: str) -> Spot:
        sql = f"SELECT {COLUMNS} FROM spots WHERE player = ? AND game = ?"
        if (row := self._execute(sql, (player.id, game)).fetchone()) is None:
            raise self._database.damage(f"no seed waits at {game}")
        return _spot(row)

    def add(self, player: Player, game: str, server_seed: str, commitment: str) -> None:
        self._execute(
            "INSERT INTO spots (player, game, server_seed, commitment) VALUES (?, ?, ?, ?)",
            (player.id, game, server_seed, commitment),
        )

    def open(
        self, player: Player, game: str, round: int, next_seed: str, next_commitment: str
    ) -> None:
        """The pending seed has gone into `round`, and the next one takes its place."""
        self._execute(
            """UPDATE spots SET open_round = ?, server_seed = ?, commitment = ?, nonce = nonce + 1
               WHERE player = ? AND game = ?""",
            (round, next_seed, next_commitment, player.id, game),
        )

    def reseal(self, player: Player, game: str, seed: str, commitment: str) -> None:
        sql = "UPDATE spots SET server_seed = ?, commitment = ? WHERE player = ? AND game = ?"
        self._execute(sql, (seed, commitment, player.id, game))

    def seat(self, player: Player, game: str, round: int) -> None:
        """In a round whose seed is not the spot's: a room's, or a pair's."""
        sql = "UPDATE spots SET open_round = ? WHERE player = ? AND game = ?"
        self._execute(sql, (round, player.id, game))

    def close(self, player: Player, game: str, round: Totals) -> tuple[int, int]:
        """Gives the player's count of settled rounds: at this table, and at all of them."""
        self._execute(
            """UPDATE spots SET last_round = open_round, open_round = NULL,
                   rounds = rounds + ?3, wagered = wagered + ?4, payout = payout + ?5,
                   cost = cost + ?6, variance = variance + ?7
               WHERE player = ?1 AND game = ?2""",
            (player.id, game, *round),
        )
        sql = """SELECT (SELECT rounds FROM spots WHERE player = ?1 AND game = ?2), sum(rounds)
                 FROM spots WHERE player = ?1"""
        counts: tuple[int, int] = self._execute(sql, (player.id, game)).fetchone()
        return counts


def _spot(row: Any) -> Spot:
    game, server_seed, commitment, nonce, open_round, last_round = row[:6]
    return Spot(game, server_seed, commitment, nonce, open_round, last_round, Totals._make(row[6:]))
