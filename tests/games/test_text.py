from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_casino.games.credits import percent, read_stake, shown, times
from tui_casino.games.fields import read_params
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.text import printable, read_nonce, read_own_seed, read_player_name


@pytest.mark.parametrize(
    ("text", "amount"),
    {
        "12.5": 12_50,
        "12,50": 12_50,
        " 7 ": 7_00,
        "1 000": 1_000_00,
        "1\u202f000,5": 1_000_50,
        "1,000.50": 1_000_50,
        "1.000,50": 1_000_50,
        "1,000,000": 1_000_000_00,
        "x2": 2_00,
        "2.00×": 2_00,
    }.items(),
)
def test_a_stake_is_read_as_people_write_it(text, amount):
    assert read_stake(text) == amount


@pytest.mark.parametrize(
    ("text", "reason"),
    {
        "-50": "at least 1.00",
        "0": "at least 1.00",
        "0.99": "at least 1.00",
        "nan": "plain number",
        "inf": "plain number",
        "1e9": "plain number",
        "1e400": "plain number",
        "": "plain number",
        "1 0": "plain number",
        "1,00,0": "plain number",
        "9" * 5000: "plain number",
        "0.001": "two decimals",
        "1.000": "two decimals",
        "1,000": "ambiguous",
        "1000000.01": "at most 1,000,000.00",
    }.items(),
    ids=lambda text: text[:12],
)
def test_a_bad_stake_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_stake(text)


@given(st.integers(1_00, 1_000_000_00))
def test_a_stake_reads_back_as_it_is_shown(stake):
    assert read_stake(shown(stake)) == stake


@given(st.text("0123456789.,-+ xXe×'²٣"))
def test_any_text_is_a_lawful_stake_or_a_refusal(text):
    with suppress(Refusal):
        assert 1_00 <= read_stake(text) <= 1_000_000_00


def test_names_take_any_case_and_spacing():
    params = read_params(read_game(" PLINKO"), {"Rows": "8", "RISK": "High"})
    assert (params.rows, params.risk) == (8, "high")


def test_a_misspelt_param_is_refused_and_the_real_ones_are_named():
    with pytest.raises(Refusal, match=r"'row' is not a param.*rows, risk"):
        read_params(read_game("plinko"), {"row": "8"})


@pytest.mark.parametrize("nonce", [-1, 2**63, "1.5", "1.000", True, "seven"])
def test_a_nonce_is_a_whole_number_within_its_limit(nonce):
    with pytest.raises(Refusal):
        read_nonce(nonce)


@pytest.mark.parametrize("seed", ["a\nb", "\x1b[2J", "x" * 1025, "\udce9"])
def test_a_seed_to_play_with_is_short_plain_text(seed):
    with pytest.raises(Refusal):
        read_own_seed(seed)


@pytest.mark.parametrize("name", ["", " ", "x" * 21, "a\x1bb"])
def test_a_name_is_up_to_twenty_printable_characters(name):
    with pytest.raises(Refusal):
        read_player_name(name)


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[2J\u202e") == "é\\x1b[2J\\u202e"


def test_figures_never_promise_too_much_or_hide_a_small_chance():
    assert times(Fraction(1999, 1000)) == "×1.99"
    assert percent(Fraction(1, 65536)) == "0.0015%"
