"""A record's commitment, seeds and nonce, in fields that can be edited."""

from msgspec.structs import replace
from textual.containers import VerticalGroup

from tui_casino.fair.seeds import Seeds
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.poker.deck import read_deck_seed
from tui_casino.games.text import printable, read_commitment, read_nonce, read_seed
from tui_casino.ui.widgets.entry import Entry
from tui_casino.verify.record import Record, read_server_seed

LABELS = ("Committed", "Revealed", "Your seed", "Nonce")
ROOM_LABELS = ("Committed", "Revealed", "Room seed", "Nonce")
CHAIN_LABELS = ("Committed", "Game hash", "Salt", "Nonce")


class SeedBox(VerticalGroup):
    BORDER_TITLE = "Change any character, and watch the check fail"

    def __init__(self, record: Record, needs_commitment: bool) -> None:
        self._record, self._needs_commitment = record, needs_commitment
        self._deck, chained = record.game.scheme == DECK, record.game.scheme == CHAIN
        labels = ROOM_LABELS if record.game.room_seed else CHAIN_LABELS if chained else LABELS
        self._originals = [record.commitment or "", *map(str, record.seeds)]
        self._entries = [*map(Entry, labels, map(printable, self._originals))]
        _, self._server, client, nonce = self._entries
        client.display, nonce.display = not self._deck, not (chained or self._deck)
        super().__init__(*self._entries)

    @property
    def values(self) -> list[str]:
        """A seed that had to be respelled for the screen is used as it was, until it is edited."""
        pairs = zip((entry.value for entry in self._entries), self._originals, strict=True)
        return [original if value == printable(original) else value for value, original in pairs]

    @property
    def edited(self) -> bool:
        return self.values != self._originals

    def read(self) -> Record:
        commitment, server, client, nonce = self.values
        server = read_deck_seed(server) if self._deck else server
        seeds = Seeds(read_server_seed(server), read_seed(client, "your seed"), read_nonce(nonce))
        given = commitment.strip() or self._needs_commitment
        digest = read_commitment(commitment) if given else None
        return replace(self._record, commitment=digest, seeds=seeds)

    def edit(self) -> None:
        self.screen.set_focus(self._server.input)

    def tamper(self) -> None:
        """Changes the last character of the revealed seed, as a cheating house might."""
        field, digits = self._server.input, "01234567890" if self._deck else "0123456789abcdef0"
        field.value = field.value[:-1] + digits[digits.find(field.value[-1:]) + 1]

    def undo(self) -> None:
        for entry, original in zip(self._entries, self._originals, strict=True):
            entry.input.value = printable(original)
