"""One experiment: its work cut into jobs, and what has been found so far.

Jobs may run anywhere. Their results are added in order, so the cores make no difference.
"""

from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import accumulate
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from tui_casino.games.credits import check_funds
from tui_casino.games.game import odds_of
from tui_casino.games.refusal import Refusal
from tui_casino.games.totals import STANDARD_ERRORS, Totals
from tui_casino.lab.frequencies import PRIZES, tally_of
from tui_casino.lab.inference import Cell, pooled, rounds_needed, skewness, wilson
from tui_casino.lab.ruin import Crowd, Fate
from tui_casino.lab.simulation import Sample, Sampler, Simulation
from tui_casino.strategy.staking import Run

POINTS = 200
"""At most so many to a curve, however long the run."""
SHORTEST_JOB, LONGEST_JOB = 2000, 10_000
"""In rounds: enough to be worth handing over, and few enough for progress to show."""


class Job(NamedTuple):
    numbers: range
    """Nonces, or players."""
    of_players: bool = False


class Point(NamedTuple):
    at: int
    observed: float
    expected: float | None
    low: float
    high: float


class Study:
    def __init__(self, simulation: Simulation, rounds: int, crowd: Crowd | None = None) -> None:
        game, seat = simulation.game, simulation.seat
        if crowd:
            check_funds(seat.stake * game.salvo(seat.params), crowd.balance)
            if ending := Run(game, seat, crowd.staking, simulation.tactic).ending:
                raise Refusal(ending)
        self.simulation, self.rounds, self.crowd = simulation, rounds, crowd
        self.odds, self.tally = odds_of(game, seat.params), tally_of(game)
        self.sample = Sample()
        self._sampler = Sampler(simulation)
        self.players = self.ahead = 0
        self.totals = Totals()
        """Of all the players."""
        self._ruined: Counter[int] = Counter()
        self._course: list[Point] = []
        self._plan_course: list[Point] = []

    def __reduce__(self) -> tuple[object, ...]:
        """Another process is sent only what it needs to do jobs."""
        return Study, (self.simulation, self.rounds, self.crowd)

    @property
    def work(self) -> int:
        """In rounds, with each player counted as if they lasted."""
        return self.rounds + (self.crowd.players * self.crowd.staking.rounds if self.crowd else 0)

    @property
    def done(self) -> int:
        return self.sample.rounds + self.players * (self.crowd.staking.rounds if self.crowd else 0)

    def jobs(self) -> Iterator[Job]:
        """Rounds and players take turns, so that a run that is stopped has some of each."""
        shares = [_jobs(self.rounds, 1)]
        if self.crowd:
            shares.append(_jobs(self.crowd.players, self.crowd.staking.rounds, of_players=True))
        return (job for _, job in merge(*shares, key=itemgetter(0)))

    def results(self, job: Job) -> list[Sample | Fate]:
        return [*filter(None, self._steps_of(job))]

    def _steps_of(self, job: Job) -> Iterator[Sample | Fate | None]:
        if self.crowd and job.of_players:
            return self.crowd.steps(self.simulation, job.numbers)
        return self._sampler.steps(job.numbers, _gap(self.rounds))

    def steps(self) -> Iterator[None]:
        """All the work on this core, a round at a time."""
        for job in self.jobs():
            for result in self._steps_of(job):
                if result:
                    self.add(result)
                yield None

    def add(self, result: Sample | Fate) -> None:
        if isinstance(result, Sample):
            self.sample = self.sample.plus(result)
            if not self.sample.rounds % _gap(self.rounds):
                self._course.append(self._point())
        elif crowd := self.crowd:
            self.players += 1
            self.ahead += result.totals.profit > 0
            self.totals = self.totals.plus(result.totals)
            self._ruined[-(-result.bets // _gap(crowd.staking.rounds))] += result.ruined
            if not self.players % _gap(crowd.players):
                self._plan_course.append(self._plan_point())

    @property
    def course(self) -> list[Point]:
        """The return of a level stake, in the band that luck keeps to 19 times in 20."""
        return _ending_in(self._course, self._point()) if self.sample.rounds else []

    @property
    def plan_course(self) -> list[Point]:
        """The same for all that the players have wagered, with their payouts rounded down."""
        return _ending_in(self._plan_course, self._plan_point()) if self.players else []

    @property
    def ruin(self) -> list[Point]:
        """The share of the players who were ruined within so many bets, with its interval."""
        if not (self.crowd and self.players):
            return []
        last, players = self.crowd.staking.rounds, self.players
        marks = [*range(0, last, _gap(last)), last]
        ruined = accumulate(self._ruined[mark] for mark in range(len(marks)))
        return [
            Point(at, count / players, None, *wilson(count, players))
            for at, count in zip(marks, ruined, strict=True)
        ]

    @property
    def ruined(self) -> int:
        return self._ruined.total()

    @property
    def cells(self) -> list[Cell]:
        if not self.sample.rounds:
            return []
        game, seat, *_ = self.simulation
        return pooled(self.tally.cells(game, seat.params, self.sample.cells))

    @property
    def rounds_needed(self) -> float:
        """For the interval to hold. It is infinite while the rounds show no spread at all."""
        if self.tally is not PRIZES:
            return rounds_needed(self.sample.skewness)
        # The paytable knows of the prizes that the sample has missed.
        prizes = [(float(prize.chance), float(prize.multiplier)) for prize in self.odds.prizes]
        moments = (sum(chance * prize**power for chance, prize in prizes) for power in (1, 2, 3))
        return rounds_needed(skewness(*moments) if self.odds.variance else 0)

    @property
    def reliable(self) -> bool:
        return self.sample.rounds >= self.rounds_needed

    def _point(self) -> Point:
        sample = self.sample
        luck = STANDARD_ERRORS * sqrt(sample.variance) / sample.rounds
        return _banded(sample.rounds, sample.rtp, float(self.odds.rtp), luck)

    def _plan_point(self) -> Point:
        rounds, wagered, payout, cost, _ = self.totals
        return _banded(rounds, payout / wagered, 1 - cost / wagered, self.totals.luck / wagered)


def _jobs(count: int, rounds_each: int, of_players: bool = False) -> Iterator[tuple[float, Job]]:
    """Each with the share that is done before it."""
    rounds = min(max(count * rounds_each // 100, SHORTEST_JOB), LONGEST_JOB)
    size = max(1, rounds // rounds_each)
    for at in range(0, count, size):
        yield at / count, Job(range(count)[at : at + size], of_players)


def _gap(count: int) -> int:
    return -(-count // POINTS)


def _banded(at: int, observed: float, expected: float, luck: float) -> Point:
    return Point(at, observed, expected, max(0, expected - luck), expected + luck)


def _ending_in(points: list[Point], last: Point) -> list[Point]:
    return points.copy() if points[-1:] == [last] else [*points, last]
