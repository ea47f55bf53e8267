"""How this visit has gone at one table, beside what the long run will bring."""

from itertools import accumulate, islice
from math import ceil
from typing import Any

from tui_casino.games.credits import briefly, percent, signed, times
from tui_casino.games.game import View, odds_of
from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import tint
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.widgets.canvas import Canvas


class VisitPanel(Canvas):
    BORDER_TITLE = "This visit"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting

    def update(self) -> None:
        rtp = odds_of(self._sitting.game, self._sitting.stage.params).rtp
        if self.border_subtitle != (subtitle := f"long run {percent(rtp)}"):
            self.border_subtitle = subtitle
        self.redraw()

    def paint(self, surface: Surface) -> None:
        sitting, totals, palette = self._sitting, self._sitting.totals, self.palette
        self._row(surface, 0, "Rounds", f"{totals.rounds:,}", palette.text)
        self._row(surface, 1, "Profit", signed(totals.profit), tint(totals.profit, self.palette))
        room = surface.height - 2
        if room < 1:
            return
        if not sitting.results:
            surface.label(surface.width // 2, 2 + room // 2, "No rounds yet", palette.muted)
        elif room == 1:
            self._strip(surface, 2)
        elif room < 9:
            self._chart(surface, 2, room - 1)
            self._strip(surface, surface.height - 1)
        else:
            height = min(6, room // 3 + 1)
            self._chart(surface, 3, height)
            self._list(surface, 4 + height)

    def _row(self, surface: Surface, y: int, label: str, figure: str, ink: Colour) -> None:
        if len(label) + len(figure) < surface.width:
            surface.text(0, y, label, self.palette.muted)
        surface.text(surface.width - len(figure), y, figure, ink)

    def _chart(self, surface: Surface, top: int, lines: int) -> None:
        """The profit after each of the latest rounds, as bars that rise or hang from zero."""
        latest = list(islice(reversed(self._sitting.results), surface.width))
        losses = (-_net(view) for _, view in latest[:-1])
        profits = list(accumulate(losses, initial=self._sitting.totals.profit))[::-1]
        high, low = max(0, *profits), min(0, *profits)
        scale = 2 * lines / (high - low or 1)
        zero = 2 * top + max(high > 0, min(round(high * scale), 2 * lines - (low < 0)))
        width = max(1, min(3, surface.width // len(profits)))
        for index, profit in enumerate(profits):
            room = zero - 2 * top if profit > 0 else 2 * (top + lines) - zero
            length = min(ceil(abs(profit) * scale), room)
            y, tip = (zero - length,) * 2 if profit > 0 else (zero, zero + length - 1)
            ink = tint(profit, self.palette)
            surface.box(index * width, y, width, length, blend(self.paper, ink, 0.3))
            surface.box(index * width, max(tip, 2 * top), width, 1, ink)

    def _strip(self, surface: Surface, y: int) -> None:
        x = 0
        for _, view in reversed(self._sitting.results):
            text = briefly(view.multiplier)
            if x + len(text) > surface.width:
                break
            surface.text(x, y, text, tint(_net(view), self.palette), bold=x == 0)
            x += len(text) + 1

    def _list(self, surface: Surface, top: int) -> None:
        latest = reversed(self._sitting.results)
        for y, (nonce, view) in zip(range(top, surface.height), latest, strict=False):
            label = f"#{nonce:<4} {times(view.multiplier)}"
            self._row(surface, y, label, signed(_net(view)), tint(_net(view), self.palette))


def _net(view: View[Any]) -> int:
    return (view.payout or 0) - view.wagered
