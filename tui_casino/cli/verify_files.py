"""`verify FILE…`: a line of JSON for each record, or a summary and the failures."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tui_casino.cli.consultation import Consultation, consulted
from tui_casino.cli.cores import spread
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note
from tui_casino.cli.verdicts import as_json, print_causes
from tui_casino.games.text import printable
from tui_casino.house.journal import Coverage, Note
from tui_casino.verify.check import Status, Verdict
from tui_casino.verify.files import TYPED_LINES, Parser, Piece, cut, stretches
from tui_casino.verify.guesses import Pair
from tui_casino.verify.summary import remarks, summary
from tui_casino.verify.survey import Entangled, Finding, Survey

MOST_FAILURES_SHOWN = 100
MOST_REPORTS = 3


def verify_files(options: Options, names: tuple[str, ...], seeds: list[str]) -> list[Status]:
    any_empty = False
    with ExitStack() as stack:
        files = [
            sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            for name in names
        ]
        quiet = options.json and sys.stdout.isatty()
        records = stack.enter_context(Progress("records", wanted=not quiet))
        links = stack.enter_context(Progress("links", wanted=not quiet))
        journal = stack.enter_context(consulted(options))
        reader = _Reader([*map(Pair, seeds), *journal.pairs], journal, options.json, records, links)
        survey = reader.survey
        for name, file in zip(map(printable, names), files, strict=True):
            before = survey.statuses.total() + survey.duplicates
            reader.read(name, file)
            if survey.statuses.total() + survey.duplicates == before:
                note(f"tui-casino: {'standard input' if name == '-' else name} holds no records")
                any_empty = True
        journal.see_nonces(survey.nonces)
    for name, finding in reader.unexplained:
        print(f"\n{name}, {finding.place}: {finding.report}\n")
    _print_nonces(survey, note if options.json else print)
    if survey.statuses and not options.json:
        _print_summary(survey)
    return [*survey.statuses, "invalid"] if any_empty else [*survey.statuses]


class _Skim(NamedTuple):
    """What a worker found in a stretch of a file."""

    survey: Survey
    coverage: Coverage
    lines: list[str]
    """With --json, one for each record."""
    failures: list[Finding]
    """Without it, as many as might be shown."""


def _skim(
    pairs: list[Pair], notes: list[Note], json_of: str | None, parse: Parser, stretch: list[Piece]
) -> _Skim | None:
    """None if the stretch must be read in its turn, for a mismatch's sake or a long chain's."""
    survey, coverage, lines, failures = skim = _Skim(Survey(pairs), Coverage(notes), [], [])
    try:
        for finding in survey.skim(parse(stretch)):
            status = finding.verdict.status
            if notes:
                coverage.see(finding)
            if json_of is not None:
                lines.append(as_json(finding.verdict, file=json_of, place=finding.place))
            elif status != "ok" and survey.statuses[status] <= MOST_FAILURES_SHOWN:
                failures.append(Finding(finding.place, Verdict(status, finding.verdict.reason)))
    except Entangled:
        return None
    return skim


class _Reader:
    """Prints the same, in the same order, whichever process has checked a record."""

    def __init__(
        self,
        pairs: list[Pair],
        journal: Consultation,
        json: bool,
        records: Progress,
        links: Progress,
    ) -> None:
        self._pairs, self._journal, self._json = pairs, journal, json
        self._records, self._links, self._failures = records, links, Counter[Status]()
        self.survey = Survey(pairs, on_links=links.advance)
        self.unexplained: list[tuple[str, Finding]] = []

    def read(self, name: str, file: BinaryIO) -> None:
        survey, (pieces, parse) = self.survey, cut(file)
        self._tell(name, survey.take(parse(islice(pieces, TYPED_LINES))))
        work = partial(_skim, self._pairs, self._journal.notes, name if self._json else None, parse)
        with closing(spread(work, stretches(pieces))) as skims:
            for stretch, skim in skims:
                if skim and survey.absorb(skim.survey):
                    self._tell_skimmed(name, skim)
                else:
                    self._tell(name, survey.take(parse(stretch)))
        self._tell(name, survey.finish())

    def _tell(self, name: str, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._records.advance(1)
            self._journal.see(finding)
            if self._json:
                print(as_json(finding.verdict, finding.diagnosis, file=name, place=finding.place))
            elif finding.verdict.status != "ok":
                self._tell_failure(name, finding)

    def _tell_skimmed(self, name: str, skim: _Skim) -> None:
        self._records.advance(skim.survey.statuses.total())
        self._journal.absorb(skim.coverage)
        if skim.lines:
            print("\n".join(skim.lines))
        for finding in skim.failures:
            self._tell_failure(name, finding)

    def _tell_failure(self, name: str, finding: Finding) -> None:
        verdict, diagnosis = finding.verdict, finding.diagnosis
        self._failures[verdict.status] += 1
        # A mismatch is never crowded out by records that were only passed over.
        if self._failures[verdict.status] <= MOST_FAILURES_SHOWN:
            self._records.clear()
            self._links.clear()
            print(f"{name}, {finding.place}: {verdict.status}: {verdict.reason}")
            print_causes(diagnosis)
        if diagnosis and not diagnosis.explained and len(self.unexplained) < MOST_REPORTS:
            self.unexplained.append((name, finding))


def _print_nonces(survey: Survey, say: Callable[[str], None]) -> None:
    unsaid = remarks(survey)
    for remark in islice(unsaid, MOST_FAILURES_SHOWN):
        say(remark)
    if more := sum(1 for _ in unsaid):
        say(f"… and {more:,} more such remarks.")


def _print_summary(survey: Survey) -> None:
    statuses = survey.statuses
    failures = (count for status, count in statuses.items() if status != "ok")
    if unlisted := sum(max(0, count - MOST_FAILURES_SHOWN) for count in failures):
        print(f"… and {unlisted:,} more, which --json lists.")
    print(*summary(survey), sep="\n")
