from fractions import Fraction

import pytest

from tui_casino.games.blackjack import Blackjack
from tui_casino.games.cards import Cards
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.refusal import IllegalMove


def played(ranks, moves="", stake=10_00):
    """The shoe goes player, dealer, player, dealer, and on."""
    shoe = Cards(tuple(f"{rank}s" for rank in ranks.replace(" ", "")))
    state = Blackjack().open([Seat(stake, NoParams())], shoe)
    for move in moves.split():
        state = state.after(0, move)
    return state.view(0)


RULEBOOK = {
    "blackjack pays 3:2, and the dealer does not draw": ("A5K6", "", 10_00, 25_00),
    "two blackjacks push": ("AKKA", "", 10_00, 10_00),
    "the dealer peeks under a ten": ("5K6A", "", 10_00, 0),
    "insurance against a blackjack pays 2:1": ("9A9K", "insure", 15_00, 15_00),
    "insurance is lost, and play goes on": ("TAT7", "insure stand", 15_00, 20_00),
    "an insured blackjack is even money": ("AAK5", "insure", 15_00, 25_00),
    "declining against a blackjack loses the stake": ("9A9K", "decline", 10_00, 0),
    "the dealer stands on soft 17": ("T68A", "stand", 10_00, 20_00),
    "the dealer draws on 16": ("TTT6 5", "stand", 10_00, 0),
    "a soft hand turns hard": ("AT57 T 2", "hit hit stand", 10_00, 20_00),
    "a bust loses with no card for the dealer": ("TT66 T", "hit", 10_00, 0),
    "21 stands by itself, and only pushes a drawn 21": ("5T66 T 5", "hit", 10_00, 10_00),
    "a double takes one card": ("2T36 2 T", "double", 20_00, 40_00),
    "split aces get one card each, and 21 is no blackjack": ("ATA8 K 2", "split", 20_00, 20_00),
    "split aces are not split again": ("A6AT A A T", "split", 20_00, 40_00),
    "one split hand busts and one pushes": ("8T88 7T T", "split hit stand", 20_00, 10_00),
    "equal values split, and may then double": ("K6QT 2 9 A 5", "split double", 30_00, 30_00),
    "abandoning declines and stands": ("TAT7", "abandon", 10_00, 20_00),
    "abandoning stands every hand": ("8T87 T 3", "split abandon", 20_00, 20_00),
}


@pytest.mark.parametrize("rule", RULEBOOK)
def test_the_rulebook(rule):
    ranks, moves, wagered, payout = RULEBOOK[rule]
    view = played(ranks, moves)
    assert (view.wagered, view.payout) == (wagered, payout)
    assert len(view.dealer) + sum(len(h.cards) for h in view.hands) == len(ranks.replace(" ", ""))


def test_a_split_hand_takes_its_second_card_when_its_turn_comes():
    assert [len(hand.cards) for hand in played("8T87 2", "split").hands] == [2, 1]


def test_there_are_at_most_four_hands():
    view = played("8T87 888", "split split split")
    assert len(view.hands) == 4 and view.legal == {"hit": 0, "stand": 0, "double": 10_00}


def test_odd_hundredths_round_down_once():
    assert played("A5K6", stake=1_01).payout == 2_52
    assert played("9A9K", stake=1_01).legal == {"insure": 50, "decline": 0}


@pytest.mark.parametrize(
    ("ranks", "moves", "why"),
    [
        ("9A95", "hit", "first insure or decline"),
        ("9T95", "insure", "only for when insurance"),
        ("2T35 2", "hit double", "two cards"),
        ("9T85", "split", "equal value"),
        ("A5K6", "stand", "is over"),
    ],
)
def test_an_illegal_move_says_why(ranks, moves, why):
    with pytest.raises(IllegalMove, match=why):
        played(ranks, moves)


def test_the_odds_state_the_published_edge_and_the_deals_true_chances():
    odds = Blackjack().odds(NoParams())
    assert (odds.rtp, odds.exact) == (Fraction("0.996"), False)
    assert odds.prizes[0].chance + odds.prizes[1].chance == Fraction(24 * 96, 312 * 311 // 2)
