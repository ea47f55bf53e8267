"""The lobby's key hints, in columns over as many lines as it is given."""

from itertools import zip_longest
from math import ceil

from textual.content import Content

from tui_casino.ui.widgets.line import Hint, KeyBar

LEAST_GAP, WIDEST_GAP = 2, 6


class DoorBar(KeyBar):
    def render(self) -> Content:
        if self.size.height < 2:
            return super().render()
        return self._grid(self._hints) or super().render()

    def _grid(self, hints: list[Hint]) -> Content | None:
        """None if they do not fit."""
        height = self.size.height
        columns = [
            [hint.content for hint in hints[at * height :][:height]]
            for at in range(ceil(len(hints) / height))
        ]
        widths = [max(cell.cell_length for cell in column) for column in columns]
        gap = min(WIDEST_GAP, (self.size.width - sum(widths)) // max(1, len(columns) - 1))
        if gap < LEAST_GAP:
            return None
        return Content("\n").join(
            Content(" " * gap).join(
                cell.truncate(width, pad=True) for cell, width in zip(row, widths, strict=True)
            )
            for row in zip_longest(*columns, fillvalue=Content())
        )
