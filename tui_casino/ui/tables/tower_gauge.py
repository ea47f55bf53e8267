"""The whole of Tower Rush's tower in small, and once the round is over, what it hid."""

from functools import lru_cache

from tui_casino.games.game import NoParams
from tui_casino.games.ladder import LadderView
from tui_casino.games.tower import FLOORS, KINDS, Floors
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play

SHAPES = dict(zip(KINDS, (" ▲ ", "▟█▙", "▛█▜", " ▞ "), strict=True))


def gauge_width(scale: int) -> int:
    return 8 if scale == 1 else 15


@lru_cache(128)
def gauge(
    height: int, scale: int, play: Play[NoParams, Floors] | None, palette: Palette
) -> Surface:
    view, outcome = (play.view, play.outcome) if play else (None, None)
    assert view is None or isinstance(view, LadderView)
    surface = Surface(gauge_width(scale), height, palette.background)
    width, pitch = gauge_width(scale), max(1, (surface.height - 2) // FLOORS)
    foot = (surface.height + FLOORS * pitch) // 2
    built = view.height if view else 0
    houses = outcome.houses[: outcome.falls_on_floor] if outcome else view.seen if view else ()
    surface.label(width // 2, foot - FLOORS * pitch - 1, "Floors", palette.muted)
    surface.text(1, foot, "▔" * (width - 2), palette.line)
    for floor in range(1, FLOORS + 1):
        ink, mark = palette.muted, " "
        if floor <= built:
            ink, mark = palette.win, "✓"
        elif outcome and floor == outcome.falls_on_floor:
            ink, mark = palette.lose, "✗"
        elif not outcome and floor == len(houses):
            ink, mark = palette.gold, "◂"
        y, text = foot - 1 - (floor - 1) * pitch, f"{floor:>2}   ·"
        for house, kind in KINDS.items():
            if houses[floor - 1 : floor] == (house,):
                text = f"{floor:>2} {SHAPES[house]}{mark}"
                if scale > 1:
                    text = f"{floor:>2}  {SHAPES[house]} {kind.holds}% {mark}"
        surface.text(1, y, text if scale > 1 else text.replace("  ·", " ·"), ink)
    return surface
