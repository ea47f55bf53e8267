"""Lets an event loop use the database without waiting for its lock or its disk."""

import asyncio
import contextvars
import sqlite3
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tui_casino.ledger.database import Database

T = TypeVar("T")

SWITCH_INTERVAL = 0.0002
"""The thread must win the GIL back after each statement. At Python's usual 5 ms a busy loop, which
lets go of it only for an instant between frames, can keep a bet waiting for many seconds."""


class Writer:
    """Runs jobs in order, on one thread. Those that arrive during one commit share the next."""

    def __init__(self, database: Database) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._database = database
        self._thread = ThreadPoolExecutor(1, "ledger")
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._working: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """The job's result or its error, but neither before the commit is on the disk."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if self._working is None or self._working.done():
            # The task serves everyone, so it must not inherit the context of whoever came first.
            self._working = asyncio.create_task(self._work(), context=contextvars.Context())
        return await answer

    async def close(self) -> None:
        if self._working:
            await self._working
        self._thread.shutdown()

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                jobs = [job for job, _ in batch]
                results = await loop.run_in_executor(self._thread, self._commit, jobs)
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)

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
