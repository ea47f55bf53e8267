import sqlite3
from contextlib import closing

import pytest

from tests.support import bet
from tui_casino.house.house import House
from tui_casino.ledger import database
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.ledger import Ledger


def test_a_read_that_fails_half_way_does_not_lock_the_ledger(casino, house, player, monkeypatch):
    def deny_moves(action, table, *rest):
        return sqlite3.SQLITE_DENY if table == "moves" else sqlite3.SQLITE_OK

    monkeypatch.setattr(database, "LOCK_PATIENCE", 0)
    for _ in range(4):
        bet(house, player, "dice")
    house.ledger._connection.set_authorizer(deny_moves)
    with pytest.raises(LedgerError) as kept, house.ledger.transaction():
        house.archive.page(player, None, None, 4, False)
    house.ledger._connection.set_authorizer(None)
    with closing(Ledger(casino.home)) as other:
        bet(House(other), player, "dice")
    assert bet(house, player, "dice").seal.nonce == 5 and kept.value
