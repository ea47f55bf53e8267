"""Spreads work over the cores, and hands the results back in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

FEW_JOBS = 2
"""So many are done sooner than workers could be started."""
JOBS_AHEAD = 3
"""For each worker. No more are taken, so memory stays level however slowly results are read."""

_work: Callable[[Any], Any]


def spread(
    work: Callable[[Job], Result], jobs: Iterable[Job]
) -> Generator[tuple[Job, Result], None, None]:
    """Each worker is given `work` once, so whatever that remembers serves all of its jobs."""
    jobs = iter(jobs)
    first = [*islice(jobs, FEW_JOBS + 1)]
    if len(first) <= FEW_JOBS:
        yield from ((job, work(job)) for job in first)
        return
    from multiprocessing.pool import AsyncResult, Pool

    workers, running = os.cpu_count() or 1, deque[tuple[Job, AsyncResult[Result]]]()
    answer = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Workers are born deaf to Ctrl+C.
    with Pool(workers, _start, [work]) as pool:
        signal.signal(signal.SIGINT, answer)
        for job in chain(first, jobs):
            running.append((job, pool.apply_async(_do, [job])))
            if len(running) >= workers * JOBS_AHEAD:
                job, result = running.popleft()
                yield job, result.get()
        yield from ((job, result.get()) for job, result in running)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows they are not.


def _do(job: object) -> Any:
    return _work(job)
