"""A receipt, beside what the screen itself saw of the bet."""

from typing import NamedTuple

from msgspec.structs import replace

from tui_casino.games.draw import FLOATS
from tui_casino.games.receipt import Receipt
from tui_casino.house.slips import Bet
from tui_casino.verify.record import Record


class Promise(NamedTuple):
    """The screen's own copy of a bet, and of the nonce that was to go with it."""

    bet: Bet
    nonce: int


class Evidence(NamedTuple):
    receipt: Receipt
    """As the house gave it."""
    promise: Promise | None = None
    """None if the screen did not show the commitment: then the ledger's word is all there is."""

    @property
    def record(self) -> Record:
        """What to check: the receipt, under the commitment and the bet that the screen saw."""
        if self.promise is None:
            return Record.of(self.receipt)
        bet, nonce = self.promise
        record = Record.of(replace(self.receipt, stake=bet.seat.stake, params=bet.seat.params))
        seeds = record.seeds._replace(client=bet.client_seed, nonce=nonce)
        return replace(record, commitment=bet.commitment, seeds=seeds)

    def after(self, receipt: Receipt) -> "Evidence":
        """Once the house names its last round. Of one on a pair, only the seed can be news."""
        known = self.receipt
        same = (known.commitment, known.nonce) == (receipt.commitment, receipt.nonce)
        if same and known.scheme == FLOATS:
            return self._replace(receipt=replace(known, server_seed=receipt.server_seed))
        return Evidence(receipt)
