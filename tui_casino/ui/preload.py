"""Loads ahead of time what the screens will need, so that opening one waits for no import."""

import gc
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tui_casino.ui import lessons, screens
from tui_casino.ui.tables.registry import LISTINGS, table_of

LIKELIEST = "table", "verify", "help"


def preload() -> Iterator[object]:
    """A step at a time, so that keys are answered in between."""
    for name in LIKELIEST:
        yield import_module(f"{screens.__name__}.{name}")
    for name in "filelock", "tui_casino.house.room":
        yield import_module(name)
    for listing in LISTINGS:
        yield table_of(listing.game)
    for package in screens, lessons:
        for module in iter_modules(package.__path__):
            yield import_module(f"{package.__name__}.{module.name}")


@cache
def exempt_from_collection() -> None:
    """Once, or a collection would go through all that code just as some screen opens."""
    gc.freeze()
