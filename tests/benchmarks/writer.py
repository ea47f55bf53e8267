"""Many players' bets on one busy event loop: the writer, beside Python's usual switch interval."""

import asyncio
import random
import sys
import time
from contextlib import closing
from functools import partial

from tests.benchmarks.screens import p95
from tui_casino.games.game import Seat
from tui_casino.games.registry import GAMES
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.slips import Bet
from tui_casino.house.visit import Visit
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.writer import SWITCH_INTERVAL

PLAYERS, BETS, LONGEST_LOAD = 100, 2, 15


async def draw_frames(frame):
    """Keeps the loop and the GIL wholly busy, as many screens would. It stops by itself."""
    for _ in range(round(LONGEST_LOAD / frame)):
        until = time.perf_counter() + frame
        while time.perf_counter() < until:
            pass
        await asyncio.sleep(0)


async def waits(folder, interval, frame):
    dice, took, chance = GAMES["dice"], [], random.Random(1)

    async def play(visit, seal):
        for _ in range(BETS):
            await asyncio.sleep(chance.uniform(0, 4))
            started = time.perf_counter()
            _, standing = await visit.bet(
                dice, Bet(seal.commitment, "a", Seat(1_00, dice.params_type()))
            )
            seal = standing.next
            took.append(time.perf_counter() - started)

    with closing(Ledger(folder)) as ledger:
        floor = Floor(house := House(ledger))
        sys.setswitchinterval(interval)
        with ledger.transaction():
            players = [house.admit(str(number)) for number in range(PLAYERS)]
        visit = partial(Visit, floor)
        load = asyncio.create_task(draw_frames(frame))
        await asyncio.gather(*[play(visit(each), house.next_seal(each, dice)) for each in players])
        load.cancel()
        await floor.close()
    return took


def measure(folder):
    for frame in 0.0003, 0.002, 0.01:
        ours, usual = (
            p95(asyncio.run(waits(folder, each, frame))) for each in (SWITCH_INTERVAL, 0.005)
        )
        what = f"A bet at p95, {PLAYERS} players, {frame * 1000:g} ms frames"
        yield what, f"{ours}; at the usual interval {usual}"
