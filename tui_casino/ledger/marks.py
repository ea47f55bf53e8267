"""Past running totals. A chart reads a few hundred, however many rounds there are."""

from typing import NamedTuple

from tui_casino.games.totals import Totals
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import Database

OVERALL = ""
DETAIL = 8
"""Each of the first 2⁸ rounds is marked, then every second up to 2⁹, and so on."""


class Mark(NamedTuple):
    totals: Totals
    credits: int
    """The balance, with what was in play."""


def stride(rounds: int) -> int:
    return 1 << (rounds >> DETAIL).bit_length()


def is_due(rounds: int) -> bool:
    return rounds % stride(rounds) == 0


class Marks:
    def __init__(self, database: Database) -> None:
        self._execute = database.execute

    def add(self, player: Player, game: str, mark: Mark) -> None:
        sql = "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._execute(sql, (player.id, game, *mark.totals, mark.credits))

    def of(self, player: Player, game: str, every: int = 1) -> list[Mark]:
        sql = """SELECT rounds, wagered, payout, cost, variance, credits FROM marks
                 WHERE player = ? AND game = ? AND rounds % ? = 0 ORDER BY rounds"""
        rows = self._execute(sql, (player.id, game, every))
        return [Mark(Totals(*totals), credits) for *totals, credits in rows]
