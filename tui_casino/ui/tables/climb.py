"""What the boards of Pump, Chicken and Coin flip share: how far the climb is seen to have come."""

from fractions import Fraction
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, get_args

from msgspec import Struct

from tui_casino.games.credits import times
from tui_casino.games.game import ABANDON, AnyGame, Outcome, Params, odds_of
from tui_casino.games.ladder import CASHOUT, Difficulty, LadderView
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.table import choice
from tui_casino.ui.tables.verdicts import cheer

RISK = choice("Risk", "difficulty", get_args(Difficulty))


class Moment(NamedTuple, Generic[Outcome]):
    """All that a picture may know. Of a step in the air, that is only how far along it is."""

    state: Literal["idle", "open", "fell", "paid"] = "idle"
    height: int = 0
    seen: tuple[str, ...] = ()
    outcome: Outcome | None = None
    salt: int = 0
    stepped: bool = False
    """The last play to land was a step, not the bet or the cash-out."""
    settled: float = 1.0
    """From 0 as that play lands, to 1 at rest."""
    stride: float | None = None
    """From 0 to 1, while a step is in the air."""

    @property
    def taken(self) -> int:
        """How many steps, a fatal one included."""
        return self.height + (self.state == "fell")


class ClimbBoard(Board[Params, Outcome]):
    step_time: float

    def flight(self, play: Play[Params, Outcome]) -> float:
        return self.step_time if _is_step(play) else 0

    def _cheer(self, surface: Surface, moment: Moment[Outcome], y: int) -> None:
        if moment.state == "paid" and (play := self.stage.shown):
            cheer(surface, surface.width // 2, y, play.view, moment.settled, self.palette)

    @property
    def moment(self) -> Moment[Outcome]:
        play, flying, now = self.stage.shown, self.stage.flying, self.now()
        if play is None or play.view.params != self.stage.params:
            return Moment()
        view, stride = play.view, None
        assert isinstance(view, LadderView)
        if flying and _is_step(flying[0]):
            stride = clamp(1 - (flying[0].lands - now) / self.step_time)
        return Moment(
            "open" if view.payout is None else "fell" if view.fell else "paid",
            view.height,
            view.seen,
            play.outcome,
            play.seal.nonce,
            _is_step(play),
            clamp((now - play.lands) / self.linger),
            stride,
        )


@lru_cache(32)
def rungs(game: AnyGame, params: Struct) -> tuple[str, ...]:
    """The multiplier after each number of steps, from one."""
    return tuple(times(prize.multiplier) for prize in odds_of(game, params).prizes)


def brief(multiplier: Fraction, width: int) -> str:
    """As exactly as the width allows, such as `×8.1k`, and never rounded up."""
    forms = (
        times(multiplier / unit, places) + letter
        for unit, letter in ((1, ""), (10**3, "k"), (10**6, "M"))
        for places in (2, 1, 0)
        if letter != "k" or multiplier < 10**6
    )
    return next(form for form in forms if len(form) <= width)


def _is_step(play: Play[Params, Outcome]) -> bool:
    return bool(play.view.moves) and play.view.moves[-1] not in (CASHOUT, ABANDON)
