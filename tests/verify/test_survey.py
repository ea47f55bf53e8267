import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import DATA, sha256, vectors
from tests.verify.samples import SEED, STAKE_SEED, dice, found, statuses, surveyed
from tui_casino.verify.nonces import NonceSet

FLAT, WRAPPED = ((DATA / f"stake-archive-{s}.json").read_bytes() for s in ("flat", "wrapped"))


def test_stakes_archives_verify_given_their_seed_and_are_unchecked_without():
    assert statuses(FLAT, STAKE_SEED) == ["ok"] * 5 + ["unchecked"]
    assert statuses(WRAPPED, STAKE_SEED) == ["ok"] * 6
    assert statuses(FLAT) == statuses(WRAPPED, SEED) == ["unchecked"] * 6


@pytest.mark.parametrize(
    ("row", "change", "status"),
    [
        (0, {"stateDice": {"result": 86.67999999999999}}, "ok"),
        (0, {"stateDice": {"result": 86.683}}, "mismatch"),
        (0, {"stateDice": None}, "unchecked"),
        (0, {"gameName": "slots"}, "unchecked"),
        (0, {"type": "sportsbook"}, "unchecked"),
        (1, {"stateLimbo": {"result": 1.6599}}, "ok"),
        (1, {"stateLimbo": {"result": 1.6499}}, "mismatch"),
        (2, {"statePlinko": {"path": ["L"] * 16, "rows": 16}}, "mismatch"),
        (3, {"stateMines": {"_mines": [23, 12], "minesCount": 2}}, "mismatch"),
        (4, {"stateKeno": {"drawnNumbers": [3, 35, 33, 40, 2, 32, 6, 30, 13, 34]}}, "mismatch"),
        (4, {"stateKeno": {"drawnNumbers": 3}}, "invalid"),
    ],
)
def test_an_archives_row_is_read_by_stakes_conventions(row, change, status):
    assert found(json.loads(FLAT)[row], STAKE_SEED, **change).verdict.status == status


def test_a_repeated_row_counts_once_unless_it_tells_another_story():
    row = json.loads(FLAT)[0]
    survey, findings = surveyed([row, row, row | {"stateDice": {"result": 1}}], STAKE_SEED)
    assert ([f.verdict.status for f in findings], survey.duplicates) == (["ok", "mismatch"], 1)


def test_an_archives_address_and_ids_are_never_shown(casino):
    rows = json.loads(FLAT)
    rows[0] |= {"userId": "account-77", "stateDice": {"result": 1}}
    for form in [], ["--json"]:
        done = casino("verify", "-", "--server-seed", STAKE_SEED, *form, input=json.dumps(rows))
        assert done.returncode == 1
        assert not any(s in done.stdout + done.stderr for s in ("192.0", "account-77", "house:"))


def test_gaps_and_repeats_are_found_for_each_pair_in_any_order():
    records = [dice(n) for n in (9, 3, 4, 8, 4, 2**63 - 1)] + [dice(n, client="b") for n in (6, 5)]
    # A bet that cannot be checked has used its nonce all the same.
    records += [dice(5) | {"game": "slots"}, dice(10) | {"server_seed": None}]
    first, second = surveyed(records + vectors("words"))[0].nonces
    assert (first.commitment, first.repeats) == (sha256(SEED), [range(4, 5)])
    assert first.gaps == [range(6, 8), range(11, 2**63 - 1)]
    assert "6-7, 11-9223372036854775806" in next(first.remarks())
    assert (second.used, list(second.remarks())) == ([range(5, 7)], [])


@given(st.lists(st.integers(1015, 1035) | st.integers(0, 2**63 - 1)))
def test_a_nonce_set_is_a_set(nonces):
    bits = NonceSet()
    assert [bits.add(n) for n in nonces] == [n not in nonces[:i] for i, n in enumerate(nonces)]
    assert [n for run in bits.runs() for n in run] == sorted(set(nonces))
    assert len(bits.runs()) == sum(n - 1 not in nonces for n in set(nonces))


def test_json_keeps_to_a_line_a_record_and_says_the_gaps_aside(casino):
    lines = "\n".join(map(json.dumps, [dice(0) | {"nonce": 1}, dice(4)]))
    done = casino("verify", "-", "--json", input=lines)
    causes = [json.loads(line)["causes"] for line in done.stdout.splitlines()]
    assert causes == [["nonce-offset"], []] and "skips 2 nonces: 2-3" in done.stderr


ROUND = "verify", "--scheme", "floats", "--game", "dice", "--server-seed", SEED
ROUND += "--client-seed", "my-client-seed"


def test_a_range_of_nonces_gives_a_table(casino):
    rows = casino.json(*ROUND, "--nonce", "0-99")
    assert [(r["nonce"], r["outcome"]) for r in rows] == [
        (n, dice(n)["outcome"]) for n in range(100)
    ]
    assert "    0   roll=91.13\n" in casino(*ROUND, "--nonce", "0..2").stdout
    assert casino.json(*ROUND, "--nonce", "0-9", "--commitment", "0" * 64, status=1)
    assert "low to high" in casino.refuses(*ROUND, "--nonce", "9-0")
    assert "range" in casino.refuses(*ROUND, "--nonce", "0-9", "--expect", "roll=1")


def test_the_command_names_a_cause_or_prints_a_report(casino):
    slip = casino(*ROUND, "--nonce", "1", "--expect", "roll=91.13")
    assert slip.returncode == 1 and "nonce 0, not 1" in slip.stdout and "Report" not in slip.stdout
    assert "Report of a mismatch" in casino(*ROUND, "--expect", "roll=1").stdout
    assert "Report of a" in casino("verify", "-", input=json.dumps(dice(0) | {"nonce": 50})).stdout
    (pasted,) = casino.json("verify", "--server-seed", SEED, "--commitment", SEED, status=1)
    assert pasted["causes"] == ["commitment-as-seed"]
