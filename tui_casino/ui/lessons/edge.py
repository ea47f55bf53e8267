"""Lesson 5: a thousand players at an honest Roulette wheel, with and without a martingale."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil

from tui_casino.games.credits import OPENING_BALANCE, shown
from tui_casino.games.roulette import Roulette, RouletteParams, Spin
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Listed
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.plaques import Plaque, draw_plaques
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import Exhibit, Notebook, fixed_stream

WHEEL, RED = Roulette(), RouletteParams("red")
PLAYERS, STAKE, SPINS = 1000, 50_00, 280
SPINS_TO_A_COLUMN = 2
COLUMNS = SPINS // SPINS_TO_A_COLUMN
RUNG = 2 * STAKE
"""After an even number of level bets, balances are this far apart."""
TOP, MARGIN = 4 * OPENING_BALANCE, 7


@lru_cache(8192)
def settled(on_loss: int, stake: int, spin: Spin) -> tuple[int, int]:
    """The profit of one bet on red, and the stake that auto-bet would follow it with."""
    first, staking = WHEEL.seat(STAKE, RED), Staking(on_loss=on_loss)
    run = Run(WHEEL, first, staking, Listed(()), factor=Fraction(stake, STAKE))
    run = run.after([WHEEL.open([run.seat], spin).view(0)])
    return run.profit, run.seat.stake


class Night:
    """One evening at the wheel. Its seeds are fixed, so a whole class watches the same one."""

    def __init__(self, on_loss: int, number: int) -> None:
        self._on_loss, self._stream = on_loss, fixed_stream("crowd", number)
        self._balances, self._stakes = [OPENING_BALANCE] * PLAYERS, [STAKE] * PLAYERS
        self._columns = [Counter(self._balances)]

    def column(self, at: int) -> Counter[int]:
        """How many players have each balance. It plays on until then, if nobody has yet."""
        while len(self._columns) <= at:
            for _ in range(SPINS_TO_A_COLUMN):
                self._spin()
            self._columns.append(Counter(self._balances))
        return self._columns[at]

    def _spin(self) -> None:
        for player, balance in enumerate(self._balances):
            if balance:
                stake, spin = min(self._stakes[player], balance), WHEEL.draw(self._stream, RED)
                profit, self._stakes[player] = settled(self._on_loss, stake, spin)
                self._balances[player] += profit


night_of = lru_cache(8)(Night)


def _held(column: Counter[int]) -> int:
    return sum(balance * players for balance, players in column.items())


class Crowd(Exhibit):
    keys, stretches, on_loss = {"space": "Spin"}, True, 0

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.nights = 0
        self._seat_everyone()

    def _seat_everyone(self) -> None:
        self._night, self.reached = night_of(self.on_loss, self.nights + 1), 0
        self._plot: tuple[object, Surface, int] | None = None

    @property
    def done(self) -> bool:
        return self.reached == COLUMNS

    @property
    def caption(self) -> str:
        if self.done:
            taken = shown(PLAYERS * OPENING_BALANCE - _held(self._night.column(COLUMNS)))
            return f"Every spin was fair, and the house is {taken} ahead."
        return "The solid line is the average." if self.job else "Press space to open the doors."

    def press(self, key: str) -> None:
        self._seat_everyone()
        self.nights += 1
        self.job = self._watch()

    def _watch(self) -> Iterator[None]:
        while not self.done:
            self.reached += 1
            yield

    def paint(self, surface: Surface, palette: Palette) -> None:
        rows, column = surface.height - 3, self._night.column(self.reached)
        ahead = sum(players for balance, players in column.items() if balance > OPENING_BALANCE)
        surface.paste(MARGIN, 0, self._plotted(surface.width - MARGIN - 2, rows, palette))
        for balance in range(0, TOP + 1, OPENING_BALANCE):
            figure = f"{balance // 100:,}{'+' * (balance == TOP)}"
            surface.text(0, self._line(balance, rows) // 2, figure.rjust(MARGIN - 1), palette.muted)
        plaques = (
            Plaque("Spins", f"{self.reached * SPINS_TO_A_COLUMN} of {SPINS}", palette.text),
            Plaque("Ahead", f"{ahead:,}", palette.win),
            Plaque("Broke", f"{column[0]:,}", palette.lose),
            Plaque("Average", shown(_held(column) // PLAYERS), palette.text),
            Plaque("Richest", shown(max(column)), palette.gold),
        )
        draw_plaques(surface, 2, rows + 1, plaques, palette)

    @staticmethod
    def _line(balance: float, rows: int) -> int:
        return round((1 - min(balance / TOP, 1)) * (2 * rows - 1))

    def _plotted(self, width: int, rows: int, palette: Palette) -> Surface:
        """Only the columns that are new since the last frame are drawn."""
        look = width, rows, palette
        if not self._plot or self._plot[0] != look:
            self._plot = look, Surface(width, rows, palette.background), 0
            start = self._line(OPENING_BALANCE, rows) // 2
            self._plot[1].text(0, start, "╌" * width, palette.muted)
        _, plot, drawn = self._plot
        for at in range(drawn, self.reached + 1):
            column = self._night.column(at)
            left, right = (width * n // (COLUMNS + 1) for n in (at, at + 1))
            crowds: Counter[int] = Counter()
            for balance, players in column.items():
                crowds[self._line(round(balance / RUNG) * RUNG, rows)] += players
            for y, players in sorted(crowds.items()):
                ink = palette.win if y < self._line(OPENING_BALANCE, rows) else palette.lose
                shade = blend(palette.background, ink, 0.12 + (players * rows / 3500) ** 0.6)
                plot.box(left, y, right - left, ceil((2 * rows - 1) * RUNG / TOP), shade)
            plot.box(left, self._line(_held(column) / PLAYERS, rows), right - left, 1, palette.text)
        self._plot = look, plot, self.reached + 1
        return plot


class Martingale(Crowd):
    on_loss = 100


EXHIBITS = Crowd, Martingale
