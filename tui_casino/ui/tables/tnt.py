"""TNT Miner: five reels stop in turn, and the view follows each TNT's blast down the shaft."""

from fractions import Fraction
from functools import lru_cache
from math import inf

from textual import events
from textual.geometry import Region

from tui_casino.games.credits import pay, percent, shown, times
from tui_casino.games.game import NoParams, odds_of
from tui_casino.games.shaft import (
    CHARGES,
    COLUMNS,
    DEPTH,
    EFFECTS,
    STOPS,
    sets_off,
    stratum_at,
    worth,
)
from tui_casino.games.text import counted
from tui_casino.games.tnt import Dug, Shaft
from tui_casino.ui.art import font
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import ease_out, scatter
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface, middle_of
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.offers import Decision, Quotes
from tui_casino.ui.tables.table import Table
from tui_casino.ui.tables.tnt_ground import Pit, dug_ground, gauge, rock, whole_ground
from tui_casino.ui.tables.tnt_timing import FALL, Timing, timing_of

UNTOUCHED = Shaft((), ())
FLAME, SPARKS, SETTLE = 0.22, 0.6, 0.1
"""Seconds for a row to burn, a block's sparks to fly, and a reel to come to rest."""
SYMBOLS_A_SECOND = 11


class TntBoard(Board[NoParams, Shaft]):
    linger = 1.2

    @property
    def paper(self) -> Colour:
        return self.palette.background

    def flight(self, play: Play[NoParams, Shaft]) -> float:
        return timing_of(play.outcome or UNTOUCHED).length

    async def on_click(self, event: events.Click) -> None:
        pit = Pit.fit(*self.size)
        if event.x < pit.width and event.y < pit.top:
            await self.run_action("screen.main")

    def paint(self, surface: Surface) -> None:
        pit, palette = Pit.fit(surface.width, surface.height), self.palette
        play = self.stage.flying[0] if self.stage.flying else self.stage.shown
        shaft = play.outcome if play and play.outcome else UNTOUCHED
        timing = timing_of(shaft)
        seconds = min(self.now() - play.starts if play else inf, timing.length + self.linger)
        dug, depth = timing.dug(seconds), timing.depth(seconds)

        scroll = pit.scroll(depth)
        scene = whole_ground(pit, self.lit).window(scroll, pit.height)
        hollow = dug_ground(pit, self.lit).window(scroll, min(pit.y(depth) - scroll, pit.height))
        scene.rows[: len(hollow.rows)] = hollow.rows
        labels = self._blocks(scene, pit, scroll, shaft, dug)
        if dug and seconds >= timing.length:
            self._digger(scene, pit, scroll, shaft, seconds - timing.length)
        self._falling(scene, pit, scroll, shaft, seconds)
        self._blast(scene, pit, scroll, shaft, seconds)
        scene.show(surface, 0, pit.top)
        for label in labels:
            surface.text(*label, bold=True)
        self._row_numbers(surface, pit, scroll, len(dug))

        for reel in range(STOPS):
            self._reel(surface, pit, reel, shaft, timing, seconds)
        room = max(0, surface.width - pit.width)
        surface.paste(pit.width, pit.top, gauge(pit, room, len(dug), palette))
        self._winnings(surface, pit, dug[-1] if dug else None)

    def _blocks(
        self, scene: Bitmap, pit: Pit, scroll: int, shaft: Shaft, dug: list[Dug]
    ) -> list[tuple[int, int, str, Colour, Colour]]:
        """Draws the special blocks, and gives the labels that go beside them."""
        palette, labels = self.lit, []
        for block in shaft.blocks:
            x, y = pit.x(block.column), pit.y(block.row - 1) - scroll
            if not -pit.down < y < pit.height:
                continue
            sprite, effect, colours = pit.sprite(block.kind), EFFECTS[block.kind], inks(palette)
            text = f"+{effect.rows} rows" if effect.rows else f"+{effect.boost} boost"
            ink, paper = palette.white, palette.black
            if block.row > len(dug):
                scene.box(x - 1, y, pit.across + 1, pit.down, palette.black)
            elif dug[block.row - 1].set_off:
                text, ink, paper = f"✓{text}", palette.on_bright, palette.win
            else:
                text, ink, colours = "missed", palette.steel, dict.fromkeys(colours, colours["S"])
            scene.stamp(sprite, x + (pit.across - sprite.width) // 2, y, colours)
            beside = x + pit.across if block.column <= COLUMNS // 2 else x - len(text) - 1
            labels.append((beside, pit.top + (y + pit.down // 2) // 2, text, ink, paper))
        return labels

    def _digger(self, scene: Bitmap, pit: Pit, scroll: int, shaft: Shaft, since: float) -> None:
        """He is let down on a rope once the blasting is over, clear of the nearby blocks."""
        depth, digger = len(timing_of(shaft).rows), pit.sprite("digger")
        taken = {block.column for block in shaft.blocks if depth - 2 < block.row <= depth}
        column = next(column for column in (2, 0, 4) if column not in taken)
        x = pit.x(column) + pit.across // 2
        top = round((pit.y(depth) - scroll) * ease_out(since / SPARKS)) - digger.height
        scene.box(x - 1, 0, 1, top, blend(self.lit.steel, self.lit.black, 0.4))
        scene.stamp(digger, x - digger.width // 2, top, inks(self.lit))

    def _falling(self, scene: Bitmap, pit: Pit, scroll: int, shaft: Shaft, seconds: float) -> None:
        timing, tnt = timing_of(shaft), pit.sprite("tnt")
        for stop, stopped in zip(shaft.stops, timing.stops, strict=True):
            if stop.tnt and 0 <= (fallen := (seconds - stopped) / FALL) < 1:
                floor = pit.y(timing.depth(seconds)) - scroll
                foot = round(floor * (0.3 + 0.7 * min(1, 1.25 * fallen) ** 2))
                x = pit.x(stop.column) + (pit.across - tnt.width) // 2
                scene.stamp(tnt, x, foot - tnt.height, inks(self.lit))

    def _blast(self, scene: Bitmap, pit: Pit, scroll: int, shaft: Shaft, seconds: float) -> None:
        """Each row burns as wide as the TNT reaches, and throws sparks where a block goes off."""
        palette, timing = self.lit, timing_of(shaft)
        ages = [
            (row, seconds - reached)
            for row, reached in zip(timing.rows, timing.reached, strict=True)
            if 0 <= seconds - reached < self.linger
        ]
        puffs = [
            (column, row.row, 1 - age / FLAME)
            for row, age in ages
            if age < FLAME
            for column in range(COLUMNS)
            if sets_off(shaft.stops[row.stop].column, column)
        ]
        for layer, colour in enumerate((palette.lose, palette.fire, palette.gold)):
            for column, number, heat in puffs:
                wobble = scatter(number, column)
                x = pit.x(column) + pit.across * (0.3 + 0.4 * wobble)
                y = pit.y(number - 0.9 + 0.5 * heat - 0.5 * wobble) - scroll
                if (size := (0.45 + 0.55 * heat - 0.26 * layer) * (0.8 + 0.4 * wobble)) > 0.1:
                    scene.oval(x, y, pit.across * size, pit.down * size * 1.4, colour)
        for row, age in ages:
            if age < FLAME and row.row % 3 == 1:
                x = pit.x(shaft.stops[row.stop].column) + pit.across / 2
                rubble = rock(stratum_at(row.row).name, palette), palette.gold
                y = pit.y(row.row - 2) - scroll
                sparks(scene, x, y, 2 * pit.across, age / FLAME, rubble, row.row)
        for row, age in ages:
            if block := row.set_off:
                x, y = pit.x(block.column) + pit.across / 2, pit.y(row.row - 0.5) - scroll
                colours = palette.white, palette.win if EFFECTS[block.kind].boost else palette.fire
                sparks(scene, x, y, 12 * pit.scale, age / SPARKS, colours, row.row)
            if row.row == DEPTH:
                riches, y = (palette.gold, palette.gem, palette.white), pit.y(DEPTH) - scroll
                sparks(scene, pit.width / 2, y, 24 * pit.scale, age / self.linger, riches, 0)

    def _row_numbers(self, surface: Surface, pit: Pit, scroll: int, depth: int) -> None:
        palette = self.lit
        first = max(1, (scroll - pit.y(0)) // pit.down)
        for row in range(first, min(first + pit.height // pit.down + 2, DEPTH + 1)):
            if 0 <= (y := pit.y(row - 0.5) - scroll) < pit.height:
                place = pit.x(0) - 3, pit.top + y // 2, f"{row:>2}"
                if row == depth:
                    surface.text(*place, palette.on_bright, palette.gold, bold=True)
                else:
                    surface.text(*place, palette.white)

    def _reel(
        self, surface: Surface, pit: Pit, reel: int, shaft: Shaft, timing: Timing, seconds: float
    ) -> None:
        palette, pitch = self.palette, pit.width // STOPS
        text, ink, paper = "", palette.muted, palette.surface
        if not shaft.stops:
            text, symbols = "?", [("tnt", 0.0)]
        elif reel >= timing.stopped(seconds):
            passed, lower = divmod(seconds * SYMBOLS_A_SECOND + reel * 0.37, 1)
            coming = ("blur" if scatter(int(passed) + n, reel) < 0.6 else "blank" for n in (0, 1))
            symbols = [(name, 1.2 * (lower - n)) for n, name in enumerate(coming)]
        else:
            rows = CHARGES[shaft.stops[reel].tnt].rows
            settled = ease_out((seconds - timing.stops[reel]) / SETTLE)
            text, symbols = "blank", [("tnt" if rows else "blank", 0.4 * (settled - 1))]
            if rows:
                blocks = (row.set_off for row in timing.dug(seconds) if row.stop == reel)
                added = sum(EFFECTS[block.kind].rows for block in blocks if block)
                text = f"▼{rows}+{added}" if added else f"▼{rows}"
                if pit.scale > 1 and not added:
                    text = f"▼ {counted(rows, 'row')}"
                ink, paper = palette.on_bright, palette.gold
        left = (pit.width - STOPS * pitch + pit.scale) // 2 + reel * pitch
        places = ((name, 2 * round(3 * pit.scale * lower)) for name, lower in symbols)
        surface.paste(left, 0, window := _window(pit, self.lit, *places))
        surface.text(left, pit.top - 1, text.center(window.width), ink, paper, bold=True)

    def _winnings(self, surface: Surface, pit: Pit, last: Dug | None) -> None:
        palette, room = self.palette, surface.width - pit.width
        multiplier, boost = (last.multiplier, last.boost) if last else (Fraction(0), 1)
        ink = palette.win if multiplier >= 1 else palette.gold if last else palette.muted
        box = Region(pit.width, 0, min(room, 22 * pit.scale), pit.top - 1)
        font.write_within(surface, box, times(multiplier), ink)
        ink, paper = (palette.on_bright, palette.win) if boost > 1 else (palette.muted, None)
        surface.label(
            middle_of(box), pit.top - 1, f" ▲ Boost ×{boost} ", ink, paper, bold=boost > 1
        )


@lru_cache(256)
def _window(pit: Pit, palette: Palette, *symbols: tuple[str, int]) -> Surface:
    """A reel's. Each symbol is named, and is so many pixels below its resting place."""
    width, paper = pit.width // STOPS - pit.scale, blend(palette.black, palette.steel, 0.14)
    surface = Surface(width, 3 * pit.scale, paper)
    for name, lower in symbols:
        sprite = pit.sprite(name)
        x, y = (
            (width - sprite.width + 1) // 2,
            (2 * surface.height - sprite.height) // 4 * 2 + lower,
        )
        sprite.draw(surface, x, y, inks(palette))
    if symbols == (("tnt", 0),):
        x = (width + pit.scale - 1) // 2
        surface.label(x, 2 * pit.scale - 1, "TNT", palette.black, palette.white, bold=True)
    return surface


def _quotes(decision: Decision) -> Quotes:
    """The paytable holds only averages, so this is the bottom's prize before any boost."""
    bottom = odds_of(decision.game, decision.params).prizes[-1]
    return [
        ("Chance", percent(bottom.chance)),
        ("Bottom", shown(pay(decision.stake, worth(DEPTH)))),
    ]


TABLE = Table(
    TntBoard,
    (),
    verb="Blast",
    quotes=_quotes,
    invitation=lambda params: (
        f"Every row dug pays. Reach row {DEPTH} for {times(worth(DEPTH))}, times your boost."
    ),
)
