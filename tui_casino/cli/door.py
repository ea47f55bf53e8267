"""How commands get into the house."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tui_casino.cli.options import Options
from tui_casino.games.refusal import Refusal
from tui_casino.house.house import House
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger


@contextmanager
def opened(options: Options) -> Iterator[House]:
    with closing(Ledger(options.folder)) as ledger, _blaming_damage(ledger):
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


@contextmanager
def _blaming_damage(ledger: Ledger) -> Iterator[None]:
    """Rows that contradict each other can trip any rule. On a sound ledger the error is ours."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        from tui_casino.house.audit import Audit

        with ledger.snapshot():
            fault = next(Audit(ledger).faults(), None)
        if fault is None:
            raise
        raise ledger.damage("`tui-casino audit` lists its faults") from None
