"""Live Roulette: everyone's chips on one cloth, and a ball that circles until the house tells."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TypeAlias

from textual.geometry import Region

from tui_casino.games.cloth import laid
from tui_casino.games.credits import shown
from tui_casino.games.game import VOID
from tui_casino.games.refusal import Refusal
from tui_casino.games.roulette import RouletteParams, Spin
from tui_casino.house.paces import PACES
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables import crowd, roulette, wheel
from tui_casino.ui.tables.cloth import Chips
from tui_casino.ui.tables.live import LiveBoard, results
from tui_casino.ui.tables.offers import Decision, Quotes
from tui_casino.ui.tables.roulette import BADGE, NARROWEST_WHEEL, RouletteBoard, round_wheel_fits
from tui_casino.ui.tables.table import WITHDRAWAL

SIDE = 27
"""The least width of the list of who is in."""

Spun: TypeAlias = Play[RouletteParams, Spin]


class LiveRouletteBoard(LiveBoard[RouletteParams, Spin], RouletteBoard):
    pace, linger = PACES["live-roulette"], RouletteBoard.linger

    @property
    def moving(self) -> bool:
        return super().moving or self._spinning

    def flight(self, play: Spun) -> float:
        if VOID in play.view.moves:
            return 0
        return wheel.THROW if play.began is None else wheel.DROP

    def on_mount(self) -> None:
        if self.stage.scene:  # A newcomer's cloth is for betting on, whatever came before.
            self._looked_past = self.stage.shown

    def use(self, tool: str) -> RouletteParams:
        if self._own_bet:
            hint = "" if self._spinning else ": press w to take them back"
            raise Refusal(f"your chips are in{hint}")
        return super().use(tool)

    @property
    def _own_bet(self) -> Mapping[str, int]:
        scene, player = self.stage.scene, self.stage.player
        own = scene.punter(player) if scene and player is not None else None
        return laid(own.view.params.chips) if own else {}

    @property
    def _spinning(self) -> bool:
        scene = self.stage.scene
        return bool(self.stage.flying or (scene and scene.began is not None))

    @property
    def _pointing(self) -> bool:
        return not self._spinning and (super()._pointing or self._exhibit is None)

    @property
    def _last_bet(self) -> Spun | None:
        return next(filter(self._staked, reversed(self.stage.landed)), None)

    def _staked(self, play: Spun) -> Mapping[str, int]:
        watched = play.punters and all(each.player != self.stage.player for each in play.punters)
        return {} if watched else super()._staked(play)

    @property
    def _on_cloth(self) -> tuple[Chips, int | None]:
        play, scene = None if self._pointing else self._exhibit, self.stage.scene
        others = Counter[str]()
        for punter in play.punters if play else scene.punters if scene else ():
            if punter.player != self.stage.player:
                others.update(laid(punter.view.params.chips))
        if play is None:
            own = self._own_bet if self._own_bet or self._spinning else self._chips
            return Chips(own, others), None
        told = play.outcome and not self._spinning and VOID not in play.view.moves
        return Chips(self._staked(play), others), self._recent(1)[0] if told else None

    @property
    def _ball(self) -> wheel.Ball | None:
        scene, now, last = self.stage.scene, self.now(), next(iter(self._recent(1)), None)
        for play in self.stage.flying:
            if play.began is None or play.outcome is None:
                return super()._ball
            ball = wheel.Ball.circling(last or 0, play.starts - play.began)
            return ball.dropped(play.outcome.pocket, clamp(1 - (play.lands - now) / wheel.DROP))
        if scene and scene.began is not None:
            return wheel.Ball.circling(last or 0, max(0, now - scene.began))
        return None if last is None else wheel.Ball(wheel.ORDER.index(last))

    def _recent(self, count: int) -> list[int]:
        plays = islice(results(self.stage), max(count, 0))
        return [play.outcome.pocket for play in plays if play.outcome]

    def _said(self, chips: Mapping[str, int], room: int) -> tuple[str, str]:
        play = self._exhibit
        if play and VOID in play.view.moves and not self._pointing:
            return "No spin", "Every chip went back"
        return super()._said(chips, room)

    def _above(self, surface: Surface, rows: int) -> None:
        self._links = ()
        if self.stage.scene is None:
            return super()._above(surface, rows)
        palette, ball, listed = self.palette, self._ball, self._rows
        wanted = max(SIDE, 2 + _width_of(listed))
        if round_wheel_fits(surface.width, rows):
            left = max(surface.width - wanted, NARROWEST_WHEEL)
            width = min(4 * rows, max(left - BADGE - 3, NARROWEST_WHEEL))
            x = (left - width) // 2 if left - width < BADGE else left - width - 1
            surface.paste(x, 0, wheel.whole(width, rows, palette, ball))
            if ball and x >= BADGE:
                self._badge(surface, x, rows, ball)
            side = Region(left + 1, 0, surface.width - left - 2, rows - 1)
            self._side(surface, side._replace(height=side.height - 2))
            self._last_spins(surface, side.x, side.bottom - 1, side.width)
        elif rows > 3:
            left, height = max(surface.width - wanted, 1), rows - 1
            surface.paste(0, 1, wheel.strip(left, min(height, 7), palette, ball))
            self._last_spins(surface, 1, 0, left - 1)
            self._side(surface, Region(left + 1, 0, surface.width - left - 2, rows))
        return None

    def _last_spins(self, surface: Surface, x: int, y: int, width: int) -> None:
        plays = [*islice(results(self.stage), max(0, (width - 4) // 5))]
        surface.text(x, y, "Last" if plays else "No spins yet", self.palette.muted)
        for age, (play, pocket) in enumerate(zip(plays, self._recent(len(plays)), strict=True), 1):
            self._tag(surface, x + 5 * age, y, pocket)
            self._link(Region(x + 5 * age, y, 4, 1), play)

    @property
    def _rows(self) -> list[crowd.Row]:
        if self._spinning:
            return [*map(crowd.Row, self._punters)]
        return [crowd.fared(punter, self.palette) for punter in self._punters]

    def _side(self, surface: Surface, area: Region) -> None:
        """The countdown, who is in and for how much, and then what each won."""
        palette, over = self.palette, not self._spinning
        surface.fill(area.x - 1, area.y, area.width + 2, area.height, palette.background)
        if over and self._time_left:
            crowd.timer(surface, palette, area, "Bets close", self._time_left, self.pace.betting)
        else:
            words = "Place your bets" if over else "No more bets"
            surface.text(area.x, area.y, words, palette.gold, bold=True)
        rows, roomy, count = self._rows, area.height > 8, self._headcount
        listed = area.shrink((1 + roomy, 0, 2 * roomy, 0))
        crowd.roster(surface, palette, listed, rows, self.stage.player)
        if not rows:
            surface.text(listed.x, listed.y, "No chips are in yet", palette.muted)
        if roomy or len(rows) < listed.height:
            surface.text(area.x, area.bottom - 1, count[: area.width], palette.muted)


def _width_of(rows: list[crowd.Row]) -> int:
    stakes = max((len(shown(row.punter.view.wagered)) for row in rows), default=0)
    return len(crowd.YOU) + 3 + stakes + max((len(row.fate) for row in rows), default=0)


def _quotes(decision: Decision) -> Quotes:
    """Auto-bet may have put in more than the panel says."""
    if view := decision.view:
        decision = decision._replace(stake=view.stake, params=view.params)
    return roulette.TABLE.quotes(decision)


TABLE = replace(
    roulette.TABLE,
    board=LiveRouletteBoard,
    verb="Bet",
    invitation=partial(roulette.invitation, verb="bet"),
    quotes=_quotes,
    moves=(WITHDRAWAL,),
    prompt=lambda decision: "The ball is running. The seed that was sealed decides its pocket.",
)
