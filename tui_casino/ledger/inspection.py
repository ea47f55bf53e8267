"""The questions that an audit puts to the whole file."""

from collections.abc import Iterator

from tui_casino.ledger.accounts import HOUSE, MINT, Player
from tui_casino.ledger.database import Database


class Inspection:
    def __init__(self, database: Database) -> None:
        self._execute = database.execute

    def damage(self) -> list[str]:
        return [said for (said,) in self._execute("PRAGMA integrity_check(10)") if said != "ok"]

    def round_count(self) -> int:
        return int(self._execute("SELECT count(*) FROM rounds").fetchone()[0])

    def players(self) -> list[Player]:
        sql = "SELECT id, name FROM accounts WHERE id NOT IN (?, ?)"
        return [Player(*row) for row in self._execute(sql, (HOUSE, MINT))]

    def balances(self) -> list[tuple[int, str, int]]:
        return self._execute("SELECT id, name, balance FROM accounts").fetchall()

    def movements(self) -> Iterator[tuple[int, int, int, int, str, int | None]]:
        sql = "SELECT id, source, target, amount, cause, round FROM movements ORDER BY id"
        return self._execute(sql)

    def missing_rounds(self) -> list[int]:
        """Those that something names, but that are gone or have no seat."""
        return self._numbers("""
            SELECT round FROM seats WHERE round NOT IN (SELECT id FROM rounds)
            UNION SELECT round FROM moves WHERE round NOT IN (SELECT id FROM rounds)
            UNION SELECT round FROM movements WHERE round IS NOT NULL
                AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.round = movements.round)
            UNION SELECT id FROM rounds WHERE NOT EXISTS (SELECT 1 FROM seats WHERE round = id)""")

    def misbooked_rounds(self) -> list[int]:
        """Those in which some player's movements are not what their seat says."""
        return self._numbers(f"""
            SELECT DISTINCT round FROM (
                SELECT round, player, wagered AS staked, coalesce(payout, 0) AS paid,
                       payout IS NOT NULL AS payouts FROM seats WHERE player != {HOUSE}
                UNION ALL SELECT round, source, -amount, 0, 0 FROM movements
                    WHERE round IS NOT NULL AND target = {HOUSE}
                UNION ALL SELECT round, target, 0, -amount, -1 FROM movements
                    WHERE round IS NOT NULL AND source = {HOUSE}
            ) GROUP BY round, player HAVING sum(staked) OR sum(paid) OR sum(payouts)""")

    def misfiled_rounds(self) -> list[int]:
        return self._numbers("""
            SELECT DISTINCT round FROM seats JOIN rounds ON id = round
            WHERE seats.game != rounds.game""")

    def rounds_with_a_reused_seed(self) -> list[int]:
        """Neighbours under one seed count once: whether they are a salvo is for the caller."""
        return self._numbers("""
            SELECT max(id) FROM (
                SELECT id, commitment FROM rounds AS this WHERE pair IS NULL AND commitment IS NOT
                    (SELECT commitment FROM rounds WHERE id = this.id - 1)
                UNION ALL SELECT NULL, commitment FROM spots
                UNION ALL SELECT NULL, commitment FROM rooms
            ) GROUP BY commitment HAVING count(*) > 1 AND max(id) IS NOT NULL""")

    def pairs_with_a_reused_seed(self) -> list[int]:
        return self._numbers("""
            WITH own AS (
                SELECT id, commitment FROM pairs
                UNION ALL SELECT id, next_commitment FROM pairs WHERE sealed
            ) SELECT max(id) FROM (
                SELECT * FROM own
                UNION ALL SELECT NULL, commitment FROM spots
                UNION ALL SELECT NULL, commitment FROM rooms
                UNION ALL SELECT NULL, commitment FROM rounds
                    WHERE pair IS NULL AND commitment IN (SELECT commitment FROM own)
            ) GROUP BY commitment HAVING count(*) > 1 AND max(id) IS NOT NULL""")

    def misjournalled_pairs(self) -> list[int]:
        return self._numbers("""
            SELECT p.id FROM journal AS j JOIN pairs AS p ON p.id = j.pair
            WHERE (j.player, j.commitment, j.client_seed, j.server_seed) IS NOT
                  (p.player, p.commitment, p.client_seed, iif(sealed, NULL, p.server_seed))""")

    def stranded_rounds(self) -> list[int]:
        """Open ones that no room will settle, and those that a room wrongly takes for its own."""
        return self._numbers("""
            SELECT rounds.id FROM rounds LEFT JOIN rooms ON rooms.id = room
            WHERE room IS NOT NULL AND (outcome IS NULL) != (open_round IS rounds.id)
            UNION SELECT open_round FROM rooms
            WHERE open_round NOTNULL AND id IS NOT (SELECT room FROM rounds WHERE id = open_round)
        """)

    def misnumbered_tables(self) -> list[str]:
        """Shared ones whose rounds, with those to come, are not numbered from 0 without a break."""
        sql = """SELECT game FROM (
                     SELECT game, nonce FROM rounds WHERE room IS NOT NULL
                     UNION ALL SELECT game, nonce FROM rooms
                 ) GROUP BY game
                 HAVING count(*) != count(DISTINCT nonce) OR count(*) != max(nonce) + 1"""
        return [game for (game,) in self._execute(sql)]

    def held(self) -> dict[int, int]:
        sql = """SELECT player, sum(stake) FROM (
                     SELECT player, stake FROM bets UNION ALL SELECT player, stack FROM chairs
                 ) GROUP BY player"""
        return dict(self._execute(sql))

    def _numbers(self, sql: str) -> list[int]:
        return [number for (number,) in self._execute(sql)]
