import pytest

from tests.poker import random_hand, table
from tui_casino.games.refusal import Refusal
from tui_casino.strategy.poker.coach import advise
from tui_casino.strategy.poker.review import review, summary

CHECKED_TO_THE_TURN = "raise:5 call check check check"


def advice(stacks, moves, cards=""):
    hand = table(stacks, moves, cards)
    return advise(hand.view(hand.mover))


def remarks(moves, cards, seat=0):
    return list(review(table([200, 200], moves, cards).view(seat)))


@pytest.mark.parametrize(
    ("stacks", "moves", "odds"),
    [
        ([200, 200], "raise:5 call check bet:10", 10 / 30),
        ([200, 200], "raise:5 call check bet:5", 5 / 20),
        ([20, 200], "allin", 18 / 40),  # Only 20 of the 200 can be won.
        ([1.5, 200], "", 0.5 / 3),  # Half of the call comes back.
        ([200, 0.5, 200], "", 2 / 3.5),
        ([200, 200], "call", 0),
    ],
)
def test_pot_odds_count_only_what_a_call_risks_and_can_win(stacks, moves, odds):
    assert advice(stacks, moves).pot_odds == pytest.approx(odds)


def test_a_draw_is_folded_to_a_large_bet_with_the_figures():
    told = advice([200, 200], f"{CHECKED_TO_THE_TURN} bet:45", "6h 5h 2c 2d Kh Qh 9c Js")
    assert (told.move, len(told.outs)) == ("fold", 9)
    assert told.reason.startswith("Fold: you win about") and "a call needs 45%" in told.reason


def test_the_best_possible_hand_is_raised():
    told = advice([200, 200], f"{CHECKED_TO_THE_TURN} bet:5", "Ah Jh 2c 2d Kh Qh Th 3s")
    assert told.equity == 1 and told.move.startswith("raise:") and "a royal flush" in told.reason


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(Refusal, match="your turn"):
        advise(table([200, 200]).view(0))


def test_advice_is_legal_and_following_it_is_never_faulted():
    for seed in range(10):
        for hand in random_hand(seed)[:-1][:6]:
            seat, told = hand.mover, advise(hand.view(hand.mover))
            *_, remark = review(hand.after(seat, told.move).view(seat))
            assert (remark.advice, remark.verdict) == (told, "good")


def test_the_review_judges_the_decision_and_not_the_luck():
    lucky, unlucky = "7c 7d 2c Js 3d", "Kc Qd 9c Js 3d"
    bad_call = remarks("allin call", f"7s 2h As Ah {lucky}")
    assert bad_call == remarks("allin call", f"7s 2h 5s 4h {unlucky}")
    assert [remark.verdict for remark in bad_call] == ["mistake"]
    assert summary(bad_call).startswith("1 clear mistake in 1 decision")
    good_call = remarks("allin call", f"As Ah 7s 2h {lucky}")
    assert [remark.verdict for remark in good_call] == ["good"]
    assert summary(good_call).startswith("No clear mistake")


@pytest.mark.parametrize(
    ("moves", "cards", "seat", "verdict", "words"),
    [
        ("fold", "2c 3d As Ah", 1, "mistake", "too good to give up"),
        ("call", "2c 3d As Ah", 1, "reasonable", "wins more in a raised pot"),
        ("allin", "2c 3d 9s 6h", 1, "mistake", "so large a bet"),
        ("allin", "2c 3d As Ah", 1, "reasonable", "so large a bet"),
        ("raise:5 fold", "Ks Kh", 0, "mistake", "a call needed"),
        ("raise:5 call check", "Ks Kh 2c 3d Kd 8c 4h", 0, "reasonable", "made worse hands pay"),
        ("raise:5 call check bet:10 raise:30", "3s 2h 4c 4d Kd Qc 9h", 0, "mistake", "a bluff"),
    ],
)
def test_a_departure_from_the_advice_is_explained(moves, cards, seat, verdict, words):
    remark = remarks(moves, cards, seat)[-1]
    assert remark.verdict == verdict and words in remark.text


def test_a_walk_leaves_nothing_to_review():
    assert summary(remarks("fold", "")) == "You had no decision to make."
