"""Lets an event loop use the database without waiting for its lock or its disk."""

import asyncio
import sqlite3
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tui_casino.ledger.batcher import Batcher
from tui_casino.ledger.database import Database

T = TypeVar("T")

SWITCH_INTERVAL = 0.0002
"""The thread must win the GIL back after each statement. At Python's usual 5 ms a busy loop, which
lets go of it only for an instant between frames, can keep a bet waiting for many seconds."""


class Writer:
    """Runs jobs in order, on one thread. Those that arrive during one commit share the next."""

    def __init__(self, database: Database) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        # Each job has a savepoint, under which SQLite would keep its undo log in a file.
        database.execute("PRAGMA temp_store = MEMORY")
        self._database = database
        self._thread = ThreadPoolExecutor(1, "ledger")
        self._jobs = Batcher(self._serve)

    async def run(self, job: Callable[[], T]) -> T:
        """The job's result or its error, but neither before the commit is on the disk."""
        result: T = await self._jobs.ask(job)
        return result

    async def close(self) -> None:
        await self._jobs.drain()
        self._thread.shutdown()

    async def _serve(self, jobs: list[Callable[[], Any]]) -> list[Any]:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, jobs)

    def _commit(self, jobs: list[Callable[[], Any]]) -> list[Any]:
        with self._database.transaction():
            return [self._attempt(job) for job in jobs]

    def _attempt(self, job: Callable[[], Any]) -> Any:
        try:
            with self._database.savepoint():
                return job()
        except sqlite3.Error:
            raise  # SQLite may have undone the whole transaction.
        except Exception as error:
            return error
