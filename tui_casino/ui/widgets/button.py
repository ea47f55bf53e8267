"""A button that shows its key. It takes no focus, so the table's keys always work."""

from textual.content import Content

from tui_casino.ui.widgets.line import Line

KEY_LOOKS = {True: "bold $primary", False: ""}


class KeyButton(Line):
    def __init__(self, key: str, action: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._key, self._action = key, action

    def offer(self, label: str, enabled: bool = True) -> None:
        key = self._key.replace("enter", "↵").replace("backspace", "⌫")
        if self.has_class("chip"):
            self.show(
                Content.assemble((f"{key} " if key else "", KEY_LOOKS[enabled]), (label, "bold"))
            )
        else:
            self.show(Content.assemble((label, "bold"), f" ({key})"))
        self.set_class(not enabled, "-off")

    async def on_click(self) -> None:
        # Also when greyed out: the screen then says why not.
        await self.run_action(f"screen.{self._action}")
