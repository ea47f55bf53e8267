"""What a table gives to the frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.game import Params
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_whole
from tui_casino.house.preferences import AutoPlan
from tui_casino.house.scene import WITHDRAW
from tui_casino.strategy.tactics import Climber, Listed, Tactic
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.offers import Decision, Quotes, climb_or_cash_out, next_rung, top_prize

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[Params]):
    """A field of a panel. `read` and `step` give a new value, or raise a Refusal."""

    label: str
    show: Callable[[Params], str]
    read: Callable[[Params, str], Params] | None = None
    step: Callable[[Params, int], Params] | None = None


class Key(NamedTuple):
    key: str
    name: str
    """Of the move, or of the tool."""
    label: str


CASH_OUT, WITHDRAWAL = Key("c", CASHOUT, "Cash out"), Key("w", WITHDRAW, "Withdraw")


@dataclass(frozen=True)
class Table:
    board: type[Board[Any, Any]]
    settings: tuple[Setting[Any], ...]
    """Between rounds, ← and → step the first, and ↑ and ↓ the second."""
    verb: str
    invitation: Callable[[Any], str]
    """What a bet with these params is, in a sentence."""
    quotes: Callable[[Decision], Quotes] = top_prize
    """Always the same number of them."""
    stake_label: str = "Stake"
    tools: tuple[Key, ...] = ()
    """Keys with which the board changes the params."""
    many_at_once: bool = False
    """A bet need not wait for the last one to land."""
    auto: bool = True
    corners: bool = False
    """The board's top corners are empty, so on a small terminal the panels sit in them."""

    # The rest is for tables with moves.
    moves: tuple[Key, ...] = ()
    step_verb: str = ""
    """For Space, if that makes none of `moves`."""
    prompt: Callable[[Decision], str] = climb_or_cash_out
    informed: bool = False
    """Each move shows something that the next one turns on, so a key in mid-flight only skips."""
    plan: tuple[Setting[AutoPlan], ...] = ()
    tactic: Callable[[AutoPlan, Any], Tactic] = lambda plan, params: Listed()
    """How auto-bet plays with these params, or a Refusal."""
    marks: bool = False
    """A click on the board adds its move to the plan, or takes it out."""


def cycled(choices: Sequence[T], choice: T, direction: int) -> T:
    return choices[(choices.index(choice) + direction) % len(choices)]


def choice(label: str, name: str, choices: Sequence[str]) -> Setting[Any]:
    """A setting that steps one param through its choices."""

    def step(params: Struct, direction: int) -> Struct:
        return replace(params, **{name: cycled(choices, getattr(params, name), direction)})

    return Setting[Any](label, lambda params: getattr(params, name), step=step)


def steps_setting(label: str, most: int) -> Setting[AutoPlan]:
    def with_steps(plan: AutoPlan, steps: int) -> AutoPlan:
        if not 1 <= steps <= most:
            raise Refusal(f"{label.lower()} must be from 1 to {most}")
        return replace(plan, steps=steps)

    return Setting[AutoPlan](
        label,
        lambda plan: str(plan.steps),
        lambda plan, text: with_steps(plan, read_whole(text, label.lower())),
        lambda plan, direction: with_steps(plan, plan.steps + direction),
    )


@dataclass(frozen=True)
class LadderTable(Table):
    quotes: Callable[[Decision], Quotes] = next_rung
    moves: tuple[Key, ...] = (CASH_OUT,)
    tactic: Callable[[AutoPlan, Any], Tactic] = lambda plan, params: Climber(plan.steps)
