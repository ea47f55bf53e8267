"""Reads params and claimed outcomes, by the types that a game declares for them."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache, partial
from typing import Any, Literal, TypeAlias, get_args, get_origin

from msgspec import Struct
from msgspec.structs import asdict, fields

from tui_casino.games.game import Game, Params
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, quoted, read_choice, read_number, read_whole

Reader: TypeAlias = Callable[[object], object]


def read_fields(shape: type[Struct], given: Mapping[str, object], what: str) -> dict[str, Any]:
    """The values given for some of `shape`'s fields, typed and under their proper names."""
    readers, values = _readers(shape), {}
    for key, value in given.items():
        if folded(key) not in readers:
            known = ", ".join(shape.__struct_fields__)
            raise Refusal(f"{quoted(key)} is not {what} of this game, which has: {known}")
        name, read = readers[folded(key)]
        if name in values:
            raise Refusal(f"{name} is given twice")
        values[name] = None if value is None else read(value)
    return values


def read_params(
    game: Game[Params, Any], given: Mapping[str, object], required: Iterable[str] = ()
) -> Params:
    """The table's defaults fill in for whatever is neither given nor required."""
    values = read_fields(game.params_type, given, "a param")
    values = {name: value for name, value in values.items() if value is not None}
    for name in required:
        if name not in values:
            raise Refusal(f"the param {name} is missing")
    return game.params_type(**values)


def spelled(values: Mapping[str, object] | Struct) -> str:
    """As `--set` and `--expect` take them: `rows=16, risk=medium`."""
    named = asdict(values) if isinstance(values, Struct) else values
    return ", ".join(f"{name}={spelled_value(value)}" for name, value in named.items())


def spelled_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "null" if value is None else str(value)


@cache
def _readers(shape: type[Struct]) -> dict[str, tuple[str, Reader]]:
    return {folded(f.name): (f.name, _reader(f.type, f.name)) for f in fields(shape)}


def _reader(kind: Any, name: str) -> Reader:
    if get_origin(kind) is Literal:
        return partial(read_choice, choices=get_args(kind), what=name)
    if get_origin(kind) is tuple:
        return partial(_read_list, read=_reader(get_args(kind)[0], name), what=name)
    readers: dict[type, Callable[..., object]] = {
        Decimal: read_number,
        int: read_whole,
        str: _read_letters,
    }
    return partial(readers[kind], what=name)


def _read_list(value: object, read: Reader, what: str) -> tuple[object, ...]:
    if isinstance(value, str):
        value = re.findall(r'[^\s,;\[\]"]+', value)
    elif type(value) is int:
        value = [value]
    if not isinstance(value, list):
        raise Refusal(f"{what} must be a list, not {quoted(value)}")
    return tuple(map(read, value))


def _read_letters(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise Refusal(f"{what} must be text, not {quoted(value)}")
    return value.strip().upper()
