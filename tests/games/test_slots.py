"""Against the machine as docs/fairness.md and docs/tables.md give it."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from tests.support import below, sha256, words
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.refusal import Refusal
from tui_casino.games.slots import Reels, Slots, SlotsParams
from tui_casino.verify.luck import chance
from tui_casino.verify.record import read_record

SLOTS = Slots()
PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text("utf-8")
STRIPS = [strip.split() for strip in re.findall(r"^reel \d +(.+)", PAGE, re.MULTILINE)]
PAYS = {"W": 1500, "7": 60, "B": 30, "G": 12, "L": 9, "C": 6}
LINES = (0, 0, 0), (-1, -1, -1), (1, 1, 1), (-1, 0, 1), (1, 0, -1)


def line_pays(stops, line):
    seen = {strip[(at + row) % 24] for strip, at, row in zip(STRIPS, stops, line, strict=True)}
    kinds = seen - {"W"} or seen
    return PAYS[min(kinds)] if len(kinds) == 1 else 0


@pytest.fixture(scope="module")
def every_spin():
    spins = product(range(24), repeat=3)
    return {stops: [line_pays(stops, line) for line in LINES] for stops in spins}


def test_the_draw_is_the_documented_one():
    for nonce in range(200):
        seeds = Seeds(sha256(f"slots {nonce}"), "mine", nonce)
        stream = words(*seeds)
        stops = tuple(below(stream, 24) for _ in range(3))
        assert SLOTS.draw(Stream(seeds), SlotsParams()).stops == stops


@pytest.mark.parametrize("lines", range(1, 6))
def test_every_spin_pays_by_the_rules_and_the_odds_count_them_all(every_spin, lines):
    params, listed = SlotsParams(lines), Counter()
    due = {stops: Fraction(sum(pays[:lines]), lines) for stops, pays in every_spin.items()}
    assert {stops: SLOTS.multiplier(params, Reels(stops)) for stops in due} == due
    for prize in SLOTS.odds(params).prizes:
        listed[prize.multiplier] += prize.chance * 24**3
    assert listed == Counter(due.values())
    assert SLOTS.odds(params).rtp == sum(due.values()) / 24**3 == Fraction(2279, 2304)
    assert min(filter(None, listed)) > 1


def test_every_reel_holds_the_same_symbols_so_the_last_is_no_meaner():
    held = {"W": 1, "7": 2, "B": 3, "G": 5, "L": 6, "C": 7}
    assert [Counter(strip) for strip in STRIPS] == [held] * 3


@pytest.mark.parametrize("lines", [0, 6])
def test_there_are_from_one_to_five_lines(lines):
    with pytest.raises(Refusal, match="from 1 to 5"):
        SlotsParams(lines)


def test_a_claim_of_stops_fits_by_luck_once_in_all_the_spins():
    raw = {"game": "slots", "server_seed": "a", "client_seed": "b", "nonce": 0}
    assert chance(read_record(raw | {"outcome": {"stops": [1, 2, 3]}}, {})) == 1 / 24**3
