"""Every use of Textual's private names, each with its reason. Each has a test that needs it."""

import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import textual.app
from rich.color import Color, ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.filter import Monochrome
from textual.geometry import Region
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
        if environ is not None:
            self._adopt(environ)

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


def direct_access(widget: Widget) -> tuple[ColorSystem, list[Region]] | None:
    """If the widget may write to the terminal itself: the colour depth, and what covers it.

    Going through the compositor costs several times as much for each frame.
    """
    app, screen = widget.app, widget.screen
    if app.is_headless or app.no_color or app._batch_count or not app._running:
        return None
    if not screen.is_active or screen._layout_required or screen._scroll_required:
        return None
    covers: list[Region] = []
    for other, (region, clip) in screen._compositor.visible_widgets.items():  # From the front.
        if other is widget:
            depth = app.console._color_system or ColorSystem.STANDARD
            return (depth, covers) if clip.contains_region(region) else None
        if other.visible and region.overlaps(widget.region):
            covers.append(region.intersection(clip))
    return None


def write_directly(widget: Widget, codes: str, stale: list[Region]) -> None:
    app, gutter = widget.app, widget.content_offset
    widget._styles_cache.set_dirty(*(region.translate(gutter) for region in stale))
    if app._driver:
        app._begin_update()
        app._driver.write(codes)
        app._end_update()
        app._driver.flush()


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
        (Stylesheet, "_parse_rules"): _parse_rules,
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
    """Each app would parse the same few stylesheets, and keep a copy of its own."""
    key = css, *how.items(), *sheet._variables.items()
    if key not in _parsed:
        _parsed[key] = parse(sheet, css, **how)
    return _parsed[key]
