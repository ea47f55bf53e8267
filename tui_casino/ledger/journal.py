"""Each player's verification journal. A seed is in it only once it has been revealed."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, json

from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database


class Note(Struct, frozen=True):
    """What the journal holds on one seed pair."""

    commitment: str
    noted: str
    site: str
    client_seed: str | None
    server_seed: str | None
    pair: int | None
    """Which of our own it is. None for another site's."""
    used: tuple[range, ...]
    checked: tuple[range, ...]
    """The nonces of the bets that were checked, and held."""


class Journal:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def of(self, player: Player) -> list[Note]:
        """From the newest."""
        return self._read("", player.id)

    def find(self, player: Player, commitment: str) -> Note | None:
        return next(iter(self._read("AND journal.commitment = ?", player.id, commitment)), None)

    def add(
        self,
        player: Player,
        commitment: str,
        noted: str,
        site: str,
        client_seed: str | None,
        pair: int | None = None,
    ) -> None:
        """One of ours that was noted by hand, as the next commitment, keeps that earlier date."""
        self._execute(
            """INSERT INTO journal (player, commitment, noted, site, client_seed, pair)
               VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET site = ?4, client_seed = ?5, pair = ?6, server_seed = NULL""",
            (player.id, commitment, noted, site, client_seed, pair),
        )

    def reveal(self, player: Player, commitment: str, server_seed: str) -> None:
        sql = "UPDATE journal SET server_seed = ? WHERE player = ? AND commitment = ?"
        self._execute(sql, (server_seed, player.id, commitment))

    def cover(
        self, player: Player, commitment: str, used: Iterable[range], checked: Iterable[range]
    ) -> None:
        sql = "UPDATE journal SET used = ?, checked = ? WHERE player = ? AND commitment = ?"
        self._execute(sql, (_stored(used), _stored(checked), player.id, commitment))

    def remove(self, player: Player, commitment: str) -> None:
        sql = "DELETE FROM journal WHERE player = ? AND commitment = ?"
        self._execute(sql, (player.id, commitment))

    def clear(self, player: Player) -> None:
        self._execute("DELETE FROM journal WHERE player = ?", (player.id,))

    def _read(self, condition: str, *values: object) -> list[Note]:
        sql = f"""SELECT journal.commitment, noted, site, journal.client_seed, journal.server_seed,
                      pair, nonce, used, checked
                  FROM journal LEFT JOIN pairs ON pairs.id = pair
                  WHERE journal.player = ? {condition} ORDER BY journal.id DESC"""
        try:
            return [_note(row) for row in self._execute(sql, values).fetchall()]
        except ValueError:
            raise self._database.damage("the journal's nonces make no sense") from None


def _note(row: Any) -> Note:
    *fields, nonce, used, checked = row
    fields += [_runs(used) if nonce is None else (range(nonce),) * (nonce > 0), _runs(checked)]
    return Note(*fields)


def _stored(runs: Iterable[range]) -> str:
    return json.encode([(run[0], run[-1]) for run in runs]).decode()


def _runs(stored: str) -> tuple[range, ...]:
    ends = json.decode(stored, type=list[tuple[int, int]])
    return tuple(range(first, last + 1) for first, last in ends if first <= last)
