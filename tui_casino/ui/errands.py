"""Long jobs over a whole logbook. Each goes page by page, and may be cancelled at any of them."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tui_casino.house.journal import cover
from tui_casino.house.slips import Entry
from tui_casino.house.visit import Visit
from tui_casino.ui.files import unwritten
from tui_casino.ui.logbook import PAGE, Logbook
from tui_casino.verify.export import receipt_writer
from tui_casino.verify.receipts import Reckoning, check_receipt

if TYPE_CHECKING:
    from tui_casino.ui.widgets.slip import Slip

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


async def export(book: Logbook, path: Path, progress: Progress) -> int:
    """How many receipts were written. The file appears whole, or not at all."""
    try:
        return await _export(book, path, progress)
    except OSError as error:
        raise unwritten(path, error) from None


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
