"""Slots: a pull of the lever spins three reels, which stop one by one."""

from math import floor, log10, pi, sin

from textual import events

from tui_casino.games.credits import briefly, shown
from tui_casino.games.slots import LINES, ROWS, Reels, SlotsParams, Win, symbol_at, wins
from tui_casino.games.text import counted, read_whole
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import clamp, scatter
from tui_casino.ui.art.palette import blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.offers import chance_and_top_prize
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.slots_machine import (
    Machine,
    cabinet,
    line_colour,
    mark_line,
    mark_prize,
    paintwork,
    stopped,
    tile,
)
from tui_casino.ui.tables.table import Setting, Table

STOP_TIMES = 0.85, 1.2, 1.55
"""Seconds from the pull until each reel is still. They are the same whatever it will show."""
RUN_UP, BRAKING, PULL = 0.15, 0.4, 0.4
SPEED = 8
"""Symbols a second."""
BLUR_FRAME = 0.05
"""A blur needs fewer pictures than a reel that the eye can follow."""
LAST_SYMBOLS = 2
"""How many pass between the blur and the stop. They are the strip's own."""
UNPLAYED = Reels((0, 3, 18))
BIG_WIN = 10

Spin = Play[SlotsParams, Reels]


def place_on_strip(start: int, stop: int, run: float, left: float) -> tuple[float, bool]:
    """Where a reel is, so long after the pull and before its stop, and whether it is a blur."""
    if left < BRAKING:
        share = clamp(left / BRAKING)
        overshoot = 1.4 * (share - 1)
        return stop + LAST_SYMBOLS * share**2 * (share + overshoot), False
    if run < RUN_UP:
        return start - SPEED * run**2 / (2 * RUN_UP), False
    return start - SPEED * (run // BLUR_FRAME * BLUR_FRAME - RUN_UP / 2), True


def fanfare(play: Spin) -> float:
    """How much there is to celebrate: 0 for a loss, about 1 for the least win, 3.5 for the best."""
    return 1 + log10(play.view.multiplier) if play.view.multiplier else 0


class SlotsBoard(Board[SlotsParams, Reels]):
    @property
    def moving(self) -> bool:
        play = self.stage.shown
        return bool(self.stage.flying or (play and self.now() < play.lands + fanfare(play)))

    def flight(self, play: Spin) -> float:
        return STOP_TIMES[-1]

    async def on_click(self, event: events.Click) -> None:
        machine = Machine.fit(*self.size)
        if event.button == 1 and 0 <= event.x - machine.left < machine.reach:
            await self.run_action("screen.main")

    def paint(self, surface: Surface) -> None:
        size, stage = (surface.width, surface.height), self.stage
        machine, last = Machine.fit(*size), stage.shown
        surface.paste(0, 0, cabinet(machine, stage.params, size, self.palette))
        reels = last.outcome if last and last.outcome else UNPLAYED
        if stage.flying:
            self._spin(surface, machine, reels, stage.flying[-1])
        elif last and last.view.params == stage.params and last.view.multiplier:
            self._win(surface, machine, last, tuple(wins(stage.params, reels)))
        else:
            surface.paste(*machine.corner, stopped(machine, reels, (), self.lit))
            self._fittings(surface, machine, f"{counted(stage.params.lines, 'line')} in play")

    def _spin(self, surface: Surface, machine: Machine, before: Reels, play: Spin) -> None:
        assert play.outcome is not None
        run, (x, y) = min(self.now() - play.starts, STOP_TIMES[-1]), machine.corner
        for reel, (start, stop) in enumerate(zip(before.stops, play.outcome.stops, strict=True)):
            place, blurred = place_on_strip(start, stop, run, STOP_TIMES[reel] - run)
            whole, rise = divmod(round(place * machine.down), machine.down)
            window = Surface(machine.across, machine.glass[1], self.lit.white)
            for row in range(ROWS + 1):
                face = tile(machine, symbol_at(reel, whole, row), blurred, self.lit)
                window.paste(0, row * machine.down - rise, face)
            surface.paste(x + reel * (machine.across + 1), y, window)
        self._fittings(surface, machine, "", int(run * 8), sin(pi * clamp(run / PULL)))

    def _win(self, surface: Surface, machine: Machine, play: Spin, won: tuple[Win, ...]) -> None:
        assert play.outcome is not None
        palette, length = self.lit, fanfare(play)
        since = clamp(self.now() - play.lands, 0, length)
        going_on, beat = since < length, int(since * 8)
        drawn = won[: 1 + beat // 2] if going_on else won
        surface.paste(*machine.corner, stopped(machine, play.outcome, drawn, palette))
        for line, kind in drawn:
            mark_line(surface, machine, line, palette.on_bright, line_colour(line, palette))
            mark_prize(surface, machine, kind, self.palette)
        if going_on:
            self._coins(surface, machine, length, since)
        if going_on and play.view.multiplier >= BIG_WIN and since > length / 3:
            self._banner(surface, machine, briefly(play.view.multiplier), won, beat)
        counted_up = round((play.view.payout or 0) * clamp(2 * since / length))
        self._fittings(surface, machine, f" WIN {shown(counted_up)} ", beat if going_on else None)

    def _fittings(
        self,
        surface: Surface,
        machine: Machine,
        meter: str,
        beat: int | None = None,
        pulled: float = 0,
    ) -> None:
        """The meter, the lights, which run to a beat if there is one, and the lever."""
        palette, middle = self.lit, machine.left + machine.width // 2
        surface.label(middle, machine.foot, meter, palette.white, palette.black, bold=True)
        clear = 7 if machine.head == 1 else 20
        bright = blend(palette.gold, palette.white, 0.4)
        dark = blend(paintwork(palette), palette.gold, 0.4)
        for row in range(machine.top, machine.top + machine.head, 2):
            for n, away in enumerate(range(clear, (machine.width - 1) // 2, 2)):
                lit = beat is None or (n - beat) % 3 == 0
                for x in middle - away, middle + away:
                    surface.text(x, row, "●" if lit else "•", bright if lit else dark)

        x, grade = machine.left + machine.width, machine.grade
        hinge = 2 * machine.corner[1] + machine.glass[1]
        knob = round(hinge - 0.8 * machine.glass[1] * (1 - 1.7 * pulled))
        iron = blend(palette.steel, palette.black, 0.4)
        surface.box(x, hinge - 2 * grade, grade, 4 * grade, iron)
        surface.box(x + grade, min(knob, hinge), 1, abs(hinge - knob) + 1, palette.steel)
        art_of("slots")[f"knob-{grade}"].draw(surface, x, knob - grade, inks(palette))

    def _coins(self, surface: Surface, machine: Machine, length: float, since: float) -> None:
        """A fountain from the tray. A greater win throws more coins, higher and for longer."""
        art, colours, (across, down) = art_of("slots"), inks(self.lit), machine.glass
        for coin in range(floor(6 * length**2)):
            if 0 < (age := (since - scatter(coin) * (length - 0.9)) / 0.9) < 1:
                rise = 2 * down * min(1, length / 2.5) * (0.5 + 0.5 * scatter(coin, 1))
                drift = (scatter(coin, 2) - 0.5) * across * (0.3 + age)
                x = machine.left + machine.width / 2 + drift
                y = 2 * machine.foot + 2 - 4 * rise * age * (1 - age)
                face = "edge" if (coin + int(age * 8)) % 3 == 0 else "coin"
                art[f"{face}-{machine.grade}"].draw(surface, round(x), round(y), colours)

    def _banner(
        self, surface: Surface, machine: Machine, text: str, won: tuple[Win, ...], beat: int
    ) -> None:
        """Across the row that has the least of the win."""
        palette, (x, y), across = self.lit, machine.corner, machine.glass[0]
        crossed = [row for win in won for row in LINES[win.line]]
        y += machine.down * min(range(ROWS), key=crossed.count)
        scale = font.scale_to_fit(text, across - 2, 2 * machine.down)
        surface.fill(x, y, across, machine.down, palette.black)
        bright = palette.white if beat // 2 % 2 else palette.gold
        top = 2 * y + machine.down - (font.HEIGHT * scale + 1) // 2
        font.write(surface, top, text, scale, bright, palette.fire, x + across // 2)


TABLE = Table(
    SlotsBoard,
    (
        Setting[SlotsParams](
            "Lines",
            lambda params: str(params.lines),
            lambda params, text: SlotsParams(read_whole(text, "lines")),
            lambda params, direction: SlotsParams(params.lines + direction),
        ),
    ),
    verb="Spin",
    invitation=lambda params: "Three of a kind on a numbered line wins. A wild stands for any.",
    quotes=chance_and_top_prize,
)
