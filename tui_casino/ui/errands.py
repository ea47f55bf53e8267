"""Long jobs over a whole logbook. Each goes page by page, and may be cancelled at any of them."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.house.slips import Entry
from tui_casino.ui.logbook import Logbook
from tui_casino.verify.check import check
from tui_casino.verify.export import receipt_writer
from tui_casino.verify.record import Record

FORMS = ".csv", ".jsonl", ".phhs"
MOST_FAULTS_KEPT = 10_000

Progress: TypeAlias = Callable[[int], object]
"""Is told how many rounds are done."""


class Findings(NamedTuple):
    checked: int
    failed: int
    faults: list[Entry]
    """The oldest of those that failed."""


async def verify_all(book: Logbook, progress: Progress) -> Findings:
    checked, failed = 0, 0
    faults: list[Entry] = []
    async for page in book.pages():
        found = await asyncio.to_thread(_at_fault, page)
        faults += found[: MOST_FAULTS_KEPT - len(faults)]
        checked, failed = checked + len(page), failed + len(found)
        progress(checked)
    return Findings(checked, failed, faults)


def _at_fault(page: list[Entry]) -> list[Entry]:
    return [entry for entry in page if check(Record.of(entry.receipt)).status != "ok"]


def read_destination(text: str) -> Path:
    try:
        path = Path(text.strip()).expanduser().absolute()
    except (RuntimeError, OSError):
        raise Refusal("that folder cannot be found: give the whole path") from None
    if path.suffix.lower() not in FORMS or not text.strip().isprintable():
        raise Refusal(f"the file needs a printable name that ends in {' or '.join(FORMS)}")
    if os.path.lexists(path):
        raise Refusal(f"{printable(path.name)} exists already: choose another name")
    return path


async def export(book: Logbook, path: Path, progress: Progress) -> int:
    """How many receipts were written. The file appears whole, or not at all."""
    try:
        return await _export(book, path, progress)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise Refusal(f"nothing was exported ({cause}): {printable(str(path))}") from None


async def _export(book: Logbook, path: Path, progress: Progress) -> int:
    done = written = 0
    with TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("w", encoding="utf-8", newline="") as file:
            write = receipt_writer(file, path.suffix)
            async for page in book.pages():
                written += sum(bool(write(entry.receipt)) for entry in page)
                progress(done := done + len(page))
        path.touch(exist_ok=False)  # The name may have been taken meanwhile.
        draft.replace(path)
    return written
