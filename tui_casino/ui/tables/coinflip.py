"""Coin flip: a coin spins in a spotlight, and the streak lines up beneath it."""

from functools import lru_cache, partial
from itertools import chain
from math import cos, pi, sin
from typing import NamedTuple

from msgspec.structs import replace
from textual import events

from tui_casino.games.coinflip import SIDES, TOSSES, CoinFlip, Tosses
from tui_casino.games.game import NoParams, odds_of
from tui_casino.games.ladder import CASHOUT
from tui_casino.house.preferences import AutoPlan
from tui_casino.strategy.tactics import Listed
from tui_casino.ui.art.bitmap import CLEAR, Bitmap
from tui_casino.ui.art.cards import draw_frame
from tui_casino.ui.art.figures import oval, sparks
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, resampled
from tui_casino.ui.art.surface import Decal, Surface
from tui_casino.ui.tables.climb import ClimbBoard, Moment, brief, rungs
from tui_casino.ui.tables.offers import climb_or_cash_out
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import CASH_OUT, Key, LadderTable, Setting, cycled, steps_setting

GAME = CoinFlip()
CALLS = tuple(Key(side[0], side, side.title()) for side in SIDES)
IN_A_ROW = TOSSES // 2
HALF_TURNS = 4.5
"""The odd quarter turn brings the coin down on its edge, with either face still to come."""
RADIUS = 10.5
"""Of a coin that the smaller emblems fit. The larger ones are for twice that."""


class Booth(NamedTuple):
    """The spotlight above, and the tray for the streak below."""

    width: int
    height: int

    @property
    def roomy(self) -> bool:
        return self.width >= 84 and self.height >= 27

    @property
    def shelf(self) -> int:
        """Rows for each line of the streak."""
        return 4 if self.roomy else 2

    @property
    def tray(self) -> int:
        return self.height - 2 * self.shelf

    @property
    def radius(self) -> float:
        return max(1, min(self.tray - 3 - self.roomy, self.width // 5, 36)) + 0.5

    def card(self, side: str) -> tuple[int, int, int, int]:
        """Left, top, width and height, in cells."""
        room = (self.width - round(2 * self.radius)) // 2
        width, height = (23, 15) if self.roomy and room >= 27 else (11, 9)
        left = (room - width) // 2
        left = self.width - left - width if SIDES.index(side) else left
        return left, (self.tray - height) // 2, width, height


class CoinFlipBoard(ClimbBoard[NoParams, Tosses]):
    step_time, linger = 0.7, 1.1

    def main_move(self, funds: int) -> str:
        plays = chain(reversed(self.stage.flying), reversed(self.stage.landed))
        moves = (move for play in plays for move in reversed(play.view.moves))
        return next((move for move in moves if move in SIDES), SIDES[0])

    def on_click(self, event: events.Click) -> None:
        for side in SIDES:
            left, top, width, height = Booth(*self.size).card(side)
            if 0 <= event.x - left < width and 0 <= event.y - top < height:
                self.post_message(self.Moved(side))

    def paint(self, surface: Surface) -> None:
        booth, moment = Booth(*self.size), self.moment
        surface.paste(0, 0, _backdrop(booth, self.palette))
        for call in CALLS:
            self._card(surface, booth, moment, call)
        self._toss(surface, booth, moment)
        sides = moment.outcome.sides if moment.outcome else moment.seen
        surface.paste(
            0, booth.tray, _streak(booth, sides, moment.height, moment.taken, self.palette)
        )
        self._cheer(surface, moment, booth.tray // 2)

    def _card(self, surface: Surface, booth: Booth, moment: Moment[Tosses], call: Key) -> None:
        palette, (left, top, width, height) = self.palette, booth.card(call.name)
        called = moment.state != "idle" and call.name == self.main_move(0)
        picked = call.name in self.stage.marked if self.stage.marked else called
        surface.paste(left, top, _card(call, picked, width, height, palette))
        note, ink = "", palette.text
        if moment.outcome is None:
            note = _figures(width - 2)[moment.height]
        elif called and moment.state == "fell":
            note, ink = "✗ wrong", palette.lose
        elif called and moment.height:
            note, ink = f"✓ {_figures(width - 4)[moment.height - 1]}", palette.win
        surface.text(left + (width - len(note)) // 2, top + height - 2, note, ink, bold=True)

    def _toss(self, surface: Surface, booth: Booth, moment: Moment[Tosses]) -> None:
        palette, radius, settled = self.palette, booth.radius, moment.settled
        x, y = booth.width // 2, float(booth.tray - 1)
        side, facing = moment.seen[-1] if moment.seen else SIDES[0], 1.0
        if moment.stride is not None:
            lift, facing = sin(pi * moment.stride), cos(pi * HALF_TURNS * moment.stride)
            side = cycled(SIDES, side, facing < 0)
            y, radius = y - lift * (y - 0.62 * radius), radius * (1 - 0.4 * lift)
        elif moment.stepped:
            facing = ease_out(9 * settled) - 0.3 * sin(3 * pi * settled) ** 2 * (1 - settled) ** 2
        shadow = blend(palette.velvet, palette.black, 0.25)
        oval(surface, x, booth.tray + booth.radius - 1, radius, 0.13 * booth.radius, shadow)
        if moment.state == "fell" or (moment.height and moment.stride is None):
            glow = palette.lose if moment.state == "fell" else palette.win
            oval(surface, x, y, radius + 1.1, (radius + 1.1) * facing, glow)
        draw_coin(surface, x, y, radius, abs(facing), side, palette)
        if moment.height and moment.state == "open" and moment.stride is None:
            sparks(surface, x, y, 2.4 * radius, settled, [lamplit(palette).gold], moment.salt)


@lru_cache(64)
def _streak(
    booth: Booth, sides: tuple[str, ...], right: int, taken: int, palette: Palette
) -> Surface:
    """The tray, after so many calls of which so many were right."""
    surface = Surface(booth.width, 2 * booth.shelf, palette.background)
    pitch, lit = max(5, min(booth.width // IN_A_ROW, 14)), lamplit(palette)
    first = (booth.width - pitch * (IN_A_ROW - 1)) // 2
    for toss, figure in enumerate(_figures(pitch - 3 if booth.roomy else min(pitch, 7))):
        line, place = divmod(toss, IN_A_ROW)
        x, y = first + place * pitch, line * booth.shelf
        side = sides[toss] if toss < len(sides) else None
        mark = side[0].upper() if side else "·"
        ink, metal, note = palette.muted, palette.surface, palette.muted
        figure = figure if booth.roomy else figure.removeprefix("×")
        if side and toss < right:
            ink, metal, note = lit.on_bright, _metal(side, lit), palette.win
        elif side and toss < taken:
            ink, metal, note, figure = palette.on_bright, palette.lose, palette.lose, "✗"
        elif side:
            mark, metal = mark.lower(), blend(palette.background, _metal(side, palette), 0.2)
        elif toss == right:
            mark, ink, note = "?", palette.gold, palette.gold
        token = _token(mark, ink, metal, booth.roomy, palette.background)
        surface.paste(x - token.width // 2, y, token)
        surface.label(x, y + booth.shelf - 1, figure, note, bold=note != palette.muted)
    return surface


def _metal(side: str, palette: Palette) -> Colour:
    return palette.steel if SIDES.index(side) else palette.gold


def draw_coin(
    surface: Surface, x: int, y: float, radius: float, facing: float, side: str, palette: Palette
) -> None:
    """Face on when `facing` is 1, and edge on at 0, where it shows nothing of its side."""
    # In whole pixels and eighths of a turn, so that every toss is made of the same few pictures.
    reach, line = int(radius) + 2, round(y)
    coin = _coin(int(radius) + 0.5, round(8 * facing) / 8, side, (line - reach) % 2, palette)
    surface.stamp(x - reach, (line - reach) // 2, coin)


@lru_cache(192)
def _coin(radius: float, facing: float, side: str, lowered: int, palette: Palette) -> Decal:
    palette, middle = lamplit(palette), int(radius) + 2
    coin, x, y = (
        Bitmap.blank(2 * middle, 2 * middle + 4, CLEAR),
        middle + 0.5,
        middle + lowered + 0.5,
    )
    metal = blend(_metal(side, palette), palette.white, 0.25)
    tarnish = palette.gem if SIDES.index(side) else palette.fire
    light, dark = blend(metal, palette.white, 0.55), blend(tarnish, palette.black, 0.5)
    edge, down = radius / 8 * (1 - facing**2), radius * facing
    if edge:
        coin.oval(x, y + edge, radius, down + edge, blend(palette.gold, palette.black, 0.35))
    for shift, share, colour in (
        (0.0, 1.0, blend(metal, dark, 0.5)),
        (-0.035, 0.95, light),
        (0.0, 0.85, blend(metal, dark, 0.45)),
        (0.03, 0.8, metal),
    ):
        coin.oval(x + shift * radius, y + shift * down, radius * share, down * share, colour)
    size = 2 if radius > 1.4 * RADIUS else 1
    emblem, zoom = art_of("coinflip")[f"{side}-{size}"], radius / RADIUS / size
    zoom = round(zoom) if abs(zoom - round(zoom)) < 0.12 else zoom  # Whole pixels are crisper.
    across, tall = round(emblem.width * zoom), round(emblem.height * zoom * facing)
    relief = {"d": dark, "m": blend(metal, dark, 0.5), "h": light}
    rows = tuple("".join(resampled(row, across)) for row in resampled(emblem.rows, tall))
    coin.stamp(Sprite(rows), middle - across // 2, int(y) - tall // 2, relief)
    return coin.decal()


@lru_cache(4)
def _backdrop(booth: Booth, palette: Palette) -> Surface:
    velvet = palette.velvet
    surface = Surface(*booth, velvet)
    for ring in range(4) if not palette.stark else ():
        reach = booth.radius * (2.6 - 0.4 * ring)
        glow = blend(velvet, palette.lose, (1 + ring) / 16)
        oval(surface, booth.width // 2, booth.tray - 1, reach, reach, glow)
    return surface


@lru_cache(16)
def _card(call: Key, picked: bool, width: int, height: int, palette: Palette) -> Surface:
    surface, lit = Surface(width, height, palette.background), lamplit(palette)
    pieces, ink = ("╔═╗║╚╝", palette.gold) if picked else ("╭─╮│╰╯", palette.muted)
    draw_frame(surface, 0, 0, width, height, ink, pieces)
    if width - 2 >= 2 * RADIUS:
        draw_coin(surface, width // 2, 12, RADIUS, 1, call.name, palette)
    else:
        token = _token(
            call.label[0], lit.on_bright, _metal(call.name, lit), True, palette.background
        )
        surface.paste((width - token.width) // 2, 2, token)
    surface.label(width // 2, height - 3, f"{call.label} ({call.key})", palette.text, bold=True)
    return surface


@lru_cache(64)
def _token(mark: str, ink: Colour, metal: Colour, large: bool, paper: Colour) -> Surface:
    """A small coin with a letter on it."""
    surface = Surface(7, 3, paper) if large else Surface(3, 1, metal)
    if large:
        oval(surface, 3, 2.5, 3.4, 3.2, metal)
    surface.label(surface.width // 2, surface.height // 2, mark, ink, bold=mark.isupper())
    return surface


@lru_cache(16)
def _figures(width: int) -> list[str]:
    return [brief(prize.multiplier, width) for prize in odds_of(GAME, NoParams()).prizes]


def _side(plan: AutoPlan) -> str:
    return "tails" if "tails" in plan.moves else "heads"


TABLE = LadderTable(
    CoinFlipBoard,
    (),
    verb="Start",
    moves=(*CALLS, CASH_OUT),
    prompt=partial(climb_or_cash_out, first="Call heads or tails"),
    plan=(
        Setting[AutoPlan](
            "Side",
            _side,
            step=lambda plan, turn: replace(plan, moves=(cycled(SIDES, _side(plan), turn),)),
        ),
        steps_setting("Tosses", TOSSES),
    ),
    tactic=lambda plan, params: Listed((*[_side(plan)] * plan.steps, CASHOUT)),
    invitation=lambda params: (
        f"Call up to {TOSSES} tosses in a row, for {rungs(GAME, params)[-1]}. Press space to start."
    ),
)
