from pathlib import Path

from tui_casino.ledger.accounts import Accounts
from tui_casino.ledger.chairs import Chairs
from tui_casino.ledger.database import MEMORY, Database
from tui_casino.ledger.journal import Journal
from tui_casino.ledger.marks import Marks
from tui_casino.ledger.pairs import Pairs
from tui_casino.ledger.rooms import Rooms
from tui_casino.ledger.rounds import Rounds
from tui_casino.ledger.spots import Spots

FILE_NAME = "ledger.sqlite3"


class Ledger(Database):
    """One open ledger file. Use its parts inside a transaction or a snapshot."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder it lives in memory, and is gone when it is closed."""
        super().__init__(MEMORY if folder is None else folder / FILE_NAME)
        self.accounts = Accounts(self)
        self.chairs = Chairs(self)
        self.spots = Spots(self)
        self.rounds = Rounds(self)
        self.marks = Marks(self)
        self.rooms = Rooms(self)
        self.pairs = Pairs(self)
        self.journal = Journal(self)
