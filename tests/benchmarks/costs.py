"""What a whole command costs, with its start-up and its workers, and what a bare commit does."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
took = time.perf_counter() - started
with open(sys.argv[1], "w") as file:
    print(took, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=file)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    kilobytes: float
    """The peak of its largest process."""


def cost(command, env):
    """The command must succeed."""
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    with tempfile.NamedTemporaryFile("r") as file:
        meter = sys.executable, "-S", "-c", METER, file.name
        subprocess.run([*meter, *map(str, command)], env=env, check=True, **quiet)
        return Cost(*map(float, file.read().split()))


def rate(count, took):
    return f"{count / took.seconds:,.0f} a second ({took.cpu_seconds / count * 1e6:.1f} µs of CPU)"


def bare_commits_a_second(path, count=5000):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rounds (round)"
        )
        started = time.perf_counter()
        for _ in range(count):
            database.execute("INSERT INTO rounds VALUES (?)", ["x" * 200])
        return count / (time.perf_counter() - started)
