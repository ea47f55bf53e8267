"""What passes between a player and the house. None of it can hold an unrevealed seed."""

from typing import Any

from msgspec import Struct

from tui_casino.games.credits import refill_due
from tui_casino.games.game import Seat, View
from tui_casino.games.receipt import Receipt
from tui_casino.games.totals import Totals

STALE = "the round has moved on, so that move was not made"


class Seal(Struct, frozen=True, omit_defaults=True):
    """The house's commitment to one round."""

    commitment: str
    nonce: int
    pair_seed: str = ""
    """On a seed pair, its client seed. There the commitment serves many bets."""

    @property
    def bet(self) -> object:
        """The same for the rounds of one salvo, and for no others."""
        return self if self.pair_seed else self.commitment


class PairSlip(Struct, frozen=True):
    """A seed pair, as its player may know it."""

    commitment: str
    client_seed: str
    nonce: int
    """Of its next bet, and so the count of those made."""
    next_commitment: str


class Rotation(Struct, frozen=True):
    ended: PairSlip
    server_seed: str
    """Of the pair that ended."""
    begun: PairSlip


class Bet(Struct, frozen=True):
    commitment: str
    """The one that the bet answers. If the house has moved on, the bet is refused."""
    client_seed: str
    seat: Seat[Any]


class Turn(Struct, frozen=True):
    """A round after its latest bet or move."""

    seal: Seal
    client_seed: str
    view: View[Any]
    receipt: Receipt | None
    """None while the round is open."""


class Purse(Struct, frozen=True):
    balance: int
    in_play: int

    @property
    def refill(self) -> int:
        """What a refill would add now."""
        return refill_due(self.balance, self.in_play)


class Standing(Struct, frozen=True):
    """Where a player stands at one table."""

    purse: Purse
    next: Seal
    open: Turn | None
    last: Turn | None


class Summary(Struct, frozen=True):
    """A player's past at one table, and the seals that are outstanding."""

    game: str
    next: Seal | None
    """None at a shared table, whose seals are its room's."""
    open: Seal | None
    totals: Totals
    seated: bool = False
    """Whether a stack waits there."""


class Blot(Struct, frozen=True):
    """Stands in a player's history for a round that cannot be read."""

    number: int


class Entry(Struct, frozen=True):
    """A settled round in a player's history."""

    number: int
    """Its place among all the ledger's rounds."""
    receipt: Receipt
