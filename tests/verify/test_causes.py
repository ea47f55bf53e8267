import hashlib
import io
import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import DATA, sha256, vectors
from tests.verify.samples import SEED, STAKE_SEED, codes, dice, found, load, statuses, surveyed
from tui_casino.games.schemes import DRAWS
from tui_casino.verify import survey as surveys
from tui_casino.verify.guesses import Pair
from tui_casino.verify.luck import chance
from tui_casino.verify.nonces import results
from tui_casino.verify.record import read_record

OTHER = sha256("another seed")


@pytest.mark.parametrize("record", load("mismatches"), ids=lambda record: record["expected_cause"])
def test_each_slip_fails_with_its_cause(record):
    finding = found(record)
    assert (finding.verdict.status, codes(finding)) == ("mismatch", [record["expected_cause"]])
    assert bool(finding.report) == (record["expected_cause"] == "broken-commitment")


@pytest.mark.parametrize("offset", [-4, -3, -1, 1, 3, 4])
def test_a_nonce_is_looked_for_three_either_way(offset):
    assert codes(found(dice(10), nonce=10 + offset)) == ["nonce-offset"] * (abs(offset) < 4)


@pytest.mark.parametrize("wrong_first", [False, True])
@pytest.mark.parametrize(
    ("neighbour", "slip", "cause"),
    [
        (dice(9, OTHER), {"client_seed": "old"}, "other-client-seed"),
        (dice(9), dice(0, OTHER, "old") | {"outcome": dice(0)["outcome"]}, "other-pair"),
        (dice(9), {"server_seed": OTHER}, "other-pair"),
        (dice(9), {"server_seed": sha256(SEED), "commitment": None}, "commitment-as-seed"),
    ],
)
def test_the_files_other_seeds_are_tried_from_either_side(neighbour, slip, cause, wrong_first):
    order = 1 if wrong_first else -1
    _, findings = surveyed([dice(0) | slip, neighbour][::order])
    wrong, right = findings[::order]
    assert (codes(wrong), right.verdict.status) == ([cause], "ok")
    assert cause not in codes(found(dice(0) | slip))


def test_a_journals_pairs_are_tried():
    finding = found(dice(0), Pair(client="my-client-seed"), client_seed="old")
    assert codes(finding) == ["other-client-seed"]


def test_a_site_that_decodes_the_hex_for_both_gets_both_causes():
    record = next(r for r in load("mismatches") if r["expected_cause"] == "key-as-bytes")
    digest = hashlib.sha256(bytes.fromhex(record["server_seed"])).hexdigest()
    assert codes(found(record, commitment=digest)) == ["hash-of-bytes", "key-as-bytes"]
    half = found(record, commitment=digest, outcome={"roll": 1})
    assert codes(half) == ["hash-of-bytes"] and half.report


def test_no_slip_excuses_a_broken_commitment_or_a_wrong_payout():
    assert codes(found(dice(5), nonce=6, commitment=OTHER)) == ["broken-commitment"]
    receipt = next(each for each in vectors("receipts") if each["game"] == "dice")
    assert codes(found(receipt, nonce=receipt["nonce"] + 1)) == ["nonce-offset"]
    for nonce in receipt["nonce"], receipt["nonce"] + 1:
        finding = found(receipt, nonce=nonce, payout="777.00")
        assert not codes(finding) and "Payout        777.00" in finding.report


def test_luck_counts_every_candidate():
    record = next(r for r in load("floats") if r["game"] == "roulette" and r["nonce"] == 1)
    alone = found(record, nonce=3).diagnosis
    crowded = found(record, *(Pair(client=f"c{n}") for n in range(20)), nonce=3).diagnosis
    # 6 nonces, 1 scheme, 6 messages, the swap and the key as bytes.
    assert (alone.tried, crowded.tried) == (15, 35)
    assert crowded.luck == pytest.approx(1 - (36 / 37) ** 35)
    assert "15 changes" in alone.caution and "34%" in alone.caution


def test_every_key_of_every_game_has_a_chance():
    for game in DRAWS.values():
        assert {*game.claim_chances} == {*game.outcome_type.__struct_fields__}, game.name


@pytest.mark.parametrize(
    ("game", "params", "key"),
    [
        ("plinko", {"rows": 9}, "slot"),
        ("limbo", {}, "multiplier"),
        ("mines", {"mines": 1}, "mines"),
        ("pump", {"difficulty": "hard"}, "pops_on_press"),
        ("chicken", {"difficulty": "easy"}, "fatal_lane"),
        ("tower", {}, "falls_on_floor"),
        ("cases", {"case": "picnic"}, "item"),
    ],
)
def test_the_chance_of_a_claim_is_how_often_it_is_drawn(game, params, key):
    raw = {"game": game, "params": params, "server_seed": SEED, "client_seed": "", "nonce": 0}
    record, draws = read_record(raw, {}), 3000
    seen = Counter(getattr(outcome, key) for _, outcome in results(record, range(draws)))
    for value, count in seen.most_common(5):
        expected = draws * chance(replace(record, claim={key: value}))
        assert abs(count - expected) < 4 * expected**0.5


def test_a_report_holds_the_inputs_the_formula_and_both_results():
    report = found(dice(0), outcome={"roll": 12.34}).report
    assert all(part in report for part in (SEED, "my-client-seed:0:0", "floor(f × 10001)"))
    assert report.index("roll=91.13") < report.index("Claimed") < report.index("roll=12.34")
    assert "\x1b" not in found(dice(0), client_seed="\x1b[2J").report


def test_a_file_full_of_mismatches_is_searched_only_for_its_commonest_cause(monkeypatch):
    monkeypatch.setattr(surveys, "EFFORT", 1000)
    _, findings = surveyed([dice(n, client=f"c{n}") | {"nonce": n + 1} for n in range(200)])
    assert all("nonce-offset" in codes(finding) for finding in findings)
    assert findings[0].diagnosis.thorough and findings[0].diagnosis.tried > 40
    assert {(f.diagnosis.thorough, f.diagnosis.tried) for f in findings[10:]} == {(False, 6)}


@pytest.mark.parametrize(("padding", "most_read"), [(0, 1100), (100_000, 25)])
def test_a_mismatch_holds_back_only_so_much_of_a_file(padding, most_read):
    line = json.dumps(dice(0) | {"nonce": 1, "note": "x" * padding}).encode() + b"\n"
    file = io.BytesIO(line * 2 * most_read)
    findings = surveys.Survey().read(file)
    assert next(findings).place == "line 1" and file.tell() < most_read * len(line)


SAMPLES = load("floats") + json.loads((DATA / "stake-archive-flat.json").read_bytes())
SAMPLES.append(dice(0) | {"scheme": "chain", "game": "crash", "params": {"formula": "bustabit"}})
SAMPLES[-1]["outcome"] = {"multiplier": 2}
leaves = st.none() | st.booleans() | st.integers(-99, 9999) | st.text() | st.just(1e300)


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.data(), leaves | st.lists(leaves, max_size=3))
def test_any_value_anywhere_gets_a_finding_that_is_safe_to_print(sample, data, value):
    record = part = json.loads(json.dumps(sample))
    key = data.draw(st.sampled_from(sorted(part)))
    if isinstance(part[key], dict) and part[key]:
        part, key = part[key], data.draw(st.sampled_from(sorted(part[key])))
    part[key] = value
    survey, (finding,) = surveyed([record], STAKE_SEED)
    remarks = [remark for usage in survey.nonces for remark in usage.remarks()]
    assert "".join([finding.verdict.reason, *finding.report.split("\n"), *remarks]).isprintable()


@given(st.binary())
def test_no_bytes_pass_or_raise(data):
    header = b"scheme;game;server_seed;client_seed;nonce;roll\nfloats;dice;a;"
    assert "ok" not in statuses(data) + statuses(header + data)


def test_no_depth_of_nesting_raises():
    lines = (
        f'{{"game":"dice","client_seed":"","nonce":{"[" * n}{"]" * n}}}' for n in range(800, 1010)
    )
    assert set(statuses("\n".join(lines))) == {"invalid"}
