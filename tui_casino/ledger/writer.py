"""Lets an event loop use the database without waiting for its lock or its disk."""

import asyncio
import contextvars
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from tui_casino.ledger.database import Database

T = TypeVar("T")


class Writer:
    """Runs jobs in order. Those that arrive during one commit share the next.

    Only BEGIN and COMMIT, which wait, go to the thread. The statements between them work on cached
    pages, and on a thread each would have to win the GIL back from a busy loop.
    """

    def __init__(self, database: Database) -> None:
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
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._commit([job for job, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)

    async def _commit(self, jobs: list[Callable[[], Any]]) -> list[Any]:
        off_loop = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        with self._database.explaining():
            await off_loop(self._database.begin)
            try:
                results = [self._attempt(job) for job in jobs]
                await off_loop(self._database.commit)
            except Exception:
                await off_loop(self._database.rollback)
                raise
        return results

    def _attempt(self, job: Callable[[], Any]) -> Any:
        try:
            with self._database.savepoint():
                return job()
        except sqlite3.Error:
            raise  # SQLite may have undone the whole transaction.
        except Exception as error:
            return error
