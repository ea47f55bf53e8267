"""`verify FILE…`: a line of JSON for each record, or a summary and the failures."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from tui_casino.cli.journal import consulted
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note
from tui_casino.cli.verdicts import as_json, print_causes
from tui_casino.games.text import printable
from tui_casino.verify.check import Status
from tui_casino.verify.guesses import Pair
from tui_casino.verify.summary import remarks, summary
from tui_casino.verify.survey import Finding, Survey

MOST_FAILURES_SHOWN = 100
MOST_REPORTS = 3


def verify_files(options: Options, names: tuple[str, ...], seeds: list[str]) -> list[Status]:
    unexplained: list[tuple[str, Finding]] = []
    any_empty = False
    with ExitStack() as stack:
        files = [
            sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            for name in names
        ]
        quiet = options.json and sys.stdout.isatty()
        progress = stack.enter_context(Progress("records", wanted=not quiet))
        links = stack.enter_context(Progress("links", wanted=not quiet))
        pairs, coverage = stack.enter_context(consulted(options))
        survey = Survey([*map(Pair, seeds), *pairs], on_links=links.advance)
        for name, file in zip(map(printable, names), files, strict=True):
            before = survey.statuses.total() + survey.duplicates
            for finding in survey.read(file):
                verdict, diagnosis = finding.verdict, finding.diagnosis
                progress.advance(1)
                coverage.see(finding)
                if options.json:
                    print(as_json(verdict, diagnosis, file=name, place=finding.place))
                    continue
                # A mismatch is never crowded out by records that were only passed over.
                if (
                    verdict.status != "ok"
                    and survey.statuses[verdict.status] <= MOST_FAILURES_SHOWN
                ):
                    progress.clear()
                    links.clear()
                    print(f"{name}, {finding.place}: {verdict.status}: {verdict.reason}")
                    print_causes(diagnosis)
                if diagnosis and not diagnosis.explained and len(unexplained) < MOST_REPORTS:
                    unexplained.append((name, finding))
            if survey.statuses.total() + survey.duplicates == before:
                note(f"tui-casino: {'standard input' if name == '-' else name} holds no records")
                any_empty = True
        coverage.see_nonces(survey.nonces)
    for name, finding in unexplained:
        print(f"\n{name}, {finding.place}: {finding.report}\n")
    _print_nonces(survey, note if options.json else print)
    if survey.statuses and not options.json:
        _print_summary(survey)
    return [*survey.statuses, "invalid"] if any_empty else [*survey.statuses]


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
