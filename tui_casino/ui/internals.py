"""Every use of Textual's private names, each with its reason. Each has a test that needs it."""

import asyncio
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple, cast

import textual.app
from rich.color import Color, ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.filter import Monochrome
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from tui_casino.ui.art.xterm import nearest_of_256


class DiscreetApp(App[None]):
    def __init__(
        self, driver_class: type[Driver] | None = None, environ: Mapping[str, str] | None = None
    ) -> None:
        """`environ` describes the player's terminal, if that is not this process's."""
        super().__init__(driver_class)
        Color.downgrade = _downgrade  # type: ignore[assignment]
        Widget._check_refresh = _check_refresh  # type: ignore[assignment]
        Stylesheet._parse_rules = _parse_rules  # type: ignore[assignment]
        # Its own does the same in Python, and takes a fifth of the time that styling does.
        RuleSet.__hash__ = object.__hash__  # type: ignore[method-assign]
        self._drawn: list[str] = []
        if environ is not None:
            self._adopt(environ)

    def draw(self, codes: str) -> None:
        """All that is drawn in one turn of the loop makes one frame."""
        if not self._drawn:
            asyncio.get_running_loop().call_soon(self._send_drawn)
        self._drawn.append(codes)

    def _send_drawn(self) -> None:
        codes, self._drawn = "".join(self._drawn), []
        if codes and self._driver and self._running:
            self._begin_update()
            self._driver.write(codes)
            self._end_update()
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        self._send_drawn()  # Or it would land on top of something newer.
        super()._display(screen, renderable)

    def _adopt(self, environ: Mapping[str, str]) -> None:
        # Textual reads the colour depth and NO_COLOR from the process, which is the server's.
        terminal = {name: environ.get(name, "") for name in ("TERM", "COLORTERM")}
        depth = Console(force_terminal=True, _environ=terminal).color_system or "standard"
        self.console._color_system = ColorSystem[{"256": "EIGHT_BIT"}.get(depth, depth.upper())]
        self.no_color = bool(environ.get("NO_COLOR"))
        self._filters[1:] = [Monochrome()] * self.no_color

    # A crash would print local variables, which can hold seeds.

    def _handle_exception(self, error: Exception) -> None:
        self._crash = error.error if isinstance(error, WorkerFailed) else error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic(Text("".join(traceback.format_exception(self._crash))))


def _check_refresh(widget: Widget, check: Any = Widget._check_refresh) -> None:
    """A widget that changes while its layout is pending would keep its old cached size."""
    widget._layout_updates += widget._layout_required
    check(widget)


def _downgrade(colour: Color, depth: ColorSystem, downgrade: Any = Color.downgrade) -> Any:
    """Rich rounds as if the 256 colours were evenly spaced, which turns dark felt lurid."""
    if depth == ColorSystem.EIGHT_BIT and colour.triplet:
        return Color.from_ansi(nearest_of_256(*colour.triplet))
    return downgrade(colour, depth)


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


def share_the_process() -> None:
    """Mends what in Textual assumes one app to a process. Call it before the first one is made."""
    if hasattr(Strip, "_shared"):
        return
    patches: dict[tuple[object, str], object] = {
        (Strip, "_shared"): True,
        # Each app redirects stdout and stderr while it runs, which unwinds out of order.
        (textual.app, "redirect_stdout"): nullcontext,
        (textual.app, "redirect_stderr"): nullcontext,
        # These caches have the instance in their keys, and so keep closed apps alive.
        (StylesCache, "get_inner_outer"): _without_self(StylesCache.get_inner_outer),
        (XTermParser, "_parse_extended_key"): XTermParser._parse_extended_key.__wrapped__,
        (Strip, "render"): _render,
        (Strip, "divide"): _divide,
    }
    for (owner, name), value in patches.items():
        setattr(owner, name, value)


def _without_self(cached: Any) -> object:
    return staticmethod(lru_cache(1024)(lambda *arguments: cached.__wrapped__(None, *arguments)))


def _render(strip: Strip, console: Console) -> str:
    """Styles and strips are shared, and each would cache its codes for the first depth it met."""
    depth, codes = console._color_system or ColorSystem.STANDARD, Strip.render_ansi
    return "".join(
        [
            f"\x1b[{codes(style, depth)}m{text}\x1b[0m" if style else text
            for text, style, _ in strip._segments
        ]
    )


def _divide(strip: Strip, cuts: list[int], divide: Any = Strip.divide) -> Any:
    """An undivided strip would cache itself, and so be garbage that only a collection frees."""
    whole = [cut for cut in cuts if cut <= strip.cell_length] == [strip.cell_length]
    return [strip] if whole else divide(strip, cuts)


_parsed: dict[object, Any] = {}


def _parse_rules(
    sheet: Stylesheet, css: str, parse: Any = Stylesheet._parse_rules, **how: Any
) -> Any:
    """Each app would parse the same few stylesheets twice, and keep a copy of its own."""
    key = css, *how.items(), *sheet._variables.items()
    if key not in _parsed:
        _parsed[key] = parse(sheet, css, **how)
    return _parsed[key]
