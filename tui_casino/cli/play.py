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
    from tui_casino.house.visit import Visit
    from tui_casino.ledger.writer import Writer
    from tui_casino.ui.app import Casino
    from tui_casino.ui.terminal import LOCAL_DRIVER

    gc.freeze()
    gc.enable()
    writer = Writer(house.ledger)
    try:
        visit = Visit(house, writer, player)
        purse, _ = await visit.overview()
        app = Casino(visit, await visit.preferences(), purse, table, driver_class=LOCAL_DRIVER)
        await app.run_async()
    finally:
        await writer.close()
    return app.return_code or 0
