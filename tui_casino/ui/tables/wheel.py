"""The roulette wheel: whole and seen at a slant where there is room, or else a strip of its rim."""

from functools import lru_cache
from math import atan2, cos, hypot, pi, pow, sin, tau
from typing import NamedTuple

from tui_casino.games.cloth import colour_of
from tui_casino.games.roulette import POCKETS
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Palette, blend, lamplit
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.cloth import paint_of

# fmt: off
ORDER = (
    0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10,
    5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26,
)
"""Clockwise, on a European wheel."""
# fmt: on
LAPS = 2
ROUND_HEIGHT = 17
"""With fewer rows, the numbers at the wheel's sides would cover each other."""
POCKET_WIDTH = 5
STEPS = 3
"""In which the round wheel turns by one pocket, so that its pictures can be kept."""
THROW, DROP = 3.0, 1.2
"""Seconds: of a throw whose pocket is known, and from circling to rest."""
BALL_SPEED, WHEEL_SPEED, CIRCLING = 60, 9, 0.2
"""Of a ball that waits for its pocket: pockets a second, and the progress at which it stays."""

RIM, TRACK, NUMBERS, FRETS, CONE = 1.0, 0.94, 0.86, 0.64, 0.47
"""Where each ring ends, as a share of the radius."""


class Ball(NamedTuple):
    along: float
    """In pockets, clockwise from the zero."""
    progress: float = 1.0
    turned: float = 0.0
    """How far the wheel has turned against the ball, in pockets."""

    @classmethod
    def thrown(cls, start: int, end: int, progress: float) -> "Ball":
        """Every throw leaves alike. What sets it apart is made up while it is too fast to read."""
        first, last = ORDER.index(start), ORDER.index(end)
        made_up = (1 - cos(pi * clamp((progress - 0.1) / 0.5))) / 2
        run = LAPS * POCKETS * _slowing(progress) + (last - first) % POCKETS * made_up
        return cls(first + run, progress, POCKETS * ease_out(progress))

    @classmethod
    def circling(cls, start: int, seconds: float) -> "Ball":
        """It can keep this up for as long as nobody knows the pocket."""
        along = ORDER.index(start) + BALL_SPEED * seconds
        return cls(along, min(seconds / THROW, CIRCLING), WHEEL_SPEED * seconds)

    def dropped(self, end: int, share: float) -> "Ball":
        """So far on from circling to rest. It leaves at the speed that it had, and only slows."""
        least = BALL_SPEED * DROP / 5
        run = least + (ORDER.index(end) - self.along - least) % POCKETS
        return Ball(
            self.along + _coasted(BALL_SPEED, run, share),
            self.progress + (1 - self.progress) * share,
            self.turned + _coasted(WHEEL_SPEED, POCKETS - self.turned % POCKETS, share),
        )

    @property
    def pocket(self) -> int:
        return ORDER[round(self.along) % POCKETS]

    @property
    def lift(self) -> float:
        """1 on the track, and 0 in a pocket. It bounces twice on the way down."""
        fall = clamp((self.progress - 0.6) / 0.35)
        return min(clamp(self.progress * 15), abs(cos(2.5 * pi * fall)) * (1 - fall))


def _slowing(progress: float) -> float:
    return 1 - pow(1 - progress, 2.4)


def _coasted(speed: float, distance: float, share: float) -> float:
    return distance * (1 - pow(1 - share, max(1.2, speed * DROP / distance)))


def strip(width: int, height: int, palette: Palette, ball: Ball | None) -> Surface:
    """The view runs beside the ball, so the pockets stream past it."""
    surface, palette = Surface(width, height, palette.felt), lamplit(palette)
    along, progress, _ = ball or Ball(0)
    lead = 0.3 * width * sin(pi * _slowing(progress))
    scroll = round(along * POCKET_WIDTH - lead) - (width - POCKET_WIDTH + 1) // 2
    # At speed red and black run together, as they do for the eye. Sharp, they would strobe.
    blur = min(clamp(progress * 15), clamp(1.5 - 3 * progress)) * 0.8
    line, foot = (height - 1) // 2, 2 * height - 1
    for index in range(scroll // POCKET_WIDTH, (scroll + width) // POCKET_WIDTH + 1):
        pocket = _pocket(ORDER[index % POCKETS], height, round(16 * blur) / 16, palette)
        surface.paste(index * POCKET_WIDTH - scroll, 0, pocket)
    if ball:
        x, rest, track = round(along * POCKET_WIDTH) - scroll + 1, foot - 2, 2 * line - 2
        y = round(rest + (track - rest) * ball.lift)
        for behind in range(round(14 * blur)):
            surface.pixel(x - 1 - behind, y + 1, palette.white, 0.6 - behind / 20)
        _ball(surface, x, y, palette)
        if progress == 1:
            paper = paint_of(colour_of(ball.pocket), palette)
            surface.text(x - 1, line, f"{ball.pocket:^4}", paper, palette.white, bold=True)
            surface.text(x, line - 1, "▼▼", palette.white)
    return surface


@lru_cache(1024)
def _pocket(number: int, height: int, blur: float, palette: Palette) -> Surface:
    """A slice of the strip, with the track above it and a fret on its right."""
    smear, line = blend(paint_of("red", palette), palette.black, 0.5), (height - 1) // 2
    paper = blend(paint_of(colour_of(number), palette), smear, blur if number else 0)
    surface = Surface(POCKET_WIDTH, height, blend(paper, palette.black, 0.3))
    surface.fill(0, line, POCKET_WIDTH, 1, paper)
    surface.text(1, line, f"{number:>2}", blend(palette.white, smear, blur / 2), bold=True)
    fret = blend(blend(palette.gold, palette.black, 0.45), smear, blur)
    surface.fill(POCKET_WIDTH - 1, line, 1, height, fret)
    surface.fill(0, 0, POCKET_WIDTH, line, palette.wood(0.35))
    surface.box(0, 0, POCKET_WIDTH, line - 1, palette.wood(0.6))
    surface.box(0, 2 * height - 1, POCKET_WIDTH, 1, palette.wood(0.6))
    return surface


def whole(width: int, height: int, palette: Palette, ball: Ball | None) -> Surface:
    """The wheel makes one turn against the ball, and so always rests with the zero at the top."""
    surface, oval = Surface(width, height, palette.felt), _Oval(width, 2 * height - 1)
    palette, turn = lamplit(palette), round(-ball.turned * STEPS) / STEPS % POCKETS if ball else 0
    surface.paste(0, 0, _turned(oval, palette, turn, bool(ball and 0 < ball.progress < 0.5)))
    if ball:
        pocket, track = (FRETS + CONE) / 2, (TRACK + NUMBERS) / 2
        radius = pocket + (track - pocket) * ball.lift
        for behind in range(round(16 * ball.lift * (1 - ball.progress))):
            x, y = oval.point(ball.along + turn - behind / 4, radius)
            surface.pixel(round(x), round(y), palette.white, 0.7 - behind / 24)
        x, y = oval.point(ball.along + turn, radius)
        if ball.progress == 1:
            paper = paint_of(colour_of(ball.pocket), palette)
            cell = _labels(oval, turn)[ball.pocket]
            surface.text(*cell, str(ball.pocket), paper, palette.white, bold=True)
        _ball(surface, round(x - 0.5), round(y - 0.5), palette)
    return surface


def _ball(surface: Surface, x: int, y: int, palette: Palette) -> None:
    surface.box(x, y, 2, 2, palette.white)
    surface.pixel(x + 1, y + 1, blend(palette.white, palette.steel, 0.35))


class _Oval(NamedTuple):
    """In pixels."""

    width: int
    height: int

    def point(self, along: float, radius: float) -> tuple[float, float]:
        angle = tau * along / POCKETS
        return (
            (self.width * (1 + radius * sin(angle)) - 1) / 2,
            (self.height * (1 - radius * cos(angle)) - 1) / 2,
        )

    def polar(self, x: int, y: int) -> tuple[float, float]:
        across, up = (2 * x + 1) / self.width - 1, 1 - (2 * y + 1) / self.height
        return atan2(across, up) / tau * POCKETS, hypot(across, up)


@lru_cache(POCKETS * STEPS)
def _labels(oval: _Oval, turn: float) -> dict[int, tuple[int, int]]:
    """The cell where each number starts. Two that would touch are moved apart, outwards."""
    points = {n: oval.point(i + turn, (NUMBERS + FRETS) / 2) for i, n in enumerate(ORDER)}
    cells: dict[int, tuple[int, int]] = {}
    taken: set[tuple[int, int]] = set()
    for number in sorted(ORDER, key=lambda number: abs(points[number][0] - oval.width / 2)):
        (x, y), length = points[number], len(str(number))
        column, line = round(x + (1 - length) / 2), round((y - 0.5) / 2)
        while (column, line) in taken or (column + length - 1, line) in taken:
            column += 1 if x > oval.width / 2 else -1
        cells[number] = column, line
        taken.update((column + offset, line) for offset in range(-1, length + 1))
    return cells


@lru_cache(2 * POCKETS * STEPS)
def _turned(oval: _Oval, palette: Palette, turn: float, fast: bool) -> Surface:
    bowl, rotor = _bowl(oval, palette)
    surface = Surface(bowl.width, bowl.height, palette.felt)
    surface.paste(0, 0, bowl)
    paints = [paint_of(colour_of(number), palette) for number in ORDER]
    shades = paints, [blend(paint, palette.wood(0.2), 0.45) for paint in paints]
    if fast:  # The pockets run together, and only the numbers' ring can be followed.
        shades = paints, [blend(shades[1][1], shades[1][2], 0.5)] * POCKETS
    for x, y, along, sunken in rotor:
        surface.pixel(x, y, shades[sunken][round(along - turn) % POCKETS])
    for number, paint in zip(ORDER, paints, strict=True):
        surface.text(*_labels(oval, turn)[number], str(number), palette.white, paint, bold=True)
    _turret(surface, oval, palette, turn)
    return surface


def _turret(surface: Surface, oval: _Oval, palette: Palette, turn: float) -> None:
    for arm in range(4):
        for step in range(12):
            x, y = oval.point(turn + POCKETS * (arm + 0.5) / 4, step / 11 * CONE * 0.6)
            surface.pixel(round(x), round(y), palette.gold)
        surface.box(round(x - 0.5), round(y - 0.5), 2, 2, blend(palette.gold, palette.white, 0.4))
    surface.disc(*oval.point(0, 0), oval.height / 16, palette.gold)


@lru_cache(4)
def _bowl(oval: _Oval, palette: Palette) -> tuple[Surface, list[tuple[int, int, float, bool]]]:
    """What stands still, and the pixels that turn: each with its angle, and if it is sunken."""
    surface, rotor = Surface(oval.width, (oval.height + 1) // 2, palette.felt), []
    for y in range(oval.height):
        for x in range(oval.width):
            along, radius = oval.polar(x, y)
            light = 0.1 * cos(tau * along / POCKETS + 0.7)
            if radius > RIM:
                continue
            if radius > TRACK:
                surface.pixel(x, y + 1, palette.wood(0.25))
                surface.pixel(x, y, palette.wood(0.6 + light))
            elif radius > NUMBERS:
                surface.pixel(x, y, palette.wood(0.32 - light))
            elif radius > CONE:
                rotor.append((x, y, along, radius < FRETS))
            elif radius > CONE - 0.05:
                surface.pixel(x, y, blend(palette.gold, palette.black, 0.25 - light))
            else:
                surface.pixel(x, y, palette.wood(0.45 + 1.5 * light * radius / CONE))
    return surface, rotor
