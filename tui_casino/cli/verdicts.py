"""Verdicts as the `verify` command prints them."""

from collections.abc import Collection
from textwrap import fill
from typing import Any

import click

from tui_casino.games.receipt import to_json
from tui_casino.verify.causes import Diagnosis
from tui_casino.verify.check import Status, Verdict
from tui_casino.verify.report import explanation
from tui_casino.verify.steps import Step, Tone

EXITS: dict[Status, int] = {"mismatch": 1, "invalid": 2, "unchecked": 3}
WIDTH = 79
TONES: dict[Tone, dict[str, Any]] = {
    "plain": {},
    "quiet": {"dim": True},
    "lit": {"fg": "yellow", "underline": True},
    "result": {"bold": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red", "bold": True},
}


def exit_status(statuses: Collection[Status]) -> int:
    return next((code for status, code in EXITS.items() if status in statuses), 0)


def as_json(verdict: Verdict, diagnosis: Diagnosis | None = None, **more: object) -> str:
    line: dict[str, object] = {
        "status": verdict.status,
        "outcome": verdict.outcome or {},
        "causes": [],
        "checks": verdict.checks,
        "reason": verdict.reason,
    }
    if diagnosis:
        line |= {
            "causes": [cause.code for cause in diagnosis.causes],
            "explanation": [*explanation(diagnosis)],
            "explained": diagnosis.explained,
            "tried": diagnosis.tried,
            "luck": diagnosis.luck,
        }
    return to_json(line | more)


def print_steps(steps: list[Step]) -> None:
    for number, step in enumerate(steps, 1):
        mark = {True: " ✓", False: " ✗", None: ""}[step.holds]
        click.secho(f"{number}. {step.title}{mark}", bold=True)
        for line in step.lines:
            click.echo("   " + "".join(click.style(text, **TONES[tone]) for text, tone in line))
        print()


def print_verdict(verdict: Verdict, diagnosis: Diagnosis | None = None) -> None:
    said = {"ok": "the claim holds", "computed": "the result is above; --expect checks a claim"}
    reason = "; ".join(filter(None, [said.get(verdict.status), verdict.reason]))
    click.secho(f"{verdict.status}: {reason}", bold=True)
    print_causes(diagnosis)


def print_causes(diagnosis: Diagnosis | None) -> None:
    for paragraph in explanation(diagnosis) if diagnosis else ():
        print(
            fill(
                paragraph,
                WIDTH,
                initial_indent="  ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )
        )
