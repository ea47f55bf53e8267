"""A mismatch in words: its causes, or a report to keep when they do not account for it."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tui_casino.games.credits import shown
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.fields import spelled
from tui_casino.games.text import counted, printable
from tui_casino.verify.causes import Diagnosis
from tui_casino.verify.check import Verdict
from tui_casino.verify.proof import commands
from tui_casino.verify.record import Record
from tui_casino.verify.steps import described, drawn_text, walk

LABEL_WIDTH = 14
MIXING_AND_READING = slice(1, 3)


def explanation(diagnosis: Diagnosis) -> Iterator[str]:
    """A paragraph for each cause, and for what limits their worth."""
    for cause in diagnosis.causes:
        yield f"{cause.code}: {cause.sentence} {cause.advice}"
    yield from caveats(diagnosis)


def caveats(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.caution:
        yield diagnosis.caution
    if not diagnosis.thorough:
        yield "After so many mismatches, only the commonest cause was looked for."
    elif not diagnosis.explained and diagnosis.tried:
        yield f"None of the {counted(diagnosis.tried, 'change')} tried gives the claimed result."


def report(record: Record, verdict: Verdict, diagnosis: Diagnosis) -> str:
    """Plain text that stands alone: whoever is sent it can repeat every step."""
    working = (
        "".join(text for text, _ in line)
        for step in walk(record, verdict, whole=False)[MIXING_AND_READING]
        for line in step.lines
    )
    repeated = (line for each in commands(record) for line in (each.text, f"prints {each.prints}"))
    sections = {
        "Finding": [f"{verdict.reason[:1].upper()}{verdict.reason[1:]}.", *explanation(diagnosis)],
        "Inputs": _labelled(_inputs(record)),
        "Formula": working,
        "Expected, from the seeds": _labelled(_expected(record, verdict)),
        "Claimed": _labelled(_claimed(record)),
        "To repeat it with Python alone": repeated,
    }
    lines = ["Report of a mismatch"]
    for title, body in sections.items():
        lines += ["", title, *(f"  {printable(line)}" for line in body)]
    return "\n".join(lines)


def _inputs(record: Record) -> dict[str, str]:
    (server, client, nonce), game = record.seeds, record.game
    # A table's default, which the record may never have stated, is no input of the draw.
    usual = asdict(game.params_type())
    params = {
        name: value
        for name, value in asdict(record.params).items()
        if record.play or name in game.drawn_with + game.assumed or value not in (usual[name], "")
    }
    return {
        "Scheme": record.game.scheme,
        "Game": record.game.name,
        "Params": spelled(params),
        "Server seed": server,
        "Client seed": "" if game.scheme == DECK else f'"{client}"',
        "Nonce": "" if game.scheme in (CHAIN, DECK) else str(nonce),
        "Stake": shown(record.play.stake) if record.play else "",
        "Moves": " ".join(record.play.moves) if record.play else "",
    }


def _expected(record: Record, verdict: Verdict) -> dict[str, str]:
    assert verdict.outcome is not None
    payout = verdict.view.payout if verdict.view else None
    return {
        "Commitment": record.game.commit(record.seeds.server, record.params)
        if record.commitment
        else "",
        "Result": drawn_text(record, verdict.outcome),
        "Payout": "" if payout is None else shown(payout),
    }


def _claimed(record: Record) -> dict[str, str]:
    return {
        "Commitment": record.commitment or "none was given",
        "Result": described(record.claim),
        "Payout": shown(record.play.payout) if record.play else "",
    }


def _labelled(values: dict[str, str]) -> list[str]:
    return [f"{label:{LABEL_WIDTH}}{value}" for label, value in values.items() if value]
