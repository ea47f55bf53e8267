"""What a study found, in sentences and as CSV. The screen and the command say the same."""

import csv
import io
from math import isinf

from tui_casino.games.credits import percent, plain, shown, signed
from tui_casino.games.fields import titled
from tui_casino.games.text import counted
from tui_casino.lab.inference import chi_square
from tui_casino.lab.study import Study
from tui_casino.verify.spreadsheet import escaped

SURPRISING = 0.05


def unfinished(study: Study) -> str:
    if not (count := study.sample.unfinished):
        return ""
    return (
        f"In {counted(count, 'round')} the moves ran out or did not fit, "
        "so the round was ended as soon as the rules allowed."
    )


def doubt(study: Study) -> str:
    """Why the interval of the return cannot be trusted, if it cannot."""
    if study.reliable:
        return ""
    needed = study.rounds_needed
    if needed < 100:
        return "So few rounds make the interval unreliable."
    more = "far more" if isinf(needed) else f"about {float(f'{needed:.2g}'):,.0f}"
    return f"Rare results make the interval unreliable: it takes {more} rounds."


def on_return(study: Study) -> str:
    sample, odds = study.sample, study.odds
    low, high = sample.interval
    return (
        f"{counted(sample.rounds, 'round')} returned {percent(sample.rtp)}, with a 95% interval of "
        f"{percent(low)} to {percent(high)}. The {'exact' if odds.exact else 'published'} "
        f"{percent(odds.rtp)} is {'inside' if low <= odds.rtp <= high else 'outside'} it."
    )


def on_fit(study: Study) -> str:
    if (fit := chi_square(study.cells)) is None:
        return "There is no test yet: it takes two results that are each expected 5 times."
    p = "p<0.001" if fit.p < 0.001 else f"p={fit.p:.3f}"
    verdict = "the counts fit the exact chances"
    if fit.p < SURPRISING:
        verdict = "a poor fit, as 1 fair run in 20 has"
    freedom = counted(fit.freedom, "degree")
    return f"Chi-square {fit.statistic:.2f} with {freedom} of freedom, {p}: {verdict}."


def fit_doubt(study: Study) -> str:
    return "The payouts have no exact table, so this tests what has one." * study.tally.partial


def on_ruin(study: Study) -> str:
    assert study.crowd
    last = study.ruin[-1]
    return (
        f"From {shown(study.crowd.balance)}, {study.ruined:,} of "
        f"{counted(study.players, 'player')} could not pay for the next bet within "
        f"{counted(last.at, 'round')}. The chance of ruin is {percent(last.observed)}, "
        f"with a 95% interval of {percent(last.low)} to {percent(last.high)}."
    )


def on_plan(study: Study) -> str:
    last = study.plan_course[-1]
    return (
        f"The players got back {percent(last.observed)} of all they wagered, where the odds say "
        f"{percent(last.expected or 0)}. {percent(study.ahead / study.players, 0)} left ahead, "
        f"and the average result was {signed(round(study.totals.profit / study.players))}."
    )


def plan_doubt(study: Study) -> str:
    assert study.crowd
    if study.crowd.staking.on_win or study.crowd.staking.on_loss:
        return "A few large stakes can make the band unreliable."
    rare = study.totals.rounds < study.rounds_needed
    return "With so few of the rare results, the band is unreliable." * rare


def as_csv(study: Study) -> str:
    """One long table. The first column says which part of the study a row belongs to."""
    (game, seat, _, seed), crowd = study.simulation, study.crowd
    setup = {"table": titled(game, seat.params), "stake": plain(seat.stake), "seed": seed}
    if crowd:
        staking = crowd.staking
        setup |= {
            "balance": plain(crowd.balance),
            "players": str(study.players),
            "plan rounds": str(staking.rounds),
            "on win": f"{staking.on_win}%",
            "on loss": f"{staking.on_loss}%",
            "stop profit": plain(staking.stop_profit or 0),
            "stop loss": plain(staking.stop_loss or 0),
        }
    writer = csv.writer(text := io.StringIO())
    rows: list[tuple[object, ...]] = [("series", "at", "observed", "expected", "low", "high")]
    rows += [("setup", name, escaped(value)) for name, value in setup.items()]
    rows += [("return", *point) for point in study.course]
    rows += [("frequency", *cell) for cell in study.cells]
    if fit := chi_square(study.cells):
        rows += [("chi-square", *each) for each in fit._asdict().items()]
    rows += [("ruin", *point) for point in study.ruin]
    rows += [("plan return", *point) for point in study.plan_course]
    doubts = unfinished(study), doubt(study), fit_doubt(study), study.players and plan_doubt(study)
    rows += [("note", each) for each in doubts if each]
    writer.writerows((*row, *[""] * (len(rows[0]) - len(row))) for row in rows)
    return text.getvalue()
