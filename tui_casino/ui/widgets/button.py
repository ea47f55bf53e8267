"""A button that shows its key. It takes no focus, so the table's keys always work."""

from textual.content import Content
from textual.style import Style

from tui_casino.ui.widgets.line import STARKLY_DISABLED
from tui_casino.ui.widgets.text_canvas import TextCanvas


class KeyButton(TextCanvas):
    """Its colours are not in the stylesheet, as a change of class costs more than a whole bet."""

    colour = "$primary"
    """Unless it is a small one, of the class `chip`."""

    def __init__(self, key: str, action: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._key, self._action = key.replace("enter", "↵").replace("backspace", "⌫"), action
        self.label, self.enabled = "", True

    def offer(self, label: str, enabled: bool = True) -> None:
        if (label, enabled) != (self.label, self.enabled):
            self.label, self.enabled = label, enabled
            self.redraw()

    @property
    def look(self) -> Style:
        look = (
            "$foreground on $surface" if self.has_class("chip") else f"$on-bright on {self.colour}"
        )
        disabled = STARKLY_DISABLED if self.palette.stark else "$muted 65% on $surface"
        return self.app.stylesheet.parse_style(look if self.enabled else disabled)

    def render(self) -> Content:
        if self.has_class("chip"):
            key = f"{self._key} " if self._key else "", "bold $primary" * self.enabled
            return Content.assemble(key, (self.label, "bold" * self.enabled))
        return Content.assemble((self.label, "bold" * self.enabled), f" ({self._key})")

    async def on_click(self, event: object) -> None:
        # Also when greyed out: the screen then says why not.
        await self.run_action(f"screen.{self._action}")
