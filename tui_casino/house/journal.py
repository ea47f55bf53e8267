"""The verification journal: what a player noted before play, and what was checked after it.

Call whatever takes the house inside a transaction.
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import StringIO

from tui_casino.fair.seeds import commit
from tui_casino.games.draw import FLOATS
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted, read_commitment, read_seed
from tui_casino.house.house import House
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.journal import Note as Note
from tui_casino.verify.causes import diagnose_seed
from tui_casino.verify.guesses import Pair
from tui_casino.verify.nonces import NonceBook, NonceSet, merged, spelled_runs, total
from tui_casino.verify.record import read_server_seed
from tui_casino.verify.spreadsheet import escaped
from tui_casino.verify.survey import Finding

ADVICE = "Keep a copy outside the casino: a record that the house holds proves nothing against it."
MOST_BY_HAND = 1000
LONGEST_SITE = 40
COLUMNS = "site", "noted", "commitment", "client_seed", "server_seed", "nonces", "bets", "checked"


class Objection(Refusal):
    """The seed that was revealed is not the one that was noted."""


def notes(house: House, player: Player) -> list[Note]:
    return house.ledger.journal.of(player)


def note(house: House, player: Player, commitment: str, client_seed: str, site: str) -> Note:
    journal, commitment, site = house.ledger.journal, read_commitment(commitment), site.strip()
    client = read_seed(client_seed, "the client seed") or None
    if len(site) > LONGEST_SITE or not site.isprintable():
        raise Refusal(f"a site's name is at most {LONGEST_SITE} printable characters")
    if known := journal.find(player, commitment):
        raise Refusal(f"that commitment was noted already, on {known.noted[:10]}")
    if sum(each.pair is None for each in journal.of(player)) >= MOST_BY_HAND:
        raise Refusal(f"the journal holds {MOST_BY_HAND:,} pairs noted by hand: forget some first")
    journal.add(player, commitment, house.cashier.time(), site, client)
    return _noted_by_hand(house, player, commitment)


def reveal(house: House, player: Player, server_seed: str, commitment: str = "") -> Note:
    """With no commitment, it is for whichever the seed hashes to. A wrong seed is not kept."""
    if not (seed := read_server_seed(server_seed)):
        raise Refusal("the server seed is empty")
    digest = commit(seed)
    if not commitment and not house.ledger.journal.find(player, digest):
        raise Objection(f"this is not the seed of any commitment in the journal: it gives {digest}")
    noted = _noted_by_hand(house, player, commitment or digest)
    if digest != noted.commitment:
        cause = diagnose_seed(seed, noted.commitment).causes[0].sentence
        if house.ledger.journal.find(player, digest):
            cause = f"It belongs to another pair in the journal, {digest[:12]}…"
        raise Objection(f"this is not the seed that was noted on {noted.noted[:10]}. {cause}")
    house.ledger.journal.reveal(player, digest, seed)
    return _noted_by_hand(house, player, digest)


def forget(house: House, player: Player, commitment: str) -> Note:
    noted = _noted_by_hand(house, player, commitment)
    house.ledger.journal.remove(player, noted.commitment)
    return noted


def _noted_by_hand(house: House, player: Player, start: str) -> Note:
    prefix = start.strip().lower()
    found = [each for each in notes(house, player) if prefix and each.commitment.startswith(prefix)]
    if len(found) != 1:
        how_many = "more than one" if found else "no"
        raise Refusal(f"{how_many} commitment in the journal starts with {quoted(start)}")
    if found[0].pair is not None:
        raise Refusal("that pair is our own: it stays in the journal, and rotating reveals it")
    return found[0]


def pairs_in(journal: Iterable[Note]) -> list[Pair]:
    return [Pair(each.server_seed, each.client_seed, each.commitment) for each in journal]


class Coverage:
    """Gathers what a check shows of the journal's pairs: the nonces used, and those that hold."""

    def __init__(self, journal: Iterable[Note]) -> None:
        self._clients = {each.commitment: each.client_seed for each in journal}
        self._held: defaultdict[str, NonceSet] = defaultdict(NonceSet)
        self._used: defaultdict[str, list[range]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._held or self._used)

    def see(self, finding: Finding) -> None:
        record = finding.record
        if record and finding.verdict.status == "ok" and record.game.scheme == FLOATS:
            server, client, nonce = record.seeds
            if self._knows(commitment := record.commitment or commit(server), client):
                self._held[commitment].add(nonce)

    def see_nonces(self, book: NonceBook) -> None:
        for usage in book if self._clients else ():
            if self._knows(usage.commitment, usage.client_seed):
                self._used[usage.commitment] += usage.used

    def absorb(self, other: "Coverage") -> None:
        for commitment, held in other._held.items():
            self._held[commitment].absorb(held)
        for commitment, used in other._used.items():
            self._used[commitment] += used

    def enter(self, house: House, player: Player) -> None:
        for commitment in self._held.keys() | self._used.keys():
            cover(house, player, commitment, self._held[commitment].runs(), self._used[commitment])

    def _knows(self, commitment: str, client_seed: str) -> bool:
        return commitment in self._clients and self._clients[commitment] in (None, client_seed)


def cover(
    house: House, player: Player, commitment: str, held: Sequence[range], used: Sequence[range] = ()
) -> None:
    """A bet that is checked twice counts once."""
    if (noted := house.ledger.journal.find(player, commitment)) is None:
        return
    if noted.pair is not None:  # The ledger says which nonces were used, and no others count.
        held, used = [range(run.start, min(run.stop, total(noted.used))) for run in held], ()
    house.ledger.journal.cover(
        player, commitment, merged(*noted.used, *used, *held), merged(*noted.checked, *held)
    )


def as_row(noted: Note) -> dict[str, object]:
    values = (
        *(noted.site, noted.noted, noted.commitment, noted.client_seed, noted.server_seed),
        *(spelled_runs(noted.used), total(noted.used), total(noted.checked)),
    )
    return dict(zip(COLUMNS, values, strict=True))


def as_csv(journal: Sequence[Note]) -> str:
    table = csv.writer(text := StringIO(newline=""))
    table.writerow(COLUMNS)
    for noted in reversed(journal):
        # A spreadsheet would take 1-12 for a date.
        row = as_row(noted) | {"nonces": spelled_runs(noted.used).replace("-", " to ")}
        table.writerow("" if value is None else escaped(value) for value in row.values())
    return text.getvalue()
