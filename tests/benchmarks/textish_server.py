"""Our app, house and frame rate, served by the textish library in place of our own server."""

import json
import socket
from itertools import count, cycle

import textish

from tests.benchmarks.screens import WORDS_SOLO
from tui_casino.cli.options import Options
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.preferences import Preferences
from tui_casino.house.slips import Purse
from tui_casino.house.visit import Visit
from tui_casino.kiosk.pacer import FASTEST
from tui_casino.ledger.ledger import Ledger
from tui_casino.ui.app import Casino
from tui_casino.ui.clock import FrameClock

folder = Options(None, None, False).folder
floor, tables, numbers = Floor(House(Ledger(folder))), cycle(WORDS_SOLO), count()


def new_app():
    # The factory cannot await the writer, which is idle: players arrive before any of them bets.
    with floor.house.ledger.transaction():
        visit = Visit(floor, floor.house.admit(str(next(numbers))))
    clock = FrameClock(fastest=FASTEST)
    return Casino(visit, Preferences(), Purse(1_000_00, 0), next(tables), clock=clock)


with socket.create_server(("127.0.0.1", 0)) as free:
    port = free.getsockname()[1]
print(json.dumps({"port": port}), flush=True)
textish.serve(new_app, port=port, host_key_path=str(folder / "key"), log_level=None)
