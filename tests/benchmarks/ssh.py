"""The server on one core with a real ledger, beside a process for each player on that same core.

The clients have the other cores. It needs Linux.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import asyncssh

from tests.benchmarks.crowd import Player, Scientist, played
from tests.benchmarks.screens import WORDS_SOLO, cpu_seconds, environment
from tests.kiosk.serving import connect
from tests.support import COMMAND

CORE, *OTHER_CORES = sorted(os.sched_getaffinity(0))
SLOW_DISK = """
import time, tui_casino.cli
from tui_casino.ledger.database import Database
def commit(self, commit=Database.commit, seen=[0]):
    commit(self)
    if seen != (now := [self._connection.total_changes]):
        seen[:] = now
        time.sleep(0.03)
Database.commit = commit
tui_casino.cli.main()
"""


def on_one_core():
    os.sched_setaffinity(0, [CORE])


def megabytes(process):
    """With shared pages divided among the processes that share them."""
    rollup = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
    return int(re.search(r"Pss: +(\d+)", rollup)[1]) / 1000


def seated_at(tables, count):
    return [Player(table) for table in islice(cycle(tables), count)]


def full_house(count):
    """One in ten is at Hold'em, and one runs the lab."""
    poker = count // 10
    return [*seated_at(WORDS_SOLO, count - poker - 1), *seated_at(["holdem"], poker), Scientist()]


@asynccontextmanager
async def server(env, command=(COMMAND,)):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "preexec_fn": on_one_core}
    with subprocess.Popen([*command, "serve", "--port", "0", "--json"], env=env, **options) as it:
        try:
            it.port = json.loads(it.stdout.readline())["port"]
            yield it
        finally:
            it.kill()


async def over_ssh(port, player, by_command=True):
    class Session(asyncssh.SSHClientSession):
        def data_received(self, data, datatype):
            player.hear(data)

    connection = await connect(port, user="guest")
    terminal = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
    channel, _ = await connection.create_session(
        Session,
        f"play {player.table}" if by_command and player.table else (),
        env={"COLORTERM": "truecolor"},
        **terminal,
    )
    player.send = channel.write
    await player.sit_down()
    return connection


async def in_a_process(env, number, player, stack):
    """With no SSH in between, which favours it."""
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    command = [COMMAND, "--player", str(number), "play", *filter(None, [player.table])]
    process = subprocess.Popen(
        command, stdin=slave, stdout=slave, stderr=slave, env=env, preexec_fn=on_one_core
    )
    loop = asyncio.get_running_loop()
    loop.add_reader(master, lambda: player.hear(os.read(master, 1 << 16)))
    for undo in (os.close, master), (os.close, slave), (process.wait,), (process.kill,):
        stack.callback(*undo)
    stack.callback(loop.remove_reader, master)
    player.send = lambda data: os.write(master, data)
    await player.sit_down()
    return process


async def timed(arrival):
    started = time.perf_counter()
    return await arrival, time.perf_counter() - started


def summary(speed, size, waits):
    return f"{speed}; {size:.1f} MB each; first frame in {median(waits) * 1000:.0f} ms"


async def one_process(env, players, by_command=True, **options):
    async with server(env, **options) as process:
        await asyncio.sleep(1)
        empty = megabytes(process)
        connections, waits = zip(
            *[await timed(over_ssh(process.port, each, by_command)) for each in players],
            strict=True,
        )
        spent, started = cpu_seconds(process), time.perf_counter()
        speed = await played(players)
        busy = (cpu_seconds(process) - spent) / (time.perf_counter() - started)
        size = (megabytes(process) - empty) / len(players)
        for connection in connections:
            connection.abort()
    return f"{summary(speed, size, waits)}; {busy:.0%} busy"


async def a_process_each(env, players):
    with ExitStack() as stack:
        arrivals = [await timed(in_a_process(env, *each, stack)) for each in enumerate(players)]
        processes, waits = zip(*arrivals, strict=True)
        speed = await played(players)
        return summary(speed, sum(map(megabytes, processes)) / len(players), waits)


async def comings_and_goings(env):
    """Ten at a time come, bet and vanish, while one stays, so that the house is never empty."""

    async def visit(player):
        connection = await over_ssh(process.port, player)
        await player.bet()
        connection.abort()

    async with server(env) as process:
        sizes, stayer = [], await over_ssh(process.port, Player("dice"))
        for _ in range(5):
            for _ in range(20):
                await asyncio.gather(*map(visit, seated_at(WORDS_SOLO, 10)))
            sizes.append(f"{megabytes(process):.0f}")
        stayer.abort()
        await asyncio.sleep(4)
        before = cpu_seconds(process)
        await asyncio.sleep(3)
        idle = (cpu_seconds(process) - before) / 3
    return f"{', '.join(sizes)} MB; then idle at {idle:.2%} of a core"


def measure(folder):
    os.sched_setaffinity(0, OTHER_CORES or [CORE])
    slow = {"command": (sys.executable, "-c", SLOW_DISK)}
    runs = {
        **{
            f"{count}, a full house": partial(one_process, players=full_house(count))
            for count in (10, 60, 80, 100, 150, 200)
        },
        "100, a process each": lambda env: a_process_each(env, full_house(100)),
        "30 across the tables": lambda env: one_process(env, seated_at(WORDS_SOLO, 30)),
        "30, with 30 ms for each sync": lambda env: one_process(
            env, seated_at(WORDS_SOLO, 30), **slow
        ),
        "100 in one Crash room": lambda env: one_process(env, seated_at(["crash"], 100)),
        "Memory after each 200 of 1,000 connections": comings_and_goings,
    }
    if find_spec("textish"):
        peer = {
            "by_command": False,
            "command": (sys.executable, "-m", "tests.benchmarks.textish_server"),
        }
        for count in 15, 30:
            players = seated_at(WORDS_SOLO, count)
            runs[f"{count} through textish"] = partial(one_process, players=players, **peer)
    for number, (what, run) in enumerate(runs.items()):
        if re.search(os.environ.get("ONLY", ""), what):
            yield what, asyncio.run(run(environment(folder / str(number))))
    os.sched_setaffinity(0, [CORE, *OTHER_CORES])
