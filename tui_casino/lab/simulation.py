"""Plays many rounds of one bet. The same seed gives the same result, on any number of cores."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from operator import add
from typing import Any, NamedTuple

from msgspec import Struct

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.deal import DECLINE, STAND
from tui_casino.games.game import AnyGame, Seat, View
from tui_casino.games.ladder import CASHOUT, LadderView
from tui_casino.games.round import Round, replay
from tui_casino.games.totals import STANDARD_ERRORS
from tui_casino.lab.frequencies import tally_of
from tui_casino.lab.inference import skewness
from tui_casino.strategy.tactics import Tactic, likeliest

ROUNDS_PER_PART = 2000
CLIENT_SEED = "simulation"


class Sample(NamedTuple):
    """Sums over rounds, in opening stakes and before any rounding."""

    rounds: int = 0
    wins: int = 0
    profit: float = 0
    squares: float = 0
    cubes: float = 0
    variance: float = 0
    """As the odds give it."""
    unfinished: int = 0
    """The rounds that the tactic could not see through."""
    cells: Counter[float] = Counter()
    """How many rounds fell in each cell of the table's tally."""

    def plus(self, other: "Sample") -> "Sample":
        return Sample._make(map(add, self, other))

    @property
    def rtp(self) -> float:
        return 1 + self.profit / self.rounds

    @property
    def deviation(self) -> float:
        """Of one round, as observed."""
        return sqrt(max(0, self.squares / self.rounds - (self.rtp - 1) ** 2))

    @property
    def skewness(self) -> float:
        """Of one round, as observed."""
        return skewness(*(each / self.rounds for each in (self.profit, self.squares, self.cubes)))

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
        *_, sample = filter(None, self.steps(nonces, nonces.stop))
        return sample

    def steps(self, nonces: range, every: int) -> Iterator[Sample | None]:
        """A round at a time, with the sums so far after every so many and after the last."""
        game, server_seed, cell_of = self.game, commit(self.seed), tally_of(self.game).cell
        wins = unfinished = 0
        profit = squares = cubes = variance = 0.0
        cells: Counter[float] = Counter()
        for rounds, nonce in enumerate(nonces, 1):
            outcome, view, on_track = self.round(Seeds(server_seed, CLIENT_SEED, nonce), self.seat)
            net = float(view.multiplier) - view.wagered / view.stake
            wins += net > 0
            unfinished += not on_track
            profit += net
            squares += net * net
            cubes += net * net * net
            variance += game.outlook(view).variance
            cells[cell_of(view, outcome)] += 1
            if (nonce + 1) % every and nonce + 1 < nonces.stop:
                yield None
            else:
                yield Sample(rounds, wins, profit, squares, cubes, variance, unfinished, +cells)

    def round(
        self, seeds: Seeds, seat: Seat[Any], funds: int | None = None
    ) -> tuple[Struct, View[Any], bool]:
        """The outcome, the last view, and whether the tactic saw it through."""
        outcome, state = replay(Round(self.game, seeds, (seat,)))
        on_track = True
        while (view := state.view(0)).payout is None:
            spare = MAX_STAKE if funds is None else funds - view.wagered
            move = on_track and self.tactic(view, len(view.moves), spare)
            on_track = bool(move and move in view.legal and view.legal[move] <= spare)
            state = state.after(0, move if move and on_track else _way_out(view))
        return outcome, view, on_track


def parts(rounds: int) -> Iterator[range]:
    return (
        range(at, min(at + ROUNDS_PER_PART, rounds)) for at in range(0, rounds, ROUNDS_PER_PART)
    )


def _way_out(view: View[Any]) -> str:
    """The shortest way to the end of a round."""
    if isinstance(view, LadderView):
        return CASHOUT if CASHOUT in view.legal else likeliest(view)
    return DECLINE if DECLINE in view.legal else STAND
