"""The verifier's steps, in the theme's colours."""

from collections.abc import Iterable

from textual.content import Content

from tui_casino.games.draw import AnyDraw
from tui_casino.games.text import printable
from tui_casino.ui.widgets.line import Hint
from tui_casino.verify.proof import Command, limits, limits_over_ssh, proves
from tui_casino.verify.steps import Step, Tone

LOOKS: dict[Tone, str] = {
    "plain": "$foreground",
    "quiet": "$muted",
    "lit": "bold underline $primary",
    "result": "bold",
    "good": "$success",
    "bad": "bold $error",
}
MARKS = {True: ("  ✓", "bold $success"), False: ("  ✗", "bold $error"), None: ("", "")}


def steps_text(steps: Iterable[tuple[int, Step]]) -> Content:
    lines = []
    for number, step in steps:
        badge = (f" {number} ", "bold $on-bright on $primary")
        lines += [Content(), Content.assemble(badge, (f" {step.title}", "bold"), MARKS[step.holds])]
        for line in step.lines:
            lines.append(Content.assemble(*((text, LOOKS[tone]) for text, tone in line)))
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
        prints = Content.styled(f"\nprints {command.prints}", "$success")
        parts.append(
            Content.assemble("\n\n", hint.content, (f"\n{command.text}", "$muted"), prints)
        )
    hint = Hint("r", "Copy the receipt", "copy_receipt")
    parts.append(Content.assemble("\n\n", hint.content, (f"\n{printable(receipt)}\n", "$muted")))
    return Content.assemble(*parts)


def _heading(text: str) -> Content:
    return Content.styled(f"\n{text}\n", "bold $primary")
