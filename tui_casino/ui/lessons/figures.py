"""Pictures that several lessons draw."""

from collections.abc import Sequence
from functools import lru_cache

from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface

BITS = 256


def bits_of(digest: str) -> list[bool]:
    return [bit == "1" for bit in f"{int(digest, 16):0{BITS}b}"]


@lru_cache(64)
def fingerprint(digest: str, side: int, palette: Palette) -> Surface:
    """The first bits of a hash as a square of pixels, so that two can be compared at a glance."""
    surface = Surface(side, side // 2, palette.background)
    ink = (palette.gold, palette.gem, palette.win, palette.fire)[int(digest[-1], 16) % 4]
    for at, bit in enumerate(bits_of(digest)[: side * side]):
        if bit:
            surface.pixel(at % side, at // side, ink)
    return surface


def draw_panel(
    surface: Surface, x: int, y: int, width: int, height: int, title: str, ink: Colour
) -> None:
    inner = width - 2
    lines = f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (height - 2), f"╰{'─' * inner}╯"
    for line, text in enumerate(lines, y):
        surface.text(x, line, text, ink)
    if title:
        surface.text(x + (width - len(title)) // 2 - 1, y, f" {title} ", ink, bold=True)


def draw_entry(surface: Surface, x: int, y: int, label: str, text: str, palette: Palette) -> None:
    surface.text(x, y, label, palette.muted)
    x += len(label) + 1
    surface.text(x, y, f" {text}".ljust(35), palette.text, palette.background, bold=True)
    surface.text(x + 1 + len(text), y, "█", palette.gold)


def draw_bars(
    surface: Surface,
    x: int,
    foot: int,
    rows: int,
    shares: Sequence[float],
    inks: Sequence[Colour],
    width: int,
    gap: int = 0,
) -> None:
    """Each is so much of `rows` high, to an eighth of a cell, and stands on the line `foot`."""
    for at, (share, ink) in enumerate(zip(shares, inks, strict=True)):
        whole, eighths = divmod(round(8 * rows * min(share, 1)), 8)
        left = x + at * (width + gap)
        for line in range(whole):
            surface.text(left, foot - line, "█" * width, ink)
        surface.text(left, foot - whole, " ▁▂▃▄▅▆▇"[eighths].strip() * width, ink)


def striped(ink: Colour, at: int, palette: Palette) -> Colour:
    """Tells a bar from its neighbour."""
    return blend(ink, palette.felt, 0.125 * (at % 2))
