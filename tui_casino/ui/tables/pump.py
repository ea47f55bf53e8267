"""Pump: at a fairground stall a balloon swells with each press, and pops or floats away."""

from fractions import Fraction
from functools import lru_cache, partial
from math import pi, sin
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.fair.stream import PLACES
from tui_casino.games.credits import times
from tui_casino.games.pump import TRAPS, Pump, PumpParams, Traps
from tui_casino.games.text import counted
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import debris, oval
from tui_casino.ui.art.motion import clamp, ease_in_out, ease_out, scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.climb import RISK, ClimbBoard, Moment, rungs
from tui_casino.ui.tables.offers import climb_or_cash_out
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import LadderTable, steps_setting

GAME = Pump()
TALL = 1.08
"""A balloon's height over its width."""


class Stall(NamedTuple):
    """Where things stand, in pixels."""

    width: int
    height: int
    scale: int
    floor: int
    pump: int
    nozzle: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Stall":
        scale = max(1, min(width // 50, height // 14))
        floor, middle = 2 * (height - 2 - scale), width // 2
        return cls(width, height, scale, floor, middle - 19 * scale, middle + 7 * scale)

    @property
    def mouth(self) -> int:
        return self.floor - 3 * self.scale

    def radius(self, fullness: float) -> float:
        """It grows fastest at first, since most rounds are short."""
        most = min((self.mouth - self.scale) / 2 / TALL, 15 * self.scale)
        return float(most * (0.45 + 0.55 * fullness**0.65))

    def hose(self, along: float) -> tuple[int, int]:
        start, end = self.pump + 3 * self.scale, self.nozzle - 2 * self.scale
        hump = 5 * sin(pi * clamp(along / 0.55)) ** 2
        return round(start + (end - start) * along), round(self.floor - (2 + hump) * self.scale)


class PumpBoard(ClimbBoard[PumpParams, Traps]):
    step_time, linger = 0.5, 1.0

    def main_move(self, funds: int) -> str:
        return "pump"

    def on_click(self) -> None:
        self.post_message(self.Moved("pump"))

    @property
    def _rubber(self) -> Colour:
        palette = self.lit
        colours = palette.gem, palette.win, palette.gold, palette.lose
        return dict(zip(TRAPS, colours, strict=True))[self.stage.params.difficulty]

    def paint(self, surface: Surface) -> None:
        stall, moment = Stall.fit(*self.size), self.moment
        ladder = (times(Fraction(1)), *rungs(GAME, self.stage.params))
        presses = moment.taken + ease_out(((moment.stride or 0) - 0.3) / 0.5)
        fullness = clamp(presses / (len(ladder) - 1))
        surface.paste(0, 0, _backdrop(stall, self.palette))
        self._pump(surface, stall, moment.stride)
        if moment.state == "fell":
            self._pop(surface, stall, moment, stall.radius(fullness))
        elif moment.state == "paid":
            self._float_away(surface, stall, moment, stall.radius(fullness), ladder[moment.height])
        else:
            self._swell(surface, stall, moment, fullness, ladder[moment.height])
        self._gauge(surface, stall, moment, ladder)

    def _pump(self, surface: Surface, stall: Stall, stride: float | None) -> None:
        art, ink, scale = art_of("pump"), inks(self.lit), stall.scale
        stroke = min(stride / 0.4, (1 - stride) / 0.4, 1) if stride else 0
        barrel, handle = art["barrel"], art["handle"]
        top = stall.floor - barrel.height * scale
        left, grip = stall.pump - barrel.width // 2 * scale, top - round((8 - 6 * stroke) * scale)
        surface.box(stall.pump, grip, scale, top - grip, ink["s"])
        handle.draw(surface, left, grip, ink, scale)
        if stride and stride < 0.5:
            x, y = stall.hose(2 * stride)
            surface.disc(x, y + scale / 2, 1.6 * scale, ink["b"])

    def _swell(
        self, surface: Surface, stall: Stall, moment: Moment[Traps], fullness: float, worth: str
    ) -> None:
        radius, stride = stall.radius(fullness), moment.stride or 0
        wobble = 0.1 * sin(moment.settled * 16) * (1 - moment.settled) ** 3 * moment.stepped
        if moment.state == "open" and not moment.stepped:
            radius *= 0.4 + 0.6 * ease_out(2.5 * moment.settled)
        strain = clamp((stride - 0.45) / 0.2)
        across, down = radius * (1 + wobble + 0.06 * strain), radius * TALL * (1 - wobble)
        x = stall.nozzle + stall.scale // 2 + round(strain * sin(stride * 40) * (0.6 + fullness))
        y = stall.mouth - stall.scale - down
        # Stretched rubber pales.
        colour = blend(self._rubber, self.palette.white, 0.15 * fullness + 0.2 * strain)
        self._balloon(surface, x, y, across, down, colour)
        self._figure(surface, x, round(y), worth, round(1.9 * radius), self.palette.black)
        for side, marks in ((-1, "(("), (1, "))")) if strain else ():
            at = round(x + side * (across + 3))
            for row in range(stall.scale):
                surface.label(at + (side > 0), round(y / 2) - row, marks, self.palette.text)

    def _balloon(
        self, surface: Surface, x: float, y: float, across: float, down: float, colour: Colour
    ) -> None:
        white, shade = self.palette.white, blend(colour, self.palette.black, 0.35)
        oval(surface, x, y + down, 0.9 + across / 12, 1 + across / 20, shade)
        for offset, share, ink in (
            (0.0, 1.0, shade),
            (0.06, 0.92, blend(colour, shade, 0.5)),
            (0.12, 0.82, colour),
            (0.36, 0.38, blend(colour, white, 0.3)),
            (0.48, 0.17, white),
        ):
            centre = x - offset * across, y - 1.15 * offset * down
            oval(surface, *centre, across * share, down * share, ink, taper=0.16)

    def _figure(self, surface: Surface, x: int, y: int, text: str, room: int, ink: Colour) -> None:
        lines = 4 if surface.height < 28 else 7
        font.write_within(
            surface, Region(x - room // 2, (y - lines + 1) // 2, room, lines), text, ink
        )

    def _float_away(
        self, surface: Surface, stall: Stall, moment: Moment[Traps], radius: float, worth: str
    ) -> None:
        palette, scale, gone = self.palette, stall.scale, moment.settled
        rise, start = ease_in_out(gone), stall.mouth - scale - radius * TALL
        x = stall.nozzle + (14 * rise + 3 * sin(2 * pi * gone)) * scale
        y, radius = start + (7 * scale - start) * rise, radius + (3.4 * scale - radius) * rise
        for line in range(round(4 * scale * rise)):
            sway = sin(line / scale * 1.3 + 9 * gone) * scale / 2
            surface.pixel(round(x + sway), round(y + radius * TALL) + 1 + line, palette.muted)
        self._balloon(surface, x, y, radius, radius * TALL, self._rubber)
        if gone > 0.65:
            ink = blend(palette.text, palette.win, 3 * gone - 2)
            self._figure(surface, stall.nozzle, stall.floor * 5 // 8, worth, 36 * scale, ink)

    def _pop(self, surface: Surface, stall: Stall, moment: Moment[Traps], radius: float) -> None:
        palette, scale, flown = self.palette, stall.scale, moment.settled
        x, y = stall.nozzle, stall.mouth - radius * TALL
        shades = self._rubber, blend(self._rubber, palette.black, 0.35)
        if flown < 0.12:
            oval(surface, x, y, radius * (1 + 3 * flown), radius * (1 + 3 * flown), palette.white)
        rag = art_of("pump")["rag"]
        left, inked = x - rag.width // 2 * scale, dict(zip("bB", shades, strict=True))
        rag.draw(surface, left, stall.mouth - rag.height * scale, inked, scale)
        reach, fall = radius + 22 * scale * ease_out(flown), 3 * stall.floor * flown**3
        for shred, (left, top) in enumerate(debris(22 * scale, x, y, reach, fall, moment.salt)):
            rest = stall.floor - round(scatter(shred, 7))
            width = 1 + shred % (2 + scale)
            surface.box(left, min(top, rest), width, 1, shades[shred % 2])
            if top < rest:
                surface.box(left + shred % 2 * width, top + 1, scale, scale, shades[1])
        font.write(
            surface, stall.floor // 2 - 5 * scale, "POP!", scale, palette.gold, palette.lose, x
        )

    def _gauge(
        self, surface: Surface, stall: Stall, moment: Moment[Traps], ladder: tuple[str, ...]
    ) -> None:
        palette, row = self.palette, surface.height - 2
        pitch = max(2, min((surface.width - 2) // PLACES, 6))
        left, traps = (surface.width - pitch * PLACES + 1) // 2, moment.outcome
        for notch in range(PLACES):
            mark = str(notch + 1) if pitch > 2 else "·"
            ink, paper = palette.muted, palette.surface
            if traps and notch in traps.traps:
                mark, ink, paper = "✗", palette.on_bright, palette.lose
            elif notch < moment.height:
                mark, ink, paper = "✓", palette.on_bright, palette.win
            elif notch == moment.height and not traps:
                mark, ink, paper = "?", palette.on_bright, palette.gold
            surface.text(left + notch * pitch, row, mark.center(pitch - 1), ink, paper, True)
        if traps:
            notch, ink = traps.pops_on_press - 1, palette.lose
            note = f"first trap: press {traps.pops_on_press}"
        else:
            notch, ink = moment.height, palette.gold
            note = f"press {notch + 1} pays {ladder[notch + 1]}"
        x = left + notch * pitch + (pitch - 1) // 2
        if x + len(note) + 2 < surface.width:
            surface.text(x, row + 1, f"▲ {note}", ink, bold=True)
        else:
            surface.text(x - len(note) - 1, row + 1, f"{note} ▲", ink, bold=True)


@lru_cache(4)
def _backdrop(stall: Stall, palette: Palette) -> Surface:
    """The tent, its bunting, the counter, and the parts of the pump that stand still."""
    surface, scale = Surface(stall.width, stall.height, palette.sky), stall.scale
    art, ink = art_of("pump"), inks(lamplit(palette))
    stripe = blend(palette.sky, palette.lose, 0.13)
    for count, x in enumerate(range(0, stall.width, 8 * scale)):
        surface.box(x, 0, 4 * scale, stall.floor, stripe)
        flag = blend(palette.sky, ink["rgbw"[count % 4]], 0.55)
        for line in range(3 * scale):
            surface.box(x + scale + line, line, 6 * scale - 1 - 2 * line, 1, flag)
    surface.box(0, stall.floor, stall.width, 2 * stall.height, palette.background)
    surface.box(0, stall.floor, stall.width, scale, ink["O"])
    for step in range(60 * scale):
        surface.box(*stall.hose(step / (60 * scale)), scale, scale, ink["B"])
    for name, x in ("barrel", stall.pump), ("nozzle", stall.nozzle):
        part = art[name]
        left, top = x - part.width // 2 * scale, stall.floor - part.height * scale
        part.draw(surface, left, top, ink, scale)
    return surface


TABLE = LadderTable(
    PumpBoard,
    (RISK,),
    verb="Start",
    step_verb="Pump",
    prompt=partial(climb_or_cash_out, first="Give it a first press"),
    plan=(steps_setting("Presses", PLACES - min(TRAPS.values())),),
    invitation=lambda params: (
        f"The {PLACES} notches hide {counted(TRAPS[params.difficulty], 'trap')}. "
        "Press space to start."
    ),
)
