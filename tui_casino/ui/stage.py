"""What a board draws: the params, the plays still in the air, and those that have landed."""

from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from typing import Generic

from tui_casino.games.game import Outcome, Params, View
from tui_casino.house.scene import Punter, Scene
from tui_casino.house.slips import Seal

REMEMBERED_PLAYS = 1000


@dataclass(eq=False)
class Play(Generic[Params, Outcome]):
    """One bet or move, as an animation."""

    view: View[Params]
    outcome: Outcome | None
    """None while the round is open."""
    seal: Seal
    """The plays of one salvo share its commitment."""
    punters: tuple[Punter, ...] = ()
    """In a room, everyone with a seat. For a watcher, `view` is the first one's."""
    began: float | None = None
    """In a room, when bets closed, if this screen saw the round in play."""
    starts: float = -inf
    lands: float = -inf
    """When the result shows. A play that was skipped began and landed endlessly long ago."""


@dataclass
class Stage(Generic[Params, Outcome]):
    params: Params
    stake: int
    marked: tuple[str, ...] = ()
    """The moves that auto-bet will make, while its tab is open."""
    scene: Scene | None = None
    """A room as it is now. Its last result may still be flying: draw results from the plays."""
    player: int | None = None
    """Who is looking at the room."""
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


def salvo(plays: deque[Play[Params, Outcome]]) -> list[Play[Params, Outcome]]:
    """The last play of each round of the last bet, in order. But for Cases, that is one."""
    together = takewhile(lambda p: p.seal.bet == plays[-1].seal.bet, reversed(plays))
    return [*{play.seal.nonce: play for play in reversed([*together])}.values()]
