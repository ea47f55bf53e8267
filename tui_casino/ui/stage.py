"""What a board draws: the params, the plays still in the air, and those that have landed."""

from collections import deque
from dataclasses import dataclass, field
from math import inf
from typing import Generic

from tui_casino.games.game import Outcome, Params, View

REMEMBERED_PLAYS = 1000


@dataclass(eq=False)
class Play(Generic[Params, Outcome]):
    """One bet or move, as an animation."""

    view: View[Params]
    outcome: Outcome | None
    """None while the round is open."""
    lands: float = -inf
    """When the result shows. A play that was skipped landed endlessly long ago."""


@dataclass
class Stage(Generic[Params, Outcome]):
    params: Params
    flying: deque[Play[Params, Outcome]] = field(default_factory=deque)
    landed: deque[Play[Params, Outcome]] = field(
        default_factory=lambda: deque(maxlen=REMEMBERED_PLAYS)
    )

    @property
    def latest(self) -> Play[Params, Outcome] | None:
        return self.flying[-1] if self.flying else self.landed[-1] if self.landed else None

    @property
    def shown(self) -> Play[Params, Outcome] | None:
        return self.landed[-1] if self.landed else None
