"""The settings of auto-bet that every table has, and a plan in a sentence."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from tui_casino.games.credits import shown, signed
from tui_casino.games.text import counted
from tui_casino.house.preferences import AutoPlan
from tui_casino.strategy.staking import MOST_ROUNDS, Run, read_length, read_limit, read_raise
from tui_casino.ui.tables.table import Setting

ROUNDS = 5, 10, 25, 50, 100, 250, 500, 1000, 10_000, 100_000, MOST_ROUNDS
RAISES = 0, 10, 25, 50, 100, 200
STOPS = 0, 10_00, 25_00, 50_00, 100_00, 250_00, 500_00, 1_000_00


def stepped(usual: Sequence[int], value: int, direction: int) -> int:
    """The next of the usual values in that direction, if there is one."""
    return next((each for each in usual[::direction] if (each - value) * direction > 0), value)


def _setting(
    label: str,
    name: str,
    show: Callable[[int], str],
    read: Callable[[str], Any],
    usual: Sequence[int],
    nothing: int | None = 0,
) -> Setting[AutoPlan]:
    def value(plan: AutoPlan) -> int:
        return int(getattr(plan.staking, name) or 0)

    def changed(plan: AutoPlan, to: int) -> AutoPlan:
        return replace(plan, staking=replace(plan.staking, **{name: to or nothing}))

    return Setting[AutoPlan](
        label,
        lambda plan: show(value(plan)),
        lambda plan, text: changed(plan, read(text)),
        lambda plan, direction: changed(plan, stepped(usual, value(plan), direction)),
    )


def _raise(label: str, name: str) -> Setting[AutoPlan]:
    return _setting(label, name, lambda n: f"+{n}%" if n else "reset", read_raise, RAISES)


def _stop(label: str, name: str) -> Setting[AutoPlan]:
    return _setting(
        label,
        name,
        lambda amount: shown(amount).removesuffix(".00").replace(",", " ") if amount else "off",
        lambda text: read_limit(text, "the stop"),
        STOPS,
        None,
    )


STAKING = (
    _setting("Rounds", "rounds", str, read_length, ROUNDS),
    _raise("On win", "on_win"),
    _raise("On loss", "on_loss"),
    _stop("Stop +", "stop_profit"),
    _stop("Stop −", "stop_loss"),
)


def proposal(plan: AutoPlan, stake: int) -> str:
    staking = plan.staking
    raises = staking.on_win or staking.on_loss
    stops = [signed(s) for s in (staking.stop_profit, -(staking.stop_loss or 0)) if s]
    until = f", or until {' or '.join(stops)}" if stops else ""
    rounds = counted(staking.rounds, "round")
    return f"Auto: {rounds} {'from' if raises else 'at'} {shown(stake)}{until}."


def progress(run: Run) -> str:
    so_far = f"{run.played:,} of {run.staking.rounds:,}, {signed(run.profit)}"
    return f"Auto: {so_far}, at {shown(run.seat.stake)}. Any key stops."
