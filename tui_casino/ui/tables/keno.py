"""Keno: balls leave the drum one by one, roll down the tube, and light up the card."""

from math import log10
from typing import get_args

from msgspec.structs import replace
from textual import events

from tui_casino.games.keno import DRAWN, MOST_PICKS, NUMBERS, Balls, KenoParams, Risk, hits
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import ease_out, scatter
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.keno_card import COLUMNS, ROWS, Layout, card, face_of, ladder, tile
from tui_casino.ui.tables.keno_drum import TUMBLES, balls_in_tube, draw_ball, drum, tube
from tui_casino.ui.tables.offers import chance_and_top_prize
from tui_casino.ui.tables.table import Key, Setting, Table, choice, cycled

FIRST_BALL, BETWEEN_BALLS, ROLL, FLASH = 0.3, 0.17, 0.3, 0.08
"""In seconds."""
FLIGHT = FIRST_BALL + (DRAWN - 1) * BETWEEN_BALLS
RISKS = get_args(Risk)

Round = Play[KenoParams, Balls]


def with_picks(params: KenoParams, count: int, salt: int) -> KenoParams:
    """So many picks: as many as can be of those that it has, and then any."""
    others = sorted(set(NUMBERS) - set(params.picks), key=lambda number: scatter(number, salt))
    return replace(params, picks=tuple(sorted([*params.picks, *others][:count])))


class KenoBoard(Board[KenoParams, Balls]):
    linger = 1.0
    cursor = NUMBERS[0]
    _looked_past: Round | None = None
    """The last round that the player has turned from. Until then it hides the cursor."""
    _quick_picks = 0

    @property
    def steers(self) -> bool:
        return True

    def flight(self, play: Round) -> float:
        return FLIGHT

    def steer(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor - 1, COLUMNS)
        self._point(NUMBERS[(row + down) % ROWS * COLUMNS + (column + across) % COLUMNS])

    def use(self, tool: str) -> KenoParams:
        """A click names its number after the tool, as the mouse may have moved on by now."""
        params, (name, _, clicked) = self.stage.params, tool.partition(" ")
        cleared = replace(params, picks=())
        if name == "clear":
            return cleared
        if name == "risk":
            return replace(params, risk=cycled(RISKS, params.risk, 1))
        if name == "quick":
            self._quick_picks += 1
            salt = int(self.now() * 1000) + self._quick_picks
            return with_picks(cleared, len(params.picks) or MOST_PICKS, salt)
        self._point(int(clicked or self.cursor))
        return replace(params, picks=tuple(sorted({*params.picks} ^ {self.cursor})))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        number = Layout.fit(*self.size).number_at(event.x, event.y)
        if number and number != self.cursor:
            self._point(number)
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if number := Layout.fit(*self.size).number_at(event.x, event.y):
            self.post_message(self.Used(f"pick {number}"))

    def paint(self, surface: Surface) -> None:
        layout, palette, stage = Layout.fit(surface.width, surface.height), self.palette, self.stage
        play = stage.latest if stage.latest and stage.latest.view.params == stage.params else None
        run = min(self.now() - play.starts, FLIGHT + self.linger) if play else 0
        ages = self._ages(play, run)
        self._card(surface, layout, ages)
        self._tube(surface, layout, ages)

        stake = play.view.stake if play and self.moving else stage.stake
        count = hits(stage.params, tuple(ages)) if play else None
        rungs = ladder(layout, stage.params, stake, count, palette)
        tumble = int(run * TUMBLES) % TUMBLES if stage.flying else None
        globe = drum(layout.ladder, layout.height - rungs.height, layout.grade, tumble, palette)
        surface.paste(layout.right, layout.top, rungs)
        surface.paste(layout.right, layout.top + rungs.height, globe)
        if play and play.view.multiplier > 1 and FLIGHT < run < FLIGHT + self.linger:
            self._cheer(surface, layout, play, (run - FLIGHT) / self.linger)

    def _point(self, number: int) -> None:
        self.cursor, self._looked_past = number, self.stage.latest

    def _ages(self, play: Round | None, run: float) -> dict[int, float]:
        """Each number that is out, with the seconds since it came."""
        numbers = play.outcome.numbers if play and play.outcome else ()
        ages = {n: run - FIRST_BALL - ball * BETWEEN_BALLS for ball, n in enumerate(numbers)}
        return {n: age for n, age in ages.items() if age >= 0 or not self.stage.flying}

    def _card(self, surface: Surface, layout: Layout, ages: dict[int, float]) -> None:
        picks, drawn, palette = self.stage.params.picks, tuple(ages), self.palette
        surface.paste(layout.left, layout.top, card(layout, picks, drawn, palette))
        if self._looked_past is self.stage.latest:
            pointed = tile(layout, self.cursor, face_of(self.cursor, picks, drawn), True, palette)
            surface.paste(*layout.corner(self.cursor), pointed)
        for number in (number for number, age in ages.items() if age < FLASH):
            surface.paste(*layout.corner(number), tile(layout, number, "flash", False, palette))

    def _tube(self, surface: Surface, layout: Layout, ages: dict[int, float]) -> None:
        picks, palette, start = self.stage.params.picks, self.palette, balls_in_tube(layout)
        surface.paste(
            layout.left, layout.foot, tube(layout.right - layout.left, layout.grade, palette)
        )
        for end, (number, age) in enumerate(ages.items()):
            place = start + (end - start) * ease_out(age / ROLL)
            draw_ball(surface, layout, place, number, number in picks, palette)

    def _cheer(self, surface: Surface, layout: Layout, play: Round, progress: float) -> None:
        """From each hit: more and further for a greater win."""
        assert play.outcome is not None
        reach = 0.6 * layout.across * (1 + log10(play.view.multiplier))
        colours = self.palette.white, self.palette.gold, self.palette.gold
        for number in {*play.view.params.picks} & {*play.outcome.numbers}:
            left, top = layout.corner(number)
            x, y = left + layout.across / 2 - 1, 2 * top + layout.down - 1
            sparks(surface, x, y, reach, progress, colours, number)


def _step_picks(params: KenoParams, direction: int) -> KenoParams:
    if not (count := max(0, len(params.picks) + direction)):
        raise Refusal(f"pick from 1 to {MOST_PICKS} numbers")
    return with_picks(params, count, sum(params.picks))


def _invitation(params: KenoParams) -> str:
    if not params.picks:
        return "The card is empty. Click numbers, use the arrows and enter, or press p."
    return f"{counted(len(params.picks), 'number')} picked. Press space to draw ten balls."


TABLE = Table(
    KenoBoard,
    (
        Setting[KenoParams]("Picks", lambda params: str(len(params.picks)), step=_step_picks),
        choice("Risk", "risk", RISKS),
    ),
    verb="Draw",
    invitation=_invitation,
    quotes=chance_and_top_prize,
    tools=(
        Key("enter", "pick", "Pick"),
        Key("p", "quick", "Quick"),
        Key("x", "clear", "Clear"),
        Key("k", "risk", "Risk"),
    ),
)
