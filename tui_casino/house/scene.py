"""What everyone in a room sees. Nothing in it can hold a secret, or the time at which one tells."""

from typing import Any

from msgspec import Struct

from tui_casino.games.game import View
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.house.slips import Seal

WITHDRAW = "withdraw"
"""The one move of a bet that is still held. It is no part of any round."""


class BetsClosed(Refusal):
    pass


class Punter(Struct, frozen=True):
    player: int
    name: str
    view: View[Any]
    """Until the round is revealed it has no payout, even if this seat's own part is over."""
    receipt: Receipt | None = None


class Result(Struct, frozen=True):
    seal: Seal
    outcome: Struct
    punters: tuple[Punter, ...]


class Scene(Struct, frozen=True):
    seal: Seal
    """Of the round that takes bets, or is being played."""
    punters: tuple[Punter, ...]
    """In the order of their seats."""
    began: float | None
    """When bets closed, on the room's clock. None while they are open."""
    deadline: float | None
    """When bets will close, or the turn will pass."""
    crowd: tuple[str, ...]
    """Everyone who is here, with a bet or without."""
    results: tuple[Result, ...]
    """The latest, from the oldest."""
    trouble: str = ""
    """Why the room stands still, if the ledger is failing."""

    def punter(self, player: int) -> Punter | None:
        return next((punter for punter in self.punters if punter.player == player), None)
