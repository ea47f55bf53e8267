import gc
import sys
from typing import TYPE_CHECKING

from tui_casino.cli.options import Options, read_patience
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game

if TYPE_CHECKING:
    from tui_casino.house.house import House
    from tui_casino.ledger.accounts import Player

CLEAR = "\x1b[H\x1b[2J\x1b[3J"


def play(options: Options, table: str | None, kiosk: bool, idle: str | None) -> int:
    return _open(options, None if table is None else read_game(table).name, kiosk, idle)


def learn(options: Options, lesson: str | None, kiosk: bool, idle: str | None) -> int:
    from tui_casino.ui.lessons.course import way_to

    return _open(options, way_to(lesson), kiosk, idle)


def _open(options: Options, table: str | None, kiosk: bool, idle: str | None) -> int:
    patience = read_patience(idle, kiosk)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("the casino needs a terminal: to play without one, see `bet --help`")
    # Imports make many objects and no garbage, so collecting among them only costs time.
    gc.disable()
    import asyncio

    from tui_casino.cli.door import admitted, opened

    if kiosk:
        with opened(options) as house:
            return asyncio.run(_sit(house, None, table, patience))
    with admitted(options) as (house, player):
        return asyncio.run(_sit(house, player, table, patience))


async def _sit(
    house: "House", player: "Player | None", table: str | None, patience: float | None
) -> int:
    """With no player, it is a kiosk."""
    from tui_casino.cli.signals import ignore_the_keyboards, on_stop
    from tui_casino.house.clock import RoomClock
    from tui_casino.house.floor import Floor
    from tui_casino.kiosk.guests import Guests
    from tui_casino.kiosk.seat import CRASHED, Seat
    from tui_casino.ui.internals.sharing import share_the_process
    from tui_casino.ui.terminal import LOCAL_DRIVER
    from tui_casino.ui.venue import Venue

    gc.freeze()
    gc.set_threshold(10_000, 3, 50)  # The lobby collects what is left, while nobody waits.
    gc.enable()
    floor = Floor(house)
    seat = Seat(floor, Venue(LOCAL_DRIVER, kiosk=player is None, patience=patience), table)
    on_stop(seat.stop)
    try:
        if player:
            return int(await seat.play(player) == CRASHED)
        ignore_the_keyboards()
        share_the_process()
        print(CLEAR, end="", flush=True)  # What lies under the app shows between two visitors.
        guests = Guests(floor, RoomClock())
        await guests.adopt(grace=0)
        await seat.be_a_kiosk(guests)
        await guests.close()
        return 0
    finally:
        await floor.close()
