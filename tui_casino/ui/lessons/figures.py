"""Pictures that several lessons draw."""

from collections.abc import Sequence
from functools import lru_cache

from tui_casino.fair.seeds import commit
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import zoom_of

BITS = 256


def bits_of(digest: str) -> list[bool]:
    return [bit == "1" for bit in f"{int(digest, 16):0{BITS}b}"]


@lru_cache(64)
def fingerprint(digest: str, side: int, palette: Palette, zoom: int = 1) -> Surface:
    """The first bits of a hash as a square of pixels, so that two can be compared at a glance."""
    surface = Surface(side * zoom, side * zoom // 2, palette.background)
    ink = (palette.gold, palette.gem, palette.win, palette.fire)[int(digest[-1], 16) % 4]
    for at, bit in enumerate(bits_of(digest)[: side * side]):
        if bit:
            surface.box(at % side * zoom, at // side * zoom, zoom, zoom, ink)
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
        surface.fill(left, foot - whole + 1, width, whole, ink)
        surface.text(left, foot - whole, " ▁▂▃▄▅▆▇"[eighths].strip() * width, ink)


def draw_level(surface: Surface, y: int, palette: Palette) -> None:
    """A dashed line across the bars, which spares their tips."""
    for x, (char, _, paper, _) in enumerate(surface.rows[y]):
        if char == " ":
            surface.text(x, y, "╌", palette.text if paper == palette.felt else palette.on_bright)


def striped(ink: Colour, at: int, palette: Palette) -> Colour:
    """Tells a bar from its neighbour."""
    return blend(ink, palette.felt, 0.125 * (at % 2))


class Wing:
    """A panel at the left or the right edge, with room for a fingerprint and two lines under it."""

    def __init__(self, surface: Surface, right: bool, title: str, palette: Palette) -> None:
        self.surface, self.palette, self.zoom = surface, palette, zoom_of(surface)
        width, height = 6 + 16 * self.zoom, 4 + 8 * self.zoom
        x, y = surface.width - width - 1 if right else 2, 3 * self.zoom - 2
        draw_panel(surface, x, y, width, height, title, palette.muted)
        self.left, self.top, self.foot = x + 3, y + 1, y + height - 3

    def say(self, text: str) -> None:
        x, y = self.left + 8 * self.zoom, self.top + 4 * self.zoom
        self.surface.label(x, y, text, self.palette.text)

    def show(self, seed: str, note: str) -> None:
        digest, surface, palette = commit(seed), self.surface, self.palette
        surface.paste(self.left, self.top, fingerprint(digest, 16, palette, self.zoom))
        surface.text(self.left, self.foot, note, palette.gold)
        surface.text(self.left, self.foot + 1, f"hash {self.cut(digest)}", palette.text)

    def cut(self, text: str) -> str:
        return f"{text[: 16 * self.zoom - 6]}…"
