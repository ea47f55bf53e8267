"""Serves requests in order. Those that arrive while one batch is served form the next."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

Request = TypeVar("Request")


class Batcher(Generic[Request]):
    def __init__(self, serve: Callable[[list[Request]], Awaitable[list[Any]]]) -> None:
        """`serve` gives each request's answer or its exception, or raises one for them all."""
        self._serve = serve
        self._waiting: list[tuple[Request, asyncio.Future[Any]]] = []
        self._working: asyncio.Task[None] | None = None

    def ask(self, request: Request) -> asyncio.Future[Any]:
        """The request is served even if the answer is cancelled."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._working is None or self._working.done():
            # The task serves everyone, so it must not inherit the context of whoever came first.
            self._working = asyncio.create_task(self._work(), context=contextvars.Context())
        return answer

    async def drain(self) -> None:
        if self._working:
            await asyncio.shield(self._working)

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._serve([request for request, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
