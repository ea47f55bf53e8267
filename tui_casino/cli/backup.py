from contextlib import closing
from pathlib import Path

from tui_casino.cli.options import Options
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.ledger.ledger import FILE_NAME, Ledger


def backup(options: Options, target: Path) -> None:
    if not (options.folder / FILE_NAME).exists():
        raise Refusal(f"there is no ledger in {options.folder} to back up")
    is_file = (
        target.suffix.lower() in (".sqlite3", ".sqlite", ".db", ".bak") and not target.is_dir()
    )
    path = target if is_file else target / FILE_NAME
    with closing(Ledger(options.folder)) as ledger:
        ledger.back_up(path)
    if options.json:
        print(to_json({"backup": str(path)}))
    else:
        print(f"The ledger is copied to {printable(str(path))}.")
