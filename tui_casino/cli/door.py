"""How commands get into the house."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tui_casino.cli.options import Options
from tui_casino.house.house import House
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger


@contextmanager
def admitted(options: Options) -> Iterator[tuple[House, Player]]:
    name = options.name  # Read first, so that a bad one creates nothing.
    with closing(Ledger(options.folder)) as ledger:
        house = House(ledger)
        with ledger.transaction():
            recover(house)
            player = house.admit(name)
        yield house, player


def recover(house: House) -> None:
    if house.ledger.rooms.unsettled():
        from tui_casino.house.pit import recover_rooms

        recover_rooms(house)
