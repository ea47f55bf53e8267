"""Hi-Lo: call whether the next card is higher or lower. Every card comes from a whole deck."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from tui_casino.fair.stream import Stream
from tui_casino.games.cards import CARD_CHANCES, RANKS, SUITS, Card, Cards, card_name, rank_name
from tui_casino.games.game import NoParams, View
from tui_casino.games.ladder import CASHOUT, CERTAIN, Ladder, LadderView
from tui_casino.games.text import counted

CALLS = 52
HIGHER, LOWER, SAME, SKIP = "higher", "lower", "same", "skip"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


@cache
def winning_ranks(rank: str) -> dict[str, str]:
    """Each call that a card of this rank offers, and the ranks that win it."""
    if rank == RANKS[0]:
        return {HIGHER: RANKS[1:], SAME: rank}
    if rank == RANKS[-1]:
        return {LOWER: RANKS[:-1], SAME: rank}
    at = RANKS.index(rank)
    return {HIGHER: RANKS[at:], LOWER: RANKS[: at + 1]}


def call_name(card: Card, call: str) -> str:
    """The call in full: on 2 to Q, an equal rank wins too."""
    return call if call == SKIP or SAME in winning_ranks(card[0]) else f"{call} or same"


@cache
def _chances(rank: str) -> dict[str, Fraction]:
    return {call: Fraction(len(ranks), len(RANKS)) for call, ranks in winning_ranks(rank).items()}


class HiLo(Ladder[NoParams, Cards]):
    name, title, rung = "hilo", "Hi-Lo", "call"
    params_type, outcome_type = NoParams, Cards
    claim_chances = CARD_CHANCES
    endless = ("cards",)
    moves = HIGHER, LOWER, SAME, SKIP, CASHOUT
    moves_in_brief = "use higher, lower, same, skip or cashout"
    odds_note = (
        "These are for the first call. Each further one divides the multiplier by its chance. "
        f"{Ladder.odds_note}"
    )

    def draw(self, stream: Stream, params: NoParams) -> Cards:
        return Cards(tuple([DECK[stream.below(len(DECK))] for _ in range(CALLS + 1)]))

    def steps(self, params: NoParams, outcome: Cards, taken: Sequence[str]) -> dict[str, Fraction]:
        calls = _chances(outcome.cards[len(taken)][0]) if len(taken) < CALLS else {}
        return {**calls, SKIP: CERTAIN} if len(taken) < CALLS - 1 else calls

    def why_not(self, taken: Sequence[str], step: str) -> str:
        return "cannot be the last call" if step == SKIP else "cannot be called on this card"

    def is_safe(self, outcome: Cards, taken: Sequence[str], step: str) -> bool:
        showing, coming = outcome.cards[len(taken) : len(taken) + 2]
        return step == SKIP or coming[0] in winning_ranks(showing[0])[step]

    def seen(self, outcome: Cards, steps: int) -> tuple[str, ...]:
        return outcome.cards[: steps + 1]

    def claim(self, outcome: Cards, view: View[NoParams]) -> Cards:
        """A cash-out counts as a move, so it shows the card that would have come."""
        return Cards(outcome.cards[: len(view.moves) + 1])

    def rungs(self, params: NoParams) -> Iterable[tuple[str, Fraction]]:
        for rank in RANKS:
            for call, chance in _chances(rank).items():
                yield f"On {rank_name(rank)}: {call_name(rank, call)}", chance

    def meanings(self, outcome: Cards) -> list[str]:
        return [f"card {number} is {card_name(card)}" for number, card in enumerate(outcome.cards)]

    def situation(self, view: View[NoParams]) -> str:
        assert isinstance(view, LadderView)
        return f"{super().situation(view)} with {card_name(view.seen[-1])} showing"

    def tell_fall(self, view: LadderView[NoParams]) -> str:
        before, after = view.seen[-2:]
        call = call_name(before, view.moves[-1]).replace(SAME, "the same")
        return f"{card_name(after)} after {card_name(before)} is not {call}"

    def tell_height(self, view: LadderView[NoParams]) -> str:
        return f"Cashed out with {counted(view.height - view.moves.count(SKIP), self.rung)}"
