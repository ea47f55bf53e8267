"""Files that the screens write. None ever replaces another."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable

FORMS = ".csv", ".jsonl", ".phhs"


def read_destination(text: str, forms: Sequence[str] = FORMS) -> Path:
    try:
        path = Path(text.strip()).expanduser().absolute()
    except (RuntimeError, OSError):
        raise Refusal("that folder cannot be found: give the whole path") from None
    if path.suffix.lower() not in forms or not text.strip().isprintable():
        raise Refusal(f"the file needs a printable name that ends in {' or '.join(forms)}")
    if os.path.lexists(path):
        raise Refusal(f"{printable(path.name)} exists already: choose another name")
    return path


def write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise unwritten(path, error) from None


def save(stem: str, suffix: str, text: str) -> Path:
    """In the current folder, under the first number that is free."""
    names = (f"{stem}-{number}{suffix}" for number in count(1))
    path = read_destination(next(name for name in names if not os.path.lexists(name)), [suffix])
    write_new(path, text)
    return path


def unwritten(path: Path, error: OSError) -> Refusal:
    cause = (error.strerror or str(error)).lower()
    return Refusal(f"nothing was exported ({cause}): {printable(str(path))}")
