"""Records as CSV: params and outcomes spread into plain columns, and gathered again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from tui_casino.games.receipt import RECORD_KEYS, Receipt, to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.schemes import PLAYABLE
from tui_casino.games.text import folded
from tui_casino.verify.record import KEYS, Uncheckable, covered_game

# Mines has both a param and an outcome called `mines`.
PARAM_COLUMNS = {"mines": "mine_count"}
_FORMULA = re.compile(r"'*[\s=+@＝＋－＠-]")
_MOVE = re.compile(r'[^\s,;\[\]"]+')


class Row(dict[str, Any]):
    """A record from CSV, which a spreadsheet may have had its way with."""


def spread(receipt: Receipt) -> dict[str, str]:
    row = receipt.as_record()
    del row["params"], row["outcome"]
    row |= {PARAM_COLUMNS.get(key, key): value for key, value in asdict(receipt.params).items()}
    row |= asdict(receipt.outcome)
    return {column: escaped(value) for column, value in row.items()}


def separator_of(line: str) -> str | None:
    """What separates the cells, if the line is a header."""
    for separator in ",;\t":
        names = {KEYS.get(folded(cell.strip('"\r\n'))) for cell in line[:4096].split(separator)}
        if "game" in names and len(names - {None}) > 1:
            return separator
    return None


def gather(names: Sequence[str], row: Sequence[str]) -> Row:
    """`names` are the header's, folded."""
    cells = dict(zip(names, map(_unescaped, row) if "'" in "".join(row) else row, strict=False))
    record = Row({name: cell for name, cell in cells.items() if name in KEYS})
    record["moves"] = _MOVE.findall(cells.get("moves", ""))
    with suppress(Refusal, Uncheckable):  # Reading the record meets these again.
        game = covered_game(cells)
        for key, shape in ("params", game.params_type), ("outcome", game.outcome_type):
            renamed = PARAM_COLUMNS if key == "params" else {}
            record[key] = {
                name: cell
                for name in shape.__struct_fields__
                if (cell := cells.get(folded(renamed.get(name, name)), "").strip())
            }
    return record


def columns() -> list[str]:
    games = PLAYABLE.values()
    inner = {
        "params": [PARAM_COLUMNS.get(n, n) for g in games for n in g.params_type.__struct_fields__],
        "outcome": [name for game in games for name in game.outcome_type.__struct_fields__],
    }
    names = (name for key in RECORD_KEYS for name in inner.get(key, [key]))
    return list(dict.fromkeys(names))


def escaped(value: object) -> str:
    text = to_json(value) if isinstance(value, tuple | None) else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
