"""What the boards of shared tables draw alike: the timer, who is in, and who is watching."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from tui_casino.games.credits import shown, signed
from tui_casino.games.text import LONGEST_NAME
from tui_casino.house.scene import Punter, Scene
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface, cells_of

YOU = "▸you"
SHORTEST_NAME, GAP = 7, 2
HURRY = 3
"""With so many seconds left, the timer turns red."""


class Recalled(Message):
    """A board posts this to open the verify view of one of the room's recent rounds."""

    def __init__(self, nonce: int) -> None:
        super().__init__()
        self.nonce = nonce


class Row(NamedTuple):
    punter: Punter
    fate: str = ""
    ink: Colour | None = None
    """Of the fate."""


def fared(punter: Punter, palette: Palette) -> Row:
    """What the bet won or lost, if its round has ended."""
    if punter.view.payout is None:
        return Row(punter)
    net = punter.view.payout - punter.view.wagered
    return Row(punter, signed(net), palette.win if net > 0 else palette.lose if net else None)


def called(punter: Punter, player: int | None) -> str:
    """Draw it with `Surface.name`."""
    return YOU if punter.player == player else punter.name


def headcount(scene: Scene) -> str:
    """Such as `3 in · 2 watching`. Nothing for someone who is alone."""
    seated = {punter.name for punter in scene.punters}
    if len({*seated, *scene.crowd}) < 2:
        return ""
    counts = {"in": len(seated), "watching": len({*scene.crowd} - seated)}
    return " · ".join(f"{count} {what}" for what, count in counts.items() if count)


def time_left(scene: Scene | None, now: float) -> float:
    """Until bets close or the turn passes. A board is moving while there is any."""
    return max(0.0, scene.deadline - now) if scene and scene.deadline is not None else 0.0


def timer(
    surface: Surface, palette: Palette, area: Region, label: str, left: float, whole: float
) -> None:
    """One line: the label, a bar that runs down from `whole` seconds, and the seconds."""
    ink, seconds = palette.lose if left <= HURRY else palette.gold, f"{ceil(left):2} s"
    start = area.x + len(label) + bool(label)
    length = max(0, area.right - start - len(seconds) - 1)
    full, half = divmod(ceil(2 * length * clamp(left / whole)), 2)
    surface.text(area.x, area.y, label, palette.text)
    surface.text(start, area.y, "·" * length, blend(palette.muted, palette.line, 0.5))
    surface.text(start, area.y, "━" * full + "╸" * half, ink)
    surface.text(area.right - len(seconds), area.y, seconds, ink, bold=True)


def roster(
    surface: Surface, palette: Palette, area: Region, rows: Sequence[Row], player: int | None
) -> None:
    """In as many columns as it takes. If not all fit, the player and the largest bets stay."""
    if not (rows and area.width > 0 < area.height):
        return
    stakes, figures, fitting = _widths(rows, area.width)
    columns = min(fitting, ceil(len(rows) / area.height))
    room, pitch = columns * area.height, (area.width + GAP) // columns
    kept = rows if len(rows) <= room else _foremost(rows, player, max(1, room - 1))
    longest = max(len(cells_of(called(row.punter, player), 2 * LONGEST_NAME)) for row in kept)
    names = min(longest, max(len(YOU), pitch - GAP - figures))
    places = ((area.x + n // area.height * pitch, area.y + n % area.height) for n in range(room))
    for (punter, fate, ink), (x, y) in zip(kept, places, strict=False):
        own = punter.player == player
        name_ink = palette.gold if own else palette.text
        surface.name(x, y, called(punter, player), names, name_ink, bold=own)
        stake = shown(punter.view.wagered).rjust(stakes)
        surface.text(x + names + 1, y, stake, palette.muted)
        fate_ink = palette.muted if ink is None else ink
        surface.text(x + names + figures - len(fate), y, fate, fate_ink, bold=own)
    if len(kept) < len(rows) and (place := next(places, None)):
        surface.text(*place, f"and {len(rows) - len(kept)} more", palette.muted)


def lines_for(rows: Sequence[Row], width: int) -> int:
    """How many the whole roster takes."""
    return ceil(len(rows) / _widths(rows, width)[2]) if rows else 0


def _widths(rows: Sequence[Row], width: int) -> tuple[int, int, int]:
    """Of the stakes, of all that follows a name, and how many columns of that fit."""
    stakes = len(shown(max(row.punter.view.wagered for row in rows)))
    fates = max(len(row.fate) for row in rows)
    figures = 1 + stakes + (fates and 1 + fates)
    return stakes, figures, max(1, (width + GAP) // (SHORTEST_NAME + figures + GAP))


def _foremost(rows: Sequence[Row], player: int | None, count: int) -> list[Row]:
    return sorted(rows, key=lambda r: (r.punter.player != player, -r.punter.view.wagered))[:count]
