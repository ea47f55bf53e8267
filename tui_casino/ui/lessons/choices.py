"""A column of numbered choices, as in a question or an accusation."""

from typing import NamedTuple

from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface


class Choices(NamedTuple):
    left: int
    top: int
    width: int
    pitch: int
    """Lines from one to the next."""

    def index_at(self, y: int) -> int:
        return (y - self.top) // self.pitch

    def draw(
        self,
        surface: Surface,
        index: int,
        text: str,
        chosen: bool,
        palette: Palette,
        right: bool | None = None,
    ) -> None:
        """`right` is None until this choice has been tried."""
        mark, ink = str(index + 1), palette.gold if chosen else palette.muted
        if right is not None:
            mark, ink = ("✓", palette.win) if right else ("✗", palette.lose)
        x, y = self.left, self.top + index * self.pitch + (self.pitch - 1) // 2
        height, tab = 2 * self.pitch - 2, self.pitch // 2 * 2 + 3
        top = 2 * y + 1 - height // 2
        surface.box(x, top, self.width, height, palette.surface if chosen else palette.felt)
        surface.box(x, top, tab, height, ink)
        surface.text(x + tab // 2, y, mark, palette.on_bright, bold=True)
        surface.text(x - 2, y, "▶" * chosen, palette.gold)
        surface.text(x + tab + 2, y, text, palette.text, bold=chosen)
