"""Plinko: balls bounce down their drawn paths, and the slots fill into a bell."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import get_args

from textual.geometry import Region

from tui_casino.games.credits import one_in, percent, times
from tui_casino.games.plinko import Drop, Plinko, PlinkoParams, Risk
from tui_casino.games.text import read_whole
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Colour, Palette, lamplit
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.plinko_cabinet import (
    Pyramid,
    backdrop,
    draw_bulbs,
    draw_slot,
    short,
    slot_colour,
)
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Setting, Table, choice

BOUNCE = 0.13
"""Seconds from one peg to the next."""
RECENT = 5

Dropped = Play[PlinkoParams, Drop]


class PlinkoBoard(Board[PlinkoParams, Drop]):
    linger = 0.7

    @property
    def paper(self) -> Colour:
        return self.palette.sky

    def flight(self, play: Dropped) -> float:
        return BOUNCE * play.view.params.rows

    def paint(self, surface: Surface) -> None:
        params, now, last = self.stage.params, self.now(), self.stage.shown
        pyramid = Pyramid.fit(params.rows, surface.width, surface.height)
        surface.paste(0, 0, self._still(pyramid, params, last, self.palette))
        if last and last.outcome and last.view.params == params and not self.stage.flying:
            self._trail(surface, pyramid, last.outcome)
        fresh = takewhile(lambda play: now < play.lands + self.linger, reversed(self.stage.landed))
        for play in fresh:
            if play.outcome and play.view.params == params:
                self._landing(surface, pyramid, play, play.outcome.slot, now - play.lands)
        for play in self.stage.flying:
            if play.outcome:
                fallen = clamp(params.rows - (play.lands - now) / BOUNCE, 0, params.rows - 0.01)
                self._ball(surface, pyramid, play.outcome.path, fallen)

    @cached_property
    def _still(self) -> Callable[[Pyramid, PlinkoParams, Dropped | None, Palette], Surface]:
        """Each board keeps its own, which is drawn again when another ball has landed."""

        @lru_cache(1)
        def still(
            pyramid: Pyramid, params: PlinkoParams, last: Dropped | None, palette: Palette
        ) -> Surface:
            drops = (play.outcome for play in self.stage.landed if play.outcome)
            counts = Counter(drop.slot for drop in drops if len(drop.path) == params.rows)
            surface = backdrop(
                pyramid, params, tuple(counts[n] for n in range(params.rows + 1)), palette
            )
            if display := pyramid.display:
                self._scoreboard(surface, display)
            return surface

        return still

    def _landing(
        self, surface: Surface, pyramid: Pyramid, play: Dropped, slot: int, since: float
    ) -> None:
        """The slot flashes. For a gain, it throws sparks and its prize, and the bulbs chase."""
        palette, params, progress = self.lit, play.view.params, since / self.linger
        draw_slot(surface, pyramid, params, slot, palette, 1 - progress)
        if (multiplier := play.view.multiplier) <= 1:
            return
        x, colour = round(pyramid.x(params.rows, slot)), slot_colour(params, slot, palette)
        reach = pyramid.across * (1 + min(float(multiplier), 10) / 4)
        sparks(
            surface, x, 2 * pyramid.slot_line - 2, reach, progress, (colour, palette.white), slot
        )
        y = pyramid.slot_line - 1 - round((1 + pyramid.slot_lines) * ease_out(progress))
        surface.label(x, y, f" {short(multiplier, 7)} ", palette.on_bright, colour, bold=True)
        if play is self.stage.shown:
            chase, beat = [palette.white, colour, palette.black], int(14 * since) % 3
            draw_bulbs(surface, pyramid, chase[-beat:] + chase[:-beat])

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
        draw_slot(surface, pyramid, self.stage.params, drop.slot, self.palette, 1)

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
        surface.pixel(peg_x, peg_y, palette.gold)
        ball.draw(surface, round(x - (ball.width - 1) / 2), round(y), inks(lamplit(palette)))

    def _scoreboard(self, surface: Surface, display: Region) -> None:
        """The last prize in lights, and those before it in a column below."""
        palette = self.lit
        screen = Region(display.x + 1, display.y + 1, display.width - 2, display.height - 2)
        if not self.stage.landed:
            font.write_within(surface, screen, "-", palette.steel)
        for age, play in enumerate(islice(reversed(self.stage.landed), 1 + RECENT)):
            if play.outcome:
                colour = slot_colour(play.view.params, play.outcome.slot, palette)
                label = short(play.view.multiplier, 7)
                x, y = display.x + display.width - 7, display.y + display.height + 2 * age - 1
                if age:
                    surface.text(x, y, label.center(7), palette.on_bright, colour, bold=True)
                else:
                    font.write_within(surface, screen, label, colour)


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
