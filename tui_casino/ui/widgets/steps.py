"""The verifier's steps, in the theme's colours."""

from collections.abc import Iterable

from textual.content import Content

from tui_casino.games.draw import AnyDraw
from tui_casino.games.text import printable
from tui_casino.ui.widgets.line import Hint, sentence
from tui_casino.ui.widgets.verify_panel import ticks
from tui_casino.verify.proof import Command, limits, limits_over_ssh, proves
from tui_casino.verify.report import caveats
from tui_casino.verify.steps import Step, Tone, drawn_text
from tui_casino.verify.survey import Finding

LOOKS: dict[Tone, str] = {
    "plain": "$foreground",
    "quiet": "$muted",
    "lit": "bold underline $primary",
    "result": "bold",
    "good": "$success",
    "bad": "bold $error",
}
LONGEST_TEXT = 4000
"""A record can hold far more, and wrapping it all would stall the screen."""
MARKS = {True: ("  ✓", "bold $success"), False: ("  ✗", "bold $error"), None: ("", "")}


def steps_text(steps: Iterable[tuple[int, Step]]) -> Content:
    lines = []
    for number, step in steps:
        badge = (f" {number} ", "bold $on-bright on $primary")
        lines += [Content(), Content.assemble(badge, (f" {step.title}", "bold"), MARKS[step.holds])]
        for line in step.lines:
            lines.append(Content.assemble(*((_cut(text), LOOKS[tone]) for text, tone in line)))
    return Content("\n").join(lines)


def proof_text(game: AnyDraw, remote: bool = False) -> Content:
    return Content.assemble(
        _heading("What a check proves"),
        f"{proves(game)}\n",
        _heading("What it does not"),
        limits(game),
        f" {limits_over_ssh(game)}" * remote,
    )


def commands_text(commands: list[Command], receipt: str) -> Content:
    needs = "Python and NumPy" if "import numpy" in commands[-1].text else "Python"
    parts = [
        _heading("Do it without us"),
        Content.styled(f"Paste these into any shell. They need only {needs}.", "$muted"),
    ]
    for number, command in enumerate(commands, 1):
        hint = Hint(str(number), f"Copy {command.purpose}", f"copy_command({number})")
        prints = Content.styled(f"\nprints {_cut(command.prints)}", "$success")
        parts.append(
            Content.assemble("\n\n", hint.content, (f"\n{command.text}", "$muted"), prints)
        )
    hint = Hint("r", "Copy the receipt", "copy_receipt")
    if receipt:
        parts.append(Content.assemble("\n\n", hint.content, (f"\n{printable(receipt)}", "$muted")))
    return Content.assemble(*parts, "\n")


def verdict_text(finding: Finding) -> Content:
    """The ticks, and what there was none to give for."""
    record, verdict = finding.record, finding.verdict
    parts = [ticks(verdict)] if verdict.checks else []
    if "commitment" not in verdict.checks:
        parts.append(Content.styled("no commitment was checked", "$muted"))
    if record and verdict.outcome and verdict.status == "unchecked":
        parts.append(Content.styled(_cut(drawn_text(record, verdict.outcome)), "bold $primary"))
    return Content("   ").join(parts)


def causes_text(finding: Finding, brought: bool) -> Content:
    """The advice is for a record that someone brought, and so may have copied wrongly."""
    if (diagnosis := finding.diagnosis) is None:
        return Content()
    lines = [Content(), Content.styled(f"✗ {sentence(finding.verdict.reason)}", "bold $error")]
    for cause in diagnosis.causes:
        lines.append(Content.assemble((cause.sentence, "bold"), (f"  {cause.code}", "$muted")))
        if brought:
            lines.append(Content.assemble(("Try this: ", "bold $primary"), cause.advice))
    lines += (Content.styled(said, "$muted") for said in caveats(diagnosis))
    if not diagnosis.explained:
        hint = Hint("k", "copies a report to keep, which is also below.", "copy_report")
        lines.append(Content.assemble("No slip explains it. ", hint.content))
    return Content("\n").join(lines)


def report_text(report: str, can_save: bool) -> Content:
    title, _, body = report.partition("\n")
    hints = [Hint("k", "Copy it", "copy_report"), *[Hint("x", "Save it", "save_report")] * can_save]
    offer = Content("   ").join(hint.content for hint in hints)
    text = "\n".join(map(_cut, body.split("\n")))
    return Content.assemble(_heading(title), offer, f"\n{text}")


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"


def _heading(text: str) -> Content:
    return Content.styled(f"\n{text}\n", "bold $primary")
