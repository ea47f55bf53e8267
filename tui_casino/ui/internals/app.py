"""An app that keeps seeds out of crashes, serves a remote terminal, and draws in one piece."""

import asyncio
import traceback
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from rich.color import Color, ColorSystem
from rich.console import Console, RenderableType
from rich.text import Text
from textual._styles_cache import StylesCache
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.filter import Monochrome
from textual.screen import Screen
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
        StylesCache.get_inner_outer = _get_inner_outer  # type: ignore[assignment]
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


# Its own cache has the instance in its keys, and so keeps closed screens alive.
_get_inner_outer = staticmethod(
    lru_cache(1024)(partial(StylesCache.get_inner_outer.__wrapped__, None))
)


def _check_refresh(widget: Widget, check: Any = Widget._check_refresh) -> None:
    """A widget that changes while its layout is pending would keep its old cached size."""
    widget._layout_updates += widget._layout_required
    check(widget)


def _downgrade(colour: Color, depth: ColorSystem, downgrade: Any = Color.downgrade) -> Any:
    """Rich rounds as if the 256 colours were evenly spaced, which turns dark felt lurid."""
    if depth == ColorSystem.EIGHT_BIT and colour.triplet:
        return Color.from_ansi(nearest_of_256(*colour.triplet))
    return downgrade(colour, depth)


_parsed: dict[object, Any] = {}


def _parse_rules(
    sheet: Stylesheet, css: str, parse: Any = Stylesheet._parse_rules, **how: Any
) -> Any:
    """Each app would parse the same few stylesheets twice, and keep a copy of its own."""
    key = css, *how.items(), *sheet._variables.items()
    if key not in _parsed:
        _parsed[key] = parse(sheet, css, **how)
    return _parsed[key]
