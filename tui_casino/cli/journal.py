"""`journal` and its commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from tui_casino.cli import output
from tui_casino.cli.account import destination
from tui_casino.cli.door import admitted, opened
from tui_casino.cli.options import Options
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable, read_commitment
from tui_casino.house import journal as book
from tui_casino.house.house import House
from tui_casino.house.journal import ADVICE, Note, Objection
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import FILE_NAME


def journal(options: Options) -> None:
    notes = _notes(options)
    for noted in reversed(notes):
        _print(options, noted)
    output.note(ADVICE if notes else "The journal is empty: `journal note` adds a commitment.")


def note(options: Options, commitment: str, client_seed: str, site: str) -> None:
    read_commitment(commitment)  # First, so that a bad one creates nothing.
    with admitted(options) as (house, player), house.ledger.transaction():
        noted = book.note(house, player, commitment, client_seed, site)
    _print(options, noted)
    output.note(ADVICE)


def reveal(options: Options, seed: str, commitment: str) -> int:
    try:
        with _kept(options) as (house, player):
            noted = book.reveal(house, player, seed, commitment)
    except Objection as objection:
        reason = str(objection)
        print(to_json({"status": "mismatch", "reason": reason}) if options.json else f"✗ {reason}")
        return 1
    _print(options, noted)
    output.note(f"✓ It is the seed that was noted on {noted.noted[:10]}.")
    return 0


def forget(options: Options, commitment: str) -> None:
    with _kept(options) as (house, player):
        noted = book.forget(house, player, commitment)
    output.note(f"{noted.commitment} is out of the journal.")


def export(options: Options, output: str) -> None:
    notes = _notes(options)
    with destination(options, output) as file:
        file.write(book.as_csv(notes))


@contextmanager
def _kept(options: Options) -> Iterator[tuple[House, Player]]:
    if not _notes(options):
        raise Refusal("the journal is empty: `journal note` adds a commitment")
    with admitted(options) as (house, player), house.ledger.transaction():
        yield house, player


def _notes(options: Options) -> list[Note]:
    name = options.name
    if not (options.folder / FILE_NAME).exists():
        return []
    with opened(options) as house, house.ledger.snapshot():
        return book.notes(house, player) if (player := house.find(name)) else []


def _print(options: Options, noted: Note) -> None:
    row = book.as_row(noted)
    if options.json:
        print(to_json(row))
        return
    print(f"{noted.site or 'Another site'}, noted {noted.noted}")
    print(f"  Commitment   {noted.commitment}")
    print(f"  Revealed     {printable(noted.server_seed or 'not yet')}")
    print(f"  Client seed  {printable(noted.client_seed or 'not noted')}")
    print(f"  Nonces       {row['nonces'] or 'none yet'}; {row['checked']:,} checked\n")
