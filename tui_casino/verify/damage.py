"""Tells a value that a spreadsheet has ruined from a false claim. It never mends one."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from tui_casino.games.credits import decimal
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.fields import read_fields
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted
from tui_casino.verify.check import Verdict, check
from tui_casino.verify.guesses import reseeded
from tui_casino.verify.record import Record, Uncheckable, covered_game, known_keys, scheme_of
from tui_casino.verify.spreadsheet import Row

ADVICE = "check the original file, or import it with every column as text"
MOST_ZEROS = 15
LONG_NUMBER = 10**8
"""From here up a spreadsheet has no room to show both decimals."""
DAY_NUMBERS = range(36_526, 54_789)
"""The years 2000 to 2049, as a spreadsheet counts days."""
HIGHEST_IN_A_LIST = 40

_MONTH = (
    r"(?:janv?|f[eé]vr?|feb|m[aä]rs?|a[pv]r|ma[iy]|jui?[nl]|aug|ao[uû]t|sept?|o[ck]t|nov|d[eé][cz])"
)
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E[+-]\d+", re.IGNORECASE)
_DATE_OR_TIME = re.compile(
    r"\d{1,4}([/.-])\d\d?\1\d{2,4}([ T][\d:]+)?|\d\d?/\d{1,4}"
    rf"|\d\d?[-. /]+{_MONTH}\.?([- /]\d+)?|{_MONTH}\.?[- /]\d{{1,4}}"
    r"|\d+:\d\d(:\d\d)?([.,]\d+)?( ?[AP]M)?",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"\d+[.,]\d+")
_FIFTEEN_DIGITS_KEPT = re.compile(r"[1-9]\d{14}0+")
_EVALUATED = re.compile(r"TRUE|FALSE|VRAI|FAUX|WAHR|FALSCH|#\w+[?!]|Err:\d+")
_CHIP_AS_TIME = re.compile(r"\d\d?:\d\d[.,]\d")

ROUNDED, DATED, JOINED = "rounded it", "made a date or a time of it", "made one number of the list"


def damage(raw: object, record: Record | None, verdict: Verdict) -> str:
    """What a spreadsheet did to a record that failed. Empty if nothing points to one."""
    with suppress(Refusal, Uncheckable):
        given = known_keys(raw)
        if record is None:
            signs = _unreadable(given)
        else:
            signs = _misleading(given, record, verdict, isinstance(raw, Row))
        for name, value, deed in signs:
            return f"{name} is {quoted(value)}: a spreadsheet seems to have {deed}; {ADVICE}"
    return ""


Signs = Iterator[tuple[str, object, str]]


def _unreadable(given: Mapping[str, Any]) -> Signs:
    numbers = {
        name: given.get(name) for name in ("commitment", "nonce", "stake", "wagered", "payout")
    }
    if scheme_of(given) == DECK:
        numbers["server_seed"] = given.get("server_seed")
    for name, value in (*numbers.items(), *_refused(given)):
        text = str(value).strip()
        if _SCIENTIFIC.fullmatch(text):
            yield name, value, "given it an exponent, which drops digits"
        elif _DATE_OR_TIME.fullmatch(text) or (name == "chips" and _DECIMAL.fullmatch(text)):
            yield name, value, DATED
        elif name in covered_game(given).unordered and _DECIMAL.fullmatch(text):
            yield name, value, JOINED


def _refused(given: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    game = covered_game(given)
    for key, shape in ("params", game.params_type), ("outcome", game.outcome_type):
        values = given.get(key)
        for name in shape.__struct_fields__ if isinstance(values, dict) else ():
            try:
                read_fields(shape, {name: given[key].get(name)}, key)
            except Refusal:
                yield name, given[key][name]


def _misleading(given: Mapping[str, Any], record: Record, verdict: Verdict, in_csv: bool) -> Signs:
    """Only a value that bears on the part at fault counts, so that no other can hide fraud."""
    bound, drawn = verdict.checks.get("commitment"), verdict.checks.get("outcome")
    suspects = [] if bound or (drawn and bound is None) else ["server_seed"]
    if bound is not False and not drawn and record.game.scheme != DECK:
        suspects += ["client_seed", "nonce"]
    for name in suspects:
        text = str(given.get(name, ""))
        if _SCIENTIFIC.fullmatch(text) or (in_csv and _FIFTEEN_DIGITS_KEPT.fullmatch(text)):
            yield name, text, ROUNDED
        elif in_csv and name != "nonce":
            yield from _seed(name, text, record)
    if in_csv and bound is not False:
        yield from (
            _claim(given, record, verdict) if drawn is False else _bet(given, record, verdict)
        )


def _seed(name: str, text: str, record: Record) -> Signs:
    if _DATE_OR_TIME.fullmatch(text):
        yield name, text, DATED
    elif _DECIMAL.fullmatch(text) or _EVALUATED.fullmatch(text):
        yield name, text, "taken it for a number or a formula"
    elif text.isdecimal() and record.game.scheme != CHAIN:
        for zeros in range(1, MOST_ZEROS + 1):
            padded = reseeded(record, **{name.removesuffix("_seed"): "0" * zeros + text})
            if check(padded).status != "mismatch":
                yield name, text, f"dropped its leading zeros, since {'0' * zeros}{text[:24]} fits"


def _claim(given: Mapping[str, Any], record: Record, verdict: Verdict) -> Signs:
    for name, claimed in record.claim.items():
        cell, drawn = given["outcome"][name], getattr(verdict.outcome, name)
        if isinstance(claimed, Decimal):
            if _is_rounded(claimed, drawn):
                yield name, cell, ROUNDED
            elif (cell.isdecimal() and int(cell) in DAY_NUMBERS) or re.match(r"0[.,]\d{5}", cell):
                yield name, cell, DATED
        elif name in record.game.unordered and re.fullmatch(r"\d+(,\d)?", cell):
            # As a number, 3,10 is saved as 3,1, and 3,0 as 3. Elsewhere the commas just go.
            whole = f"{cell}0" if "," in cell else f"{cell},0"
            fits = sorted(map(int, whole.split(","))) == sorted(drawn)
            if fits or int(whole.partition(",")[0]) > HIGHEST_IN_A_LIST:
                yield name, cell, JOINED


def _bet(given: Mapping[str, Any], record: Record, verdict: Verdict) -> Signs:
    chips = given["params"].get("chips", "")
    if verdict.view is None and _CHIP_AS_TIME.fullmatch(chips):
        yield "chips", chips, DATED
    if record.play and verdict.view and verdict.view.payout:
        paid, due = decimal(record.play.payout), decimal(verdict.view.payout)
        if _is_rounded(paid, due):
            yield "payout", given["payout"], ROUNDED


def _is_rounded(claimed: Decimal, true: Decimal) -> bool:
    near = any(claimed == true.quantize(Decimal(unit), ROUND_HALF_UP) for unit in ("0.1", "1"))
    return true >= LONG_NUMBER and claimed != true and near
