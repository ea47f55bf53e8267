"""Ways of playing out an open round."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

from tui_casino.games.blackjack import Blackjack
from tui_casino.games.game import AnyGame, View
from tui_casino.games.ladder import CASHOUT, LadderView
from tui_casino.games.text import folded
from tui_casino.strategy.basic import basic

Tactic: TypeAlias = Callable[[View[Any], int, int], str | None]
"""Given the view, how many moves it has made in this round, and what it may spend: its next one."""


@dataclass(frozen=True)
class Listed:
    moves: tuple[str, ...] = ()

    def __call__(self, view: View[Any], made: int, funds: int) -> str | None:
        return self.moves[made] if made < len(self.moves) else None


@dataclass(frozen=True)
class Climber:
    """Takes so many steps of a ladder, each the likeliest, and cashes out."""

    steps: int = 1

    def __call__(self, view: View[Any], made: int, funds: int) -> str:
        assert isinstance(view, LadderView)
        return CASHOUT if made >= self.steps and CASHOUT in view.legal else likeliest(view)


def likeliest(view: LadderView[Any]) -> str:
    """The step with the best chance, among those that carry a risk."""
    steps = view.steps
    # Most steps share one chance, and fractions are slow to compare.
    firsts = [next(alike) for _, alike in groupby(steps, steps.get)]
    if len(firsts) == 1:
        return firsts[0]
    risky = (move for move in firsts if steps[move].chance < 1)
    return max(risky, key=lambda move: steps[move].chance)


def usual_tactic(game: AnyGame) -> Tactic:
    return basic if isinstance(game, Blackjack) else Climber()


def read_tactic(game: AnyGame, text: str) -> Tactic:
    if isinstance(game, Blackjack) and folded(text) == "basic":
        return basic
    return Listed(tuple(game.read_move(move) for move in re.split("[,;]", text) if move.strip()))
