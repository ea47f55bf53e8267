"""The first three of the leaderboard, on their steps."""

from collections.abc import Sequence
from itertools import count

from tui_casino.house.roster import Account
from tui_casino.ui.art import font
from tui_casino.ui.art.palette import Colour, blend, lamplit
from tui_casino.ui.art.surface import Surface, cells_of
from tui_casino.ui.figures import fitted, tint
from tui_casino.ui.widgets.canvas import Canvas

PLACES = 2, 1, 3
"""From the left."""


class Podium(Canvas):
    _leaders: Sequence[Account] = ()

    @property
    def paper(self) -> Colour:
        return self.palette.felt

    def show(self, leaders: Sequence[Account]) -> None:
        self._leaders = leaders
        self.redraw()

    def paint(self, surface: Surface) -> None:
        palette, scale = self.palette, max(1, surface.height // 8)
        lit = lamplit(palette)
        width = min(22 * scale, surface.width // 3)
        left = (surface.width - 3 * width) // 2
        for x, place in zip(count(left, width), PLACES):
            metal = (lit.gold, lit.steel, lit.fire)[place - 1]
            top, middle = surface.height - (7 - place) * scale, x + width // 2
            surface.fill(x + 1, top, width - 2, surface.height, metal)
            surface.box(x + 1, 2 * top, width - 2, scale, blend(metal, palette.white, 0.5))
            y, ink = top + surface.height - 2 * scale, lit.on_bright
            font.write(surface, y, str(place), scale, ink, ink, middle, small=True)
            for account in self._leaders[place - 1 : place]:
                name = account.player.name
                start = middle - len(cells_of(name, width - 2)) // 2
                surface.name(start, top - 2, name, width - 2, palette.text, bold=True)
                profit = fitted(account.profit, width - 2, sign=True)
                surface.label(middle, top - 1, profit, tint(account.profit, palette))
