"""The lobby's one picture: the sign, every table's tile, and what the house promises."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from textual import events
from textual.geometry import Offset, Region

from tui_casino.ui.art import font
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.hall_plan import WHOLE_FOOT, Plan, plan
from tui_casino.ui.widgets.tile import Tile

NAME = "TUI-CASINO"
PROMISE = (
    ("Commit", "The house seals a seed", "and shows you its hash"),
    ("Bet", "Your own seed joins it", "to draw the result"),
    ("Verify", "Its seed is revealed:", "check every step"),
)
IN_BRIEF = "The house seals a seed  →  you bet  →  it is revealed: check every step"


class Hall(Canvas):
    def __init__(self, tiles: Sequence[Tile]) -> None:
        super().__init__()
        self.tiles, self._chosen = tiles, 0

    @property
    def chosen(self) -> Tile:
        return self.tiles[self._chosen]

    def step(self, across: int) -> None:
        self._choose((self._chosen + across) % len(self.tiles))

    def point_at(self, game: str) -> None:
        for index, tile in enumerate(self.tiles):
            if tile.listing.game == game:
                self._choose(index)

    def climb(self, down: int) -> None:
        """To the nearest table in the next row."""
        places = self._plan.places
        here, rows = places[self._chosen], sorted({place.y for place in places.values()})
        y = rows[(rows.index(here.y) + down) % len(rows)]
        row = (index for index, place in places.items() if place.y == y)
        self._choose(min(row, key=lambda index: abs(places[index].center[0] - here.center[0])))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := _under(event.offset, self._plan.places)) is not None:
            self._choose(index)

    def on_mouse_scroll_down(self) -> None:
        self.step(1)

    def on_mouse_scroll_up(self) -> None:
        self.step(-1)

    async def on_click(self, event: events.Click) -> None:
        for places in self._plan.cards, self._plan.chips:
            if (index := _under(event.offset, places)) is not None:
                self._choose(index)
                await self.run_action("screen.play")

    def paint(self, surface: Surface) -> None:
        palette, layout = self.palette, self._plan
        surface.paste(0, 0, sign(surface.width, layout.sign, palette))
        for index, (x, y, width, _) in layout.cards.items():
            chosen = index == self._chosen
            card = self.tiles[index].card(width, layout.scale, layout.lines, palette, chosen)
            surface.paste(x, y, card)
        for index, (x, y, width, _) in layout.chips.items():
            surface.paste(x, y, self.tiles[index].chip(width, palette, index == self._chosen))
        self._headings(surface, layout)
        self._foot(surface, layout)

    @property
    def _plan(self) -> Plan:
        return plan(self.tiles, self._chosen, *self.size)

    def _choose(self, index: int) -> None:
        if index != self._chosen:
            self._chosen = index
            self.redraw()

    def _headings(self, surface: Surface, layout: Plan) -> None:
        palette, places = self.palette, layout.places
        for (group, y), run in groupby(
            places, lambda index: (self.tiles[index].listing.group, places[index].y)
        ):
            span = Region.from_union([places[index] for index in run])
            ink = palette.gold if group == self.chosen.listing.group else palette.muted
            if layout.chips:
                surface.text(1, y, group, ink, bold=True)
            else:
                surface.text(span.x, y - 1, "┄" * span.width, palette.line)
                surface.text(span.x, y - 1, f"{group} ", ink, bold=True)

    def _foot(self, surface: Surface, layout: Plan) -> None:
        palette, middle, last = self.palette, surface.width // 2, surface.height - 1
        marks = [f"● {tile.title}: {tile.mark}" for tile in self.tiles if tile.mark]
        if layout.foot >= WHOLE_FOOT:
            _promise(surface, surface.height - (layout.foot + 3) // 2, palette)
        elif not layout.lines:
            surface.label(middle, last, self.chosen.listing.line, palette.text)
        elif marks and layout.chips and len(said := "   ".join(marks)) <= surface.width:
            surface.label(middle, last, said, palette.win)
        else:
            surface.label(middle, last, IN_BRIEF, palette.muted)


def _under(pointer: Offset, places: dict[int, Region]) -> int | None:
    return next((index for index, place in places.items() if place.contains(*pointer)), None)


@lru_cache(4)
def sign(width: int, height: int, palette: Palette) -> Surface:
    surface = Surface(width, height, palette.background)
    scale = font.scale_to_fit(NAME, width - 16, 2 * height - 2)
    top = (2 * height - font.HEIGHT * scale + 1) // 2
    font.write(surface, top, NAME, scale, palette.gold, blend(palette.gold, palette.fire, 0.7))
    margin = (width - font.width_of(NAME) * scale) // 4
    for x, suits in (margin, "♠ ♥"), (width - margin - 1, "♦ ♣"):
        for offset, suit in enumerate(suits, -1):
            ink = palette.lose if suit in "♥♦" else palette.text
            surface.text(x + offset, height // 2, suit, ink)
    return surface


def _promise(surface: Surface, top: int, palette: Palette) -> None:
    third = surface.width // len(PROMISE)
    for index, (title, *lines) in enumerate(PROMISE):
        middle = index * third + third // 2 + 1
        surface.label(middle, top, f"{index + 1}  {title}", palette.gold, bold=True)
        for y, line in enumerate(lines, top + 1):
            surface.label(middle, y, line, palette.muted)
        if index:
            surface.text(index * third + 1, top, "→", palette.line)
