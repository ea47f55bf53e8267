"""All that the verify view shows of one record. It needs no screen, so a thread can work it out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tui_casino.fair.chain import strides
from tui_casino.games.credits import MIN_STAKE
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.game import VOID, AnyGame, Seat
from tui_casino.games.registry import GAMES
from tui_casino.games.schemes import PLAYABLE
from tui_casino.house.slips import Seal
from tui_casino.ui.stage import Play
from tui_casino.verify.causes import Diagnosis, diagnose
from tui_casino.verify.check import Verdict, check
from tui_casino.verify.guesses import Pair
from tui_casino.verify.proof import Command, commands
from tui_casino.verify.record import Record
from tui_casino.verify.steps import MOST_BLOCKS_UNFOLDED, Step, block_count, traced, walk
from tui_casino.verify.survey import Finding

MOST_BLOCKS_SHOWN = 64
ALIKE_ELSEWHERE = "roulette", "crash"
"""Other sites' games that our boards can show. Their cards are dealt in an order of their own."""


class Working(NamedTuple):
    finding: Finding
    steps: list[Step]
    unfolds: bool
    commands: list[Command]
    report: str
    still: Play[Any, Any] | None


def work_out(
    record: Record,
    whole: bool,
    pairs: Sequence[Pair] | None,
    diagnosis: Diagnosis | None,
    on_links: Callable[[int], object],
) -> Working:
    """The causes of a mismatch are looked for if there are `pairs`, unless they are known."""
    if record.game.scheme == CHAIN and record.commitment:
        for length, _ in strides(record.seeds.server, asdict(record.params)["links"]):
            on_links(length)
    verdict = check(record)
    if verdict.status == "mismatch" and pairs is not None:
        diagnosis = diagnosis or diagnose(record, verdict, pairs)
    finding = Finding("", verdict, record, diagnosis)
    unfolds = MOST_BLOCKS_UNFOLDED < block_count(traced(record)[0]) <= MOST_BLOCKS_SHOWN
    steps = walk(record, verdict, whole and unfolds)
    still = _still(table, record, verdict) if (table := table_for(record)) else None
    return Working(finding, steps, unfolds, commands(record), finding.report, still)


def table_for(record: Record) -> AnyGame | None:
    """Ours, if its board can show the record."""
    game = record.game
    if not all(getattr(record.params, param) for param in game.named_by.values()):
        return None
    if game.scheme == DECK and not record.play:  # A deck alone says nothing of who sat where.
        return None
    alike = GAMES[game.name] if game.name in ALIKE_ELSEWHERE else None
    return PLAYABLE.get((game.scheme, game.name), alike)


def seat_at(table: AnyGame, record: Record) -> Seat[Any]:
    """A record that tells of no bet gets the table's usual one."""
    params = record.params if isinstance(record.params, table.params_type) else table.params_type()
    return Seat(record.play.stake if record.play else table.stake_of(params) or MIN_STAKE, params)


def _still(table: AnyGame, record: Record, verdict: Verdict) -> Play[Any, Any]:
    """The board that the seeds give, with no moves on it if the receipt's do not fit."""
    view = verdict.view
    if view is None or VOID in view.moves:
        count = asdict(record.params).get("players", 1)
        own = record.play.company.seat if record.play and record.play.company else 0
        view = table.open([seat_at(table, record)] * count, verdict.outcome).view(own % count)
    return Play(view, verdict.outcome, Seal(record.commitment or "", record.seeds.nonce))
