"""What the simulated casino runs on: a disk that fails, clocks that jump, processes that die."""

import asyncio
import sqlite3
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import partial
from random import Random
from unittest.mock import patch

from tests.support import StillClock
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.recovery import recover
from tui_casino.ledger.ledger import Ledger

SEED_MARK, DECK_MARK = "5eed5eed", "777777"
"""Every secret starts with one of these, so that it can be found in any text."""


class OneThread(asyncio.SelectorEventLoop):
    """Does other threads' work in its own, so that a seed always gives the same run."""

    def run_in_executor(self, executor, job, *arguments):
        done = self.create_future()

        def work():
            try:
                done.set_result(job(*arguments))
            except Exception as error:
                done.set_exception(error)

        self.call_soon(work)
        return done

    error = None

    def call_exception_handler(self, context):
        self.error = context.get("exception") or AssertionError(context["message"])

    def _run_once(self):
        assert self._ready, "a request is never answered"
        super()._run_once()

    async def quiet(self):
        while self._ready:
            await asyncio.sleep(0)
        if self.error:
            raise self.error


class Disk:
    def __init__(self, chance, counts):
        self._chance, self._counts = chance, counts
        self.mend()

    def mend(self):
        self.statements_left, self.commits_fail, self.failed = None, False, False

    def statement(self, connection):
        if self.statements_left is not None:
            self.statements_left -= 1
            if self.statements_left < 0:
                self.statements_left = None
                self._fail(connection, "statement")

    def commit(self, connection):
        if self.commits_fail:
            self._fail(connection, "commit")

    def _fail(self, connection, what):
        self.failed = True
        self._counts[f"failed {what}"] += 1
        if self._chance.random() < 0.5:  # SQLite may or may not undo the whole transaction.
            connection.rollback()
        error = sqlite3.OperationalError("the simulated disk failed")
        error.sqlite_errorcode = self._chance.choice([sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR])
        raise error


class Connection(sqlite3.Connection):
    disk = None

    def execute(self, sql, values=()):
        if self.disk:
            self.disk.statement(self)
        return super().execute(sql, values)

    def commit(self):
        if self.disk:
            self.disk.commit(self)
        super().commit()


class Machine:
    def __init__(self, folder, seed, counts):
        self.folder, self.chance = folder, Random(f"machine {seed}")
        self.disk, self.time_of_day = Disk(self.chance, counts), 1.8e9
        self.seeds = []
        """All that any house has been given."""

    def house(self, ledger):
        return House(ledger, self._seed, self._now, self._deck_seed, Random(self.chance.random()))

    def _seed(self):
        self.seeds.append(f"{SEED_MARK}{self.chance.getrandbits(224):056x}")
        return self.seeds[-1]

    def _deck_seed(self):
        self.seeds.append(f"{DECK_MARK}{self.chance.randrange(10**13):013}")
        return self.seeds[-1]

    def _now(self):
        return datetime.fromtimestamp(self.time_of_day, UTC)


class Process(Ledger):
    """One run of the program. Its start raises a LedgerError if the disk fails."""

    def __init__(self, machine):
        self._locks = []
        if machine.chance.random() < 0.5:  # So that a refusal has no rollback to hide behind.
            self.savepoint = nullcontext
        with patch("sqlite3.connect", partial(sqlite3.connect, factory=Connection)):
            super().__init__(machine.folder)
        self.execute("PRAGMA synchronous = OFF")  # No power is cut here.
        self.house, self.clock = machine.house(self), StillClock()
        self.floor = Floor(self.house, self.clock)
        self._connection.disk = machine.disk
        try:
            with self.transaction():
                recover(self.house)
        except Exception:
            self.kill()
            raise

    def lock(self, name):
        if lock := super().lock(name):
            self._locks.append(lock)
        return lock

    def kill(self):
        for lock in self._locks:
            lock.release()
        self.close()
