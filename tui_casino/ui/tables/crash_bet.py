"""Crash's one setting, and what the frame says about a bet."""

from tui_casino.games.crash import CAP, CrashParams
from tui_casino.games.credits import decimal, pay, percent, shown, times
from tui_casino.games.limbo import LimboParams
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, read_number
from tui_casino.house.preferences import AutoPlan
from tui_casino.strategy.tactics import Listed, Tactic
from tui_casino.ui.tables.offers import NONE, Decision, Quotes
from tui_casino.ui.tables.plan import stepped
from tui_casino.ui.tables.table import Setting

TARGETS = 0, 1_10, 1_25, 1_50, 2_00, 3_00, 5_00, 10_00, 20_00, 50_00, 100_00, CAP


def _read(params: CrashParams, text: str) -> CrashParams:
    if folded(text) in ("", "off", "none"):
        return CrashParams()
    return CrashParams(read_number(text, "the auto target"))


def _step(params: CrashParams, direction: int) -> CrashParams:
    target = stepped(TARGETS, params.target or 0, direction)
    return CrashParams(decimal(target) if target else None)


AUTO = Setting[CrashParams](
    "Target", lambda params: "off" if params.auto is None else f"{params.auto:.2f}", _read, _step
)


def quotes(decision: Decision) -> Quotes:
    if decision.params.auto is None:
        return [("Chance", NONE), ("Win", NONE)]
    bet = LimboParams(decision.params.auto)
    return [("Chance", percent(bet.chance)), ("Win", shown(pay(decision.stake, bet.prize)))]


def invitation(params: CrashParams) -> str:
    if params.auto is None:
        double = LimboParams(decimal(2_00))
        return f"Bet, and cash out before it crashes. {percent(double.chance)} of flights reach ×2."
    bet = LimboParams(params.auto)
    return f"You are cashed out at {times(bet.prize)}: a chance of {percent(bet.chance)}."


def prompt(decision: Decision) -> str:
    view = decision.view
    assert view
    if view.moves:
        won = shown(pay(view.stake, view.multiplier))
        return f"Out at {times(view.multiplier)}: {won} is paid when the round ends."
    if view.params.auto is None:
        return "Cash out before it crashes."
    return f"Cash out now, or ride on to your target of ×{view.params.auto:,.2f}."


def tactic(plan: AutoPlan, params: CrashParams) -> Tactic:
    if params.auto is None:
        raise Refusal("auto-bet needs a target to cash out at: set one with ← and →")
    return Listed()
