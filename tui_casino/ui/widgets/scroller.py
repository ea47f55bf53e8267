"""A long page that the arrows and the wheel scroll."""

from textual.containers import VerticalScroll


class Scroller(VerticalScroll):
    def watch_has_focus(self, focused: bool) -> None:
        """It looks the same either way, so all that it holds need not be styled again."""
