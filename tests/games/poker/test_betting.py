"""The rulebook, with every figure worked out apart from the code."""

import pytest

from tests.poker import random_hand, stacks_of, table
from tui_casino.games.credits import pay
from tui_casino.games.game import ABANDON
from tui_casino.games.poker.hand import decisions
from tui_casino.games.poker.moves import read_move
from tui_casino.games.refusal import IllegalMove, Refusal

BOARD = "2c 7d 9h Js 3d"


def turn(hand):
    return hand.view(hand.mover)


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    view = turn(table([200, 200]))
    assert view.seat == view.button == 1
    assert [player.bet for player in view.players] == [2_00, 1_00]
    assert view.legal == {"fold": 0, "call": 1_00, "raise:4.00": 3_00, "allin": 199_00}
    assert table([200, 200], "call check").mover == 0


def test_the_big_blind_may_raise_after_limps():
    view = turn(table([200] * 3, "call call"))
    assert (view.seat, view.legal) == (1, {"check": 0, "raise:4.00": 2_00, "allin": 198_00})


def test_a_raise_is_at_least_the_last_full_one_and_each_street_starts_afresh():
    assert turn(table([200] * 3, "raise:7")).least_raise == 12_00
    assert turn(table([200] * 3, "raise:7 raise:20")).least_raise == 33_00
    assert turn(table([200] * 3, "raise:7 call call")).least_raise == 2_00


def test_an_all_in_short_of_a_full_raise_does_not_reopen_the_betting():
    hand = table([13, 200, 200], "raise:10 allin")
    assert turn(hand).least_raise == 21_00  # The big blind has not acted yet.
    hand = hand.after(1, "call")
    assert turn(hand).legal == {"fold": 0, "call": 3_00}
    for move in "raise:30.00", "allin":
        with pytest.raises(IllegalMove, match="does not reopen"):
            hand.after(2, move)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it():
    view = turn(table([18, 200, 200, 14], "raise:10 allin allin call"))
    assert (view.seat, view.least_raise) == (2, 26_00)


def test_a_short_all_in_that_opens_a_street_does_not_reopen_the_betting():
    hand = table([200, 3, 200], "call call check check allin")
    assert turn(hand).least_raise == 3_00
    assert turn(hand.after(2, "call")).legal == {"fold": 0, "call": 1_00}


def test_a_short_big_blind_does_not_lower_the_call():
    view = turn(table([200, 0.5, 200]))
    assert (view.to_call, view.least_raise) == (2_00, 4_00)


def test_a_small_blind_that_covers_the_big_blind_has_nothing_to_decide():
    hand = table([0.4, 200], cards=f"As Ah Ks Kh {BOARD}")
    assert hand.over and stacks_of(hand) == [0.8, 199.6]


def test_odd_hundredths_go_one_each_from_the_left_of_the_button():
    cards = "2c 3c 2d 3d 2h 3h 2s 3s As Ks Qs Js Ts"
    hand = table([10] * 4, "raise:4.01 call call call bet:2 fold call call" + " check" * 6, cards)
    # 22.04 among three.
    assert hand.view(0).pots[0].shares == ((0, 7_35), (2, 7_35), (3, 7_34))


def test_three_all_ins_of_different_sizes_make_side_pots():
    hand = table([20, 50, 90, 200], "allin call allin allin", f"As Ah Ks Kh Qs Qh 5s 4h {BOARD}")
    view = hand.view(3)
    assert [tuple(pot) for pot in view.pots] == [
        (80_00, (0, 1, 2, 3), ((0, 80_00),)),
        (90_00, (1, 2, 3), ((1, 90_00),)),
        (80_00, (2, 3), ((2, 80_00),)),
    ]
    assert stacks_of(hand) == [80, 90, 80, 110]
    assert (view.wagered, view.payout, view.shown[0].name) == (90_00, 0, "a pair of aces")


def test_an_uncalled_bet_goes_back_and_the_winner_shows_nothing():
    view = table([200] * 3, "raise:50 fold fold").view(2)
    assert (view.wagered, view.payout, view.own.returned) == (2_00, 5_00, 48_00)
    assert view.shown == view.board == ()


def test_abandon_checks_while_that_is_free_and_then_folds():
    hand = table([200, 200], "call").after(0, ABANDON).after(1, "check").after(1, "raise:2.00")
    view = hand.view(0)
    kinds = [[each.kind for each in street if each.seat == 0] for street in view.streets]
    assert kinds == [["post", "check"], ["check"], ["check", "fold"]]
    assert (view.moves, view.payout, list(decisions(view))) == ((ABANDON,), 0, [])


@pytest.mark.parametrize(
    ("stacks", "moves", "move", "message"),
    [
        ([200] * 3, "", "check", "no checking with 2.00 to call"),
        ([200] * 3, "call call", "fold", "no bet to fold to"),
        ([200] * 3, "call call", "call", "no bet to call"),
        ([200] * 3, "", "raise:3.99", "a raise must be to at least 4.00"),
        ([200] * 3, "", "raise:200.01", "at most 200.00"),
        ([200] * 2, "call check", "raise:1.00", "a bet must be at least 2.00"),
        ([200, 50], "allin", "allin", "nobody has the chips"),
        ([50, 200], "allin", "raise:400.00", "no more than a call"),
        ([200] * 3, "", "raise:6", "not a move"),
        ([200] * 3, "", "raise:06.00", "not a move"),
        ([200] * 3, "", "post", "not a move"),
        ([200] * 2, "fold", "check", "the hand is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(stacks, moves, move, message):
    hand = table(stacks, moves)
    with pytest.raises(IllegalMove, match=message):
        hand.after(hand.mover or 0, move)


def test_only_the_seat_in_turn_may_move():
    hand = table([200] * 3)
    assert (hand.view(0).legal, hand.view(0).least_raise) == ({}, None)
    with pytest.raises(IllegalMove, match="another seat's turn"):
        hand.after(0, "fold")


@pytest.mark.parametrize("stacks", [[200], [200] * 7, [200, 0]])
def test_a_table_that_cannot_be_dealt_is_refused(stacks):
    with pytest.raises(Refusal):
        table(stacks)


def test_typed_moves_get_one_spelling():
    assert {read_move(text) for text in ["All-in", " all in", "ALLIN"]} == {"allin"}
    typed = ["raise:6.5", "Raise to 6,50", "bet 6.50", "raise=6.5", "raise-to: 6.5"]
    assert set(map(read_move, typed)) == {"raise:6.50"}


BAD_RAISES = [f"raise:{amount}" for amount in ["", "0", "-5", "nan", "1e9", "1,000", "4.001", "3x"]]


@pytest.mark.parametrize("text", ["", "hit", ABANDON, *BAD_RAISES])
def test_a_mistyped_move_is_refused(text):
    with pytest.raises(IllegalMove):
        read_move(text)


def test_no_chip_is_made_or_lost_and_each_move_costs_what_it_said():
    for seed in range(200):
        *earlier, last = states = random_hand(seed)
        views = [last.view(seat) for seat in range(len(last.seats))]
        assert sum(view.wagered for view in views) == sum(view.payout for view in views)
        assert all(pay(view.stake, view.multiplier) == view.payout for view in views)
        for before, after in zip(earlier, states[1:], strict=True):
            view = turn(before)
            assert view.pot == sum(pot.amount for pot in view.pots) + sum(
                player.bet for player in view.players
            )
            assert view.cost(after.moves[-1][1]) == after.view(0).actions[-1].paid


def test_the_last_view_gives_back_the_view_before_each_decision():
    for seed in range(100):
        states = random_hand(seed)
        seen = [hand.view(0) for hand in states if hand.mover == 0]
        assert [view for view, _ in decisions(states[-1].view(0))] == seen
