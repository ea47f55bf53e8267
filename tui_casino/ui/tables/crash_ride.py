"""The moving parts of Crash's picture: the craft, its wreck, and those who jumped."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple, TypeAlias

from textual.geometry import Region

from tui_casino.games.crash import seconds_to
from tui_casino.games.credits import decimal
from tui_casino.ui.art.figures import fireball, sparks
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Palette, lamplit
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface, cells_of
from tui_casino.ui.tables.crash_chart import Chart

BURST = 1.1
"""Seconds until the wreck is still."""
OPENING = 0.5
"""Seconds that a parachute takes to reach its place."""
MOST_NAMED = 5


Spot: TypeAlias = tuple[int, int]


class Jump(NamedTuple):
    name: str
    multiplier: int
    own: bool


def draw_pad(surface: Surface, palette: Palette, chart: Chart) -> None:
    pad = chart.sprite("pad")
    pad.draw(surface, 0, chart.ground - pad.height * chart.zoom, inks(lamplit(palette)), chart.zoom)


def draw_craft(
    surface: Surface, palette: Palette, chart: Chart, seconds: float, beat: int = 0
) -> None:
    """Its lamps chase one another, by the beat."""
    (x, y), craft, zoom = chart.place(seconds), chart.sprite("craft"), chart.zoom
    lamps = palette.gold, palette.lose, palette.win
    lit = {lamp: lamps[(n - beat) % len(lamps)] for n, lamp in enumerate("123")}
    left, top = x - craft.width // 2 * zoom, y + 1 - craft.height * zoom
    craft.draw(surface, left, top, inks(lamplit(palette)) | lit, zoom)


def draw_wreck(
    surface: Surface, palette: Palette, chart: Chart, seconds: float, since: float, salt: int
) -> None:
    """A fireball that leaves a star, and the two halves of the craft falling out of it."""
    (x, y), craft, zoom, scale = (
        chart.place(seconds),
        chart.sprite("craft"),
        chart.zoom,
        chart.scale,
    )
    progress = min(since / BURST, 1)
    spread, y = ease_out(progress), y - 2 * scale
    dark = inks(lamplit(palette)) | dict.fromkeys("123", palette.black)
    middle, top = craft.width // 2, y - craft.height // 2 * zoom
    drop = round(progress**2 * (2 * chart.height - top))
    for side, start, stop in (-1, 0, middle), (1, middle, craft.width):
        half = Sprite(tuple(row[start:stop] for row in craft.rows))
        left = x + (start - middle) * zoom + round(side * 3 * scale * spread)
        half.draw(surface, left, top + drop, dark, zoom)
    flames = palette.lose, palette.fire, palette.gold
    sparks(surface, x, y, 15 * scale, progress, flames, salt)
    swell = 9 * scale * ease_out(4 * progress) * (1 - progress) ** 2
    fireball(surface, x, y, swell, flames)
    blast = chart.sprite("blast")
    blast.draw(surface, x - blast.width // 2 * zoom, y - blast.height // 2 * zoom, dark, zoom)


def spots(chart: Chart, exits: tuple[int, ...], own: int) -> dict[Spot, int]:
    """Where those multipliers are on the curve, as far as they stand apart. `own` comes first."""
    others = _spread_out(chart, exits)
    if not own:
        return others
    first = chart.place(seconds_to(own))
    return {first: own} | {
        spot: exit for spot, exit in others.items() if _apart(chart, spot, first)
    }


@lru_cache(16)
def _spread_out(chart: Chart, exits: tuple[int, ...]) -> dict[Spot, int]:
    kept: dict[Spot, int] = {}
    for exit in exits:
        spot = chart.place(seconds_to(exit))
        if not kept or _apart(chart, spot, next(reversed(kept))):
            kept[spot] = exit
    return kept


def _apart(chart: Chart, one: Spot, other: Spot) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) > 2 * chart.scale


def draw_jumps(
    surface: Surface,
    palette: Palette,
    chart: Chart,
    jumps: Mapping[Spot, Jump],
    now: float,
    taken: list[Region],
) -> None:
    """Dots on the curve, with a parachute and a name where there is room. The first go first.

    `now` is in seconds since the launch, and `taken` are the cells that must stay clear.
    """
    chute, zoom = chart.sprite("chute"), chart.zoom
    width, lines = chute.width * zoom, ceil(chute.height * zoom / 2)
    sky, taken = Region(0, 0, chart.width, chart.height - 1), [*taken]
    for x, y in jumps:
        surface.box(x, y, chart.scale, chart.scale, palette.gem)

    def free(place: Region) -> bool:
        return sky.contains_region(place) and not any(map(place.overlaps, taken))

    for (x, y), (name, multiplier, own) in islice(jumps.items(), MOST_NAMED):
        ink = palette.win if own else palette.gem
        text = f"{''.join(cells_of(name, 7 * chart.scale))} ×{decimal(multiplier):,}"
        length = len(cells_of(text, chart.width))
        below = Region(x - width // 2, (y + chart.scale + 1) // 2, width, lines)
        above = Region(below.x, y // 2 - lines, width, lines)
        right, left = below.right + 1, below.x - length - 1
        # Without room for a parachute, the name alone stands beside the dot.
        dot = Region(x, y // 2, 0, 0)
        choices = (
            *((below, Region(side, below.y, length, 1)) for side in (right, left)),
            *((above, Region(side, above.y, length, 1)) for side in (left, right)),
            *((dot, Region(side, dot.y, length, 1)) for side in (right, left) if own),
        )
        if choice := next((pair for pair in choices if all(map(free, pair))), None):
            place, tag = choice
            taken += place.grow((0, 1, 0, 1)), tag.grow((0, 1, 0, 1))
            if place.area:
                opened, start = ease_out((now - seconds_to(multiplier)) / OPENING), y - lines
                top = round(start + (2 * place.y - start) * opened)
                chute.draw(surface, place.x, top, inks(lamplit(palette)) | {"x": ink}, zoom)
            look = (palette.on_bright, ink) if own else (palette.text, palette.sky)
            surface.name(tag.x, tag.y, text, length, *look, bold=own)


def craft_cells(chart: Chart, seconds: float) -> Region:
    (x, y), craft = chart.place(seconds), chart.sprite("craft")
    width, height = craft.width * chart.zoom, craft.height * chart.zoom
    return Region(x - width // 2, (y + 1 - height) // 2, width, ceil(height / 2))
