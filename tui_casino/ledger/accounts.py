"""Accounts, and the movements of credits between them."""

from enum import StrEnum

from msgspec import Struct

from tui_casino.ledger.database import Database

HOUSE, MINT = 1, 2


class Cause(StrEnum):
    GRANT = "grant"
    REFILL = "refill"
    HOLD = "hold"
    RELEASE = "release"
    STAKE = "stake"
    PAYOUT = "payout"


class Player(Struct, frozen=True):
    id: int
    name: str


class Accounts:
    def __init__(self, database: Database) -> None:
        self._execute = database.execute

    def find(self, identity: str) -> Player | None:
        found = self._execute("SELECT id, name FROM accounts WHERE identity = ?", (identity,))
        return next((Player(*row) for row in found.fetchall()), None)

    def add(self, identity: str, name: str) -> Player:
        sql = "INSERT INTO accounts (identity, name) VALUES (?, ?) RETURNING id, name"
        return Player(*self._execute(sql, (identity, name)).fetchone())

    def balance(self, player: Player) -> int:
        sql = "SELECT balance FROM accounts WHERE id = ?"
        return int(self._execute(sql, (player.id,)).fetchone()[0])

    def in_play(self, player: Player) -> int:
        sql = """SELECT coalesce(sum(seats.wagered), 0)
                     + (SELECT coalesce(sum(stake), 0) FROM bets WHERE player = ?1)
                 FROM spots CROSS JOIN seats
                 ON seats.round = spots.open_round AND seats.player = spots.player
                 WHERE spots.player = ?1"""
        return int(self._execute(sql, (player.id,)).fetchone()[0])

    def move(
        self, source: int, target: int, amount: int, cause: Cause, round: int | None = None
    ) -> None:
        """The only way in which a balance changes."""
        self._execute(
            "INSERT INTO movements (source, target, amount, cause, round) VALUES (?, ?, ?, ?, ?)",
            (source, target, amount, cause.value, round),
        )

    def preferences(self, player: Player) -> str:
        sql = "SELECT preferences FROM accounts WHERE id = ?"
        return str(self._execute(sql, (player.id,)).fetchone()[0])

    def set_preferences(self, player: Player, json: str) -> None:
        self._execute("UPDATE accounts SET preferences = ? WHERE id = ?", (json, player.id))
