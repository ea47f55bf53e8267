"""A ledger that is full, against a new one: commands, the screens' queries, and peak memory."""

import time
from contextlib import closing
from functools import partial
from statistics import median

from tests.benchmarks.costs import Cost, cost, rate
from tests.benchmarks.rounds import build_ledger
from tests.benchmarks.screens import environment
from tests.support import COMMAND
from tui_casino.games.registry import GAMES
from tui_casino.house.house import House
from tui_casino.ledger.ledger import Ledger
from tui_casino.ui.logbook import PAGE

SIZES = 100_000, 1_000_000
BUSY = [GAMES[name] for name in ("dice", "limbo", "plinko", "cases", "roulette")]
AT_EVERY_TABLE = 2 * PAGE


def fill(folder, count):
    """Brings the default player's rounds up to `count`.

    The oldest are two pages at every table, so that most filters must look far back.
    """
    if not any(tables(folder).values()):
        for game in GAMES.values():
            build_ledger(folder, [game], AT_EVERY_TABLE)
    build_ledger(folder, BUSY, count - sum(tables(folder).values()), count)


def asked(folder, question):
    with closing(Ledger(folder)) as ledger, ledger.transaction():
        house = House(ledger)
        return question(house, house.admit("player"))


def tables(folder):
    return {each.game: each.totals.rounds for each in asked(folder, House.summaries)}


def history(house, player, table):
    house.archive.browse(player, table, None, PAGE, newer=False)


def statistics(house, player, table):
    house.archive.course(player, table)


def milliseconds(page, house, player):
    """For each filter, with the overview that both pages ask for first."""

    def once(table):
        started = time.process_time()
        house.purse(player), house.summaries(player), page(house, player, table)
        return (time.process_time() - started) * 1000

    return [min(once(table) for _ in range(5)) for table in (None, *GAMES)]


def queries(page, *folders):
    full, small, new = (asked(folder, partial(milliseconds, page)) for folder in folders)
    worst = max(ours / theirs for ours, theirs in zip(full, small, strict=True))
    return (
        f"slowest filter {max(full):.1f} ms; new ledger {max(new):.1f} ms; "
        f"with two pages a table {max(small):.1f} ms, and to that the worst ratio {worst:.2f}"
    )


def commanded(command, *folders):
    runs = [[cost([COMMAND, *command], environment(home)) for home in folders] for _ in range(9)]
    full, new = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*runs, strict=True))
    return (
        f"{full.seconds * 1000:.0f} ms; ratio to a new ledger {full.seconds / new.seconds:.2f}, "
        f"and in CPU time {full.cpu_seconds / new.cpu_seconds:.2f}"
    )


def measure(folder):
    full, small, empty, new = (folder / name for name in ("full", "small", "empty", "new"))
    fill(small, 0)
    for count in SIZES:
        fill(full, count)
        for command in "audit", "export":
            took = cost([COMMAND, command], environment(full))
            yield f"{command}, {count:,}", f"{rate(count, took)}; {took.kilobytes / 1024:.0f} MB"
        for page in history, statistics:
            yield f"Queries for {page.__name__}, {count:,}", queries(page, full, small, empty)
        for command in ["balance"], ["bet", "dice", "--refill"]:
            yield f"One {command[0]}, {count:,}", commanded(command, full, new)
