"""What a survey of files came to, in sentences."""

from collections.abc import Iterable, Iterator

from tui_casino.games.text import counted
from tui_casino.verify.survey import Survey


def summary(survey: Survey) -> Iterator[str]:
    yield f"{counted(survey.statuses.total(), 'record')}: {_tally(survey.statuses.most_common())}."
    if survey.causes:
        yield f"Causes: {_tally(survey.causes.most_common())}."
    if survey.duplicates:
        yield f"Not counted: {counted(survey.duplicates, 'row')} repeating an earlier one."
    if survey.uncommitted:
        yield f"For {survey.uncommitted:,} of those that are ok, no commitment was checked."


def remarks(survey: Survey) -> Iterator[str]:
    """On the gaps and the repeats in each pair's nonces."""
    return (remark for usage in survey.nonces for remark in usage.remarks())


def _tally(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts)
