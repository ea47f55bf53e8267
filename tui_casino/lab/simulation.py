"""Plays many rounds of one bet. The same seed gives the same result, on any number of cores."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from operator import add
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from tui_casino.fair.seeds import Seeds, commit, run_of
from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.deal import DECLINE, STAND
from tui_casino.games.game import AnyGame, Seat, View
from tui_casino.games.ladder import CASHOUT, LadderView
from tui_casino.games.totals import STANDARD_ERRORS
from tui_casino.lab.frequencies import tally_of
from tui_casino.lab.inference import skewness
from tui_casino.strategy.tactics import Tactic, likeliest

CLIENT_SEED = "simulation"
MOST_KNOWN = 2**14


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

    @classmethod
    def of(cls, scores: Counter["Score"]) -> "Sample":
        cells: Counter[float] = Counter()
        for (*_, cell), count in scores.items():
            cells[cell] += count
        rows = (
            [count * each for each in (1, net > 0, net, net**2, net**3, variance, not on_track)]
            for (net, variance, on_track, _), count in scores.items()
        )
        return cls._make([*map(sum, zip(*rows, strict=True)), cells])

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

    def round(
        self, seeds: Seeds, seat: Seat[Any], funds: int | None = None
    ) -> tuple[Struct, View[Any], bool]:
        """The outcome, the last view, and whether the tactic saw it through."""
        outcome = self.game.draw(self.game.stream(seeds), seat.params)
        return outcome, *self.play_out(outcome, seat, funds)

    def play_out(
        self, outcome: Struct, seat: Seat[Any], funds: int | None = None
    ) -> tuple[View[Any], bool]:
        state = self.game.open((seat,), outcome)
        on_track = True
        while (view := state.view(0)).payout is None:
            spare = MAX_STAKE if funds is None else funds - view.wagered
            move = on_track and self.tactic(view, len(view.moves), spare)
            on_track = bool(move and move in view.legal and view.legal[move] <= spare)
            state = state.after(0, move if move and on_track else _way_out(view))
        return view, on_track


Score: TypeAlias = tuple[float, float, bool, float]
"""What one round adds to a sample: its net, its variance, whether it was seen through, its cell."""


class Sampler:
    """Draws every round. A tactic plays one outcome in one way, so a small one is played once."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._cell_of = simulation, tally_of(simulation.game).cell
        self._known: dict[Struct, Score] = {}

    def steps(self, nonces: range, every: int) -> Iterator[Sample | None]:
        """A round at a time, and a sample up to each multiple of `every` and up to the last."""
        game, seat, _, seed = self._simulation
        server_seed, start = commit(seed), nonces.start
        draw, params, known = game.draw, seat.params, self._known.get
        for stop in (*range(start - start % every + every, nonces.stop, every), nonces.stop):
            scores = []
            for stream in map(game.stream, run_of(server_seed, CLIENT_SEED, range(start, stop))):
                outcome = draw(stream, params)
                scores.append(known(outcome) or self._score(outcome, stream.blocks_read == 1))
                yield None
            yield Sample.of(Counter(scores))
            start = stop

    def _score(self, outcome: Struct, is_small: bool) -> Score:
        game, seat, *_ = self._simulation
        view, on_track = self._simulation.play_out(outcome, seat)
        net = float(view.multiplier) - view.wagered / view.stake
        score = net, game.outlook(view).variance, on_track, self._cell_of(view, outcome)
        if is_small and len(self._known) < MOST_KNOWN:
            self._known[outcome] = score = _shared(score)
        return score


@lru_cache(256)
def _shared(score: Score) -> Score:
    """Thousands of outcomes have a few scores between them."""
    return score


def _way_out(view: View[Any]) -> str:
    """The shortest way to the end of a round."""
    if isinstance(view, LadderView):
        return CASHOUT if CASHOUT in view.legal else likeliest(view)
    return DECLINE if DECLINE in view.legal else STAND
