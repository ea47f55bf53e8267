"""What a start must put right: rooms whose process was killed, and a newly opened backup."""

from tui_casino.games.registry import SOLO
from tui_casino.house.house import House
from tui_casino.house.pit import Pit
from tui_casino.ledger.inspection import Inspection


def recover(house: House) -> None:
    """Inside a transaction. A room whose process lives is not touched."""
    ledger, is_backup = house.ledger, house.ledger.is_unopened_backup()
    for room in ledger.rooms.unsettled():
        if lock := ledger.rooms.lock(room):
            try:
                Pit(house, room, void=is_backup)
            finally:
                lock.release()
    if is_backup:
        _retire_seeds(house)
        ledger.open_backup()


def _retire_seeds(house: House) -> None:
    """Players have gone on since the copy was made, so they have seen the seeds that it holds."""
    ledger, cashier = house.ledger, house.cashier
    for room in ledger.rooms.all():
        ledger.rooms.reseal(room, *cashier.sealed_seed())
    for player in Inspection(ledger).players():
        house.poker.retire(player)
        for spot in (spot for spot in ledger.spots.of(player) if spot.game in SOLO):
            if spot.open_round:
                cashier.settle(cashier.void(cashier.recall(ledger.rounds.get(spot.open_round))))
            ledger.spots.reseal(player, spot.game, *cashier.sealed_seed())
        house.pairs.retire(player)
