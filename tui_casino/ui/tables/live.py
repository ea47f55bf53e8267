"""What the live tables add to the solo ones: which round is on show, and recalling an old one."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace
from textual import events
from textual.geometry import Region

from tui_casino.games.game import VOID, Outcome, Params
from tui_casino.house.paces import Pace
from tui_casino.house.scene import Punter
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.crowd import Recalled, headcount, time_left

RESULT_STAYS = 3.0
"""For so many seconds, other people's new bets do not sweep a result off the table."""


def results(stage: Stage[Params, Outcome]) -> Iterator[Play[Params, Outcome]]:
    """Of the rounds that were played out, from the latest."""
    return (play for play in reversed(stage.landed) if play.outcome and VOID not in play.view.moves)


class LiveBoard(Board[Params, Outcome]):
    linger = 0.0
    pace: Pace
    _links: tuple[tuple[Region, int], ...] = ()
    """Where each recent result was last drawn, and the number of its round."""

    @property
    def moving(self) -> bool:
        return super().moving or self._time_left > 0

    def on_click(self, event: events.Click) -> None:
        for region, nonce in self._links:
            if region.contains_point(event.offset):
                self.post_message(Recalled(nonce))

    @property
    def _time_left(self) -> float:
        return time_left(self.stage.scene, self.now())

    @property
    def _exhibit(self) -> Play[Params, Outcome] | None:
        """The latest play, until the next round's bets have taken its place."""
        stage, scene, play = self.stage, self.stage.scene, self.stage.latest
        if scene and play and VOID in play.view.moves:  # Its bets would pass for the next round's.
            return None
        if not (scene and scene.punters and play) or stage.flying or play.seal == scene.seal:
            return play
        if scene.began is not None or any(each.player == stage.player for each in scene.punters):
            return None
        first_bet = (scene.deadline or 0) - self.pace.betting
        since = play.lands if play.lands > -inf else first_bet
        return play if self.now() < since + RESULT_STAYS else None

    @property
    def _punters(self) -> tuple[Punter, ...]:
        play, scene = self._exhibit, self.stage.scene
        return play.punters if play else scene.punters if scene else ()

    @property
    def _headcount(self) -> str:
        """Of the round on show, since the scene's own would tell that it has ended."""
        scene = self.stage.scene
        return headcount(replace(scene, punters=self._punters)) if scene else ""

    def _link(self, region: Region, play: Play[Params, Outcome]) -> None:
        if self.stage.scene:
            self._links += ((region, play.seal.nonce),)
