"""`simulate` and `audit` at every table, against the hashing alone. CPU time, on one core."""

import hashlib
import hmac
import time
from contextlib import closing
from random import Random
from statistics import mean

from numpy.random import PCG64

from tests.benchmarks.rounds import any_run, build_ledger
from tests.support import sampled
from tui_casino.fair.seeds import Seeds
from tui_casino.games.game import odds_of
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.schemes import PLAYABLE
from tui_casino.house.audit import Audit
from tui_casino.lab.simulation import Simulation
from tui_casino.ledger.ledger import Ledger

SIMULATED, AUDITED, HANDS = 2000, 500, 50
"""The usual sizes. Each is also measured at ten times that."""
BETS = 4
KEY, MESSAGE = b"5e" * 32, b"0123456789abcdef:1000:0"


def microseconds(work, count):
    started = time.process_time()
    work()
    return (time.process_time() - started) / count * 1e6


def least(work, count=1000):
    def repeat():
        for _ in range(count):
            work()

    return min(microseconds(repeat, count) for _ in range(5))


def drawing(game, runs):
    """What the standard library takes over a round's HMAC blocks, or NumPy over a deck's words."""
    if game is HOLDEM:
        return least(lambda: PCG64(2**62).random_raw(36), 100)
    traces = [(game.trace(Seeds("a", "b", n)), run) for n in range(20) for run in runs]
    for trace, run in traces:
        game.draw(trace, run.seat.params)
    blocks = mean(len(trace.blocks) for trace, _ in traces)
    return blocks * least(lambda: hmac.digest(KEY, MESSAGE, "sha256"))


def simulating(runs, count):
    def simulate():
        for run in runs:
            sampled(Simulation(run.game, run.seat, run.tactic, "seed"), range(count // len(runs)))

    for run in runs:
        odds_of(run.game, run.seat.params)  # Once for a run, however long.
    return microseconds(simulate, count)


def auditing(folder):
    with closing(Ledger(folder)) as ledger, ledger.snapshot():
        audit, faults = Audit(ledger), []
        took = microseconds(lambda: faults.extend(audit.faults()), audit.rounds)
    assert not faults, faults[:3]
    return took


def beside(usual, tenfold, hashing):
    return (
        f"{usual:5.1f} and {tenfold:5.1f} µs a round; hashing {hashing:4.1f}; "
        f"ratios {usual / hashing:4.1f} and {tenfold / hashing:4.1f}"
    )


def measure(folder):
    for (scheme, name), game in PLAYABLE.items():
        chance, home = Random(name), folder / f"{scheme}-{name}"
        runs = [any_run(game, chance, 1) for _ in range(BETS)]
        if game.has_odds:
            costs = [simulating(runs, times * SIMULATED) for times in (1, 10)]
            yield f"simulate {name} ({scheme})", beside(*costs, drawing(game, runs))
        costs = []
        for times in 1, 9:
            build_ledger(home, [game], times * (HANDS if game is HOLDEM else AUDITED), times)
            costs.append(auditing(home))
        committing = least(lambda: hashlib.sha256(KEY).hexdigest())
        yield f"audit {name} ({scheme})", beside(*costs, drawing(game, runs) + committing)
