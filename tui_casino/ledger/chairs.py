"""Who sits at Hold'em, and the stacks at their table."""

from typing import NamedTuple

from msgspec import DecodeError, json

from tui_casino.games.poker.holdem import HoldemParams
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database


class Chair(NamedTuple):
    params: HoldemParams
    stacks: tuple[int, ...]
    """Between hands, and before an open one. The player's comes first."""


class Chairs:
    def __init__(self, database: Database) -> None:
        self._database, self._execute = database, database.execute

    def get(self, player: Player) -> Chair | None:
        sql = "SELECT params, stack, opponents FROM chairs WHERE player = ?"
        if (row := self._execute(sql, (player.id,)).fetchone()) is None:
            return None
        try:
            stacks = row[1], *json.decode(row[2], type=list[int])
            return Chair(json.decode(row[0], type=HoldemParams), stacks)
        except (DecodeError, Refusal):
            raise self._database.damage("a chair at holdem makes no sense") from None

    def put(self, player: Player, chair: Chair) -> None:
        own, *others = chair.stacks
        self._execute(
            "INSERT OR REPLACE INTO chairs VALUES (?, ?, ?, ?)",
            (player.id, to_json(chair.params), own, to_json(others)),
        )

    def remove(self, player: Player) -> None:
        self._execute("DELETE FROM chairs WHERE player = ?", (player.id,))
