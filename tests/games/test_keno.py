from fractions import Fraction
from itertools import pairwise, product

import pytest
from scipy.stats import hypergeom

from tests.support import below, sha256, words
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.fields import read_params
from tui_casino.games.game import Seat
from tui_casino.games.keno import Balls, Keno, KenoParams
from tui_casino.games.refusal import Refusal

KENO, RISKS = Keno(), ("low", "medium", "high")


def paid(params, hits):
    """On 100.00, when the card is 1, 2, 3… and the balls that miss it come from 31 up."""
    balls = Balls((*range(31 + hits, 41), *range(1, hits + 1)))
    return KENO.open([Seat(100_00, params)], balls).view(0).payout


def test_the_draw_is_the_documented_one():
    for nonce in range(200):
        seeds = Seeds(sha256(f"keno {nonce}"), "mine", nonce)
        stream, left = words(*seeds), list(range(1, 41))
        drawn = tuple(left.pop(below(stream, 40 - ball)) for ball in range(10))
        assert KENO.draw(Stream(seeds), KenoParams()).numbers == drawn


@pytest.mark.parametrize(("count", "risk"), product(range(1, 11), RISKS))
def test_every_card_returns_nearly_99_percent_and_more_hits_pay_more(count, risk):
    params = KenoParams(tuple(range(1, count + 1)), risk)
    chances = hypergeom.pmf(range(count + 1), 40, count, 10)
    payouts, odds = [paid(params, hits) for hits in range(count + 1)], KENO.odds(params)
    assert [float(prize.chance) for prize in odds.prizes] == pytest.approx(chances, rel=1e-9)
    assert float(odds.rtp) == pytest.approx(sum(chances * payouts) / 100_00, rel=1e-9)
    assert Fraction("0.988") < odds.rtp <= Fraction("0.99")
    assert all(fewer < more or not fewer + more for fewer, more in pairwise(payouts))


@pytest.mark.parametrize("count", range(1, 11))
def test_a_higher_risk_swings_more(count):
    picks = tuple(range(1, count + 1))
    low, medium, high = (KENO.odds(KenoParams(picks, risk)).variance for risk in RISKS)
    assert low < medium < high


@pytest.mark.parametrize("picks", ["40,3,17", "3 17 40", "[17, 3, 40]", [40, "17", 3]])
def test_picks_are_read_in_any_order_and_form(picks):
    assert read_params(KENO, {"picks": picks}).picks == (3, 17, 40)


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ("0", "from 1 to 40"),
        ("41", "from 1 to 40"),
        ("3,3", "only once"),
        ("1,2,3,4,5,6,7,8,9,10,11", "at most 10"),
        ("seven", "a pick must be"),
        ("", "at least one"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused_with_the_cause(picks, cause):
    with pytest.raises(Refusal, match=cause):
        KENO.seat(1_00, read_params(KENO, {"picks": picks}))
