import csv
import io
import json
import re
from itertools import count

import pytest

from tests.support import sha256, vectors, words
from tests.verify.samples import codes, dice, found, load, statuses, surveyed

FLOATS = load("floats")
HUGE = next(r for r in FLOATS if r["outcome"] == {"multiplier": 4252017623.04})
MINES = dice(0) | {"game": "mines", "params": {"mines": 2}}
ROULETTE = next(r for r in vectors("receipts") if r["game"] == "roulette")


def cells(record):
    row = {key: value for key, value in record.items() if key not in ("params", "outcome")}
    row |= {k.replace("mines", "mine_count"): v for k, v in record.get("params", {}).items()}
    row |= record["outcome"]
    return {k: json.dumps(v) if isinstance(v, list | None) else str(v) for k, v in row.items()}


def table(rows, title=(), separator=","):
    file = io.StringIO(newline="")
    csv.writer(file).writerows(title)
    writer = csv.DictWriter(
        file, dict.fromkeys(k for row in rows for k in row), delimiter=separator
    )
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def mines_with(second):
    """A bet on two mines, the second of which is on that tile."""
    for nonce in count():
        stream = words(MINES["server_seed"], MINES["client_seed"], nonce)
        left = list(range(25))
        mines = [left.pop(next(stream) * len(left) >> 32) for _ in range(2)]
        if mines == [3, second]:
            break
    return MINES | {"nonce": nonce, "outcome": {"mines": mines}}


@pytest.mark.parametrize(
    ("record", "column", "ruined"),
    [
        (dice(0, "123e43"), "server_seed", "1.23E+45"),
        (dice(0, "00123"), "server_seed", "123"),
        (dice(0, client="123e43"), "client_seed", "1,23E+45"),
        (dice(0, client="007"), "client_seed", "7"),
        (dice(0, client="1234567890123456"), "client_seed", "1234567890123450"),
        (dice(0, client="1-2"), "client_seed", "01-févr"),
        (dice(0, client="true"), "client_seed", "VRAI"),
        (dice(2**63 - 1), "nonce", "9.22337E+18"),
        (dice(2**63 - 1), "nonce", "9223372036854770000"),
        (HUGE, "multiplier", "4252017623"),
        (HUGE, "multiplier", "4,25E+09"),
        *(
            (dice(0), "roll", date)
            for date in ("12-May", "12.05.2027", "12/05/27", "12:05", "46519")
        ),
        *((ROULETTE, "chips", time) for time in ("17:01:00", "17:01.6", "0.709027778")),
        (mines_with(19), "mines", "3.19"),
        (mines_with(19), "mines", "319"),
        (mines_with(10), "mines", "3,1"),
        (mines_with(0), "mines", "3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_ruined_value_is_invalid_and_the_spreadsheet_is_named(record, column, ruined):
    _, (whole, spoilt) = surveyed(table([cells(record), cells(record) | {column: ruined}]))
    assert (whole.verdict.status, spoilt.verdict.status) == ("ok", "invalid")
    assert spoilt.verdict.reason.startswith(f"{column} is '{ruined}': a spreadsheet")
    assert not spoilt.report


def test_a_value_that_only_looks_ruined_passes_and_hides_no_other_fault():
    odd = cells(dice(0, client="1.23E+45"))
    rows = [odd, odd | {"commitment": sha256("x")}, cells(dice(0, client="77")) | {"roll": "1.5"}]
    rows += [cells(dice(0)) | {"roll": "91.1"}, cells(mines_with(19)) | {"mines": "3,1"}]
    assert statuses(table(rows)) == ["ok"] + ["mismatch"] * 4


def test_a_rounded_nonce_is_recognised_in_json_too():
    finding = found(dice(1234567890123456789), nonce=1.2345678901234568e18)
    assert finding.verdict.status == "invalid" and "rounded" in finding.verdict.reason


def test_a_french_spreadsheet_changes_no_verdict_and_no_cause():
    records = [*vectors("receipts"), *FLOATS, *load("mismatches"), dice(1) | {"server_seed": ""}]
    rows = [
        {
            key: cell.rstrip("0").rstrip(".").replace(".", ",")
            if re.fullmatch(r"\d+\.\d+", cell)
            else cell
            for key, cell in cells(record).items()
        }
        for record in records
    ]
    saved = "\ufeff" + table(rows, [["Mes paris"], []], ";")
    before, after = (
        [(f.verdict.status, f.diagnosis and codes(f)) for f in surveyed(data)[1]]
        for data in (records, saved)
    )
    assert before == after and {status for status, _ in after} == {"ok", "mismatch", "unchecked"}
