"""Stake's bet archive, flat or wrapped. Only what a check needs is taken from a row, so its IP
address and account ids go no further than here."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from hashlib import blake2b
from math import floor
from typing import Any, NamedTuple, TypeAlias

from tui_casino.games.credits import decimal
from tui_casino.games.draw import FLOATS
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, quoted, read_number, read_whole
from tui_casino.verify.record import Uncheckable

NOISE = Decimal("1e-6")

Parts: TypeAlias = tuple[dict[str, object], dict[str, object]]
"""A record's params and outcome."""


class Archived(NamedTuple):
    record: dict[str, object]
    obstacle: Refusal | Uncheckable | None
    """Why it cannot be checked. Even so, the record has what the row says of its pair and nonce."""
    identity: bytes | None
    """The same for rows that repeat one bet. A row that tells it differently is not hidden."""


def archived(raw: object) -> Archived | None:
    """None if it is no row of the archive."""
    if not isinstance(raw, dict) or "outcome" in raw:
        return None
    row = raw["data"] if isinstance(raw.get("data"), dict) else raw
    if "gameName" not in row and "iid" not in row:
        return None
    record = {
        "scheme": FLOATS,
        "game": row.get("gameName"),
        "commitment": row.get("serverSeedHash"),
        "client_seed": row.get("clientSeed"),
        "nonce": row.get("nonce"),
    }
    obstacle: Refusal | Uncheckable | None = None
    try:
        record["params"], record["outcome"] = _parts(row)
    except (Refusal, Uncheckable) as error:
        obstacle = error
    bet = row.get("id") or raw.get("id")
    identity = blake2b(ascii((bet, record)).encode(), digest_size=12).digest() if bet else None
    return Archived(record, obstacle, identity)


def _parts(row: Mapping[str, Any]) -> Parts:
    title = str(row.get("gameName") or "")[:100]
    name = folded(title)
    if row.get("type") != "casino":
        raise Uncheckable(f"a row of type {quoted(row.get('type'))} has no seeds to check")
    if name not in _GAMES:
        raise Uncheckable(f"the game {quoted(title)} is not covered in Stake's archive")
    key, read = _GAMES[name]
    state = row.get(f"state{name.title()}")
    if not isinstance(state, dict) or state.get(key) is None:
        raise Uncheckable("the row claims no outcome")
    return read(state[key], state)


def _dice(result: object, state: Mapping[str, object]) -> Parts:
    roll = read_number(result, "the result")
    nearest = decimal(round(roll * 100))
    return {}, {"roll": nearest if abs(roll - nearest) < NOISE else roll}


def _limbo(result: object, state: Mapping[str, object]) -> Parts:
    hundredths = floor(read_number(result, "the result") * 100)
    # The archive has the multiplier before it is rounded down, and before 0.99 is held at 1.00.
    return {"formula": "stake"}, {"multiplier": decimal(100 if hundredths == 99 else hundredths)}


def _plinko(path: object, state: Mapping[str, object]) -> Parts:
    return {"rows": state.get("rows")}, {"path": "".join(map(str, _listed(path, "path")))}


def _mines(mines: object, state: Mapping[str, object]) -> Parts:
    return {"mines": state.get("minesCount")}, {"mines": mines}


def _keno(drawn: object, state: Mapping[str, object]) -> Parts:
    return {}, {"numbers": [read_whole(n, "a number") + 1 for n in _listed(drawn, "drawnNumbers")]}


def _listed(value: object, what: str) -> list[object]:
    if not isinstance(value, list):
        raise Refusal(f"{what} must be a list")
    return value


_GAMES: dict[str, tuple[str, Callable[[object, Mapping[str, object]], Parts]]] = {
    "dice": ("result", _dice),
    "limbo": ("result", _limbo),
    "plinko": ("path", _plinko),
    "mines": ("_mines", _mines),
    "keno": ("drawnNumbers", _keno),
}
