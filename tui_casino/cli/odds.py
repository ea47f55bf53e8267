from collections.abc import Mapping
from textwrap import fill

from tui_casino.cli.options import Options
from tui_casino.cli.output import print_columns
from tui_casino.games.credits import one_in, percent, times
from tui_casino.games.fields import read_params, titled
from tui_casino.games.receipt import to_json
from tui_casino.games.registry import read_game

LONGEST_DENOMINATOR = 10**12


def odds(options: Options, table: str, params: Mapping[str, str]) -> None:
    game = read_game(table)
    chosen = read_params(game, params)
    odds = game.odds(chosen)
    if options.json:
        paytable = [
            {"event": p.event, "chance": float(p.chance), "multiplier": float(p.multiplier)}
            for p in odds.prizes
        ]
        exact = {"rtp": float(odds.rtp), "rtp_exact": str(odds.rtp) if odds.exact else None}
        print(to_json({"game": game.name, "params": chosen, **exact, "paytable": paytable}))
        return
    print(f"{titled(game, chosen)}\n")
    rows = [
        (p.event, percent(p.chance), one_in(p.chance), times(p.multiplier)) for p in odds.prizes
    ]
    print_columns([("Result", "Chance", "Odds", "Pays"), *rows])
    short = odds.exact and odds.rtp.denominator < LONGEST_DENOMINATOR
    exactly = f": exactly {odds.rtp}" if short else ""
    print(f"\nIt returns {percent(odds.rtp, 3)} in the long run{exactly}.")
    if odds.note:
        print(fill(odds.note, 79))
