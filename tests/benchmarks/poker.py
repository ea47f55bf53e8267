"""Hold'em's opponents against each other and against blind play, and how long they think.

Each deal is played once from every seat, so that the luck of the cards mostly cancels. Styles were
tuned only on deals under other names than `REPORTED`.
"""

import time
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev

from tui_casino.games.game import NoParams, Seat
from tui_casino.games.poker.deck import DECK, dealt
from tui_casino.games.poker.hand import Hand
from tui_casino.games.poker.moves import ALLIN, BIG_BLIND, CALL, CHECK
from tui_casino.strategy.poker.coach import advise
from tui_casino.strategy.poker.opponents import decide
from tui_casino.strategy.poker.styles import LEVELS

REPORTED = "reported"
STACK = 100 * BIG_BLIND
TIMED_HANDS = 60


def always_call(view, chance):
    return CALL if view.to_call else CHECK


def always_raise(view, chance):
    return view.nearest_raise(view.pot_raise(1)) if view.least_raise else always_call(view, chance)


def always_all_in(view, chance):
    return ALLIN if ALLIN in view.legal else always_call(view, chance)


PLAYERS = {level: partial(decide, level) for level in LEVELS} | {
    "always-call": always_call,
    "always-raise": always_raise,
    "always-all-in": always_all_in,
}
MATCHES = (  # One player, the others, the seats and the deals.
    ("medium", "easy", 2, 3000),
    ("hard", "medium", 2, 6000),
    ("hard", "always-call", 2, 500),
    ("hard", "always-raise", 2, 1500),
    ("hard", "always-all-in", 2, 4000),
    ("medium", "easy", 6, 500),
    ("hard", "medium", 6, 2000),
)


def play(players, deal):
    """The deal's name settles the cards and, apart from them, each seat's own chance."""
    cards = dealt(Random(f"cards {deal}").sample(DECK, len(DECK)), len(players))
    chances = [Random(f"seat {seat} {deal}") for seat in range(len(players))]
    hand = Hand.first([Seat(STACK, NoParams())] * len(players), cards)
    while (seat := hand.mover) is not None:
        hand = hand.after(seat, players[seat](hand.view(seat), chances[seat]))
    return hand


def match(one, others, seats, deals, name):
    """What one player wins in big blinds per 100 hands, and the half-width of its 95% interval."""

    def won(deal, seat):
        view = play([one if n == seat else others for n in range(seats)], deal).view(seat)
        return 100 * (view.payout - view.wagered) / BIG_BLIND

    rates = [fmean(won(f"{name} {deal}", seat) for seat in range(seats)) for deal in range(deals)]
    return fmean(rates), 1.96 * stdev(rates) / sqrt(deals)


def timings():
    """In CPU time, at tables of two to six where loose play keeps many in the pot."""
    took = {"A decision": [], "A piece of advice": []}

    def timed(view, chance):
        started = time.process_time()
        decide("hard", view, chance)
        decided = time.process_time()
        advise(view)
        took["A decision"].append(decided - started)
        took["A piece of advice"].append(time.process_time() - decided)
        return decide("easy", view, chance)

    for deal in range(TIMED_HANDS):
        play([timed, always_call, PLAYERS["easy"], always_call, timed, timed][: 2 + deal % 5], deal)
    for what, (first, *rest) in took.items():
        cuts = [1000 * cut for cut in quantiles(rest, n=20)]
        figures = f"median {cuts[9]:.1f} ms, p95 {cuts[18]:.1f}, most {1000 * max(rest):.1f}"
        yield (
            f"{what}, {len(rest)} times",
            f"{figures}; the first, from cold, {first * 1000:.0f}",
        )


def measure(folder):
    yield from timings()
    for one, others, seats, deals in MATCHES:
        rate, margin = match(PLAYERS[one], PLAYERS[others], seats, deals, REPORTED)
        verdict = "wins" if rate > margin else "loses" if rate < -margin else "not shown"
        what = f"{one} v {seats - 1} {others}, {seats * deals:,} hands"
        yield what, f"{rate:+.1f} ± {margin:.1f} big blinds per 100: {verdict}"
