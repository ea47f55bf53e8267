"""Mends what in Textual assumes one app to a process."""

from contextlib import nullcontext
from typing import Any

import textual.app
from rich.color import ColorSystem
from rich.console import Console
from textual._xterm_parser import XTermParser
from textual.strip import Strip


def share_the_process() -> None:
    """Call it before the first app is made."""
    if hasattr(Strip, "_shared"):
        return
    patches: dict[tuple[object, str], object] = {
        (Strip, "_shared"): True,
        # Each app redirects stdout and stderr while it runs, which unwinds out of order.
        (textual.app, "redirect_stdout"): nullcontext,
        (textual.app, "redirect_stderr"): nullcontext,
        # This cache has the instance in its keys, and so keeps closed apps alive.
        (XTermParser, "_parse_extended_key"): XTermParser._parse_extended_key.__wrapped__,
        (Strip, "render"): _render,
        (Strip, "divide"): _divide,
    }
    for (owner, name), value in patches.items():
        setattr(owner, name, value)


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
