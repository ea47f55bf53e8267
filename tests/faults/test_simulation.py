"""For a longer run: STEPS=1000000 SEED=7 pytest -n0 -s tests/faults/test_simulation.py"""

import asyncio
import os
from contextlib import closing

from tests.faults.machine import OneThread
from tests.faults.simulation import Simulation
from tui_casino.games.schemes import PLAYABLE
from tui_casino.ledger import database

STEPS, SEED = int(os.environ.get("STEPS", 6000)), int(os.environ.get("SEED", 0))
REQUESTS = "bet", "move", "room bet", "room move", "deal", "poker move", "rotate", "refill"
MUST_HAPPEN = {
    *(f"settled {table} ({scheme})" for scheme, table in PLAYABLE),
    *(f"{request}: {answer}" for request in REQUESTS for answer in ("taken", "refused")),
    *("auto-bet: taken", "salvo round", "room round in company", "bet given back", "house's void"),
    *("failed statement", "failed commit", "bet: lost to the disk", "room bet: lost to the disk"),
    *("disconnect", "jump back", "jump ahead", "restart after a kill", "restore"),
}


async def simulate(folder):
    with closing(Simulation(folder, SEED)) as simulation:
        try:
            await simulation.run(STEPS)
        except Exception as error:
            error.add_note(f"SEED={SEED} fails at step {simulation.step}")
            raise
    return +simulation.counts


def test_no_fault_loses_a_credit_reuses_a_seed_or_shows_one_early(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_PATIENCE", 0)  # On one thread, nobody else holds the lock.
    with asyncio.Runner(loop_factory=OneThread) as runner:
        counts = runner.run(simulate(tmp_path))
    print(*(f"\n{count:>9,} {what}" for what, count in sorted(counts.items())))
    assert MUST_HAPPEN - counts.keys() == set()
