"""What a page shows until there is a round to show."""

from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import LISTINGS, art_of
from tui_casino.ui.widgets.canvas import Canvas


class Blank(Canvas):
    def __init__(self, *lines: str) -> None:
        super().__init__()
        self._lines = lines

    def paint(self, surface: Surface) -> None:
        palette, middle, scale = self.palette, surface.width // 2, max(1, surface.height // 16)
        picture = art_of(LISTINGS[0].game)["lobby"]
        width, height = picture.width * scale, picture.height * scale // 2 + 2
        top = (surface.height - height - len(self._lines) - 3) // 2
        surface.fill(middle - width // 2 - 4, top, width + 8, height, palette.felt)
        picture.draw(surface, middle - width // 2, 2 * top + 2, inks(palette), scale)
        surface.label(middle, top + height + 1, "No rounds yet", palette.gold, bold=True)
        for y, line in enumerate(self._lines, top + height + 3):
            surface.label(middle, y, line, palette.muted)
