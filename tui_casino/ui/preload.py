"""Loads ahead of time what the screens will need, so that opening one waits for no import."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from tui_casino.ui import lessons, screens
from tui_casino.ui.tables.registry import LISTINGS, table_of

LIKELIEST = "table", "verify", "help"


def preload() -> Iterator[object]:
    """A step at a time, so that keys are answered in between."""
    for name in LIKELIEST:
        yield import_module(f"{screens.__name__}.{name}")
    for listing in LISTINGS:
        yield table_of(listing.game)
    for package in screens, lessons:
        for module in iter_modules(package.__path__):
            yield import_module(f"{package.__name__}.{module.name}")
