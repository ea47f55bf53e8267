"""How commands get into the house."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tui_casino.cli.options import Options
from tui_casino.house.house import House
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger


@contextmanager
def opened(options: Options) -> Iterator[House]:
    with closing(Ledger(options.folder)) as ledger:
        house = House(ledger)
        with ledger.transaction():
            # Rarely is there anything to put right, and then the rooms need not be imported.
            if ledger.rooms.unsettled() or ledger.is_unopened_backup():
                from tui_casino.house.recovery import recover

                recover(house)
        yield house


@contextmanager
def admitted(options: Options) -> Iterator[tuple[House, Player]]:
    name = options.name  # Read first, so that a bad one creates nothing.
    with opened(options) as house:
        with house.ledger.transaction():
            player = house.admit(name)
        yield house, player
