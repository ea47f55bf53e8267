"""Each player's past: receipts, pages of history, and the totals behind the statistics."""

from collections.abc import Iterator
from typing import Any

from tui_casino.games.credits import OPENING_BALANCE
from tui_casino.games.game import AnyGame, View
from tui_casino.games.receipt import Receipt
from tui_casino.games.totals import Totals
from tui_casino.house.slips import Blot, Entry
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.marks import OVERALL, is_due, stride
from tui_casino.ledger.marks import Mark as Mark
from tui_casino.ledger.rounds import StoredRound, Unreadable


class Archive:
    """Where a table may be named, None means all of them."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def count(self, player: Player, game: AnyGame, view: View[Any]) -> None:
        """Closes the player's open round, which has just been paid."""
        here, overall = self._ledger.spots.close(player, game.name, Totals.of(game, view))
        if is_due(here):
            self._ledger.marks.add(player, game.name, self._now(player, game.name))
        if is_due(overall):
            self._ledger.marks.add(player, OVERALL, self._now(player, None))

    def receipts(self, player: Player) -> Iterator[Receipt]:
        for stored in self._ledger.rounds.of(player):
            if receipt := stored.receipt(stored.seat_of(player)):
                yield receipt

    def page(
        self, player: Player, table: str | None, beyond: int | None, count: int, newer: bool
    ) -> list[Entry]:
        """Up to `count` entries on one side of the number `beyond`, the nearest first."""
        rounds = self._ledger.rounds
        page = map(rounds.whole, rounds.page(player, table, beyond, count, newer))
        entries = [entry for stored in page if (entry := _entry(stored, player))]
        return entries if newer else entries[::-1]

    def browse(
        self, player: Player, table: str | None, beyond: int | None, count: int, newer: bool
    ) -> list[Entry | Blot]:
        """The same page, for reading only: a damaged round does not hide the others."""
        page = (
            Blot(stored.id) if isinstance(stored, Unreadable) else _entry(stored, player)
            for stored in self._ledger.rounds.page(player, table, beyond, count, newer)
        )
        entries = [entry for entry in page if entry]
        return entries if newer else entries[::-1]

    def on_pair(self, player: Player, commitment: str, after: int, count: int) -> list[Entry]:
        """The settled rounds of one seed pair that follow the number `after`."""
        noted = self._ledger.journal.find(player, commitment)
        rounds = (
            self._ledger.rounds.on_pair(noted.pair, after, count) if noted and noted.pair else []
        )
        return [Entry(stored.id, receipt) for stored in rounds if (receipt := stored.receipt(0))]

    def course(self, player: Player, table: str | None) -> list[Mark]:
        """From before the first round up to now, in at most a few hundred even steps."""
        now = self._now(player, table)
        marks = self._ledger.marks.of(player, table or OVERALL, stride(now.totals.rounds))
        earlier = [Mark(Totals(), OPENING_BALANCE), *marks]
        return [*(mark for mark in earlier if mark.totals.rounds < now.totals.rounds), now]

    def _now(self, player: Player, table: str | None) -> Mark:
        accounts, spots = self._ledger.accounts, self._ledger.spots.of(player)
        totals = Totals().plus(*(spot.totals for spot in spots if table in (None, spot.game)))
        return Mark(totals, accounts.balance(player) + accounts.in_play(player))


def _entry(stored: StoredRound, player: Player) -> Entry | None:
    receipt = stored.receipt(stored.seat_of(player))
    return Entry(stored.id, receipt) if receipt else None
