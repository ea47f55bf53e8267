"""PokerKit as a second opinion. POKER_HANDS=10000 runs the long comparison."""

import os
import tomllib
from collections import Counter
from fractions import Fraction

import pytest
from pokerkit import Automation, HandHistory, NoLimitTexasHoldem

from tests.poker import random_hand, table
from tui_casino.games.poker.phh import phh
from tui_casino.games.refusal import Refusal

HANDS = int(os.environ.get("POKER_HANDS", "300"))
DICTATED = Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING


def twin(hand):
    """The same hand in PokerKit, which is told to split pots exactly."""
    state = NoLimitTexasHoldem.create_state(
        tuple(each for each in Automation if each not in DICTATED),
        *(True, 0, (1_00, 2_00), 2_00, [seat.stake for seat in hand.seats], len(hand.seats)),
        divmod=lambda amount, ways: (Fraction(amount, ways), 0),
    )
    for cards in hand.dealt.hands:
        state.deal_hole("".join(cards))
    return state


def deal_on(state, board):
    while state.can_burn_card("??"):
        state.burn_card("??")
        down = len(state.board_cards)
        state.deal_board("".join(board[down : max(3, down + 1)]))


def their_options(state):
    return {
        "turn": state.actor_index,
        "fold": state.can_fold(),
        "call": state.checking_or_calling_amount,
        "least": state.min_completion_betting_or_raising_to_amount,
        "most": state.max_completion_betting_or_raising_to_amount,
    }


def our_options(view):
    return {
        "turn": view.turn,
        "fold": "fold" in view.legal,
        "call": view.to_call,
        "least": view.least_raise,
        "most": view.most_raise,
    }


def departure(view, theirs):
    """Which of PokerKit's known departures explains a difference here, if any does."""
    if view.street == 0 and max(player.bet for player in view.players) < 2_00:
        return "a short big blind"
    raises = [action for action in view.streets[-1] if action.aggressive]
    short = raises and raises[0].all_in and raises[0].to < (2_00 if view.street else 4_00)
    if short and our_options(view) == theirs | {"least": None, "most": None}:
        return "a short opening all-in"
    return None


def compared(states):
    state, last = twin(states[0]), states[-1].view(0)
    for hand, action in zip(states[:-1], last.actions[2:], strict=True):
        deal_on(state, hand.dealt.board)
        view, theirs = hand.view(hand.mover), their_options(state)
        if our_options(view) != theirs:
            known = departure(view, theirs)
            assert known, (our_options(view), theirs, hand)
            if known == "a short big blind":
                return known  # From here on the two pots differ.
        if action.aggressive:
            state.complete_bet_or_raise_to(action.to)
        elif action.kind == "fold":
            state.fold()
        else:
            state.check_or_call()
    deal_on(state, states[0].dealt.board)
    assert not state.status
    for seat, (player, exact) in enumerate(zip(last.players, state.stacks, strict=True)):
        splits = sum(len(pot.shares) > 1 and seat in dict(pot.shares) for pot in last.pots)
        assert abs(player.stack - exact) < max(1, splits), states[-1]
    return "to the end"


def test_legal_moves_and_final_stacks_agree_with_pokerkit():
    endings = Counter(compared(random_hand(seed)) for seed in range(HANDS))
    print(endings)
    assert endings["to the end"] > 0.8 * HANDS


def test_pokerkit_reads_our_hand_histories():
    hands = [random_hand(seed)[-1] for seed in range(120)]
    for hand in (hand for hand in hands if hand.view(0).actions[1].paid == 2_00):
        history, view = HandHistory.loads(phh(hand)), hand.view(0)
        steps = list(history.state_actions)
        state = steps[-1][0]
        assert [line for _, line in steps if line] == history.actions and not state.status
        assert [repr(cards[0]) for cards in state.board_cards] == list(view.board)
        assert [100 * stack for stack in history.finishing_stacks] == [
            player.stack for player in view.players
        ]
        odd = sum(len(pot.shares) > 1 for pot in view.pots)
        for theirs, player in zip(state.stacks, view.players, strict=True):
            assert abs(100 * theirs - player.stack) <= odd


def test_a_history_carries_names_and_notes_whatever_is_in_them():
    names = ['Zoë "🂡" \\', "AI (hard)"]
    fields = tomllib.loads(phh(table([200, 200], "fold"), names, server_seed="007"))
    assert (fields["players"], fields["_server_seed"]) == (names, "007")


def test_an_open_hand_has_no_history_since_that_would_show_the_cards():
    with pytest.raises(Refusal):
        phh(table([200, 200]))
