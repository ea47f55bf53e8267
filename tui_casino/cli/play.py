import gc
import sys
from typing import TYPE_CHECKING

from tui_casino.cli.options import Options
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game

if TYPE_CHECKING:
    from tui_casino.house.house import House
    from tui_casino.ledger.accounts import Player


def play(options: Options, table: str | None) -> int:
    game = None if table is None else read_game(table).name
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("the casino needs a terminal: to play without one, see `bet --help`")
    # Imports make many objects and no garbage, so collecting among them only costs time.
    gc.disable()
    import asyncio

    from tui_casino.cli.door import admitted

    with admitted(options) as (house, player):
        return asyncio.run(_visit(house, player, game))


async def _visit(house: "House", player: "Player", table: str | None) -> int:
    import asyncio
    import signal

    from tui_casino.house.floor import Floor
    from tui_casino.house.visit import Visit
    from tui_casino.ui.app import Casino
    from tui_casino.ui.terminal import LOCAL_DRIVER

    gc.freeze()
    gc.enable()
    floor = Floor(house)
    try:
        visit = Visit(floor, player)
        preferences, purse = await visit.preferences(), await visit.purse()
        app = Casino(visit, preferences, purse, table, driver_class=LOCAL_DRIVER)
        if sys.platform != "win32":
            for stop in signal.SIGHUP, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(stop, app.exit)
        await app.run_async()
    finally:
        await floor.close()
    return app.return_code or 0
