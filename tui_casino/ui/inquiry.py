"""The Verifier's work on a file or on pasted text: every record in it, and those that fail."""

import os
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, printable
from tui_casino.house import journal
from tui_casino.house.journal import Coverage, Note
from tui_casino.house.visit import Visit
from tui_casino.ui.toil import Toil, most_links
from tui_casino.ui.venue import Venue
from tui_casino.verify.guesses import Pair
from tui_casino.verify.survey import Finding, Survey

MOST_FAILURES_KEPT = 1000
"""Of each status, so that a mismatch is never crowded out by records that were passed over."""


class Inquiry:
    """`progress` is told the share that is done, if that is known, and a count."""

    def __init__(
        self,
        venue: Venue,
        notes: Sequence[Note],
        server_seed: str,
        progress: Callable[[float | None, str], object],
    ) -> None:
        self.pairs = [*[Pair(server_seed)] * bool(server_seed), *journal.pairs_in(notes)]
        self._venue, self._progress, self._coverage = venue, progress, Coverage(notes)
        self._toil = Toil(lambda links: progress(None, f"{counted(links, 'link')} of a chain"))
        self.survey = Survey(self.pairs, most_links(venue), self._toil.on_links)
        self.first: Finding | None = None
        self.failures: list[Finding] = []

    async def examine(self, raw: object) -> Finding:
        finding = await self._toil.run(lambda: self.survey.examine(raw))
        self._coverage.see(finding)
        return finding

    async def read_text(self, text: str) -> None:
        data = text.encode(errors="replace")
        await self._read(BytesIO(data), len(data))

    async def read_file(self, name: str) -> None:
        if not self._venue.is_own:
            raise Refusal("files are opened only on your own machine: paste the records instead")
        try:
            # A terminal quotes the name of a file that is dropped on it.
            path = Path(name.strip().strip("'\"")).expanduser()
            if path.exists() and not path.is_file():
                raise Refusal(f"that is not a file: {printable(name)}")
            with path.open("rb") as file:
                await self._read(file, os.fstat(file.fileno()).st_size)
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal(f"it cannot be read ({cause.lower()}): {printable(name)}") from None

    async def enter_in_journal(self, visit: Visit) -> None:
        if self._coverage:
            await visit.journal(self._coverage.enter)

    async def _read(self, file: BinaryIO, size: int) -> None:
        def tell() -> None:
            # An array is read whole before its first record is checked.
            share = None if file.closed or (read := file.tell()) >= size else read / size
            self._progress(share, counted(self.survey.statuses.total(), "record"))

        await self._toil.drain(self._sift(file), tell)

    def _sift(self, file: BinaryIO) -> Iterator[None]:
        for finding in self.survey.read(file):
            self.first, status = self.first or finding, finding.verdict.status
            self._coverage.see(finding)
            if status != "ok" and self.survey.statuses[status] <= MOST_FAILURES_KEPT:
                self.failures.append(finding)
            yield
        self._coverage.see_nonces(self.survey.nonces)
