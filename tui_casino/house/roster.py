"""The people whom a server or a kiosk lets in: keys, which last, and guests, who do not."""

import re
import unicodedata

from tui_casino.games.game import ABANDON
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import SOLO
from tui_casino.games.round import Move
from tui_casino.games.text import folded, quoted, read_player_name
from tui_casino.house.house import House
from tui_casino.house.preferences import Preferences, read_preferences
from tui_casino.ledger.accounts import Account as Account
from tui_casino.ledger.accounts import Player as Player

LOCAL, KEY, GUEST, GONE = "local", "key", "guest", "gone"
_TITLES = {KEY: "Player", GUEST: "Guest"}
_RESERVED = re.compile(r"(player|guest)[0-9]*|you|house|dealer|admin")


class Roster:
    """Call each method inside a transaction."""

    def __init__(self, house: House) -> None:
        self._house, self._accounts = house, house.ledger.accounts

    def admit(self, kind: str, proof: str) -> Player:
        """`proof` is whatever the door has checked, such as a key's fingerprint."""
        player = self._house.admit_as(f"{kind}:{proof}", "")
        if not player.name:
            player = Player(player.id, f"{_TITLES[kind]} {player.id}")
            self._accounts.rename(player, player.name)
        return player

    def find(self, kind: str, proof: str) -> Player | None:
        return self._accounts.find(f"{kind}:{proof}")

    def accounts(self, *kinds: str) -> list[Account]:
        """From the greatest profit down."""
        found = [account for kind in kinds for account in self._accounts.of_kind(kind)]
        return sorted(found, key=lambda account: (-account.profit, account.player.id))

    def rename(self, player: Player, text: str) -> Player:
        name = read_player_name(text)
        others = (each.player for each in self.accounts(KEY, GUEST) if each.player != player)
        if _RESERVED.fullmatch(_look(name)) or _look(name) in (_look(p.name) for p in others):
            raise Refusal(f"the name {quoted(name)} is taken")
        self._accounts.rename(player, name)
        return Player(player.id, name)

    def dismiss(self, player: Player) -> None:
        """For good. A seat in a room is that room's to settle."""
        ledger, cashier = self._house.ledger, self._house.cashier
        self._house.poker.abandon(player)
        for spot in ledger.spots.of(player):
            if spot.open_round and spot.game in SOLO:
                played = cashier.recall(ledger.rounds.get(spot.open_round))
                cashier.settle(cashier.move(played, Move(0, ABANDON)))
        ledger.journal.clear(player)
        own = read_preferences(self._accounts.preferences(player))
        coursework = Preferences(lessons=own.lessons, tricks=own.tricks)  # For the teacher.
        self._accounts.set_preferences(player, to_json(coursework))
        self._accounts.retire(player)


def is_unnamed_key(player: Player) -> bool:
    return player.name == f"{_TITLES[KEY]} {player.id}"


def _look(name: str) -> str:
    return folded(unicodedata.normalize("NFKC", name))
