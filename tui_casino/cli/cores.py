"""Spreads work over the cores, and hands the results back in order.

Not with a `Pool`, which can hang if it is stopped in a long message or if a worker is killed.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, TypeVar, cast

from tui_casino.games.refusal import Refusal

Job = TypeVar("Job")
Result = TypeVar("Result")

FEW_JOBS = 2
"""So many are done sooner than workers could be started."""
JOBS_AHEAD = 2
"""For each worker. No more are taken, so memory stays level however slowly results are read."""


def spread(
    work: Callable[[Job], Result], jobs: Iterable[Job]
) -> Generator[tuple[Job, Result], None, None]:
    """Each worker is given `work` once, so whatever that remembers serves all of its jobs."""
    jobs = iter(jobs)
    first = [*islice(jobs, max(os.cpu_count() or 1, FEW_JOBS + 1))]
    if len(first) <= FEW_JOBS:
        yield from ((job, work(job)) for job in first)
        return
    from multiprocessing.connection import wait

    jobs, count = chain(first, jobs), min(len(first), os.cpu_count() or 1)
    taken: deque[tuple[Job, list[Result]]] = deque()
    busy: dict[Any, list[Result]] = {}
    with _workers(work, count) as idle:
        while True:
            for job in islice(jobs, min(len(idle), count * JOBS_AHEAD - len(taken))):
                taken.append((job, busy.setdefault(line := idle.pop(), [])))
                with _hearing():
                    line.send(job)
            if not taken:
                return
            if taken[0][1]:
                job, (result,) = taken.popleft()
                yield job, result
                continue
            for line in cast(list[Any], wait(busy)):
                with _hearing():
                    busy.pop(line).append(line.recv())
                idle.append(line)


@contextmanager
def _hearing() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Refusal("a worker process was stopped, so the work is unfinished") from None


@contextmanager
def _workers(work: Callable[[Any], Any], count: int) -> Iterator[list[Any]]:
    """A line to each."""
    from multiprocessing import Pipe, Process

    lines, workers = list[Any](), list[Process]()
    answer = signal.signal(signal.SIGINT, signal.SIG_IGN)  # They are born deaf to Ctrl+C.
    try:
        for _ in range(count):
            ours, theirs = Pipe()
            lines.append(ours)
            with theirs:
                (worker := Process(target=_serve, args=(work, theirs, lines), daemon=True)).start()
            workers.append(worker)
        signal.signal(signal.SIGINT, answer)
        yield lines
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _serve(work: Callable[[Any], Any], line: Any, inherited: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows they are not born so.
    for other in inherited:
        other.close()  # Or it would never hear that the command has been killed.
    with suppress(EOFError, ConnectionError):
        while True:
            line.send(work(line.recv()))
