from random import Random

import pytest

from tui_casino.games.poker.ranking import best_five, evaluator, hand_name, portable


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Ks As", "ace-king suited"),
        ("2d 7c", "seven-two offsuit"),
        ("6d 6c", "a pair of sixes"),
        ("As Kd Qc Jh 9s", "ace high"),
        ("2s 2d 3c 4h 5s", "a pair of twos"),
        ("As Ad Kc Qh Js", "a pair of aces"),
        ("3s 3d 2c 2h 4s", "two pair, threes and twos"),
        ("6s 6d Kc Kh 2s 2d As", "two pair, kings and sixes"),
        ("2s 2d 2c 3h 4s", "three twos"),
        ("As 2d 3c 4h 5s Kd", "a straight to the five"),
        ("As 2d 3c 4h 5s 6d", "a straight to the six"),
        ("2h 3h 4h 5h 7h As Ad", "a flush, seven high"),
        ("2s 2d 2c 3h 3s", "a full house, twos over threes"),
        ("9s 9d 9c Th Ts Td As", "a full house, tens over nines"),
        ("2s 2d 2c 2h 3s", "four twos"),
        ("Ac 2c 3c 4c 5c", "a straight flush to the five"),
        ("Ac Kc Qc Jc Tc 9c 2d", "a royal flush"),
    ],
)
def test_hands_are_named_in_plain_words(cards, name):
    assert hand_name(cards.split()) == name


def test_the_best_five_come_in_the_order_in_which_they_count():
    assert " ".join(best_five(["6s", "6d", "Kc", "Kh", "2s", "2d", "As"])) == "Kh Kc 6s 6d As"


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_evaluator_for_arm_linux_gives_the_same_ranks(size):
    chance, ours, other = Random(size), evaluator().by_size[size], portable().by_size[size]
    hands = [chance.sample(range(52), size) for _ in range(2000)]
    assert [other(*hand) for hand in hands] == [ours(*hand) for hand in hands]
