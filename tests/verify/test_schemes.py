import hmac
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import floor

import pytest

from tests.support import sha256, words
from tests.verify.samples import SEED, codes, dice, found, load, statuses, surveyed
from tui_casino.fair import chain
from tui_casino.games.fields import read_params
from tui_casino.games.schemes import DRAWS, PLAYABLE
from tui_casino.verify.proof import commands
from tui_casino.verify.steps import walk

FLOATS = load("floats")
EACH_KIND = {(r["game"], r["params"].get("formula")): r for r in FLOATS}
SALT = "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"


def crash(formula, game_hash=SEED, links=1):
    if formula == "stake":
        word = int(hmac.digest(game_hash.encode(), SALT.encode(), "sha256").hex()[:8], 16)
        point = floor(2**32 / (word + 1) * 0.99 * 100) / 100
    else:
        top = int(hmac.digest(SALT.encode(), bytes.fromhex(game_hash), "sha256").hex()[:13], 16)
        point = floor(99 / (1 - top / 2**52)) / 100
    end = game_hash
    for _ in range(links):
        end = sha256(end)
    return {
        **{"scheme": "chain", "game": "crash", "server_seed": game_hash, "client_seed": SALT},
        "commitment": end,
        "params": {"formula": formula, "links": links},
        "outcome": {"multiplier": max(1, point)},
    }


def shown(finding):
    steps = walk(finding.record, finding.verdict)
    return "\n".join("".join(text for text, _ in line) for step in steps for line in step.lines)


def altered(value):
    if isinstance(value, list):
        return [
            *value[:-1],
            41 if isinstance(value[0], int) else "2d" if value[-1] != "2d" else "As",
        ]
    if isinstance(value, str):
        return value.translate(str.maketrans("LR", "RL"))
    return round(value + 0.01, 2) if isinstance(value, float) else value + 1


def test_the_vectors_cover_every_floats_game():
    assert {r["game"] for r in FLOATS} == {name for scheme, name in DRAWS if scheme == "floats"}


@pytest.mark.parametrize(
    "record", [*FLOATS, crash("stake"), crash("bustabit", links=7)], ids=lambda r: r["game"]
)
def test_a_record_verifies_until_its_seed_commitment_or_outcome_is_changed(record):
    changed = [record | {key: sha256(record[key])} for key in ("server_seed", "commitment")]
    for key, value in record["outcome"].items():
        changed.append(record | {"outcome": record["outcome"] | {key: altered(value)}})
    assert statuses([record, *changed]) == ["ok"] + ["mismatch"] * len(changed)


def test_the_steps_show_each_float_pick_and_take():
    rolled = shown(found(dice(0)))
    assert "f = 0.91123" in rolled and "floor(f × 10001) = 9113 → roll 91.13" in rolled
    assert "108 → ×1.08" in shown(found(dice(0), game="limbo", outcome={}))
    keno = EACH_KIND["keno", None]
    assert f"of the 31 left → number {keno['outcome']['numbers'][9]}" in shown(found(keno))


@pytest.mark.parametrize(
    "record",
    [*EACH_KIND.values(), crash("stake", links=3), crash("bustabit")],
    ids=lambda record: record["game"],
)
def test_the_offered_commands_print_the_commitment_and_the_claim(record):
    finding = found(record)
    offered = commands(finding.record)
    script = "\n".join(each.text.removeprefix("python3 -c ").strip('"') for each in offered)
    printed = subprocess.check_output([sys.executable, "-Ic", script], text=True).splitlines()
    assert printed == [each.prints for each in offered] and printed[0] == record["commitment"]
    claim = next(iter(record["outcome"].values()))
    claim = f"{claim:.2f}" if isinstance(claim, float) else claim
    assert printed[-1].split() == [str(v) for v in (claim if isinstance(claim, list) else [claim])]
    assert max(map(len, shown(finding).splitlines())) <= 77
    assert not set('$`!"') & set(script)


def test_an_endless_deck_goes_as_far_as_the_claim():
    picks = (word * 52 >> 32 for word in islice(words(SEED, "my-client-seed", 0), 70))
    cards = ["23456789TJQKA"[pick // 4] + "dhsc"[pick % 4] for pick in picks]
    assert found(dice(0), game="Hi-Lo", outcome={"cards": cards}).verdict.status == "ok"


@pytest.mark.parametrize(
    ("game", "params", "outcome", "moves", "payout"),
    [
        # 5,000 of 10,001 rolls win, so ×1.980198. Under `words` it would be 4,999 of 10,000.
        ("dice", {"side": "over", "target": 50}, {"roll": 91.13}, [], "1980.19"),
        ("limbo", {"target": 1.08}, {"multiplier": 1.08}, [], "1080.00"),
        ("limbo", {"target": 1.09, "formula": "stake"}, {}, [], "0.00"),
        # Of the first eight words, e9 93 d5 01 33 39 88 5f, four go right.
        ("plinko", {"rows": 8, "risk": "high"}, {"path": "RRRLLLRL"}, [], "200.00"),
        # 0.91123 of 25 tiles is tile 22.
        ("mines", {"mines": 1}, {"mines": [22]}, ["A1", "cashout"], "1031.25"),
        ("mines", {"mines": 1}, {}, ["E3"], "0.00"),
    ],
)
def test_a_floats_receipt_is_replayed_with_its_payout(game, params, outcome, moves, payout):
    receipt = dice(0) | {"game": game, "params": params, "outcome": outcome, "moves": moves}
    receipt |= {"rules": 1, "stake": "1000.00", "payout": payout}
    wrong = receipt | {"payout": str(Decimal(payout) + Decimal("0.01"))}
    sealed = receipt | {"server_seed": None}
    assert statuses([receipt, wrong, sealed]) == ["ok", "mismatch", "unchecked"]
    assert statuses([sealed], SEED) == ["ok"]


def test_a_game_that_is_only_verified_has_no_receipts():
    assert (
        found(EACH_KIND["keno", None], rules=1, stake="1", payout="0").verdict.status == "invalid"
    )
    assert "give the scheme floats" in found(EACH_KIND["wheel", None], scheme=None).verdict.reason


def test_dice_on_a_pair_counts_10001_rolls():
    game = PLAYABLE["floats", "dice"]
    odds = game.odds(read_params(game, {"side": "over", "target": "99.99"}))
    assert (odds.prizes[0].chance, odds.rtp) == (Fraction(1, 10_001), Fraction(99, 100))


@pytest.mark.parametrize("target", ["1.01", "2", "8.31", "10000"])
@pytest.mark.parametrize(("formula", "n"), [("plain", 0), ("stake", 2**24), ("stake-2020", 10**8)])
def test_limbos_chance_on_a_pair_ends_at_the_last_word_that_wins(formula, n, target):
    def result(word):
        f = word / 2**32
        return Decimal(floor((n / (floor(f * n) + 1) * 0.99 if n else 0.99 / f) * 100)) / 100

    params = read_params(PLAYABLE["floats", "limbo"], {"target": target, "formula": formula})
    winners = int(params.chance * 2**32)
    assert result(winners - 1) >= Decimal(target) > result(winners)


def test_many_chain_games_follow_the_formulas():
    hashes = [sha256(str(number)) for number in range(300)]
    records = [crash(formula, each) for each in hashes for formula in ("stake", "bustabit")]
    assert any(record["outcome"]["multiplier"] == 1 for record in records)
    assert set(statuses(records)) == {"ok"}


def test_a_chain_needs_its_formula_a_hash_and_links_within_the_limit():
    record = crash("bustabit", links=3)
    params = [{}, *({"formula": "stake", "links": links} for links in (0, 10**8 + 1))]
    changed = [*(record | {"params": each} for each in params), record | {"server_seed": "xyz"}]
    assert set(statuses(changed)) == {"invalid"}
    assert statuses([record], most_links=2) == ["invalid"]


def test_a_long_chain_is_walked_once_however_it_fails(monkeypatch):
    record, hashed, heard, real = crash("stake", sha256("long"), 200_010), [], [], chain.sha256
    monkeypatch.setattr(chain, "sha256", lambda data: hashed.append(1) or real(data))
    record |= {"params": {"formula": "stake", "links": 200_008}, "outcome": {"multiplier": 777}}
    _, (finding,) = surveyed([record], on_links=heard.append)
    assert codes(finding) == ["other-params"] and "200,010 links away" in finding.report
    assert sum(heard) == 200_008 <= len(hashed) < 200_100


def test_a_chain_under_the_other_formula_is_named():
    assert codes(found(crash("bustabit"), params={"formula": "stake"})) == ["other-formula"]
