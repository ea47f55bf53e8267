"""Ways around the compositor, and around work that it would do twice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Self, cast

from rich.color import ColorSystem
from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui_casino.ui.internals.app import DiscreetApp


class LazyStrip(Strip):
    """To repaint two panels, the compositor asks for every line between them, and uses none."""

    __slots__ = ["_make"]

    def __init__(self, make: Callable[[], list[Segment]], length: int) -> None:
        self._make, self._cell_length = make, length

    def __getattr__(self, name: str) -> Any:
        super().__init__(self._make(), self._cell_length)
        return object.__getattribute__(self, name)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [self] if cuts == [self._cell_length] else super().divide(cuts)


class Window(NamedTuple):
    """Where a widget's content is on the terminal, and what that can show."""

    origin: Offset
    size: Size
    covered: dict[int, set[int]]
    """By line, the columns that other widgets hide."""
    depth: ColorSystem
    grey: bool


class DirectWidget(Widget):
    """It can write to the terminal itself, at a tenth of the cost of Textual's compositor."""

    _window: Window | None = None
    _laid_out: object = None

    def window(self) -> Window | None:
        """None while only the compositor can tell what is where."""
        app, screen = self.app, self._ancestor_screen()
        if screen is None or app._batch_count or not (app._running and screen.is_active):
            return None
        if screen._layout_required or screen._scroll_required or screen._repaint_required:
            return None
        if (layout := screen._compositor.visible_widgets) is not self._laid_out:
            self._laid_out, self._window = layout, self._find_window(layout)
        return self._window

    def write_directly(self, codes: str) -> None:
        self._styles_cache.clear()
        cast(DiscreetApp, self.app).draw(codes)

    def _ancestor_screen(self) -> Screen[Any] | None:
        node = self._parent
        while node is not None and not isinstance(node, Screen):
            node = node._parent
        return node

    def _find_window(self, layout: Mapping[Widget, tuple[Region, Region]]) -> Window | None:
        app, content = self.app, self.content_region
        if app.is_headless or self not in layout or not self.visible:
            return None
        if not layout[self][1].contains_region(content):
            return None
        covered: dict[int, set[int]] = {}
        for other, (region, clip) in takewhile(lambda pair: pair[0] is not self, layout.items()):
            cover = region.intersection(clip).intersection(content).translate(-content.offset)
            for y in cover.line_range if cover.area and other.visible else ():
                covered.setdefault(y, set()).update(cover.column_range)
        depth = app.console._color_system or ColorSystem.STANDARD
        return Window(content.offset, content.size, covered, depth, app.no_color)


class BriskScreen(Screen[None]):
    """Textual styles, lays out and paints a new screen twice over."""

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        event.prevent_default()
        event.refresh_styles = False  # A change of theme reaches every screen as it is made.
        is_new = not self.outer_size
        super()._on_screen_resume(event)
        if is_new and self.is_active and self.outer_size and not self.app._batch_count:
            self._repaint_required = False

    def refresh(self, *regions: Region, **how: bool) -> Self:
        if how == {"layout": True}:  # As after a mount. A layout marks what it has moved.
            how["repaint"] = False
        return super().refresh(*regions, **how)

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:
            super()._screen_resized(size)
