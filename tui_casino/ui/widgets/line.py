"""Text of a fixed size that costs nothing to set again. Users' text is never read as markup."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from tui_casino.ui.widgets.text_canvas import TextCanvas

STARKLY_DISABLED = "$background on $surface"
"""Among sixteen colours, the one grey that shows on a bar looks much like white."""


class Line(TextCanvas):
    _content = Content()

    def show(self, content: Content) -> None:
        if not content.is_same(self._content):
            self._content = content
            self.redraw()

    def render(self) -> Content:
        return self._content


def clickable(content: Content, action: str) -> Content:
    return content.stylize(_link(action))


@lru_cache(256)
def _link(action: str) -> Style:
    return Style.from_meta({"@click": action})


def spread(left: Content, right: Content, width: int, filler: str = " ") -> Content:
    """One at each end. If there is not room for both, the right one stays."""
    gap = width - left.cell_length - right.cell_length
    if gap < 1:
        left, gap = Content(), width - right.cell_length
    return Content.assemble(left, (filler * gap, "$line"), right)


def labelled(*rows: tuple[str, Content | str | tuple[str, str]]) -> Content:
    """A line for each, with labels short enough to leave a whole hash its room."""
    lines = (Content.assemble((label.ljust(10), "$muted"), value) for label, value in rows)
    return Content("\n").join(lines)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith(".") else ".")


class Hint(NamedTuple):
    key: str
    label: str
    action: str = ""
    enabled: bool = True
    spare: bool = False
    """It is left out where there is no room, as the screen shows that key elsewhere."""

    @property
    def content(self) -> Content:
        if not self.enabled:
            return Content.styled(f"{self.key} {self.label}", "$line")
        content = Content.assemble((self.key, "bold $primary"), (f" {self.label}", "$foreground"))
        action = self.action if self.action.startswith("app.") else f"screen.{self.action}"
        return clickable(content, action) if self.action else content


class KeyBar(Line):
    _hints: list[Hint] = []

    def offer(self, hints: list[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.redraw()

    def render(self) -> Content:
        return _in_a_row(tuple(self._hints), self.size.width, self.palette.stark)


@lru_cache(256)
def _in_a_row(offered: tuple[Hint, ...], width: int, stark: bool) -> Content:
    hints = list(offered)
    for spare in [hint for hint in reversed(hints) if hint.spare]:
        if sum(hint.content.cell_length + 2 for hint in hints) - 2 > width:
            hints.remove(spare)
    return Content("  ").join(
        hint.content.stylize(STARKLY_DISABLED) if stark and not hint.enabled else hint.content
        for hint in hints
    )
