"""Styled text of a fixed size, set in a canvas's cells, so that a change to it is cheap to draw."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

from textual import events
from textual.color import BLACK, WHITE
from textual.content import Content
from textual.geometry import Region
from textual.style import Style

from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.surface import COVERED, Cell, Surface, cells_of
from tui_casino.ui.widgets.canvas import Canvas


class Run(NamedTuple):
    """Text in one style."""

    cells: tuple[Cell, ...]
    wide: bool
    action: str


class TextCanvas(Canvas):
    """Of the styles it knows colours, bold and reverse, alignment, wrapping and the ellipsis."""

    _links: list[tuple[Region, str]] = []

    def render(self) -> Content:
        raise NotImplementedError

    @property
    def look(self) -> Style:
        return self.visual_style

    @property
    def paper(self) -> Colour:
        return _colours(self.look)[1]

    def paint(self, surface: Surface) -> None:
        styles, lines, self._links = self.styles, self._lines(surface.width), []
        top = (surface.height - len(lines)) // 2 * (styles.content_align_vertical == "middle")
        for y, runs in enumerate(lines, top):
            row: list[Cell] = []
            spare = surface.width - sum(len(run.cells) for run in runs)
            left = spare // 2 if spare > 0 and styles.text_align == "center" else 0
            for cells, _, action in runs:
                if action:
                    self._links.append((Region(left + len(row), y, len(cells), 1), action))
                row += cells
            if spare < 0 and styles.text_overflow == "ellipsis":
                row[surface.width - 1] = ("…", *row[surface.width - 1][1:])
            surface.lay(left, y, row, any(run.wide for run in runs))

    def refresh(self, *regions: Region, **how: Any) -> Self:
        self._surface = None
        return super().refresh(*regions, **how)

    def notify_style_update(self) -> None:
        self._surface = None
        super().notify_style_update()

    async def on_click(self, event: events.Click) -> None:
        spot = event.screen_offset - self.content_region.offset
        for action in [action for region, action in self._links if region.contains_point(spot)]:
            event.stop()
            await self.run_action(action)

    def _lines(self, width: int) -> list[list[Run]]:
        content = self.render()
        if self.styles.text_wrap == "wrap":
            content = Content("\n").join(content.wrap(width))
        lines: list[list[Run]] = [[]]
        for text, style in content.render(self.look, "", self.app.stylesheet.parse_style):
            first, *others = text.split("\n")
            lines[-1].append(_run(first, style))
            for other in others:
                lines.append([_run(other, style)])
        return lines


@lru_cache(1024)
def _colours(style: Style) -> tuple[Colour, Colour]:
    """The ink and the paper."""
    behind = style.background or BLACK
    ink, paper = (int.from_bytes(c.rgb) for c in (behind + (style.foreground or WHITE), behind))
    return (paper, ink) if style.reverse else (ink, paper)


@lru_cache(2048)
def _run(text: str, style: Style) -> Run:
    (ink, paper), bold = _colours(style), bool(style.bold)
    chars = [*text] if text.isascii() else cells_of(text, 2 * len(text))
    cells = tuple([(char, ink, paper, bold) for char in chars])
    return Run(cells, COVERED in chars, style.meta.get("@click", ""))
