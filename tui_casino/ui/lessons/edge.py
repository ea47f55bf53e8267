"""Lesson 5: a thousand players at an honest Roulette wheel, with and without a martingale."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from tui_casino.games.credits import OPENING_BALANCE, shown
from tui_casino.games.roulette import Roulette, RouletteParams, Spin
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Listed
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.plaques import Plaque, draw_plaques
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import Desk, Exhibit, fixed_stream

WHEEL, RED = Roulette(), RouletteParams("red")
PLAYERS, STAKE, SPINS = 1000, 50_00, 280
SPINS_TO_A_COLUMN = 4
COLUMNS = SPINS // SPINS_TO_A_COLUMN
TOP, MARGIN = 4 * OPENING_BALANCE, 7


@lru_cache(8192)
def settled(on_loss: int, stake: int, spin: Spin) -> tuple[int, int]:
    """The profit of one bet on red, and the stake that auto-bet would follow it with."""
    first, staking = WHEEL.seat(STAKE, RED), Staking(on_loss=on_loss)
    run = Run(WHEEL, first, staking, Listed(()), factor=Fraction(stake, STAKE))
    run = run.after([WHEEL.open([run.seat], spin).view(0)])
    return run.profit, run.seat.stake


class Crowd(Exhibit):
    keys, stretches, on_loss = {"space": "Spin"}, True, 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.nights = 0
        self._seat_everyone()

    def _seat_everyone(self) -> None:
        self.balances, self.spins = [OPENING_BALANCE] * PLAYERS, 0
        self.columns = [Counter(self.balances)]
        self._plot: tuple[object, Surface, int] | None = None

    @property
    def done(self) -> bool:
        return self.spins == SPINS

    @property
    def caption(self) -> str:
        if self.done:
            taken = shown(PLAYERS * OPENING_BALANCE - sum(self.balances))
            return f"Every spin was fair, and the house is {taken} ahead."
        return "The solid line is the average." if self.job else "Press space to open the doors."

    def press(self, key: str) -> None:
        self._seat_everyone()
        self.nights += 1
        self.job = self._night()

    def _night(self) -> Iterator[None]:
        stream, stakes = fixed_stream("crowd", self.nights), [STAKE] * PLAYERS
        while self.spins < SPINS:
            for player, balance in enumerate(self.balances):
                if balance:
                    stake, spin = min(stakes[player], balance), WHEEL.draw(stream, RED)
                    profit, stakes[player] = settled(self.on_loss, stake, spin)
                    self.balances[player] += profit
            self.spins += 1
            if self.spins % SPINS_TO_A_COLUMN == 0:
                self.columns.append(Counter(self.balances))
            yield

    def paint(self, surface: Surface, palette: Palette) -> None:
        rows, ahead = surface.height - 3, sum(each > OPENING_BALANCE for each in self.balances)
        surface.paste(MARGIN, 0, self._plotted(surface.width - MARGIN - 2, rows, palette))
        for balance in range(0, TOP + 1, OPENING_BALANCE):
            figure = f"{balance // 100:,}{'+' * (balance == TOP)}"
            surface.text(0, self._line(balance, rows) // 2, figure.rjust(MARGIN - 1), palette.muted)
        plaques = (
            Plaque("Spins", f"{self.spins} of {SPINS}", palette.text),
            Plaque("Ahead", f"{ahead:,}", palette.win),
            Plaque("Broke", f"{self.balances.count(0):,}", palette.lose),
            Plaque("Average", shown(sum(self.balances) // PLAYERS), palette.text),
            Plaque("Richest", shown(max(self.balances)), palette.gold),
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
        for at, column in enumerate(self.columns[drawn:], drawn):
            left, right = (width * n // (COLUMNS + 1) for n in (at, at + 1))
            crowds: Counter[int] = Counter()
            for balance, players in column.items():
                crowds[self._line(balance, rows)] += players
            for y, players in crowds.items():
                ink = palette.win if y < self._line(OPENING_BALANCE, rows) else palette.lose
                shade = blend(palette.background, ink, 0.12 + (players * rows / 3500) ** 0.6)
                plot.box(left, y, right - left, 1, shade)
            mean = sum(balance * players for balance, players in column.items()) / PLAYERS
            plot.box(left, self._line(mean, rows), right - left, 1, palette.text)
        self._plot = look, plot, len(self.columns)
        return plot


class Martingale(Crowd):
    on_loss = 100


EXHIBITS = Crowd, Martingale
