"""Stacks of chips, seen from a seat at the table."""

from functools import lru_cache
from pathlib import Path

from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import inks, sprites
from tui_casino.ui.art.surface import Surface

CHIPS = {
    500_000_00: "o",
    100_000_00: "b",
    25_000_00: "e",
    5_000_00: "r",
    1_000_00: "g",
    500_00: "o",
    100_00: "S",
    25_00: "e",
    5_00: "r",
    1_00: "b",
}
"""What each is worth, and the letter of its ink."""
_ART = sprites(Path(__file__).with_suffix(".art"))


def draw_stacks(
    surface: Surface, x: int, foot: int, amount: int, room: tuple[int, int], palette: Palette
) -> None:
    """Centred on `x` and standing on the line `foot`, in so many cells across and down.

    The smallest chips are left out if they do not fit, so the figure belongs beside them.
    """
    if not amount:
        return
    width, height = room
    step = 2 if height > 3 and width >= _ART["top-2"].width else 1
    top, *edges = (_ART[f"{name}-{step}"] for name in ("top", "chip", "other"))
    base = 2 * (foot + 1) - edges[0].height
    lid = top.height - edges[0].height
    stacks = _stacks(amount, max(1, (2 * height - top.height) // step))
    stacks = stacks[: max(1, (width + 1) // (top.width + 1))]
    left = x - (len(stacks) * (top.width + 1) - 1) // 2
    for column, stack in enumerate(stacks):
        at = left + column * (top.width + 1)
        for level, letter in enumerate(stack):
            edges[level % 2].draw(surface, at, base - level * step, _shades(letter, palette))
        top.draw(surface, at, base - len(stack) * step - lid, _shades(stack[-1], palette))


@lru_cache(32)
def _shades(letter: str, palette: Palette) -> dict[str, Colour]:
    colour = inks(lamplit(palette))[letter]
    return {
        "#": blend(colour, palette.black, 0.12),
        "+": blend(colour, palette.white, 0.3),
        "=": blend(colour, palette.black, 0.4),
        "w": palette.white,
    }


@lru_cache(64)
def _stacks(amount: int, tallest: int) -> list[str]:
    """The fewest chips that make the amount, the dearest first. Small change is one chip."""
    chips, rest = "", amount
    for worth, letter in CHIPS.items():
        count, rest = divmod(rest, worth)
        chips += letter * min(count, 32)
    chips = chips or "s"
    return [chips[first : first + tallest] for first in range(0, len(chips), tallest)]
