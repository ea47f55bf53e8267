"""Hi-Lo's run: every card of the round, with the call that brought it and what that was worth."""

from itertools import accumulate
from math import ceil
from operator import mul

from textual.geometry import Region

from tui_casino.games.game import NoParams
from tui_casino.games.hilo import HIGHER, LOWER, SAME, SKIP
from tui_casino.games.ladder import LadderView, multiplier_at
from tui_casino.ui.art.cards import LARGE, MEDIUM, SMALL, TINY, draw_place
from tui_casino.ui.art.fan import Laid, draw_cards
from tui_casino.ui.art.palette import Colour, Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.climb import brief

MARKS = {HIGHER: "▲", LOWER: "▼", SAME: "=", SKIP: "»"}
FIGURE = 6
"""The most characters that a multiplier may take."""
_FORMS = (
    (LARGE, 15, 11),
    (MEDIUM, 10, 7),
    (SMALL, 7, 5),
    (TINY, 7, 3),
    (TINY, 4, 3),
    (TINY, 3, 3),
    (TINY, 2, 3),
)
"""From the roomiest: a size of card, and the cells across and down that it takes with its words."""


def tint_of(call: str, palette: Palette) -> Colour:
    return {HIGHER: palette.gem, LOWER: palette.fire, SAME: palette.gold}.get(call, palette.muted)


def draw_run(
    surface: Surface, box: Region, view: LadderView[NoParams] | None, palette: Palette
) -> None:
    """Fills the box, with cards as large as leave room for them all."""
    cards = view.seen if view else ()
    for form in _FORMS:
        size, across, down = form
        in_row = max(1, (box.width - 1) // across)
        if max(1, ceil(len(cards) / in_row)) * down <= box.height:
            break
    rows = max(1, ceil(len(cards) / in_row))
    left = (box.width - (in_row - 1) * across - size.width) // 2
    top = box.y + max(0, box.height - rows * down + 1) // 2
    spots = [(left + n % in_row * across, top + n // in_row * down) for n in range(rows * in_row)]
    for x, y in spots[len(cards) :] if size != TINY else ():
        draw_place(surface, x, y, size, palette.line)
    if view is None:
        return
    draw_cards(surface, (Laid(*spots[n], card, size) for n, card in enumerate(cards)), palette)

    chances = accumulate(view.risked, mul)
    for number, (call, chance) in enumerate(zip(view.moves, chances, strict=False), 1):
        (x, y), fatal = spots[number], view.fell and number == len(view.risked)
        middle, under = x + size.width // 2, y + size.height
        mark, ink = MARKS[call], palette.lose if fatal else tint_of(call, palette)
        figure = "✗ lost" if fatal else brief(multiplier_at(chance), FIGURE)
        if across <= FIGURE:
            surface.text(middle, under, "✗" if fatal else mark, ink, bold=True)
            continue
        if down - size.height > 1:
            surface.label(middle, under, f"{mark} {call}", ink)
        elif not fatal:
            figure = figure.replace("×", mark)
        surface.label(middle, y + down - 1, figure, ink, bold=True)
    if across > FIGURE:
        surface.label(left + size.width // 2, top + size.height, "start", palette.muted)
