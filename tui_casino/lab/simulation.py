"""Plays many rounds of one bet. The same seed gives the same result, on any number of cores."""

from collections.abc import Iterator
from math import sqrt
from typing import Any, NamedTuple

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.deal import DECLINE, STAND
from tui_casino.games.game import AnyGame, Seat, View
from tui_casino.games.ladder import CASHOUT, LadderView
from tui_casino.games.round import Round, replay
from tui_casino.games.totals import STANDARD_ERRORS
from tui_casino.strategy.tactics import Tactic, likeliest

ROUNDS_PER_PART = 2000
CLIENT_SEED = "simulation"


class Sample(NamedTuple):
    """Sums over rounds, in opening stakes and before any rounding."""

    rounds: int = 0
    wins: int = 0
    profit: float = 0
    squares: float = 0
    variance: float = 0
    """As the odds give it."""
    unfinished: int = 0
    """The rounds that the tactic could not see through."""

    def plus(self, other: "Sample") -> "Sample":
        return Sample._make(map(sum, zip(self, other, strict=True)))

    @property
    def rtp(self) -> float:
        return 1 + self.profit / self.rounds

    @property
    def deviation(self) -> float:
        """Of one round, as observed."""
        return sqrt(max(0, self.squares / self.rounds - (self.rtp - 1) ** 2))

    @property
    def interval(self) -> tuple[float, float]:
        # A sample that has missed a rare prize looks far steadier than the game is.
        variance = max(self.deviation**2, self.variance / self.rounds)
        margin = STANDARD_ERRORS * sqrt(variance / self.rounds)
        return max(0, self.rtp - margin), self.rtp + margin


class Simulation(NamedTuple):
    game: AnyGame
    seat: Seat[Any]
    tactic: Tactic
    seed: str

    def play(self, nonces: range) -> Sample:
        server_seed, seats = commit(self.seed), (self.seat,)
        wins = unfinished = 0
        profit = squares = variance = 0.0
        for nonce in nonces:
            _, state = replay(Round(self.game, Seeds(server_seed, CLIENT_SEED, nonce), seats))
            on_track = True
            while (view := state.view(0)).payout is None:
                move = on_track and self.tactic(view, len(view.moves), MAX_STAKE)
                on_track = move in view.legal
                state = state.after(0, move if move and on_track else _way_out(view))
            net = float(view.multiplier) - view.wagered / view.stake
            wins += net > 0
            unfinished += not on_track
            profit += net
            squares += net * net
            variance += self.game.outlook(view).variance
        return Sample(len(nonces), wins, profit, squares, variance, unfinished)


def parts(rounds: int) -> Iterator[range]:
    return (
        range(at, min(at + ROUNDS_PER_PART, rounds)) for at in range(0, rounds, ROUNDS_PER_PART)
    )


def _way_out(view: View[Any]) -> str:
    """The shortest way to the end of a round."""
    if isinstance(view, LadderView):
        return CASHOUT if CASHOUT in view.legal else likeliest(view)
    return DECLINE if DECLINE in view.legal else STAND
