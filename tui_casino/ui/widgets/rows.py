"""A list under headings, with one row chosen. It draws only the rows in view."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from textual import events
from textual.message import Message

from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.widgets.canvas import Canvas

Cells: TypeAlias = Sequence[tuple[str, Colour]]
MARGINS = 3
"""For the pointer and the scroll bar."""


class Column(NamedTuple):
    heading: str
    width: int
    align: str = ">"


class Rows(Canvas):
    wheel = 1
    count = chosen = top = 0

    class Picked(Message):
        def __init__(self, index: int, again: bool) -> None:
            super().__init__()
            self.index, self.again = index, again

    class Scrolled(Message):
        def __init__(self, by: int) -> None:
            super().__init__()
            self.by = by

    @property
    def in_view(self) -> int:
        return max(1, self.size.height - 1)

    def columns(self, width: int) -> Sequence[Column]:
        """A space follows each."""
        raise NotImplementedError

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        raise NotImplementedError

    def show(self, count: int, chosen: int) -> None:
        self.count, self.chosen = count, chosen
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.x == self.size.width - 1 and self.count > self.in_view:
            above = (event.y - 1) / self.in_view < self.chosen / self.count
            self.post_message(self.Scrolled(-self.in_view if above else self.in_view))
        elif 0 < event.y <= self.count - self.top:
            index = self.top + event.y - 1
            self.post_message(self.Picked(index, again=index == self.chosen))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(self.wheel))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-self.wheel))

    def paint(self, surface: Surface) -> None:
        palette, columns, room = self.palette, self.columns(surface.width - MARGINS), self.in_view
        self.top = max(0, self.chosen - room + 1, min(self.top, self.chosen, self.count - room))
        _write(surface, 0, columns, [(each.heading, palette.muted) for each in columns], True)
        for y, index in enumerate(range(self.top, min(self.top + room, self.count)), 1):
            cells = self.cells(index, columns)
            if index == self.chosen:
                surface.fill(0, y, surface.width - 1, 1, palette.gold)
                surface.text(0, y, "▸", palette.on_bright)
                cells = [(text, palette.on_bright) for text, _ in cells]
            _write(surface, y, columns, cells, index == self.chosen)
        if self.count > room:
            thumb = max(1, 2 * room * room // self.count)
            y = 2 + round((2 * room - thumb) * self.top / (self.count - room))
            surface.fill(surface.width - 1, 1, 1, room, palette.surface)
            surface.box(surface.width - 1, y, 1, thumb, palette.muted)


def narrow(text: str) -> str:
    """Someone's text for a cell, where a wide character would push its row out of line."""
    return "".join(char if cell_len(char) == 1 else "?" for char in text[:300])


def _write(surface: Surface, y: int, columns: Sequence[Column], cells: Cells, bold: bool) -> None:
    x = 2
    for (_, width, align), (text, ink) in zip(columns, cells, strict=False):
        cut = text if len(text) <= width else text[: width - 1] + "…"
        surface.text(x, y, f"{cut:{align}{max(width, 0)}}", ink, bold=bold)
        x += width + 1
