from contextlib import closing
from itertools import islice

from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note
from tui_casino.games.receipt import to_json
from tui_casino.games.text import counted, printable
from tui_casino.house.audit import Audit, Fault
from tui_casino.ledger.database import Damage
from tui_casino.ledger.ledger import FILE_NAME, Ledger

MOST_FAULTS = 1000


def audit(options: Options) -> int:
    rounds, faults = 0, list[Fault]()
    if not (options.folder / FILE_NAME).exists():
        note(f"There is no ledger in {options.folder} yet, so there is nothing to audit.")
    else:
        with closing(Ledger(options.folder)) as ledger:
            try:
                with ledger.snapshot():
                    audit = Audit(ledger)
                    rounds = audit.rounds
                    with Progress("rounds", rounds) as progress:
                        faults += islice(audit.faults(progress.advance), MOST_FAULTS)
            except Damage as damage:
                faults.append(Fault(None, str(damage)))
        if not options.json:
            _report(rounds, faults)
    if options.json:
        print(to_json({"sound": not faults, "rounds": rounds, "faults": faults}))
    return 1 if faults else 0


def _report(rounds: int, faults: list[Fault]) -> None:
    for fault in faults:
        where = "" if fault.round is None else f"round {fault.round}: "
        print(printable(f"✗ {where}{fault.problem}"))
    if faults:
        more = " or more" if len(faults) == MOST_FAULTS else ""
        print(f"The ledger is not sound: {counted(len(faults), 'fault')}{more}.")
    else:
        print(
            f"✓ The ledger is sound: {counted(rounds, 'round')} replayed, "
            "and every commitment, payout, nonce and balance holds."
        )
