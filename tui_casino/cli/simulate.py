import signal
from collections.abc import Iterator, Mapping
from multiprocessing import Pool

from tui_casino.cli.options import Options, read_rounds
from tui_casino.cli.output import Progress, note
from tui_casino.fair.seeds import new_client_seed
from tui_casino.games.crash import CrashParams
from tui_casino.games.credits import MIN_STAKE, percent
from tui_casino.games.fields import read_params, titled
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.text import counted, printable, read_seed
from tui_casino.lab.simulation import ROUNDS_PER_PART, Sample, Simulation, parts
from tui_casino.strategy.tactics import read_tactic, usual_tactic


def simulate(
    options: Options,
    table: str,
    rounds: str,
    params: Mapping[str, str],
    moves: str,
    seed: str | None,
) -> None:
    game = read_game(table)
    chosen, count = read_params(game, params), read_rounds(rounds)
    if not game.has_odds:
        raise Refusal(f"{game.title} has no return to simulate: the result turns on how you play")
    if chosen == CrashParams():
        raise Refusal("Crash is simulated with a target, such as --set auto=2")
    simulation = Simulation(
        game,
        game.seat(game.stake_of(chosen) or MIN_STAKE, chosen),
        read_tactic(game, moves) if moves.strip() else usual_tactic(game),
        new_client_seed() if seed is None else read_seed(seed, "--seed"),
    )
    sample = Sample()
    with Progress("rounds", count) as progress:
        for part in _played(simulation, count):
            sample = sample.plus(part)
            progress.advance(part.rounds)
    if sample.unfinished:
        note(
            f"In {counted(sample.unfinished, 'round')} the moves ran out or did not fit, "
            "so the round was ended as soon as the rules allowed."
        )
    (_print_json if options.json else _print_text)(simulation, sample)


def _played(simulation: Simulation, rounds: int) -> Iterator[Sample]:
    if rounds <= 2 * ROUNDS_PER_PART:
        yield from map(simulation.play, parts(rounds))
        return
    # Ctrl+C reaches the workers too, and only this process should answer it.
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(simulation.play, parts(rounds))


def _print_json(simulation: Simulation, sample: Sample) -> None:
    game, params = simulation.game, simulation.seat.params
    result = {
        "game": game.name,
        "params": params,
        "seed": simulation.seed,
        "rounds": sample.rounds,
        "rtp": sample.rtp,
        "rtp_interval": sample.interval,
        "rtp_expected": float(game.odds(params).rtp),
        "deviation": sample.deviation,
        "wins": sample.wins,
    }
    print(to_json(result))


def _print_text(simulation: Simulation, sample: Sample) -> None:
    game, params = simulation.game, simulation.seat.params
    odds, (low, high) = game.odds(params), sample.interval
    source = "exactly" if odds.exact else "as published for basic strategy"
    inside = "inside" if low <= odds.rtp <= high else "outside"
    print(f"{titled(game, params)}\n")
    print(f"Rounds     {sample.rounds:,}, of which {percent(sample.wins / sample.rounds)} won")
    print(f"Returned   {percent(sample.rtp, 3)}")
    print(f"Interval   {percent(low, 3)} to {percent(high, 3)}, which is right 19 times in 20")
    print(f"Long run   {percent(odds.rtp, 3)} {source}: {inside} the interval")
    print(f"Seed       {printable(simulation.seed)}")
