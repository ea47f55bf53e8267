"""The widget that every picture is drawn on. It repaints only the cells that changed."""

from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import NULL_SPACING, Region, Size
from textual.strip import Strip

from tui_casino.ui.art.palette import PALETTES, Colour, Palette
from tui_casino.ui.art.surface import COVERED, Cell, Surface
from tui_casino.ui.internals.drawing import DirectWidget, LazyStrip
from tui_casino.ui.widgets.cells import codes_for

_look, _char = itemgetter(1, 2, 3), itemgetter(0)


class Canvas(DirectWidget):
    ALLOW_SELECT = False

    _surface: Surface | None = None
    _painted_in: Palette | None = None
    _painting_in: Palette | None = None
    """A picture asks for its palette many times, and the app's theme is slow to read."""

    @property
    def palette(self) -> Palette:
        return self._painting_in or PALETTES[self.app.theme]

    @property
    def paper(self) -> Colour:
        return self.palette.background

    def paint(self, surface: Surface) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        window = self.window() if self._surface else None
        size = window.size if window else self.size
        if (before := self._current(size)) is None:
            self._surface = None
            super().refresh()
            return
        pairs = enumerate(zip(before.rows, self._paint(size).rows, strict=True))
        if not (changed := [(y, old, new) for y, (old, new) in pairs if old != new]):
            return
        if window:
            self.write_directly(codes_for(changed, window))
        else:
            super().refresh(*(_span(*row) for row in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.gutter != NULL_SPACING or self.app.no_color or crop.width != self.size.width:
            return super().render_lines(crop)
        # With no border or filter to apply, Textual's own pass over each line is pure cost.
        surface = self._latest_surface()
        return [_strip(surface, y) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return _strip(self._latest_surface(), y)

    def _latest_surface(self) -> Surface:
        return self._current(self.size) or self._paint(self.size)

    def _current(self, size: Size) -> Surface | None:
        """The last picture, unless the size or the theme has changed since."""
        surface = self._surface
        fits = surface and (surface.width, surface.height) == size
        return surface if fits and self._painted_in is self.palette else None

    def _paint(self, size: Size) -> Surface:
        self._surface, self._painted_in = Surface(*size, self.paper), self.palette
        if size.area:
            self._painting_in = self._painted_in
            self.paint(self._surface)
            self._painting_in = None
            self._surface.mend()
        return self._surface


def _strip(surface: Surface, y: int) -> Strip:
    if y >= surface.height:
        return Strip.blank(surface.width)
    return LazyStrip(partial(_segments, surface.rows[y]), surface.width)


def _segments(row: list[Cell]) -> list[Segment]:
    runs = groupby(row, _look)
    return [Segment("".join(map(_char, cells)), _style(*look)) for look, cells in runs]


def _span(y: int, old: list[Cell], new: list[Cell]) -> Region:
    columns = [x for x, cell in enumerate(new) if cell != old[x]]
    start, stop = columns[0], columns[-1] + 1
    # Half of a wide character cannot be repainted.
    start -= new[start][0] == COVERED
    stop += stop < len(new) and new[stop][0] == COVERED
    return Region(start, y, stop - start, 1)


@lru_cache(4096)
def _style(ink: Colour, paper: Colour, bold: bool) -> Style:
    colour, background = (Color.from_rgb(*value.to_bytes(3)) for value in (ink, paper))
    return Style(color=colour, bgcolor=background, bold=bold or None)
