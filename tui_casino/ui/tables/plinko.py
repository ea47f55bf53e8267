"""Plinko: balls bounce down their drawn paths, and the slots fill into a bell."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import islice, takewhile
from math import log
from typing import NamedTuple, get_args

from tui_casino.games.credits import one_in, percent, times
from tui_casino.games.plinko import Drop, Plinko, PlinkoParams, Risk, slot_multipliers
from tui_casino.games.text import read_whole
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Setting, Table, choice

BOUNCE = 0.13
"""Seconds from one peg to the next."""
RISKS: tuple[Risk, ...] = get_args(Risk)


class Pyramid(NamedTuple):
    """Where things are, in pixels."""

    rows: int
    middle: int
    top: int
    across: int
    down: int
    slot_line: int
    slot_lines: int

    @classmethod
    def fit(cls, rows: int, width: int, height: int) -> "Pyramid":
        slot_lines = 3 if height >= 28 else 1
        room = 2 * (height - slot_lines)
        down = max(2, min(room // rows, 6))
        widest = max(3, width // (rows + 1))
        across = min(widest if widest == 3 else widest // 2 * 2, 2 * down, 10)
        # Pegs must stay clear of the corners, so spare room goes above the pyramid.
        top = room - rows * down + (down - 1) // 2
        return cls(rows, width // 2, top, across, down, height - slot_lines, slot_lines)

    @property
    def fine(self) -> bool:
        """Whether there is room to draw in pixels. If not, pegs and balls are characters."""
        return self.down > 2

    def x(self, row: float, rights: float) -> float:
        return self.middle + (rights - row / 2) * self.across

    def peg(self, row: int, rights: int) -> tuple[int, int]:
        return int(self.x(row, rights)), self.top + row * self.down


class PlinkoBoard(Board[PlinkoParams, Drop]):
    linger = 0.45

    def flight(self, play: Play[PlinkoParams, Drop]) -> float:
        return BOUNCE * play.view.params.rows

    def paint(self, surface: Surface) -> None:
        params, palette, now = self.stage.params, self.palette, self.now()
        pyramid = Pyramid.fit(params.rows, surface.width, surface.height)
        landed = [
            (play.lands, play.outcome)
            for play in self.stage.landed
            if play.outcome and len(play.outcome.path) == params.rows
        ]
        counts = Counter(drop.slot for _, drop in landed)
        tally = tuple(counts[slot] for slot in range(params.rows + 1))
        surface.paste(0, 0, _backdrop(pyramid, params, tally, palette, *self.size))

        if surface.width >= 96 and surface.height >= 28:
            self._scoreboard(surface)
        if landed and not self.stage.flying:
            self._trail(surface, pyramid, landed[-1][1])
        for lands, drop in takewhile(lambda hit: now < hit[0] + self.linger, reversed(landed)):
            _slot(surface, pyramid, params, drop.slot, palette, 1 - (now - lands) / self.linger)
        for play in self.stage.flying:
            if play.outcome:
                fallen = clamp(params.rows - (play.lands - now) / BOUNCE, 0, params.rows - 0.01)
                self._ball(surface, pyramid, play.outcome.path, fallen)

    def _trail(self, surface: Surface, pyramid: Pyramid, drop: Drop) -> None:
        """The last ball's path stays lit, to compare with the verify view."""
        gold = self.palette.gold
        for row in range(pyramid.rows):
            x, y = pyramid.peg(row, drop.path.count("R", 0, row))
            if pyramid.fine:
                way = 1 if drop.path[row] == "R" else -1
                for step in range(1, pyramid.down):
                    across = round(way * step * pyramid.across / 2 / pyramid.down)
                    surface.pixel(x + across, y + step, gold, 0.45)
                surface.pixel(x, y, gold)
            else:
                surface.text(x, y // 2, "╲" if drop.path[row] == "R" else "╱", gold, bold=True)
        _slot(surface, pyramid, self.stage.params, drop.slot, self.palette, 1)

    def _ball(self, surface: Surface, pyramid: Pyramid, path: str, fallen: float) -> None:
        palette, row, part = self.palette, int(fallen), fallen % 1
        rights = path.count("R", 0, row)
        x = pyramid.x(fallen, rights + part * (path[row] == "R"))
        peg_x, peg_y = pyramid.peg(row, rights)
        if not pyramid.fine:
            surface.text(peg_x, peg_y // 2, "•", palette.gold, bold=True)
            surface.text(round(x), peg_y // 2 + (part > 0.75), "●", palette.gold, bold=True)
            return
        ball = art_of("plinko")[
            "ball-2" if pyramid.slot_lines > 1 and pyramid.across > 4 else "ball-1"
        ]
        # It leaves each peg upwards, and gravity does the rest.
        y = peg_y - ball.height + pyramid.down * part * (1.9 * part - 0.9)
        surface.pixel(peg_x, peg_y, palette.text)
        ball.draw(surface, round(x - (ball.width - 1) / 2), round(y), inks(palette))

    def _scoreboard(self, surface: Surface) -> None:
        """The latest prizes, in the room that a large board has above its slopes."""
        for age, play in enumerate(islice(reversed(self.stage.landed), 7)):
            if play.outcome:
                colour = _slot_colour(play.view.params, play.outcome.slot, self.palette)
                label = _short(play.view.multiplier, 7)
                if age == 0:
                    corner = Surface(font.width_of("×1000") + 4, 5, self.paper)
                    font.write(corner, 2, label, 1, colour, blend(colour, self.paper, 0.3))
                    surface.paste(0, 0, corner)
                colour = blend(colour, self.paper, age / 14)
                x, y = surface.width - 10, 1 + 2 * age
                surface.text(x, y, label.center(7), self.palette.on_bright, colour, bold=True)


@lru_cache(8)
def _backdrop(
    pyramid: Pyramid,
    params: PlinkoParams,
    tally: tuple[int, ...],
    palette: Palette,
    width: int,
    height: int,
) -> Surface:
    """All that stays still between two landings: the histogram, the pegs and the slots."""
    surface = Surface(width, height, palette.felt)
    tallest = pyramid.rows * pyramid.down * 0.6
    for slot, count in enumerate(tally):
        left, span = _slot_span(pyramid, slot)
        bar = count * min(2, tallest / max(*tally, 1))
        shade = blend(palette.felt, _slot_colour(params, slot, palette), 0.25)
        if pyramid.fine:
            pixels = max(round(bar), count > 0)
            surface.box(left, 2 * pyramid.slot_line - pixels, span, pixels, shade)
        else:
            lines = max(round(bar / 2), count > 0)
            surface.fill(left, pyramid.slot_line - lines, span, lines, shade)
        _slot(surface, pyramid, params, slot, palette, 0)
    for row in range(pyramid.rows):
        for rights in range(row + 1):
            x, y = pyramid.peg(row, rights)
            if pyramid.fine:
                surface.pixel(x, y, blend(palette.muted, palette.felt, 0.4))
            else:
                surface.text(x, y // 2, "•", palette.muted)
    return surface


def _slot_span(pyramid: Pyramid, slot: int) -> tuple[int, int]:
    span = max(3, pyramid.across - 1)
    return int(pyramid.x(pyramid.rows, slot)) - span // 2, span


def _slot_colour(params: PlinkoParams, slot: int, palette: Palette) -> Colour:
    """Cool for a loss, then from green through gold to red as the prize grows."""
    multipliers = slot_multipliers(params)
    if multipliers[slot] < 1:
        return palette.steel
    heat = 3 * log(multipliers[slot]) / log(multipliers[0])
    stops = palette.win, palette.gold, palette.fire, palette.lose, palette.lose
    return blend(stops[int(heat)], stops[int(heat) + 1], heat % 1)


def _slot(
    surface: Surface,
    pyramid: Pyramid,
    params: PlinkoParams,
    slot: int,
    palette: Palette,
    lit: float,
) -> None:
    left, span = _slot_span(pyramid, slot)
    colour = blend(_slot_colour(params, slot, palette), palette.text, lit)
    line = pyramid.slot_line + pyramid.slot_lines // 2
    if pyramid.slot_lines > 1:
        surface.box(left, 2 * line - 1, span, 3, colour)
        surface.box(left, 2 * line + 2, span, 1, blend(colour, palette.black, 0.35))
    label = _short(slot_multipliers(params)[slot], span)
    if span == pyramid.across:  # No gap parts the slots, so a shade and a space must.
        colour, label = blend(colour, palette.white, slot % 2 * 0.4), label.removeprefix("0")
    surface.text(left, line, label.center(span), palette.on_bright, colour, bold=True)


def _short(multiplier: Fraction, room: int) -> str:
    text = f"{float(multiplier):g}"
    if room >= 7:
        return f"×{text}"
    return text if len(text) <= room else text.replace("000", "K")


def _invitation(params: PlinkoParams) -> str:
    prizes = Plinko().odds(params).prizes
    whole = sum((prize.chance for prize in prizes if prize.multiplier >= 1), Fraction(0))
    return (
        f"{percent(whole)} of balls pay the stake or more; "
        f"{one_in(2 * prizes[0].chance)} pays {times(prizes[0].multiplier)}."
    )


TABLE = Table(
    PlinkoBoard,
    (
        Setting[PlinkoParams](
            "Rows",
            lambda params: str(params.rows),
            lambda params, text: PlinkoParams(read_whole(text, "rows"), params.risk),
            lambda params, direction: PlinkoParams(params.rows + direction, params.risk),
        ),
        choice("Risk", "risk", get_args(Risk)),
    ),
    verb="Drop",
    invitation=_invitation,
    many_at_once=True,
    corners=True,
)
