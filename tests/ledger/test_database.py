import os
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support import bet, dump
from tui_casino.ledger.accounts import HOUSE, Cause
from tui_casino.ledger.database import Damage, LedgerError
from tui_casino.ledger.ledger import Ledger


def test_the_file_is_durable_and_strict(ledger):
    pragmas = "journal_mode", "synchronous", "foreign_keys"
    assert [ledger.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 2, 1]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_the_owner_can_read_the_seeds(casino, player):
    assert {stat.S_IMODE(file.stat().st_mode) for file in casino.home.iterdir()} == {0o600}


def test_a_constraint_stops_an_overdraft_that_the_code_let_through(ledger, player):
    with pytest.raises(Damage, match="no_player_is_overdrawn"), ledger.transaction():
        ledger.accounts.move(player.id, HOUSE, 1_000_01, Cause.STAKE)
    assert ledger.accounts.balance(player) == 1_000_00


@pytest.mark.parametrize("sql", ["UPDATE movements SET amount = 1", "DELETE FROM movements"])
def test_movements_are_append_only(ledger, player, sql):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        ledger.execute(sql)


def test_a_full_disk_refuses_the_bet_whole_and_play_goes_on_once_there_is_room(house, player):
    ledger = house.ledger
    ledger.execute("PRAGMA max_page_count = 1")
    with pytest.raises(LedgerError, match="disk is full"):
        for _ in range(100):
            before = dump(ledger)
            bet(house, player, "dice")
    assert dump(ledger) == before
    ledger.execute("PRAGMA max_page_count = 100000")
    assert bet(house, player, "dice").receipt


def test_a_file_that_may_not_be_written_is_refused_before_sqlite_touches_it(casino, monkeypatch):
    Ledger(casino.home).close()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Modes do not bind root.
    with pytest.raises(LedgerError, match="read-only"):
        Ledger(casino.home)
    assert list(casino.home.iterdir()) == [casino.file]


def test_a_lock_that_is_never_given_up_ends_in_a_message(casino, ledger, monkeypatch):
    monkeypatch.setattr("tui_casino.ledger.database.LOCK_PATIENCE", 0)
    with closing(Ledger(casino.home)) as other, other.transaction():
        with pytest.raises(LedgerError, match="locked"), ledger.transaction():
            pass
        with ledger.snapshot():
            assert ledger.accounts.find("house")
