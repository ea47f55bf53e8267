from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.games.test_blackjack import played
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.registry import GAMES
from tui_casino.games.roulette import RouletteParams
from tui_casino.strategy.basic import basic
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Listed

# The usual chart for four to eight decks, S17 and DAS. Against 2 3 4 5 6 7 8 9 T A.
CHART = """
    53 HHHHHHHHHH   54 HDDDDHHHHH   64 DDDDDDDDHH   65 DDDDDDDDDH   T2 HHSSSHHHHH
    T3 SSSSSHHHHH   T4 SSSSSHHHHH   T5 SSSSSHHHHH   T6 SSSSSHHHHH   T7 SSSSSSSSSS
    A2 HHHDDHHHHH   A3 HHHDDHHHHH   A4 HHDDDHHHHH   A5 HHDDDHHHHH   A6 HDDDDHHHHH
    A7 SDDDDSSHHH   A8 SSSSSSSSSS   A9 SSSSSSSSSS   22 PPPPPPHHHH   33 PPPPPPHHHH
    44 HHHPPHHHHH   55 DDDDDDDDHH   66 PPPPPHHHHH   77 PPPPPPHHHH   88 PPPPPPPPPP
    99 PPPPPSPPSS   TT SSSSSSSSSS   AA PPPPPPPPPP
""".split()  # noqa: SIM905
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P"}


def advice(hand, up, funds=10_00):
    view = played(f"{hand[0]}{up}{hand[1]}5", "decline" * (up == "A"))
    return LETTERS[basic(view, 0, funds)]


@pytest.mark.parametrize(("hand", "row"), zip(CHART[::2], CHART[1::2], strict=True))
def test_basic_strategy_is_the_chart(hand, row):
    assert "".join(advice(hand, up) for up in "23456789TA") == row


def test_basic_strategy_never_insures_or_spends_what_it_lacks():
    assert basic(played("9A95"), 0, 10**6) == "decline"
    assert [advice(hand, "6", 9_99) for hand in ("65", "A7", "88", "AA")] == [*"HSSH"]


def stakes(staking, results, first=None, table="tnt"):
    """Of each bet, when the rounds win double, lose or push."""
    run, made = Run(GAMES[table], first or Seat(1_00, NoParams()), staking, Listed()), []
    for result in results:
        if run.ending:
            break
        made.append(stake := run.seat.stake)
        run = run.after([SimpleNamespace(wagered=stake, payout=stake * "LPW".index(result))])
    return made, run


def test_a_martingale_doubles_on_a_loss_keeps_on_a_push_and_resets_on_a_win():
    made, run = stakes(Staking(6, on_loss=100), "LLPWLWW")
    assert made == [1_00, 2_00, 4_00, 4_00, 1_00, 2_00]
    assert (run.profit, run.ending) == (2_00, "all 6 rounds are played")


def test_small_raises_compound_without_being_lost_to_rounding():
    assert stakes(Staking(on_win=1), "W" * 71)[0][-1] == int(100 * Fraction(101, 100) ** 70) == 2_00


def test_a_run_stops_at_its_profit_and_never_passes_its_loss():
    assert stakes(Staking(stop_profit=2_00), "WLWWW")[0] == [1_00] * 4
    made, run = stakes(Staking(on_loss=100, stop_loss=10_00), "L" * 9)
    assert made == [1_00, 2_00, 4_00] and "more than 10.00" in run.ending
    assert run.funds(1_000_00, wagered=1_00) == 2_00


def test_raising_at_roulette_raises_every_chip():
    first = Seat(3_50, RouletteParams("red:2,17:1.50"))
    _, run = stakes(Staking(on_loss=100), "L", first, "roulette")
    assert run.seat == Seat(7_00, RouletteParams("red:4,17:3"))
