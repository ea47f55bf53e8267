"""A ledger that is full, against a new one: commands, screens, and peak memory."""

from contextlib import closing
from statistics import median

from tests.benchmarks.costs import Cost, cost, rate
from tests.benchmarks.pages import visits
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
        for what, (ours, few, none) in visits(full, small, empty).items():
            yield (
                f"On the screen, {what}, {count:,}",
                f"{ours * 1000:.0f} ms; ratio to a new ledger {ours / none:.2f}, "
                f"and to one with two pages at each table {ours / few:.2f}",
            )
        for command in ["balance"], ["bet", "dice", "--refill"]:
            yield f"One {command[0]}, {count:,}", commanded(command, full, new)
