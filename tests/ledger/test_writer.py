import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from tui_casino.games.refusal import Refusal
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.writer import Writer


@pytest.fixture
async def writer(ledger):
    writer = Writer(ledger)
    yield writer
    await writer.close()


def adding(ledger, name):
    return lambda: ledger.accounts.add(name, name).name


async def test_the_loop_runs_during_a_sync_and_jobs_that_arrive_share_the_next(ledger, writer):
    loop, commit, commits = asyncio.get_running_loop(), ledger.commit, []
    syncing, disk = asyncio.Event(), threading.Event()

    def slow_commit():
        loop.call_soon_threadsafe(syncing.set)
        assert disk.wait(30)
        commits.append(commit())

    ledger.commit = slow_commit
    first = asyncio.create_task(writer.run(adding(ledger, "a")))
    await syncing.wait()
    assert not first.done()
    rest = asyncio.gather(*(writer.run(adding(ledger, name)) for name in "bcd"))
    loop.call_soon(disk.set)
    assert (await first, await rest, len(commits)) == ("a", ["b", "c", "d"], 2)


async def test_a_job_that_fails_is_undone_alone(casino, ledger, writer):
    def half_done():
        adding(ledger, "b")()
        raise Refusal("no")

    jobs = adding(ledger, "a"), half_done, adding(ledger, "c")
    answers = await asyncio.gather(*map(writer.run, jobs), return_exceptions=True)
    assert [str(answer) for answer in answers] == ["a", "no", "c"]
    with closing(Ledger(casino.home)) as other:
        assert [bool(other.accounts.find(name)) for name in "abc"] == [True, False, True]


async def test_when_the_commit_fails_no_result_and_no_refusal_gets_out(ledger, writer):
    def failing_commit():
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    def refuse():
        raise Refusal("that tile is a mine")

    commit, ledger.commit = ledger.commit, failing_commit
    jobs = adding(ledger, "a"), refuse
    answers = await asyncio.gather(*map(writer.run, jobs), return_exceptions=True)
    assert [type(answer) for answer in answers] == [LedgerError, LedgerError]
    ledger.commit = commit
    assert await writer.run(lambda: ledger.accounts.find("a")) is None
