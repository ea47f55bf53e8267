"""A row of figures, each under its name."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_casino.ui.art.palette import Colour, Palette
from tui_casino.ui.art.surface import Surface


class Plaque(NamedTuple):
    name: str
    figure: str
    ink: Colour


def draw_plaques(
    surface: Surface, left: int, top: int, plaques: Sequence[Plaque], palette: Palette
) -> None:
    """Two lines high, with the same margin on the right."""
    room = surface.width - 2 * left + 1
    for index, (name, figure, ink) in enumerate(plaques):
        x, end = (left + room * n // len(plaques) for n in (index, index + 1))
        surface.fill(x, top, end - x - 1, 2, palette.felt)
        surface.label((x + end - 1) // 2, top, name, palette.muted)
        surface.label((x + end - 1) // 2, top + 1, figure, ink, bold=True)
