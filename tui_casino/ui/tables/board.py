"""A board is a picture of its stage at one moment, so a dropped frame costs nothing."""

from collections.abc import Callable
from typing import Generic

from textual.message import Message

from tui_casino.games.game import Outcome, Params, View
from tui_casino.ui.art.palette import Colour
from tui_casino.ui.stage import Stage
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

    def __init__(self, stage: Stage[Params, Outcome], now: Callable[[], float]) -> None:
        super().__init__()
        self.stage, self.now = stage, now

    @property
    def paper(self) -> Colour:
        return self.palette.felt

    @property
    def moving(self) -> bool:
        latest = self.stage.latest
        return bool(self.stage.flying or (latest and self.now() < latest.lands + self.linger))

    def flight(self, view: View[Params]) -> float:
        """Seconds until the play lands. It must not depend on the result, or it would tell it."""
        raise NotImplementedError

    def main_move(self) -> str:
        """What Space does in an open round."""
        raise NotImplementedError

    def steer(self, across: int, down: int) -> None:
        """An arrow key in an open round."""
