import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import bet, judge, vectors
from tui_casino.verify.export import receipt_writer
from tui_casino.verify.files import entries

RECEIPTS = vectors("receipts")
LINES = [json.dumps(receipt) for receipt in RECEIPTS]


def verdicts(data):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return [judge(entry.raw, {}) for entry in entries(file)]


def statuses(data):
    return [verdict.status for verdict in verdicts(data)]


def exported(house, player):
    file = io.StringIO(newline="")
    write = receipt_writer(file, "csv")
    for receipt in house.archive.receipts(player):
        write(receipt)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
        "\n  \n" + "\n".join(LINES),
        "My bets\n\n" + "\n".join(LINES),
        json.dumps(RECEIPTS),
        json.dumps(RECEIPTS, indent=2),
    ],
    ids=["plain", "windows", "blank", "title", "array", "pretty array"],
)
def test_each_form_of_json_gives_the_same_verdicts(text):
    assert [status for status in statuses(text) if status != "invalid"] == ["ok"] * 17
    assert len(statuses(text)) == 17 + text.startswith("My")


@pytest.mark.parametrize("shape", ["# My bets\n\n{}", "From the chat:\n```json\n{}\n```\n"])
def test_pretty_json_may_stand_under_a_title_or_in_a_fence(shape):
    assert statuses(shape.format(json.dumps(RECEIPTS, indent=2))) == ["ok"] * 17
    assert statuses(shape.format(json.dumps(RECEIPTS[0], indent=2))) == ["ok"]


def test_a_record_above_pretty_json_is_never_taken_for_its_title():
    assert statuses(f"[{LINES[0]}]\n" + json.dumps(RECEIPTS[1:], indent=2))[0] == "ok"


def test_one_pretty_printed_record_is_read():
    assert statuses(json.dumps(RECEIPTS[0], indent=2)) == ["ok"]


@pytest.mark.parametrize(
    "bad",
    [b'{"scheme":"wo', b"[1]", b'{"game":"\xe9"}', b'{"a":' * 9999, b"x" * 3_000_000],
    ids=["cut", "list", "latin", "deep", "long"],
)
def test_the_rest_of_a_file_is_checked_after_an_invalid_line(bad):
    good = LINES[0].encode()
    assert statuses(b"\n".join([bad, good, bad, good])) == ["invalid", "ok", "invalid", "ok"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["unix", "windows", "old mac"])
def test_lines_keep_their_numbers_far_into_a_file(end):
    lines = [f'{{"line": {number}, "note": "\u2028\x85"}}' for number in range(1, 3001)]
    lines[1500], lines[1501], lines[2000] = "x" * 3_000_000, "", "y" * (2**20 + 1)
    found = list(entries(io.BytesIO(end.join(lines).encode())))
    refused = [entry.place for entry in found if not isinstance(entry.raw, dict)]
    assert (refused, len(found)) == (["line 1501", "line 2001"], 2999)
    assert all(e.place == f"line {e.raw['line']}" for e in found if e.place not in refused)


def test_terms_that_python_calls_equal_are_not_taken_for_one_another():
    first = next(receipt for receipt in RECEIPTS if receipt["game"] == "dice")
    lines = [first, first | {"rules": True}, first, first | {"stake": first["stake"] + "0"}]
    assert statuses("\n".join(map(json.dumps, lines))) == ["ok", "invalid", "ok", "invalid"]


def test_a_record_past_its_limit_is_refused_for_that():
    (verdict,) = verdicts(json.dumps(RECEIPTS[0] | {"note": "x" * 2**20}))
    assert "1 MB" in verdict.reason


@given(st.binary() | st.text('{}[]",:;\n\r\t game nonce dice 1').map(str.encode))
def test_no_bytes_pass_or_raise(data):
    assert "ok" not in statuses(data) + statuses(b"game,nonce\n" + data)


@pytest.mark.parametrize("seed", ["=1+1", "+a", "-a", "@a", " =a", "'=a", "'a", "007", 'a,"b";c'])
def test_exported_csv_holds_no_formula_and_verifies_again(house, player, seed):
    bet(house, player, "plinko", client_seed=seed)
    text = exported(house, player)
    (row,) = csv.DictReader(io.StringIO(text))
    assert row["client_seed"].lstrip()[0] not in "=+-@"
    assert statuses(text) == ["ok"]


@pytest.mark.parametrize("separator", [";", "\t"])
def test_csv_saved_again_by_a_spreadsheet_gives_the_same_verdicts(house, player, separator):
    bet(house, player, "dice", 12_50, target="66.66")
    bet(house, player, "limbo")
    header, *rows = csv.reader(io.StringIO(exported(house, player)))
    rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    header = [name.replace("_", " ").title() for name in header]
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows([["Mes paris"], [], header, [""] * 9, *rows])
    assert statuses("\ufeff" + file.getvalue()) == ["ok", "ok"]
    assert statuses(file.getvalue().replace("12,50", "12,51", 1)) == ["mismatch", "ok"]


def test_typed_csv_with_spaces_and_old_line_ends_is_not_taken_for_fraud(house, player):
    bet(house, player, "dice")
    text = exported(house, player)
    assert statuses(text.replace(",", ", ").replace("\r\n", "\r")) == ["ok"]
    assert statuses(text.replace(",mine,", ",,")) == ["invalid"]


def test_a_verdict_does_not_turn_on_a_record_that_was_read_before():
    line = json.dumps(next(r for r in vectors("words") if r["game"] == "roulette") | {"params": 0})
    whole, exponent = (
        line.replace('"params": 0', f'"params": {{"chips": {chips}}}') for chips in ("17", "17e0")
    )
    assert statuses(f"{whole}\n{exponent}\n{whole}") == ["ok", "invalid", "ok"]


def test_a_record_cannot_hide_behind_more_space_than_a_line_may_hold():
    assert statuses(f"{LINES[0]}\n{' ' * 2**21}{LINES[1]}\n \n") == ["ok", "invalid"]
