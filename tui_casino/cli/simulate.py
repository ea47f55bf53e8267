import os
from collections.abc import Mapping
from pathlib import Path
from textwrap import fill

from tui_casino.cli.cores import spread
from tui_casino.cli.options import Options, read_rounds
from tui_casino.cli.output import Progress, note, print_columns
from tui_casino.fair.seeds import new_client_seed
from tui_casino.games.crash import CrashParams
from tui_casino.games.credits import MIN_STAKE, OPENING_BALANCE, percent, read_amount, read_stake
from tui_casino.games.fields import read_params, titled
from tui_casino.games.game import AnyGame
from tui_casino.games.ladder import Ladder
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.text import printable, read_seed, read_whole
from tui_casino.lab import report
from tui_casino.lab.inference import chi_square
from tui_casino.lab.ruin import Crowd, read_players
from tui_casino.lab.simulation import Simulation
from tui_casino.lab.study import Study
from tui_casino.strategy.staking import Staking, read_length, read_limit, read_raise
from tui_casino.strategy.tactics import Climber, Tactic, read_tactic, usual_tactic

USUAL_PLAYERS = 1000


def simulate(
    options: Options,
    table: str,
    rounds: str,
    params: Mapping[str, str],
    moves: str,
    steps: str | None,
    stake: str | None,
    seed: str | None,
    csv: str | None,
    **plan: str | None,
) -> None:
    game = read_game(table)
    chosen, count = read_params(game, params), read_rounds(rounds)
    if not game.has_odds:
        raise Refusal(f"{game.title} has no return to simulate: the result turns on how you play")
    if chosen == CrashParams():
        raise Refusal("Crash is simulated with a target, such as --set auto=2")
    amount = (game.stake_of(chosen) or MIN_STAKE) if stake is None else read_stake(stake)
    simulation = Simulation(
        game,
        game.seat(amount, chosen),
        _read_tactic(game, moves, steps),
        new_client_seed() if seed is None else read_seed(seed, "--seed"),
    )
    given = {name: text for name, text in plan.items() if text is not None}
    study = Study(simulation, count, _read_crowd(given) if given else None)
    path = None if csv in (None, "-") else _new_file(csv or "")
    with Progress("rounds", study.work) as progress:
        for _, results in spread(study.results, study.jobs()):
            before = study.done
            for result in results:
                study.add(result)
            progress.advance(study.done - before)
    if unfinished := report.unfinished(study):
        note(unfinished)
    if csv == "-":
        print(report.as_csv(study), end="")
        return
    if path:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(report.as_csv(study))
    (_print_json if options.json else _print_text)(study)


def _read_tactic(game: AnyGame, moves: str, steps: str | None) -> Tactic:
    if steps is None:
        return read_tactic(game, moves) if moves.strip() else usual_tactic(game)
    if moves.strip() or not isinstance(game, Ladder):
        raise Refusal("--steps is for the tables that go step by step, in place of --moves")
    if (count := read_whole(steps, "--steps")) < 1:
        raise Refusal("--steps must be at least 1")
    return Climber(count)


def _read_crowd(given: Mapping[str, str]) -> Crowd:
    staking = Staking(
        read_length(given["plan_rounds"]) if "plan_rounds" in given else Staking().rounds,
        read_raise(given.get("on_win", "")),
        read_raise(given.get("on_loss", "")),
        read_limit(given.get("stop_profit", ""), "--stop-profit") or None,
        read_limit(given.get("stop_loss", ""), "--stop-loss") or None,
    )
    return Crowd(
        read_players(given["players"]) if "players" in given else USUAL_PLAYERS,
        read_amount(given["balance"], "--balance") if "balance" in given else OPENING_BALANCE,
        staking,
    )


def _new_file(name: str) -> Path:
    """Refused now, and not after a long run."""
    path = Path(name)
    if os.path.lexists(path):
        raise Refusal(f"{path} exists already: choose another name")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise Refusal(f"{path.parent} is not a folder that can be written to")
    return path


def _print_json(study: Study) -> None:
    simulation, sample, fit = study.simulation, study.sample, chi_square(study.cells)
    result = {
        "game": simulation.game.name,
        "params": simulation.seat.params,
        "seed": simulation.seed,
        "rounds": sample.rounds,
        "rtp": sample.rtp,
        "rtp_interval": sample.interval,
        "rtp_interval_reliable": study.reliable,
        "rtp_expected": float(study.odds.rtp),
        "deviation": sample.deviation,
        "wins": sample.wins,
        "counted": study.tally.title,
        "frequencies": [cell._asdict() for cell in study.cells],
        "chi_square": fit and fit._asdict(),
    }
    if study.crowd:
        ruin, plan = study.ruin[-1], study.plan_course[-1]
        result |= {
            "players": study.players,
            "ruined": study.ruined,
            "ruin": ruin.observed,
            "ruin_interval": (ruin.low, ruin.high),
            "ahead": study.ahead,
            "plan_rtp": plan.observed,
            "plan_band": (plan.low, plan.high),
            "plan_band_reliable": not report.plan_doubt(study),
        }
    print(to_json(result))


def _print_text(study: Study) -> None:
    simulation, sample, odds = study.simulation, study.sample, study.odds
    low, high = sample.interval
    source = "exactly" if odds.exact else "as published for basic strategy"
    inside = "inside" if low <= odds.rtp <= high else "outside"
    sure = ", which is right 19 times in 20" * study.reliable
    print(f"{titled(simulation.game, simulation.seat.params)}\n")
    print(f"Rounds     {sample.rounds:,}, of which {percent(sample.wins / sample.rounds)} won")
    print(f"Returned   {percent(sample.rtp, 3)}")
    print(f"Interval   {percent(low, 3)} to {percent(high, 3)}{sure}")
    print(f"Long run   {percent(odds.rtp, 3)} {source}: {inside} the interval")
    print(f"Seed       {printable(simulation.seed)}")
    _say(report.doubt(study))
    print()
    counts = [(name, f"{seen:,}", f"{exact:,.1f}") for name, seen, exact in study.cells]
    print_columns([(study.tally.title, "Seen", "Expected"), *counts])
    _say(report.on_fit(study), report.fit_doubt(study))
    if study.crowd:
        _say(report.on_ruin(study))
        _say(report.on_plan(study), report.plan_doubt(study))


def _say(*sentences: str) -> None:
    if text := " ".join(sentences).strip():
        print(f"\n{fill(text, 80)}")
