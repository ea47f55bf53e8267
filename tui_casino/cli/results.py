import sys
from contextlib import closing

from tui_casino.cli.options import Options
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.house.house import House
from tui_casino.house.roster import GONE, GUEST, KEY, LOCAL
from tui_casino.kiosk import classroom
from tui_casino.ledger.ledger import FILE_NAME, Ledger


def results(options: Options) -> None:
    if not (options.folder / FILE_NAME).exists():
        raise Refusal(f"there is no ledger in {options.folder}, and so no results")
    with closing(Ledger(options.folder)) as ledger, ledger.snapshot():
        students = classroom.ranking(House(ledger), LOCAL, KEY, GUEST, GONE)
    if options.json:
        print(to_json([*map(classroom.as_row, students)]))
    else:
        sys.stdout.buffer.write(classroom.as_csv(students).encode())
