"""What each table's frames cost while its rounds are played: CPU time, and bytes on the line.

The app is the real one, on known seeds and a clock that is moved one frame at a time.
"""

import asyncio
import time
from contextlib import closing
from statistics import mean, quantiles
from typing import NamedTuple

from rich.color import ColorSystem
from textual.geometry import Offset, Size

from tests.company import pass_time
from tests.support import known_house
from tests.ui.driving import LARGE, SMALL, Driver
from tui_casino.ledger.ledger import Ledger
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.clock import FASTEST
from tui_casino.ui.internals.drawing import Window
from tui_casino.ui.tables.registry import LISTINGS
from tui_casino.ui.widgets.cells import codes_for

PRESSES = 8
WINDOW = Window(Offset(), Size(), {}, ColorSystem.TRUECOLOR, grey=False)


class Frame(NamedTuple):
    seconds: float
    changed: int
    whole: int
    """Both in bytes, with 24-bit colour."""


def bytes_between(before, after):
    pairs = enumerate(zip(before, after, strict=True))
    rows = [(y, old, new) for y, (old, new) in pairs if old != new]
    return len(codes_for(rows, WINDOW).encode()) if rows else 0


async def frames_of(folder, table, size):
    """Space is pressed whenever the board comes to rest."""
    with closing(Ledger(folder)) as ledger:
        house = known_house(ledger)
        with ledger.transaction():
            player = house.admit("player")
        async with Driver(house, player, table).running(size) as driver:
            board, frames = driver.app.screen.board, []
            shown = nothing = [[None] * board.size.width] * board.size.height

            def record():
                nonlocal shown
                started = time.thread_time()
                board.paint(surface := Surface(*board.size, board.paper))
                took = time.thread_time() - started
                rows = surface.rows
                frames.append(Frame(took, bytes_between(shown, rows), bytes_between(nothing, rows)))
                shown = rows

            board.redraw = record
            record()
            frames.clear()
            for _ in range(3 if board.stage.scene else PRESSES):
                await driver.press("space")
                while board.moving:
                    await pass_time(driver.floor, driver.clock, FASTEST)
                    driver.app.clock.tick()
                await driver.settle()
    return frames


def summary(frames):
    """Frames in which nothing changed are left out, as they would flatter a board that waits."""
    seconds, changed, whole = zip(*(frame for frame in frames if frame.changed), strict=True)
    return (
        f"{mean(seconds) * 1000:.2f} ms, p95 {quantiles(seconds, n=20)[-1] * 1000:.2f}; "
        f"{mean(changed):,.0f} bytes, {sum(changed) / sum(whole):.0%} of {mean(whole):,.0f} whole"
    )


def measure(folder, tables=tuple(listing.game for listing in LISTINGS)):
    for table in tables:
        for width, height in SMALL, LARGE:
            frames = asyncio.run(frames_of(folder / f"{table}-{width}", table, (width, height)))
            yield f"A frame of {table}, {width}×{height}", summary(frames)
