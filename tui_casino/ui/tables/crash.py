"""Crash: a craft climbs its curve until it breaks, and its riders jump when they dare."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import Any

from textual import events
from textual.geometry import Region

from tui_casino.games.crash import CAP, START, CrashParams, climbed, seconds_to
from tui_casino.games.credits import decimal, hundredths, pay, shown
from tui_casino.games.game import VOID, View
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.limbo import Flight
from tui_casino.house.paces import Climb
from tui_casino.house.pit import RESULTS_KEPT
from tui_casino.house.scene import Punter
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.clock import FASTEST
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables import crash_bet, crowd
from tui_casino.ui.tables import crash_chart as axes
from tui_casino.ui.tables import crash_ride as ride
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.crash_chart import Chart
from tui_casino.ui.tables.crash_riders import Moment, Riders, riders_at
from tui_casino.ui.tables.live import results
from tui_casino.ui.tables.table import CASH_OUT, WITHDRAWAL, Table

RUSH, REPLAY = 0.8, 2.5
"""Seconds for the rest of a climb that nobody waits for, and for a whole one played again."""


class CrashBoard(Board[CrashParams, Flight]):
    linger = 2.0

    def __init__(self, stage: Stage[CrashParams, Flight], now: Callable[[], float]) -> None:
        super().__init__(stage, now)
        self._missed = stage.shown if stage.scene else None
        """A newcomer sees the pad, and not an old wreck."""
        self._chips: dict[int, Region] = {}
        self._roster = lru_cache(1)(self._draw_roster)

    @property
    def paper(self) -> Colour:
        return self.palette.sky

    @property
    def moving(self) -> bool:
        scene = self.stage.scene
        climbing = scene is not None and scene.began is not None
        return super().moving or climbing or crowd.time_left(scene, self.now()) > 0

    def flight(self, play: Play[CrashParams, Flight]) -> float:
        if play.began is None:
            return REPLAY if _point(play) > START and not self.stage.scene else 0
        # A crash that came by itself has landed already, at the same moment on every screen.
        left = play.began + seconds_to(min(_point(play) + 1, CAP)) - self.now()
        return RUSH if left > 0 else left

    def main_move(self, funds: int) -> str:
        return CASHOUT

    def on_click(self, event: events.Click) -> None:
        for nonce, chip in self._chips.items():
            if chip.contains(event.x, event.y):
                self.post_message(crowd.Recalled(nonce))

    def paint(self, surface: Surface) -> None:
        moment, width, top, band = self._moment(), surface.width, 0, 0
        if self.stage.scene:
            roster = self._roster(riders_at(moment, self.palette), width, surface.height // 5)
            top, band = 1, roster.height
            self._strip(surface)
            surface.paste(0, surface.height - band, roster)
        picture = Surface(width, max(1, surface.height - top - band), self.paper)
        self._picture(picture, moment, Chart.fit(width, picture.height, moment.seconds or 0))
        surface.paste(0, top, picture)

    def _moment(self) -> Moment:
        scene, play, now = self.stage.scene, self.stage.latest, self.now()
        if play and self.stage.flying and now < play.lands:
            end, start = seconds_to(_point(play)), 0.0
            if play.began is not None:
                start = play.starts - play.began
            seconds = start + (end - start) * clamp(
                (now - play.starts) / (play.lands - play.starts)
            )
            return Moment(_riders(play), seconds, min(climbed(seconds), _point(play)))
        if scene and scene.began is not None:
            seconds = clamp(now - scene.began, 0, seconds_to(CAP))
            # The picture moves in whole frames, so that all the screens in a room share a backdrop.
            return Moment(scene.punters, seconds // FASTEST * FASTEST, min(climbed(seconds), CAP))
        if play is None or play is self._missed:
            return Moment(scene.punters if scene else ())
        ended = min(now - play.lands, self.linger)
        if scene and scene.punters and (ended == self.linger or self._own(Moment(scene.punters))):
            return Moment(scene.punters)
        return Moment(_riders(play), seconds_to(_point(play)), _point(play), ended)

    def _own(self, moment: Moment) -> View[Any] | None:
        if self.stage.scene is None or self.stage.player is None:
            return moment.punters[0].view if moment.punters else None
        return riders_at(moment, self.palette).views.get(self.stage.player)

    def _picture(self, surface: Surface, moment: Moment, chart: Chart) -> None:
        palette, seconds, play = self.palette, moment.seconds or 0, self.stage.latest
        crashed = moment.ended is not None and moment.multiplier < CAP
        ink = palette.lose if crashed else palette.gold
        digits, digits_ink = self._digits(moment)
        scale = chart.scale
        corner = Region(2 * scale, scale - 1, (font.width_of(digits) + 1) * scale, 4 * scale)
        surface.paste(0, 0, _backdrop(palette, chart, corner, moment.seconds, ink))
        self._target(surface, moment, chart, corner)
        if play and crashed:
            ride.draw_wreck(surface, palette, chart, seconds, moment.ended or 0, play.seal.nonce)
        else:
            beat = 6 * (seconds or -crowd.time_left(self.stage.scene, self.now()))
            ride.draw_craft(surface, palette, chart, seconds, int(beat))
        foot, middle = blend(digits_ink, palette.fire, 0.25), corner.x + (corner.width - scale) // 2
        font.write(surface, 2 * corner.y, digits, scale, digits_ink, foot, middle)
        taken = [corner, self._notice(surface, moment, corner), ride.craft_cells(chart, seconds)]
        self._jumps(surface, moment, chart, taken)

    def _jumps(self, surface: Surface, moment: Moment, chart: Chart, taken: list[Region]) -> None:
        riders, view = riders_at(moment, self.palette), self._own(moment)
        own = (view and moment.exit_of(view)) or 0
        you = crowd.called(riders.jumpers[own], None) if own and not self.stage.scene else crowd.YOU
        jumps = {
            spot: ride.Jump(you if exit == own else riders.jumpers[exit].name, exit, exit == own)
            for spot, exit in ride.spots(chart, riders.exits, own).items()
        }
        now = (moment.seconds or 0) + (moment.ended or 0)
        ride.draw_jumps(surface, self.palette, chart, jumps, now, taken)

    def _target(self, surface: Surface, moment: Moment, chart: Chart, clear: Region) -> None:
        own = self._own(moment)
        in_play = own and (moment.ended is None or not self.stage.scene)
        params = own.params if own and in_play else self.stage.params
        if params.target and not (own and in_play and moment.exit_of(own)):
            line, win = chart.line(params.target), self.palette.win
            label = f"{'↑ ' * (line < 0)}auto ×{decimal(params.target):,}"
            if line < chart.height:
                dash = "-" if line >= 0 else " "
                axes.draw_level(surface, max(0, line), clear, dash, label, win, win)

    def _digits(self, moment: Moment) -> tuple[str, Colour]:
        palette, text = self.palette, f"×{decimal(moment.multiplier)}"
        if moment.seconds is None and (left := crowd.time_left(self.stage.scene, self.now())):
            return f"T-{ceil(left)}", palette.gold
        if moment.ended is not None:
            topped = text.removesuffix(".00"), palette.gold
            return topped if moment.multiplier == CAP else (text, palette.lose)
        return text, palette.muted if moment.seconds is None else palette.text

    def _notice(self, surface: Surface, moment: Moment, digits: Region) -> Region:
        """What stands under the large digits."""
        palette, x, y, widest = self.palette, digits.x, digits.bottom, 0
        if moment.seconds is None and (left := crowd.time_left(self.stage.scene, self.now())):
            area = Region(x, y, surface.width // 2, 1)
            surface.text(x, y, " " * area.width, palette.text)
            crowd.timer(surface, palette, area, "Bets close", left, Climb.betting)
            return area
        notices = [*self._notices(moment)]
        for line, (said, paper) in enumerate(notices, y):
            ink = palette.text if paper is None else palette.on_bright
            surface.text(x, line, f" {said} ", ink, paper, bold=True)
            widest = max(widest, len(said) + 2)
        return Region(x, y, widest, len(notices))

    def _notices(self, moment: Moment) -> Iterator[tuple[str, Colour | None]]:
        palette, own = self.palette, self._own(moment)
        if moment.seconds is None:
            yield "Bets are open" if self.stage.scene else "Ready to launch", None
            return
        if moment.ended is not None:
            reached = moment.multiplier == CAP
            yield ("TOP OF THE CLIMB", palette.gold) if reached else ("✗ CRASHED", palette.lose)
        if own and moment.exit_of(own):
            yield f"✓ Out with {shown(pay(own.stake, own.multiplier))}", palette.win
        elif own and moment.ended is None and VOID not in own.moves:
            worth = min(moment.multiplier, own.params.target or CAP)
            yield f"Cash out {shown(pay(own.stake, Fraction(worth, START)))}", palette.gold

    def _strip(self, surface: Surface) -> None:
        assert self.stage.scene
        palette, x, count = self.palette, surface.width, crowd.headcount(self.stage.scene)
        surface.text(1, 0, count, palette.muted)
        self._chips = {}
        for age, play in enumerate(islice(results(self.stage), RESULTS_KEPT)):
            point = _point(play)
            text = f" ×{decimal(point):,} "
            if (x := x - len(text)) < len(count) + 2:
                break
            ink = palette.gold if point >= 10_00 else palette.win if point >= 2_00 else palette.lose
            surface.text(x, 0, text, *((ink,) if age else (palette.on_bright, ink, True)))
            self._chips[play.seal.nonce] = Region(x, 0, len(text), 1)

    def _draw_roster(self, riders: Riders, width: int, most: int) -> Surface:
        height = max(1, min(crowd.lines_for(riders.rows, width - 2), most))
        surface, area = Surface(width, height, self.paper), Region(1, 0, width - 2, height)
        crowd.roster(surface, self.palette, area, riders.rows, self.stage.player)
        if not riders.rows:
            surface.text(area.x, 0, "Nobody is aboard yet.", self.palette.muted)
        return surface


@lru_cache(16)
def _backdrop(
    palette: Palette, chart: Chart, clear: Region, seconds: float | None, ink: Colour
) -> Surface:
    surface = Surface(chart.width, chart.height, palette.sky)
    axes.draw_land(surface, palette, chart)
    if seconds:
        axes.draw_shade(surface, palette, chart, seconds, ink)
    axes.draw_axes(surface, palette, chart, clear)
    ride.draw_pad(surface, palette, chart)
    if seconds:
        axes.draw_curve(surface, chart, seconds, ink)
    elif seconds is None:
        axes.draw_course(surface, palette, chart)
    return surface


def _point(play: Play[CrashParams, Flight]) -> int:
    assert play.outcome
    return hundredths(play.outcome.multiplier, "the crash point")


def _riders(play: Play[CrashParams, Flight]) -> Sequence[Punter]:
    """Away from its room a round has one bet, and no name for it."""
    return play.punters or [Punter(0, "out", play.view)]


TABLE = Table(
    CrashBoard,
    (crash_bet.AUTO,),
    verb="Bet",
    invitation=crash_bet.invitation,
    quotes=crash_bet.quotes,
    moves=(WITHDRAWAL, CASH_OUT),
    prompt=crash_bet.prompt,
    tactic=crash_bet.tactic,
)
