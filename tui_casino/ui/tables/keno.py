"""Keno: balls leave the drum one by one, roll down the tube, and light up the card."""

from functools import lru_cache
from math import cos, hypot, log10, sin, sqrt, tau
from typing import get_args

from msgspec.structs import replace
from textual import events

from tui_casino.games.keno import DRAWN, MOST_PICKS, NUMBERS, Balls, KenoParams, Risk, hits
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.ui.art.figures import debris, oval
from tui_casino.ui.art.motion import clamp, ease_out, scatter
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.keno_card import COLUMNS, ROWS, Layout, card, face_of, ladder, tile
from tui_casino.ui.tables.offers import chance_and_top_prize
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Key, Setting, Table, choice, cycled

FIRST_BALL, BETWEEN_BALLS, ROLL, FLASH = 0.3, 0.17, 0.3, 0.08
"""In seconds."""
FLIGHT = FIRST_BALL + (DRAWN - 1) * BETWEEN_BALLS
TUMBLES = 12
"""Pictures of the turning drum, in a loop of one second."""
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
        numbers = play.outcome.numbers if play and play.outcome else ()
        ages = [run - FIRST_BALL - ball * BETWEEN_BALLS for ball in range(len(numbers))]
        drawn = numbers[: sum(age >= 0 for age in ages)] if stage.flying else numbers
        picks, stake = stage.params.picks, play.view.stake if stage.flying and play else stage.stake

        surface.paste(layout.left, layout.top, card(layout, picks, drawn, palette))
        if self._looked_past is stage.latest:
            pointed = tile(layout, self.cursor, face_of(self.cursor, picks, drawn), True, palette)
            surface.paste(*layout.corner(self.cursor), pointed)
        rungs = ladder(
            layout, stage.params, stake, hits(stage.params, drawn) if play else None, palette
        )
        tumble = int(run * TUMBLES) % TUMBLES if stage.flying else None
        surface.paste(layout.left, layout.top + ROWS * layout.down, _tube(layout, palette))
        for place, (number, age) in enumerate(zip(drawn, ages, strict=False)):
            self._ball(surface, layout, number, place, ease_out(age / ROLL))
            if age < FLASH:
                surface.paste(*layout.corner(number), tile(layout, number, "flash", False, palette))
        drum = _drum(layout.ladder, layout.height - rungs.height, layout.grade, tumble, palette)
        surface.paste(layout.right, layout.top + rungs.height, drum)
        surface.paste(layout.right, layout.top, rungs)
        if play and not stage.flying and play.view.multiplier > 1 and run < FLIGHT + self.linger:
            self._sparks(surface, layout, play, clamp((run - FLIGHT) / self.linger))

    def _point(self, number: int) -> None:
        self.cursor, self._looked_past = number, self.stage.latest

    def _ball(
        self, surface: Surface, layout: Layout, number: int, place: int, rolled: float
    ) -> None:
        palette, sprite = self.palette, art_of("keno")[f"ball-{layout.grade}"]
        hit = number in self.stage.params.picks
        body, ink = (palette.win, palette.on_bright) if hit else (palette.white, palette.black)
        x = round(layout.right + (layout.left + place * sprite.width - layout.right) * rolled)
        y = 2 * (layout.top + ROWS * layout.down) + (1 if layout.grade > 1 else -1)
        sprite.draw(surface, x, y, _shaded(body, palette))
        middle = (y + sprite.height // 2) // 2
        surface.text(x + sprite.width // 2 - 1, middle, f"{number:>2}", ink, body, bold=hit)
        if layout.grade == 1:  # Half a cell narrower on each side, so that two balls stay two.
            surface.text(x, middle, "▐", body, _glass(palette))
            surface.text(x + sprite.width - 1, middle, "▌", body, _glass(palette))

    def _sparks(self, surface: Surface, layout: Layout, play: Round, progress: float) -> None:
        """From each hit: more and further for a greater win."""
        assert play.outcome is not None
        palette, size = self.palette, 1 + log10(play.view.multiplier)
        reach = layout.across * size * ease_out(progress)
        for number in {*play.view.params.picks} & {*play.outcome.numbers}:
            left, top = layout.corner(number)
            x, y = left + layout.across / 2 - 1, 2 * top + layout.down - 1
            count = round(5 * size * layout.grade * (1 - progress**2))
            for spark, place in enumerate(debris(count, x, y, reach, 8 * progress**2, number)):
                surface.pixel(*place, palette.gold if spark % 3 else palette.white)


@lru_cache(8)
def _tube(layout: Layout, palette: Palette) -> Surface:
    surface = Surface(COLUMNS * layout.across, layout.height - ROWS * layout.down, palette.felt)
    top = layout.grade - 1
    surface.box(0, top, surface.width, 5 * layout.grade - 2, _glass(palette))
    surface.box(0, top + 5 * layout.grade - 2, surface.width, 1, palette.steel)
    return surface


def _glass(palette: Palette) -> Colour:
    return blend(palette.background, palette.gem, 0.2)


@lru_cache(4 * TUMBLES)
def _drum(width: int, height: int, grade: int, tumble: int | None, palette: Palette) -> Surface:
    """A glass globe on the end of the tube. Its balls lie in a heap, or fly about."""
    surface = Surface(width, max(0, height), palette.felt)
    foot = 2 * height - (1 if grade == 1 else 3)
    radius = max(2, min(width - 2, foot) / 2)
    x, y = (width - 1) / 2, foot - radius - 0.5
    surface.box(0, foot - 5 * grade + 2, width // 2, 5 * grade - 2, _glass(palette))
    surface.box(0, foot, width - 2, 1, palette.steel)
    oval(surface, x, y, radius, radius, blend(_glass(palette), palette.steel, 0.5))
    oval(surface, x, y, radius - 1, radius - 1, _glass(palette))
    colours = palette.white, palette.lose, palette.gold, palette.gem, palette.fire
    size = 1 if radius < 7 else 2 if radius < 10 else 4
    room = radius - 0.5 - size / 2
    steps = range(-int(room // size), int(room // size) + 1)
    heap = (
        (across * size + down % 2 * size // 2, down * size) for down in steps for across in steps
    )
    for ball, place in enumerate(p for p in heap if p[1] >= 0 and hypot(*p) < room):
        (across, down), colour = place, colours[(ball + place[1] // size * 2) % len(colours)]
        if tumble is not None:
            angle = tau * (scatter(ball) + tumble / TUMBLES * (1 + ball % 2))
            across, down = (
                round(room * sqrt(scatter(ball, 1)) * turn(angle)) for turn in (cos, sin)
            )
        left, top = round(x + across - (size - 1) / 2), round(y + down - (size - 1) / 2)
        if size == 4:
            art_of("keno")["ball-1"].draw(surface, left, top, _shaded(colour, palette))
        else:
            surface.box(left, top, size, size, colour)
    return surface


def _shaded(colour: Colour, palette: Palette) -> dict[str, Colour]:
    return {"w": colour, "W": blend(colour, palette.black, 0.3)}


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
