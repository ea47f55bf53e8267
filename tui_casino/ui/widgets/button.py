"""A button that shows its key. It takes no focus, so the table's keys always work."""

from textual.content import Content

from tui_casino.ui.widgets.line import Line


class KeyButton(Line):
    def __init__(self, key: str, action: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._key, self._action = key, action

    def offer(self, label: str, enabled: bool = True) -> None:
        self.show(Content.assemble((label, "bold"), f" ({self._key})" if self._key else ""))
        self.set_class(not enabled, "-off")

    async def on_click(self) -> None:
        # Also when greyed out: the screen then says why not.
        await self.run_action(f"screen.{self._action}")
