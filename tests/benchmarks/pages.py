"""Long jobs, and a full ledger, as they are met through the screens."""

from statistics import median

from tests.benchmarks.crowd import TO_THE_LABS_ROUNDS
from tests.benchmarks.rounds import build_ledger
from tests.benchmarks.screens import (
    LARGE,
    come_to_rest,
    environment,
    seated,
    seconds_to_answer,
    seconds_to_settle,
    seconds_to_show,
)
from tests.support import COMMAND
from tui_casino.games.registry import SOLO

SIZES = 10_000, 100_000
UP = b"\x1b[A"


def a_visit(env):
    took = {"start": seconds_to_show([COMMAND], env, b"virtual credits")}
    with seated(env, [], LARGE) as terminal:
        for page, key in ("History", b"h"), ("Statistics", b"t"):
            took[page] = seconds_to_settle(terminal, key)
            come_to_rest(terminal, b"\x1b", 0.3)
        come_to_rest(terminal, b"1", 0.2)
        bets = []
        for _ in range(5):
            bets.append(seconds_to_answer(terminal, b" "))
            come_to_rest(terminal, b"z")
        assert "✓ payout" in terminal.text
    return took | {"a bet": median(bets)}


def visits(*folders):
    """The medians in each folder, by what was timed. The visits take turns."""
    runs = [[a_visit(environment(folder)) for folder in folders] for _ in range(5)]
    columns = [*zip(*runs, strict=True)]
    return {what: [median(run[what] for run in runs) for runs in columns] for what in runs[0][0]}


def rate(terminal, count, key, said):
    took = seconds_to_settle(terminal, key, silence=1)
    assert said in terminal.text, terminal.text
    return f"{count / took:,.0f}"


def long_jobs(folder, count):
    """`folder` holds a ledger of so many rounds."""
    path, rates = str(folder / f"{count}.jsonl").encode(), {}
    with seated(environment(folder), [], LARGE) as terminal:
        come_to_rest(terminal, b"h", 0.3)
        rates["verify all"] = rate(terminal, count, b"a", f"{count:,}")
        come_to_rest(terminal, b"x\x15" + path, 0.3)
        rates["export"] = rate(terminal, count, b"\r", f"{count:,} receipts went")
        for keys in b"\x1b", b"v", UP + path:
            come_to_rest(terminal, keys, 0.3)
        rates["the Verifier"] = rate(terminal, count, b"\r", f"{count:,}")
        for keys in b"\x1b", b"\x1b", b"b", TO_THE_LABS_ROUNDS + b"%d\r" % (10 * count):
            come_to_rest(terminal, keys, 0.3)
        rates["the lab, with ten times as many"] = rate(terminal, 10 * count, b" ", "Done.")
    return "; ".join(f"{what} {figure}" for what, figure in rates.items())


def measure(folder):
    for count in SIZES:
        build_ledger(home := folder / str(count), [*SOLO.values()], count)
        yield f"Rounds a second, of {count:,} at all solo tables", long_jobs(home, count)
