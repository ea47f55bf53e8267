import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import judge, vectors

RECORDS, RECEIPTS = vectors("words", "edges", "receipts"), vectors("receipts")
CASHED_OUT = next(r for r in RECEIPTS if r["game"] == "mines" and "cashout" in r["moves"])
DICE = next(record for record in RECORDS if record["client_seed"] == "007")


def verdict(record, revealed=None, **changes):
    return judge(json.loads(json.dumps(record | changes), parse_float=Decimal), revealed or {})


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


def flipped(text):
    return text[:-1] + ("0" if text[-1] != "0" else "1")


def other_than(value):
    if isinstance(value, list) and isinstance(value[0], int):
        return [next(tile for tile in range(25) if tile not in value), *value[1:]]
    if isinstance(value, list):
        return [*value[:-1], other_than(value[-1])]
    if isinstance(value, dict):
        return value | {"column": (value["column"] + 1) % 5}
    if isinstance(value, str) and value[0] in "LR":
        return {"L": "R", "R": "L"}[value[0]] + value[1:]
    if isinstance(value, str):
        kinds = ("heads", "tails"), ("hut", "house", "villa", "leaning-tower")
        kind = next((kind for kind in kinds if value in kind), ("As", "Kd"))
        return next(other for other in kind if other != value)
    return round(value + 0.01, 2) if isinstance(value, float) else (value or 0) + 1


def test_the_vectors_cover_every_game():
    assert (len(RECORDS), len(RECEIPTS), len({record["game"] for record in RECORDS})) == (
        136,
        17,
        16,
    )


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
        ({"scheme": "floats"}, "mismatch"),
        ({"scheme": "deck"}, "unchecked"),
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


def first(game, records=RECORDS):
    return next(record for record in records if record["game"] == game)


def test_cards_are_compared_as_far_as_the_claim_goes_and_no_further_than_the_draw():
    record = first("hilo")
    cards = record["outcome"]["cards"]
    assert cards[:2] == ["6c", "3s"]
    claims = cards[:1], "6♣ 3S", cards[1:], ["6c"] * 54, ["1c"]
    statuses = [verdict(record, outcome={"cards": claim}).status for claim in claims]
    assert statuses == ["ok", "ok", "mismatch", "mismatch", "invalid"]


def test_a_long_lists_mismatch_names_the_first_difference():
    record = first("blackjack")
    cards = [*record["outcome"]["cards"][:-1], "As"]
    assert "item 24 of cards 4d, not As" in verdict(record, outcome={"cards": cards}).reason


def test_null_is_a_claim():
    survived, hit = first("chicken", RECEIPTS), first("chicken")
    assert verdict(survived, outcome={"fatal_lane": "null"}).status == "ok"
    assert verdict(hit, outcome={"fatal_lane": None}).status == "mismatch"


def test_an_item_is_drawn_only_for_a_case_that_is_named():
    record = first("cases")
    assert record["outcome"] == {"position": 3458} and verdict(record).outcome.item is None
    assert "case is missing" in verdict(record, outcome={"item": "Pickle"}).reason
    # The picnic case's running weights pass 3,395 into its third item.
    named = record | {"params": {"case": "Picnic"}}
    assert verdict(named, outcome={"item": "green apple"}).status == "ok"
    assert verdict(named, outcome={"item": "Pickle"}).status == "mismatch"


def test_a_roulette_receipt_whose_chips_are_not_its_stake_is_a_mismatch():
    changed = verdict(first("roulette", RECEIPTS), stake="17.00", wagered="17.00", payout="56.00")
    assert changed.status == "mismatch" and "come to 8.50" in changed.reason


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
