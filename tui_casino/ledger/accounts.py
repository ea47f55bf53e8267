"""Accounts, and the movements of credits between them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tui_casino.ledger.database import Database

HOUSE, MINT = 1, 2


class Cause(StrEnum):
    GRANT = "grant"
    REFILL = "refill"
    HOLD = "hold"
    RELEASE = "release"
    STAKE = "stake"
    PAYOUT = "payout"


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str = field(compare=False)


class Account(NamedTuple):
    player: Player
    identity: str
    balance: int
    rounds: int
    wagered: int
    profit: int


class Accounts:
    def __init__(self, database: Database) -> None:
        self._execute = database.execute

    def find(self, identity: str) -> Player | None:
        found = self._execute("SELECT id, name FROM accounts WHERE identity = ?", (identity,))
        return next((Player(*row) for row in found.fetchall()), None)

    def add(self, identity: str, name: str) -> Player:
        sql = "INSERT INTO accounts (identity, name) VALUES (?, ?) RETURNING id, name"
        return Player(*self._execute(sql, (identity, name)).fetchone())

    def rename(self, player: Player, name: str) -> None:
        self._execute("UPDATE accounts SET name = ? WHERE id = ?", (name, player.id))

    def retire(self, player: Player) -> None:
        """Nobody can reach it again. Its rounds and movements stay."""
        sql = "UPDATE accounts SET identity = 'gone:' || id WHERE id = ?"
        self._execute(sql, (player.id,))

    def of_kind(self, kind: str) -> list[Account]:
        """Those whose identity begins with `kind` and a colon."""
        sql = """SELECT id, name, identity, balance,
                     sum(rounds), sum(wagered), sum(payout - wagered)
                 FROM accounts JOIN spots ON player = id
                 WHERE identity > ?1 || ':' AND identity < ?1 || ';' GROUP BY identity"""
        rows = self._execute(sql, (kind,))
        return [Account(Player(number, name), *rest) for number, name, *rest in rows]

    def holdings(self) -> tuple[int, int]:
        """What the house has won, with what is in play; and what the mint has given out."""
        sql = "SELECT balance FROM accounts WHERE id IN (?, ?) ORDER BY id"
        (house,), (mint,) = self._execute(sql, (HOUSE, MINT))
        return house, -mint

    def balance(self, player: Player) -> int:
        sql = "SELECT balance FROM accounts WHERE id = ?"
        return int(self._execute(sql, (player.id,)).fetchone()[0])

    def in_play(self, player: Player) -> int:
        sql = """SELECT coalesce(sum(seats.wagered), 0)
                     + (SELECT coalesce(sum(stake), 0) FROM bets WHERE player = ?1)
                     + coalesce((SELECT stack FROM chairs WHERE player = ?1), 0)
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
