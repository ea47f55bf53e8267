"""Long jobs over a whole logbook. Each goes page by page, and may be cancelled at any of them."""

import asyncio
import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.house.journal import cover
from tui_casino.house.slips import Entry
from tui_casino.house.visit import Visit
from tui_casino.ui.logbook import PAGE, Logbook
from tui_casino.verify.export import receipt_writer
from tui_casino.verify.receipts import Reckoning, check_receipt

if TYPE_CHECKING:
    from tui_casino.ui.widgets.slip import Slip

FORMS = ".csv", ".jsonl", ".phhs"
MOST_FAULTS_KEPT = 10_000

Progress: TypeAlias = Callable[[int], object]
"""Is told how many rounds are done."""


class Findings(NamedTuple):
    checked: int
    sealed: int
    failed: int
    faults: list[Entry]
    """The oldest of those that failed."""


async def verify_all(book: Logbook, progress: Progress) -> Findings:
    seen, sealed, failed = 0, 0, 0
    faults: list[Entry] = []
    async for page in book.pages():
        found = await asyncio.to_thread(_at_fault, page)
        faults += found[: MOST_FAULTS_KEPT - len(faults)]
        seen, failed = seen + len(page), failed + len(found)
        sealed += sum(entry.receipt.sealed for entry in page if entry not in found)
        progress(seen)
    return Findings(seen - sealed, sealed, failed, faults)


def _at_fault(page: list[Entry]) -> list[Entry]:
    return [entry for entry in page if check_receipt(entry.receipt).status == "mismatch"]


async def reckon(visit: Visit, reckoning: Reckoning, slip: "Slip", title: str) -> None:
    """Checks every bet of a rotated pair, and tells the player and the journal."""
    last = 0
    while page := await visit.on_pair(reckoning.commitment, last, PAGE):
        await asyncio.to_thread(reckoning.add, [entry.receipt for entry in page])
        slip.progress(title, reckoning.seen, reckoning.bets)
        last = page[-1].number
    await visit.journal(cover, reckoning.commitment, reckoning.held.runs())
    slip.report(title, reckoning.summary, "bold $success" if reckoning.holds else "bold $error")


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
        raise _unwritten(path, error) from None


def save_report(report: str) -> Path:
    """In the current folder, under the first name that is free."""
    names = (f"mismatch-report-{number}.txt" for number in count(1))
    path = read_destination(next(name for name in names if not os.path.lexists(name)), [".txt"])
    write_new(path, f"{report}\n")
    return path


def _unwritten(path: Path, error: OSError) -> Refusal:
    cause = (error.strerror or str(error)).lower()
    return Refusal(f"nothing was exported ({cause}): {printable(str(path))}")


async def export(book: Logbook, path: Path, progress: Progress) -> int:
    """How many receipts were written. The file appears whole, or not at all."""
    try:
        return await _export(book, path, progress)
    except OSError as error:
        raise _unwritten(path, error) from None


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
