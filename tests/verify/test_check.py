import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import vectors
from tui_casino.verify.check import judge

RECORDS, RECEIPTS = vectors("words", "edges", "receipts"), vectors("receipts")
CASHED_OUT = next(receipt for receipt in RECEIPTS if "cashout" in receipt["moves"])
DICE = next(record for record in RECORDS if record["client_seed"] == "007")


def verdict(record, revealed=None, **changes):
    return judge(json.loads(json.dumps(record | changes), parse_float=Decimal), revealed or {})


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


def flipped(text):
    return text[:-1] + ("0" if text[-1] != "0" else "1")


def other_than(value):
    if isinstance(value, list):
        return [next(tile for tile in range(25) if tile not in value), *value[1:]]
    if isinstance(value, str):
        return {"L": "R", "R": "L"}[value[0]] + value[1:]
    return value + 1 if isinstance(value, int) else round(value + 0.01, 2)


def test_the_vectors_cover_every_game():
    assert (len(RECORDS), len(RECEIPTS), len({record["game"] for record in RECORDS})) == (38, 6, 4)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["game"])
def test_a_vector_verifies_until_its_seed_commitment_or_outcome_is_changed(record):
    assert verdict(record).status == "ok"
    for key in "server_seed", "commitment":
        changed = verdict(record, **{key: flipped(record[key])})
        assert (changed.status, changed.checks["commitment"]) == ("mismatch", False)
    for key, value in record["outcome"].items():
        changed = verdict(record, outcome=record["outcome"] | {key: other_than(value)})
        assert (changed.status, changed.checks["outcome"]) == ("mismatch", False)


@pytest.mark.parametrize("receipt", RECEIPTS, ids=lambda receipt: receipt["game"])
@pytest.mark.parametrize("key", ["payout", "wagered"])
def test_a_receipt_fails_once_an_amount_is_a_hundredth_off(receipt, key):
    changed = verdict(receipt, **{key: str(Decimal(receipt[key]) + Decimal("0.01"))})
    assert changed.checks == {"commitment": True, "outcome": True, "payout": False}
    assert changed.status == "mismatch"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["A2", "E5", "cashout", "A1"], "move 4 is illegal"),
        (["A2", "A2", "cashout"], "move 2 is illegal"),
        (["A2", "E5"], "do not finish"),
        (["A2", "cashout"], "the rules pay 11.25"),
    ],
)
def test_surplus_illegal_or_missing_moves_are_a_mismatch(moves, reason):
    changed = verdict(CASHED_OUT, moves=moves)
    assert changed.status == "mismatch" and reason in changed.reason


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"outcome": {"rol": 32.97}}, "invalid"),
        ({"outcome": {"roll": "many"}}, "invalid"),
        ({"outcome": {"roll": None}}, "mismatch"),
        ({"outcome": {"Roll": "32,97"}}, "ok"),
        ({"outcome": {}}, "unchecked"),
        ({"outcome": {}, "commitment": "0" * 64}, "mismatch"),
        ({"client_seed": "7"}, "mismatch"),
        ({"client_seed": " 007"}, "mismatch"),
        ({"client_seed": None}, "invalid"),
        ({"nonce": -1}, "invalid"),
        ({"server_seed": None}, "unchecked"),
        ({"server_seed": f" {DICE['server_seed']}\n"}, "ok"),
        ({"server_seed": "x" * 1025}, "invalid"),
        ({"commitment": DICE["commitment"].upper()}, "ok"),
        ({"commitment": "abc"}, "invalid"),
        ({"game": "DICE", "note": "anything"}, "ok"),
        ({"game": "craps"}, "unchecked"),
        ({"scheme": "floats"}, "unchecked"),
        ({"scheme": "wrods"}, "invalid"),
        ({"serverSeed": "another"}, "invalid"),
    ],
    ids=str,
)
def test_the_status_says_what_could_be_known(changes, status):
    assert verdict(DICE, **changes).status == status


def test_keys_take_other_sites_spellings():
    record = without(without(DICE, "server_seed"), "commitment")
    record |= {"serverSeed": DICE["server_seed"], "Server Seed Hash": DICE["commitment"]}
    assert verdict(record).checks == {"commitment": True, "outcome": True}


def test_a_missing_commitment_is_said_to_be_unchecked():
    found = verdict(without(DICE, "commitment"))
    assert (found.status, found.reason) == ("ok", "no commitment was checked")


def test_a_revealed_seed_fills_in_by_its_hash():
    revealed = {DICE["commitment"]: DICE["server_seed"]}
    assert verdict(without(DICE, "server_seed"), revealed).status == "ok"


def test_mines_are_compared_in_any_order_but_in_full_and_an_empty_list_is_no_claim():
    record = without(CASHED_OUT, "rules")
    claims = [23, 3, 19], [3, 19], [3, 3, 19, 23], []
    statuses = [verdict(record, outcome={"mines": mines}).status for mines in claims]
    assert statuses == ["ok", "mismatch", "mismatch", "unchecked"]


def test_a_tables_defaults_do_not_stand_in_for_what_the_draw_needs():
    assert "mines is missing" in verdict(without(CASHED_OUT, "rules"), params={}).reason


def test_a_receipt_under_later_rules_is_not_judged_by_these():
    assert verdict(CASHED_OUT, rules=2).status == "unchecked"


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["mines", "roll"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(RECEIPTS), st.sampled_from(sorted(CASHED_OUT)), anything)
def test_any_value_in_any_field_gets_a_verdict_that_is_safe_to_print(receipt, key, value):
    assert verdict(receipt, **{key: value}).reason.isprintable()
