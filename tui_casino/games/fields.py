"""Reads params and claimed outcomes, by the types that a game declares for them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache, partial
from types import NoneType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin

from msgspec import Struct, json
from msgspec.structs import asdict, fields

from tui_casino.games.credits import shown
from tui_casino.games.draw import AnyDraw, Draw, Params
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, quoted, read_choice, read_number, read_whole

T = TypeVar("T")
Reader: TypeAlias = Callable[[object], object]


def read_fields(shape: type[Struct], given: Mapping[str, object], what: str) -> dict[str, Any]:
    """The values given for some of `shape`'s fields, typed and under their proper names."""
    readers, values = _readers(shape), {}
    for key, value in given.items():
        if not (known := readers.get(folded(key))):
            names = ", ".join(shape.__struct_fields__) or "none"
            raise Refusal(f"{quoted(key)} is not {what} of this game, which has: {names}")
        name, read = known
        if name in values:
            raise Refusal(f"{name} is given twice")
        values[name] = None if value is None else read(value)
    return values


def read_params(
    game: Draw[Params, Any],
    given: Mapping[str, object],
    required: Iterable[str] = (),
    defaults: Mapping[str, object] = {},
) -> Params:
    """`defaults`, and then the table's, fill in for whatever is neither given nor required."""
    values = read_fields(game.params_type, given, "a param")
    values = {name: value for name, value in values.items() if value is not None}
    for name in required:
        if name not in values and getattr(game.params_type(), name) is not None:
            raise Refusal(f"the param {name} is missing")
    return game.params_type(**{**defaults, **values})


def spelled(values: Mapping[str, object] | Struct) -> str:
    """As `--set` and `--expect` take them: `rows=16, risk=medium`."""
    named = asdict(values) if isinstance(values, Struct) else values
    return ", ".join(f"{name}={spelled_value(value)}" for name, value in named.items())


def spelled_value(value: object) -> str:
    if isinstance(value, tuple):
        nested = value and isinstance(value[0], Struct | tuple)
        return to_json(value) if nested else ",".join(map(str, value))
    return "null" if value is None else str(value)


def settings(params: Struct) -> str:
    """For a player to read, so without those that are switched off."""
    return spelled({name: value for name, value in asdict(params).items() if value is not None})


def titled(game: AnyDraw, params: Struct) -> str:
    return ": ".join(filter(None, [game.title, settings(params)]))


def spelled_bet(stake: int, params: Struct) -> str:
    return " on ".join(filter(None, [shown(stake), settings(params)]))


@cache
def _readers(shape: type[Struct]) -> dict[str, tuple[str, Reader]]:
    return {folded(f.name): (f.name, _reader(f.type, f.name)) for f in fields(shape)}


def _reader(kind: Any, name: str) -> Reader:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:  # The type names its own reader.
        return partial(inner[1], what=name)
    if origin is Literal:
        return partial(read_choice, choices=inner, what=name)
    if NoneType in inner:
        return partial(_read_or_null, read=_reader(inner[0], name))
    if origin is tuple:
        return partial(read_list, read=_reader(inner[0], name), what=name)
    if issubclass(kind, Struct):
        return partial(_read_struct, shape=kind, what=name)
    return partial(read_number if kind is Decimal else read_whole, what=name)


def _read_or_null(value: object, read: Reader) -> object:
    return None if isinstance(value, str) and folded(value) in ("null", "none") else read(value)


def read_list(value: object, read: Callable[[object], T], what: str) -> tuple[T, ...]:
    if isinstance(value, str) and ("{" in value or "[[" in value):
        with suppress(ValueError, RecursionError):
            value = json.decode(value)
    elif isinstance(value, str):
        value = re.findall(r'[^\s,;\[\]"][^,;\[\]"]*', value if "," in value else _commas(value))
    elif type(value) is int:
        value = [value]
    if not isinstance(value, list | tuple):
        raise Refusal(f"{what} must be a list, not {quoted(value)}")
    return tuple(map(read, value))


def _commas(text: str) -> str:
    return ",".join(text.split())


def _read_struct(value: object, shape: type[Struct], what: str) -> Struct:
    names = shape.__struct_fields__
    values = read_fields(shape, value, f"a key in the {what}") if isinstance(value, dict) else {}
    if len(values) < len(names):
        raise Refusal(f"each of the {what} needs {', '.join(names)}")
    return shape(**values)
