"""Recomputes a record from its seeds, and compares."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Literal

from msgspec import Struct

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.credits import shown
from tui_casino.games.draw import AnyDraw
from tui_casino.games.fields import spelled_value
from tui_casino.games.game import View
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import last_state
from tui_casino.games.text import printable
from tui_casino.games.void import LateVoid
from tui_casino.verify.record import Play, Record, Uncheckable, round_of

Status = Literal["ok", "computed", "mismatch", "invalid", "unchecked"]
Part = Literal["commitment", "outcome", "payout"]

BROKEN_COMMITMENT = "the server seed does not hash to the commitment"
LONG = 40
"""Of a list that spells longer than this, a mismatch names only the first difference."""


class Verdict(Struct, frozen=True):
    status: Status
    reason: str = ""
    checks: Mapping[Part, bool] = {}
    """Whether each part holds. A part that could not be checked is absent."""
    outcome: Struct | None = None
    """As recomputed."""
    view: View[Any] | None = None
    """The end of a receipt's replay, as far as its moves are legal."""


def unread(error: Refusal | Uncheckable) -> Verdict:
    return Verdict("invalid" if isinstance(error, Refusal) else "unchecked", str(error))


def check(record: Record, stream: Callable[[Seeds], Stream] | None = None) -> Verdict:
    game, seeds, play, faults = record.game, record.seeds, record.play, []
    checks: dict[Part, bool] = {}
    if record.commitment is not None:
        checks["commitment"] = holds = game.commit(seeds.server, record.params) == record.commitment
        if not holds:
            faults.append(BROKEN_COMMITMENT)
    draw = _drawn_for_all if play and play.company else _drawn
    outcome, view = draw(game, stream or game.stream, seeds, record.params), None
    if record.claim:
        if fault := outcome_fault(record, outcome):
            faults.append(fault)
        checks["outcome"] = not fault
    if play:
        view, fault = _played(record, play, outcome)
        if fault:
            faults.append(fault)
        checks["payout"] = not fault

    if faults:
        return Verdict("mismatch", "; ".join(faults), checks, outcome, view)
    if not record.claim and not play:
        return Verdict("unchecked", "the record claims no outcome", checks, outcome)
    caveat = "" if record.commitment else "no commitment was checked"
    return Verdict("ok", caveat, checks, outcome, view)


def outcome_fault(record: Record, outcome: Struct) -> str:
    for key, claimed in record.claim.items():
        if claimed == (drawn := getattr(outcome, key)):
            continue
        drawn = as_far_as_claimed(record, key, drawn)
        if key in record.game.unordered and isinstance(claimed, tuple):
            if sorted(claimed) != sorted(drawn):
                return _difference(key, drawn, claimed)
        elif claimed != drawn:
            return _difference(key, drawn, claimed)
    return ""


def as_far_as_claimed(record: Record, key: str, drawn: Any) -> Any:
    claimed = record.claim.get(key)
    return (
        drawn[: len(claimed)]
        if key in record.game.endless and isinstance(claimed, tuple)
        else drawn
    )


def _difference(key: str, drawn: object, claimed: object) -> str:
    if isinstance(drawn, tuple) and isinstance(claimed, tuple) and len(spelled_value(drawn)) > LONG:
        pairs = enumerate(zip_longest(drawn, claimed, fillvalue="nothing"), 1)
        at, (drawn, claimed) = next((at, pair) for at, pair in pairs if pair[0] != pair[1])
        key, drawn, claimed = f"as item {at} of {key}", (drawn,), (claimed,)
    ours, theirs = (printable(spelled_value(value)[: 2 * LONG]) for value in (drawn, claimed))
    return f"the seeds give {key} {ours}, not {theirs}"


def _drawn(game: AnyDraw, stream: Callable[[Seeds], Stream], seeds: Seeds, params: Struct) -> Any:
    return game.draw(stream(seeds), params)


# The receipts of one table's seats come in a row, and all tell of the same round.
_drawn_for_all, _ended_for_all = lru_cache(1)(_drawn), lru_cache(1)(last_state)


def _played(record: Record, play: Play, outcome: Struct) -> tuple[View[Any] | None, str]:
    """How the round ends, and what is wrong with the receipt's account of that."""
    try:
        round, seat = round_of(record, play)
        view = (_ended_for_all if play.company else last_state)(round, outcome).view(seat)
    except LateVoid as late:
        view = late.ended.view(seat)
        return view, f"{late}: the rules pay {shown(view.payout or 0)}"
    except Refusal as error:
        return None, str(error)
    return view, _payout_fault(play, view)


def _payout_fault(play: Play, view: View[Any]) -> str:
    if view.payout is None:
        return "the moves do not finish the round"
    if view.payout != play.payout:
        return f"the rules pay {shown(view.payout)}, not {shown(play.payout)}"
    if play.wagered is not None and play.wagered != view.wagered:
        return f"the moves wager {shown(view.wagered)}, not {shown(play.wagered)}"
    return ""
