"""What `verify` takes from the journal, and gives to it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tui_casino.cli.options import Options
from tui_casino.cli.output import note
from tui_casino.house import journal
from tui_casino.house.house import House
from tui_casino.house.journal import Coverage, Note
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.ledger import FILE_NAME, Ledger


class Consultation(Coverage):
    def __init__(self, notes: list[Note]) -> None:
        super().__init__(notes)
        self.notes, self.pairs = notes, journal.pairs_in(notes)


@contextmanager
def consulted(options: Options) -> Iterator[Consultation]:
    """A check goes on without a journal that is missing or cannot be used."""
    name, notes = options.name, list[Note]()

    def use(job: Callable[[House, Player], object], writes: bool) -> None:
        try:
            # Not by the door, which would settle rooms and retire the seeds of a backup.
            with (
                closing(Ledger(options.folder)) as ledger,
                ledger.transaction() if writes else ledger.snapshot(),
            ):
                if player := (house := House(ledger)).find(name):
                    job(house, player)
        except LedgerError as error:
            note(f"The journal is left out, as {error}.")

    if os.path.isfile(options.folder / FILE_NAME):  # noqa: PTH113 (Path's raises if it is barred)
        use(lambda *whose: notes.extend(journal.notes(*whose)), writes=False)
    yield (consultation := Consultation(notes))
    if consultation:
        use(consultation.enter, writes=True)
