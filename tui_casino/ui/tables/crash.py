"""Crash: a craft climbs its curve until it breaks, and its riders jump when they dare."""

from textual.geometry import Region

from tui_casino.games.crash import CrashParams, climbed
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.limbo import Flight
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables import crowd
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.table import CASH_OUT, WITHDRAWAL, Table


class CrashBoard(Board[CrashParams, Flight]):
    @property
    def moving(self) -> bool:
        scene = self.stage.scene
        return super().moving or bool(scene and scene.punters)

    def flight(self, play: Play[CrashParams, Flight]) -> float:
        return 0

    def main_move(self, funds: int) -> str:
        return CASHOUT

    def paint(self, surface: Surface) -> None:
        if scene := self.stage.scene:
            palette, now = self.palette, self.now()
            if scene.began is not None:
                surface.text(1, 0, str(climbed(now - scene.began)), palette.text)
            if left := crowd.time_left(scene, now):
                crowd.timer(surface, palette, Region(1, 1, 40, 1), "Bets close", left, 8)
            surface.text(1, 2, crowd.headcount(scene), palette.muted)
            rows = [crowd.fared(punter, palette) for punter in scene.punters]
            crowd.roster(surface, palette, Region(1, 3, 54, 3), rows, self.stage.player)


TABLE = Table(
    CrashBoard,
    (),
    verb="Bet",
    invitation=lambda params: "Bet, and cash out before it crashes.",
    quotes=lambda decision: [],
    moves=(WITHDRAWAL, CASH_OUT),
    prompt=lambda decision: "Cash out before it crashes.",
)
