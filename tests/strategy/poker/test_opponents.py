import subprocess
import sys
from random import Random

import pytest

from tests.poker import opened, random_hand, random_start, table
from tui_casino.games.poker.deck import DECK
from tui_casino.strategy.poker.coach import advise
from tui_casino.strategy.poker.opponents import decide
from tui_casino.strategy.poker.styles import LEVELS

TO_THE_RIVER = "raise:5 call" + " check" * 5


def moves(level, hand, times=30):
    view = hand.view(hand.mover)
    return {decide(level, view, Random(n)).partition(":")[0] for n in range(times)}


def with_other_secrets(hand, view):
    """The same hand, with another card in every place that the view does not show."""
    seen = {*view.cards, *view.board, *(card for each in view.shown for card in each.cards)}
    hidden = [card for card in hand.dealt.cards if card not in seen]
    swaps = dict(zip(hidden, hidden[7:] + hidden[:7], strict=True))
    other = opened([s.stake for s in hand.seats], [swaps.get(c, c) for c in hand.dealt.cards])
    for seat, move in hand.moves:
        other = other.after(seat, move)
    return other


def test_hidden_cards_change_nothing_in_any_view():
    for seed in range(40):
        for hand in random_hand(seed):
            assert not any(f"'{card}'" in repr(hand) for card in DECK)
            for seat in range(len(hand.seats)):
                view = hand.view(seat)
                assert with_other_secrets(hand, view).view(seat) == view
                open_seats = {seat} | {
                    n for n in view.rivals if hand.over and len(view.rivals) > view.own.folded
                }
                known = {*view.board, *(c for n in open_seats for c in hand.dealt.hands[n])}
                assert {card for card in DECK if f"'{card}'" in repr(view)} == known


def test_hidden_cards_change_no_decision_and_no_advice():
    for seed in range(8):
        for hand in random_hand(seed)[:-1]:
            view = hand.view(hand.mover)
            other = with_other_secrets(hand, view).view(hand.mover)
            assert advise(view) == advise(other)
            for level in LEVELS:
                assert decide(level, view, Random(seed)) == decide(level, other, Random(seed))


def test_opponents_make_only_legal_moves():
    for seed in range(150):
        chance = Random(seed)
        for hand in random_hand(seed)[:-1]:
            level = chance.choice(list(LEVELS))
            hand.after(hand.mover, decide(level, hand.view(hand.mover), chance))
        hand = random_start(chance)
        while not hand.over:
            level = chance.choice(list(LEVELS))
            hand = hand.after(hand.mover, decide(level, hand.view(hand.mover), chance))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_raises_aces_calls_an_all_in_with_them_and_folds_trash(level):
    assert moves(level, table([200] * 3, "", "2c 3d 4c 5d As Ah")) == {"raise"}
    assert moves(level, table([200] * 2, "allin", "As Ah")) == {"call"}
    assert moves(level, table([200] * 2, "allin", "7s 2h")) == {"fold"}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_more_hands_on_the_button(level):
    def played(folds):
        decks = (" ".join(Random(n).sample(DECK, 12)) for n in range(200))
        return sum(moves(level, table([200] * 6, folds, deck), 1) != {"fold"} for deck in decks)

    assert played("fold fold fold") > 1.5 * played("") > 0


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_draws_at_a_good_price_and_not_at_a_bad_one(level):
    cards, moves_so_far = "6h 5h 2c 2d Kh Qh 9c Js", "raise:5 call check check check"
    assert "fold" not in moves(level, table([200] * 2, f"{moves_so_far} bet:2", cards))
    assert moves(level, table([200] * 2, f"{moves_so_far} bet:60", cards)) == {"fold"}


def test_only_the_top_level_bluffs_and_not_always():
    hand = table([200] * 2, TO_THE_RIVER, "2c 2d 4s 3h Kh Qd 9c 8s Jd")
    assert moves("easy", hand) == moves("medium", hand) == {"check"}
    assert moves("hard", hand) == {"check", "raise"}


def test_nobody_bluffs_a_rival_who_is_all_in():
    hand = table([200, 5, 200], "raise:5 call call", "4s 3h 2c 2d 7c 7d Kh Qd 9c")
    assert moves("hard", hand) == {"check"}


def test_a_rival_who_never_stops_raising_is_called_down_with_top_pair():
    raising = "raise:6 call check bet:12 call check bet:36 call check bet:108"
    assert "fold" not in moves("hard", table([200] * 2, raising, "Ks 9h 2c 2d Kd 7c 4h 3s Jd"))


def test_numpy_and_the_evaluator_are_loaded_only_when_used():
    modules = "fair.deck games.poker.phh strategy.poker.opponents strategy.poker.review"
    imports = ", ".join(f"tui_casino.{module}" for module in modules.split())
    code = f"import sys, {imports}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "phevaluator", "treys", "pokerkit"} & set(loaded)
