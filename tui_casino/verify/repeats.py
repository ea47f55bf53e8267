"""A file repeats its games, stakes and params many times over, and each is read only once."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import json

MOST_KEPT, LONGEST_KEPT = 256, 2048

T = TypeVar("T")

# Either alone spells a decimal as it does something else: a whole number, or a string.
_bare, _quoted = json.Encoder(decimal_format="number").encode, json.Encoder().encode


def remembered(read: Callable[..., T]) -> Callable[..., T]:
    """For a pure reader of JSON's values. `lru_cache` takes no lists, and takes `true` for 1."""
    known: dict[bytes, T] = {}

    def recall(*values: Any) -> T:
        try:
            spelling = _bare(values) + _quoted(values)
        except ValueError:  # Such as a byte that was not UTF-8.
            return read(*values)
        if (found := known.get(spelling)) is None:
            if len(known) >= MOST_KEPT:
                known.clear()
            found = read(*values)
            if len(spelling) <= LONGEST_KEPT:
                known[spelling] = found
        return found

    return recall
