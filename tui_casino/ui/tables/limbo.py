"""Limbo: the digits race upwards as a rocket flies for the target's flag."""

from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import log

from tui_casino.games.credits import FAIR_SHARE, decimal, pay, percent, times
from tui_casino.games.limbo import CAP, LOWEST_TARGET, Flight, LimboParams
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_number
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import clamp, ease_out, scatter
from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Setting, Table

FLIGHT = 1.0
FLAG_AT = 0.6
"""How far along the track the target stands, whatever it is."""
TARGETS = [
    Decimal(target)
    for target in "1.01 1.1 1.25 1.5 2 3 5 10 20 50 100 250 500 1000 5000 10000".split()  # noqa: SIM905
]


class LimboBoard(Board[LimboParams, Flight]):
    linger = 0.6

    @property
    def paper(self) -> Colour:
        return self.palette.sky

    def flight(self, play: Play[LimboParams, Flight]) -> float:
        return FLIGHT

    def paint(self, surface: Surface) -> None:
        play, palette = self.stage.latest, self.palette
        value, progress, since = 1.0, 1.0, self.linger
        ink = blend(palette.sky, palette.muted, 0.5)
        if play and play.outcome:
            value, since = float(play.outcome.multiplier), min(self.now() - play.lands, self.linger)
            if self.stage.flying:
                progress = clamp(1 + since / FLIGHT)
                value, ink = value ** (1 - (1 - progress) ** 2), palette.text
            else:
                tint = palette.win if play.view.multiplier else palette.lose
                ink = blend(palette.text, tint, 2 * since / self.linger)

        scale = 2 if surface.height >= 28 and surface.width >= 80 else 1
        ground = surface.height - 2 * scale
        ceiling = 2 * ground - 10 * scale
        self._stars(surface, ground, progress)
        text = f"×{value:.2f}"
        size = font.scale_to_fit(text, surface.width - 4, min(ceiling - 6, 21))
        top = 2 + (ceiling - 2 - font.HEIGHT * size) // 4 * 2
        font.write(surface, top, text, size, ink, blend(ink, palette.sky, 0.2))
        self._recent(surface)
        self._track(surface, ground, scale)
        nose = self._column(value, scale)
        self._rocket(surface, nose, 2 * ground - 6 * scale, scale, progress, ink)
        if play and not self.stage.flying and since < self.linger:
            self._sparks(surface, nose, 2 * ground - 4 * scale, scale, since / self.linger, ink)

    def _column(self, value: float, scale: int) -> int:
        """Ratios take equal room up to the flag. Beyond it, all the rest is squeezed in."""
        share = log(value) / log(self.stage.params.target)
        along = FLAG_AT * share if share <= 1 else 1 - (1 - FLAG_AT) / share
        start = 10 * scale
        return start + round(along * (self.size.width - 2 - start))

    def _stars(self, surface: Surface, ground: int, progress: float) -> None:
        palette, rush = self.palette, 4 * progress * (1 - progress)
        for star in range(surface.width * ground // 26):
            depth, y = 1 + star % 3, int(scatter(star, 1) * ground)
            # A whole number of laps, so the sky ends each flight as it began.
            x = int((scatter(star) - depth * ease_out(progress)) % 1 * surface.width)
            ink = blend(palette.sky, palette.text, 0.12 + 0.14 * depth)
            streak = "─" * round(depth * rush * 1.5)
            surface.text(x, y, streak or "··+"[depth - 1 if star % 4 == 0 else 0], ink)

    def _recent(self, surface: Surface) -> None:
        palette, x = self.palette, surface.width
        for age, play in enumerate(islice(reversed(self.stage.landed), 12)):
            if play.outcome:
                text = f" {play.outcome.multiplier:,} "
                if (x := x - len(text) - 1) < 1:
                    break
                if play.view.multiplier:
                    surface.text(x, 0, text, palette.on_bright, palette.win, bold=age == 0)
                else:
                    surface.text(x, 0, text, palette.muted, blend(palette.sky, palette.muted, 0.15))

    def _track(self, surface: Surface, ground: int, scale: int) -> None:
        palette, params = self.palette, self.stage.params
        flag, earth = (
            self._column(float(params.target), scale),
            blend(palette.sky, palette.muted, 0.12),
        )
        surface.fill(0, ground, surface.width, surface.height, earth)
        surface.box(0, 2 * ground, flag, scale, blend(palette.sky, palette.lose, 0.8))
        surface.box(flag, 2 * ground, surface.width, scale, palette.win)
        top = 2 * ground - 10 * scale
        surface.box(flag, top, 1, 10 * scale, palette.gold)
        for across in range(4):
            for down in range(3):
                colour = palette.gold if (across + down) % 2 == 0 else earth
                surface.box(flag + 1 + across * scale, top + down * scale, scale, scale, colour)
        line = ground + scale
        surface.label(self._column(1, scale), line, "×1", palette.muted)
        surface.label(flag, line, f"target {times(params.prize)}", palette.gold, bold=True)

    def _rocket(
        self, surface: Surface, nose: int, top: int, scale: int, progress: float, ink: Colour
    ) -> None:
        rocket, palette = art_of("limbo")["rocket"], self.palette
        tail, middle = nose + 1 - rocket.width * scale, top + 2 * scale
        for x in range(0, tail, 2):
            surface.pixel(x, middle + scale // 2, ink, 0.15 + 0.5 * x / tail)
        if progress < 1:
            flicker = scatter(int(progress * 30))
            length = round(scale * (3 + (6 + 4 * flicker) * (1 - progress)))
            surface.box(
                tail + scale - length // 2, middle - scale, length // 2, 3 * scale, palette.fire
            )
            surface.box(tail + scale - length, middle, length, scale, palette.fire)
            surface.box(tail + scale - length // 2, middle, length // 2, scale, palette.gold)
        rocket.draw(surface, tail, top, inks(palette), scale)

    def _sparks(
        self, surface: Surface, x: int, y: int, scale: int, progress: float, ink: Colour
    ) -> None:
        reach = 14 * scale * ease_out(progress)
        for spark in range(24 * scale):
            across, down = 2 * scatter(spark, 2) - 1, scatter(spark, 3) - 0.85
            fall = 5 * scale * progress**2
            surface.pixel(
                round(x + across * reach), round(y + down * reach + fall), ink, 1.2 - progress
            )


def _step_target(params: LimboParams, direction: int) -> LimboParams:
    beyond = (t for t in TARGETS[::direction] if (t - params.target) * direction > 0)
    return type(params)(next(beyond, params.target))


def _read_chance(params: LimboParams, text: str) -> LimboParams:
    chance = Fraction(read_number(text.replace("%", ""), "the chance")) / 100
    if chance <= 0 or not LOWEST_TARGET <= (target := pay(100, FAIR_SHARE / chance)) <= CAP:
        raise Refusal("the chance must be from 0.0099% to 98%")
    return type(params)(decimal(target))


TABLE = Table(
    LimboBoard,
    (
        Setting[LimboParams](
            "Target",
            lambda params: f"{params.target:.2f}",
            lambda params, text: type(params)(read_number(text, "the target")),
            _step_target,
        ),
        Setting[LimboParams]("Chance", lambda params: percent(params.chance), _read_chance),
    ),
    verb="Launch",
    invitation=lambda params: (
        f"Reach {times(params.prize)} to be paid it: a chance of {percent(params.chance)}."
    ),
)
