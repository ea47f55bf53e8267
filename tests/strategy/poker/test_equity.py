"""Expected figures come from plain enumeration, from counting and from treys."""

import json
from itertools import combinations
from random import Random
from statistics import fmean

import numpy
import pytest
import treys

from tests.poker import table
from tui_casino.games.poker.deck import DECK, NUMBERS, unseen
from tui_casino.games.poker.ranking import rank
from tui_casino.strategy.poker.coach import DEALS, advise
from tui_casino.strategy.poker.equity import equity
from tui_casino.strategy.poker.outs import outs
from tui_casino.strategy.poker.ranges import likely
from tui_casino.strategy.poker.starting import TABLE, shorthand, standing

PAIRS = list(combinations(DECK, 2))


def share(ranks):
    return (ranks[0] == min(ranks)) / ranks.count(min(ranks))


def exact(cards, board, *holdings):
    """Over every way in which the cards can fall."""
    hands = cards, *holdings
    rests = combinations(unseen(*board, *sum(hands, ())), 5 - len(board))
    return fmean(share([rank((*two, *board, *rest)) for two in hands]) for rest in rests)


def only(*holdings):
    wanted = [set(each) for each in holdings]
    return numpy.array([float(set(pair) in wanted) for pair in PAIRS])


def hand(text):
    return tuple(text.split())


@pytest.mark.parametrize(
    ("cards", "board", "rivals"),
    [
        ("Ah Kh", "Qh 7h 2c", ["Qs Jd"]),
        ("9s 8s", "7s 6d 2s", ["Ac Ad", "7h 7c"]),
        ("Ac Kd", "Qs Js 4h 4d", ["Ah Kc", "9s 8s", "Td 9c"]),
    ],
)
def test_equity_against_known_hands_is_within_a_point_of_exact(cards, board, rivals):
    cards, board, rivals = hand(cards), hand(board), list(map(hand, rivals))
    found = equity(cards, board, list(map(only, rivals)), DEALS, 0)
    assert found == pytest.approx(exact(cards, board, *rivals), abs=0.01)


@pytest.mark.parametrize(
    ("cards", "rival", "enumerated"), [("As Ah", "Kd Kc", 0.8126), ("Ah Kh", "Qs Qd", 0.4621)]
)
def test_equity_before_the_flop_is_within_a_point_of_exact(cards, rival, enumerated):
    """The figures are `exact`'s, over 1,712,304 boards: too slow to count each time."""
    found = equity(hand(cards), (), [only(hand(rival))], DEALS, 0)
    assert found == pytest.approx(enumerated, abs=0.01)


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("Ah 9h 2c 2d Kh 9d 4h Qs", "raise:5 call check bet:6 call check bet:15"),
        ("Jc Td 2c 2d Js 8d 7c 3h Kd", "call check check check bet:2 call check bet:8"),
    ],
)
def test_the_coachs_equity_is_within_a_point_of_exact_over_the_whole_range(cards, moves):
    view = table([200, 200], moves, cards).view(0)
    weights = {
        pair: weight
        for pair, weight in zip(PAIRS, likely(view, 1), strict=True)
        if not set(pair) & {*view.cards, *view.board}
    }
    expected = fmean([exact(view.cards, view.board, pair) for pair in weights], weights.values())
    assert advise(view).equity == pytest.approx(expected, abs=0.01)


def test_rivals_whose_ranges_overlap_never_share_a_card():
    cards, board = hand("Qs Qh"), hand("Jd 8c 3s 2h")
    holdings = list(map(hand, ["As Ah", "As Js", "Jh Tc", "Ah Tc"]))
    deals = [(a, b) for a in holdings for b in holdings if not set(a) & set(b)]
    expected = fmean(exact(cards, board, *deal) for deal in deals)
    found = equity(cards, board, [only(*holdings)] * 2, DEALS, 0)
    assert found == pytest.approx(expected, abs=0.01)


def test_five_rivals_who_all_claim_aces_still_give_an_equity():
    view = table([400] * 6, " ".join(f"raise:{2 * n}" for n in range(2, 62))).view(2)
    assert 0 < advise(view).equity < 0.5


@pytest.mark.parametrize("cards", ["As Ah", "Js Ts", "7d 2c"])
def test_the_table_of_starting_hands_agrees_with_another_evaluator(cards):
    evaluate, chance, cards = treys.Evaluator().evaluate, Random(0), hand(cards)
    own, rest = list(map(treys.Card.new, cards)), list(map(treys.Card.new, unseen(*cards)))
    deals = (chance.sample(rest, 9) for _ in range(5000))
    found = fmean(share([evaluate(two, d[4:]) for two in (own, d[:2], d[2:4])]) for d in deals)
    assert json.loads(TABLE.read_bytes())[shorthand(cards)] == pytest.approx(found, abs=0.02)


def test_every_holding_has_its_standing():
    standings = sorted(map(standing, PAIRS))
    assert (standing(hand("As Ah")), standings[-1]) == (6 / 1326, 1)
    assert len(set(standings)) == 169


def test_a_raise_makes_strong_hands_likelier_and_the_earlier_the_more():
    def odds(moves, seat):
        weights = likely(table([200] * 6, moves).view(1), seat)
        aces, middling = (sorted(hand(text), key=NUMBERS.get) for text in ("As Ah", "Jd 9c"))
        return weights[PAIRS.index(tuple(aces))] / weights[PAIRS.index(tuple(middling))]

    assert odds("raise:5", 2) > odds("fold fold fold raise:5", 5) > odds("", 5) == 1


@pytest.mark.parametrize(
    ("cards", "board", "count"),
    [
        ("4h 3h", "Kh 9h Jc", 9),
        ("6s 5d", "7c 8h Kd", 8),
        ("6s 5d", "8c 9h Kd", 4),
        ("6h 5h", "7h 8h Kd", 15),
        ("As Kd", "9c 5h 2d", 6),
        ("4s 4d", "Kc 9h 7d", 2),
        ("Ks 9d", "Kc 6h 2d", 5),
        ("7s 7d", "7c Kh 2d", 7),
        ("2s 2d", "9c Th Jd Qs", 2),
        ("4h 3h", "Kh 9h Jc 2s 8d", 0),
        ("As Kd", "", 0),
    ],
)
def test_outs_are_counted_as_a_player_would(cards, board, count):
    assert len(list(outs(hand(cards), hand(board)))) == count
