"""Players who each bring the same balance, and follow one auto-bet plan to its end."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_whole
from tui_casino.games.totals import Totals
from tui_casino.lab.simulation import Simulation
from tui_casino.strategy.staking import Run, Staking

MOST_PLAYERS = 1_000_000


class Fate(NamedTuple):
    ruined: bool
    """The balance could not pay for the plan's next bet."""
    bets: int
    totals: Totals


class Crowd(NamedTuple):
    players: int
    balance: int
    staking: Staking

    def steps(self, simulation: Simulation, players: range) -> Iterator[Fate | None]:
        """A round at a time, and each player's fate."""
        game, server_seed = simulation.game, commit(simulation.seed)
        salvo = game.salvo(simulation.seat.params)
        for player in players:
            run, totals = Run(game, simulation.seat, self.staking, simulation.tactic), Totals()
            while not run.ending:
                seat, balance = run.seat, self.balance + run.profit
                if seat.stake * salvo > balance or seat.stake > MAX_STAKE:
                    break
                views = []
                for nonce in range(totals.rounds, totals.rounds + salvo):
                    seeds = Seeds(server_seed, f"player {player}", nonce)
                    _, view, _ = simulation.round(seeds, seat, run.funds(balance, 0))
                    views.append(view)
                    totals = totals.plus(Totals.of(game, view))
                    yield None
                run = run.after(views)
            # Whoever leaves at their own stop is ruined only if even the first bet is too dear.
            seat = run.first if replace(run, played=0).ending else run.seat
            yield Fate(seat.stake * salvo > self.balance + run.profit, run.played, totals)


def read_players(text: str) -> int:
    if not 1 <= (players := read_whole(text, "players")) <= MOST_PLAYERS:
        raise Refusal(f"players must be from 1 to {MOST_PLAYERS:,}")
    return players
