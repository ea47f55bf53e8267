import sys
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note
from tui_casino.fair.seeds import commit
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.text import counted, printable, read_commitment
from tui_casino.verify.check import BROKEN_COMMITMENT, Status, Verdict, check, judge
from tui_casino.verify.files import entries
from tui_casino.verify.proof import PROVES, commands, limits
from tui_casino.verify.record import Uncheckable, read_record, read_server_seed
from tui_casino.verify.steps import Step, Tone, commitment_step, walk

EXITS: dict[Status, int] = {"mismatch": 1, "invalid": 2, "unchecked": 3}
MOST_FAILURES_SHOWN = 100
TONES: dict[Tone, dict[str, Any]] = {
    "plain": {},
    "quiet": {"dim": True},
    "lit": {"fg": "yellow", "underline": True},
    "result": {"bold": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red", "bold": True},
}


def verify(
    options: Options, files: tuple[str, ...], server_seeds: tuple[str, ...], **round: Any
) -> int:
    seeds = [read_server_seed(seed) for seed in server_seeds]
    given = {key: value for key, value in round.items() if value not in (None, {})}
    if files:
        if given:
            raise Refusal("with a file, the only option about rounds is --server-seed")
        return _exit(_verify_files(options, files, {commit(seed): seed for seed in seeds}))
    if len(seeds) != 1 or not seeds[0]:
        raise Refusal("give a file, or one --server-seed with --game or --commitment")
    if "game" in given:
        verdict = _verify_round(options, {"client_seed": "", "nonce": 0, **given}, seeds[0])
    elif given.keys() == {"commitment"}:
        verdict = _verify_seed(options, seeds[0], read_commitment(given["commitment"]))
    else:
        raise Refusal("give --game, or only --commitment to check the seed against it")
    if options.json:
        print(_as_json(verdict))
    return _exit([verdict.status])


def _exit(statuses: Collection[Status]) -> int:
    return next((code for status, code in EXITS.items() if status in statuses), 0)


def _as_json(verdict: Verdict, **where: str) -> str:
    return to_json(
        {
            "status": verdict.status,
            "outcome": verdict.outcome or {},
            "causes": [],
            "checks": verdict.checks,
            "reason": verdict.reason,
            **where,
        }
    )


def _verify_files(
    options: Options, names: tuple[str, ...], revealed: Mapping[str, str]
) -> list[Status]:
    statuses: Counter[Status] = Counter()
    unlisted, uncommitted, any_empty = 0, 0, False
    with ExitStack() as stack:
        files = [
            sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            for name in names
        ]
        quiet = options.json and sys.stdout.isatty()
        progress = stack.enter_context(Progress("records", wanted=not quiet))
        for name, file in zip(map(printable, names), files, strict=True):
            before = statuses.total()
            for place, raw in entries(file):
                verdict = judge(raw, revealed)
                statuses[verdict.status] += 1
                progress.advance(1)
                if options.json:
                    print(_as_json(verdict, file=name, place=place))
                elif verdict.status == "ok":
                    uncommitted += "commitment" not in verdict.checks
                # A mismatch is never crowded out by records that were only passed over.
                elif statuses[verdict.status] <= MOST_FAILURES_SHOWN:
                    progress.clear()
                    print(f"{name}, {place}: {verdict.status}: {verdict.reason}")
                else:
                    unlisted += 1
            if statuses.total() == before:
                note(f"tui-casino: {'standard input' if name == '-' else name} holds no records")
                any_empty = True
    if statuses and not options.json:
        _print_summary(statuses, unlisted, uncommitted)
    return [*statuses, "invalid"] if any_empty else [*statuses]


def _print_summary(statuses: Counter[Status], unlisted: int, uncommitted: int) -> None:
    if unlisted:
        print(f"… and {unlisted:,} more, which --json lists.")
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    print(f"{counted(statuses.total(), 'record')}: {counts}.")
    if uncommitted:
        print(f"For {uncommitted:,} of those that are ok, no commitment was checked.")


def _verify_seed(options: Options, seed: str, commitment: str) -> Verdict:
    step = commitment_step(seed, commitment)
    if step.holds:
        verdict = Verdict("ok", "", {"commitment": True})
    else:
        verdict = Verdict("mismatch", BROKEN_COMMITMENT, {"commitment": False})
    if not options.json:
        _print_steps([step])
        _print_verdict(verdict)
    return verdict


def _verify_round(options: Options, given: dict[str, Any], seed: str) -> Verdict:
    try:
        record = read_record({**given, "server_seed": seed}, {})
    except Uncheckable as error:
        verdict = Verdict("unchecked", f"{error}: only {', '.join(GAMES)} under words are")
        if not options.json:
            _print_verdict(verdict)
        return verdict
    verdict = check(record)
    if verdict.status == "unchecked" and "outcome" not in given:
        verdict = Verdict("computed", "", verdict.checks, verdict.outcome)
    if not options.json:
        _print_steps(walk(record, verdict))
        print(fill(f"What a check proves: {PROVES}", 79))
        print(fill(f"What it does not: {limits(record.game)}", 79))
        print("\nDo it without us:", *(command.text for command in commands(record)), "", sep="\n")
        _print_verdict(verdict)
    return verdict


def _print_steps(steps: list[Step]) -> None:
    for number, step in enumerate(steps, 1):
        mark = {True: " ✓", False: " ✗", None: ""}[step.holds]
        click.secho(f"{number}. {step.title}{mark}", bold=True)
        for line in step.lines:
            click.echo("   " + "".join(click.style(text, **TONES[tone]) for text, tone in line))
        print()


def _print_verdict(verdict: Verdict) -> None:
    said = {"ok": "the claim holds", "computed": "the result is above; --expect checks a claim"}
    reason = "; ".join(filter(None, [said.get(verdict.status), verdict.reason]))
    click.secho(f"{verdict.status}: {reason}", bold=True)
