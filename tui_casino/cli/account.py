"""Commands that show what a player has: `balance`, `seeds` and `export`."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from tui_casino.cli.door import admitted, opened
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note, print_columns
from tui_casino.cli.rotation import print_pair
from tui_casino.games.credits import plain, shown, signed
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.totals import Totals
from tui_casino.ledger.ledger import FILE_NAME


def balance(options: Options) -> None:
    with admitted(options) as (house, player), house.ledger.snapshot():
        purse, tables = house.purse(player), house.summaries(player)
    overall = Totals().plus(*(table.totals for table in tables))
    if options.json:
        totals = {
            "player": player.name,
            "balance": plain(purse.balance),
            "in_play": plain(purse.in_play),
            "can_refill": bool(purse.refill),
            "rounds": overall.rounds,
            "wagered": plain(overall.wagered),
            "profit": plain(overall.profit),
        }
        print(to_json(totals))
        return
    in_play = f", and {shown(purse.in_play)} in play" if purse.in_play else ""
    print(f"{player.name} has {shown(purse.balance)} virtual credits{in_play}.")
    played = [
        (table.game, f"{own.rounds:,}", shown(own.wagered), signed(own.profit))
        for table in tables
        if (own := table.totals).rounds
    ]
    if played:
        print()
        print_columns([("Table", "Rounds", "Wagered", "Profit"), *played])


def seeds(options: Options) -> None:
    with admitted(options) as (house, player), house.ledger.transaction():
        tables, rooms = house.summaries(player), house.ledger.rooms.all()
        pair = house.pairs.shown(player)
    pending = {table.game: table.next for table in tables if table.next}
    sealed = {table.game: table.open for table in tables if table.open}
    shared = [{"game": r.game, "commitment": r.commitment, "nonce": r.nonce} for r in rooms]
    if options.json:
        seals = {"pending": pending, "open": sealed, "rooms": shared, "pair": pair}
        print(to_json({"player": player.name, **seals}))
        return
    print(f"{'Table':9}{'Nonce':>5}  Commitment of the next round")
    for name, seal in pending.items():
        print(f"{name:9}{seal.nonce:>5}  {seal.commitment}")
    print()
    print_pair(pair)
    for room in rooms:
        print(f"\nRound {room.nonce} at {room.game} is next in its room, and sealed by")
        print(room.commitment)
    for name, seal in sealed.items():
        print(f"\nRound {seal.nonce} at {name} is open, and sealed by")
        print(seal.commitment)


def export(options: Options, form: str | None, output: str) -> None:
    from tui_casino.verify.export import receipt_writer

    name, path = options.name, _beside_the_ledger(options, output)
    if not any(options.folder.glob(f"{FILE_NAME}*")):
        return note(f"There is no ledger in {options.folder} yet, so there is nothing to export.")
    with opened(options) as house, house.ledger.snapshot():
        if (player := house.find(name)) is None:
            return note(f"{name} has not played here, so there is nothing to export.")
        total = sum(table.totals.rounds for table in house.summaries(player))
        with (
            destination(options, output) as file,
            Progress("rounds", total, wanted=not file.isatty()) as progress,
        ):
            write, written = receipt_writer(file, form or path.suffix), 0
            for receipt in house.archive.receipts(player):
                written += bool(write(receipt))
                progress.advance(1)
    if total and not written:
        note(f"{name} has no finished Hold'em hand, and PHH holds nothing else.")
    return None


def destination(options: Options, output: str) -> AbstractContextManager[TextIO]:
    if output != "-":
        return _beside_the_ledger(options, output).open("w", encoding="utf-8", newline="")
    sys.stdout.reconfigure(newline="")  # type: ignore[union-attr]
    return nullcontext(sys.stdout)


def _beside_the_ledger(options: Options, output: str) -> Path:
    path = Path(output)
    ours = [file for file in options.folder.glob(f"{FILE_NAME}*") if file.exists()]
    if path.name.startswith(FILE_NAME) or (path.exists() and any(map(path.samefile, ours))):
        raise Refusal("the export would overwrite the ledger: choose another file")
    return path
