"""A board is a picture of its stage at one moment, so a dropped frame costs nothing."""

from collections.abc import Callable
from typing import Generic

from textual.message import Message

from tui_casino.games.game import Outcome, Params
from tui_casino.ui.art.palette import Colour, Palette, lamplit
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.widgets.canvas import Canvas


class Board(Canvas, Generic[Params, Outcome]):
    linger = 0.0
    """For how many seconds things go on moving after a play has landed."""

    class Moved(Message):
        def __init__(self, move: str) -> None:
            super().__init__()
            self.move = move

    class Adjusted(Message):
        def __init__(self, params: object) -> None:
            super().__init__()
            self.params = params

    class Used(Message):
        def __init__(self, tool: str) -> None:
            super().__init__()
            self.tool = tool

    def __init__(self, stage: Stage[Params, Outcome], now: Callable[[], float]) -> None:
        super().__init__()
        self.stage, self.now = stage, now

    @property
    def paper(self) -> Colour:
        return self.palette.felt

    @property
    def lit(self) -> Palette:
        """The palette for things, which keep their colours on white paper."""
        return lamplit(self.palette)

    @property
    def moving(self) -> bool:
        latest = self.stage.latest
        return bool(self.stage.flying or (latest and self.now() < latest.lands + self.linger))

    def launch(self, plays: list[Play[Params, Outcome]]) -> None:
        """Times one bet's or one move's plays, which are already flying."""
        now, flight = self.now(), self.flight(plays[-1])
        for play in plays:
            play.starts, play.lands = now, now + flight

    def flight(self, play: Play[Params, Outcome]) -> float:
        """Seconds until the play lands. Its pace must not tell the result before its picture."""
        raise NotImplementedError

    def main_move(self, funds: int) -> str:
        """What Space does in an open round, where so much may be spent."""
        raise NotImplementedError

    @property
    def steers(self) -> bool:
        """Whether the arrow keys are the board's just now, and not the settings'."""
        return False

    def steer(self, across: int, down: int) -> None:
        raise NotImplementedError

    def use(self, tool: str) -> Params:
        """The params after one of the table's tools, or a Refusal."""
        raise NotImplementedError
