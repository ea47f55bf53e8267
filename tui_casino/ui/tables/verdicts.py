"""How boards say what a round came to: a tag, the row of recent results, and a cash-out's cheer."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.geometry import Region

from tui_casino.games.credits import shown, times
from tui_casino.games.game import VOID, Outcome, Params, View
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Palette, blend, lamplit
from tui_casino.ui.art.sprite import scale_for
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play


def draw_verdict(surface: Surface, x: int, y: int, view: View[Any], palette: Palette) -> None:
    """With no tick or cross, which beside a result would pass for the verifier's."""
    text, paper = "lost", palette.lose
    if VOID in view.moves:
        text, paper = "void", palette.muted
    elif view.payout:
        text, paper = f"★ pays {shown(view.payout)}", palette.win
    surface.label(x, y, f" {text} ", palette.on_bright, paper, bold=True)


def draw_recent(
    surface: Surface,
    plays: Iterable[Play[Params, Outcome]],
    figure: Callable[[Outcome], str],
    palette: Palette,
) -> None:
    """Along the top line, with the first at the right. A win is filled, and a loss is not."""
    x = surface.width
    for play in plays:
        if play.outcome:
            text = f" {figure(play.outcome)} "
            if (x := x - len(text) - 1) < 1:
                break
            if play.view.multiplier:
                surface.text(x, 0, text, palette.on_bright, palette.win, bold=True)
            else:
                surface.text(x, 0, text, palette.muted, palette.background)


def cheer(
    surface: Surface, x: int, y: int, view: View[Any], progress: float, palette: Palette
) -> None:
    """A plaque opens on that cell amid fireworks, and is gone again at rest. Only for a gain."""
    if progress >= 1 or (view.payout or 0) <= view.wagered:
        return
    palette, scale = lamplit(palette), scale_for(surface.width, surface.height)
    colours = palette.gold, palette.win, palette.gold, palette.white
    for side, delay in (-1, 0), (1, 0.12), (0, 0.3):
        burst = (progress - delay) / 0.7
        across, down = x + 15 * scale * side, 2 * y - scale * (4 if side else 9)
        sparks(surface, across, down, 13 * scale, burst, colours, side)
    figure, paid = times(view.multiplier), f"pays {shown(view.payout or 0)}"
    width = min(surface.width - 2, max(len(paid), scale * font.width_of(figure)) + 6 * scale)
    plaque = Surface(round(width * ease_out(8 * progress)), 4 * scale + 3, palette.gold)
    plaque.box(
        1, 1, plaque.width - 2, 2 * plaque.height - 2, blend(palette.black, palette.win, 0.1)
    )
    if plaque.width == width:
        font.write_within(plaque, Region(2, 1, width - 4, 4 * scale), figure, palette.win)
        plaque.label(width // 2, plaque.height - 2, paid, palette.white, bold=True)
    left = max(0, min(x - plaque.width // 2, surface.width - plaque.width))
    surface.paste(left, y - plaque.height // 2, plaque)
