"""Results go to standard output, and everything else to standard error."""

import sys
import time
from collections.abc import Sequence
from types import TracebackType

from tui_casino.games.text import printable

PROGRESS_EVERY = 0.25


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the rest, being numbers, to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="   ")


class Progress:
    """A count on standard error, once the work has proved long and only on a terminal."""

    def __init__(self, what: str, total: int | None = None, wanted: bool = True) -> None:
        self._tail = f" of {total:,} {what}" if total else f" {what}"
        self._on = wanted and sys.stderr.isatty()
        self._done, self._width, self._due = 0, 0, time.monotonic() + PROGRESS_EVERY

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.clear()

    def advance(self, count: int) -> None:
        self._done += count
        if self._on and time.monotonic() > self._due:
            line = f"{self._done:,}{self._tail}"
            print(line, end="\r", file=sys.stderr, flush=True)
            self._width, self._due = len(line), time.monotonic() + PROGRESS_EVERY

    def clear(self) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0
