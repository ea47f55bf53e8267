"""Mines: tiles turn over to gems, until one of them bursts."""

import re
from functools import lru_cache
from itertools import product
from math import hypot, sin
from typing import Literal, NamedTuple

from msgspec.structs import replace
from textual import events

from tui_casino.games.ladder import CASHOUT
from tui_casino.games.mines import TILES, Field, Mines, MinesParams, turned
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, read_whole
from tui_casino.house.preferences import AutoPlan
from tui_casino.strategy.tactics import Listed, Tactic
from tui_casino.ui.art.figures import debris
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.climb import rungs
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import LadderTable, Setting

GAME = Mines()
SIDE = 5
HALF_TURN = 0.16
"""Seconds for a tile to turn edge-on. It lands then, before any of its face shows."""
RIPPLE = 0.09
LADDER_WIDTH = 13

Face = Literal["back", "gem", "mine", "spared gem", "spared mine"]


class Grid(NamedTuple):
    """Where the tiles are, in cells."""

    left: int
    top: int
    across: int
    down: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Grid":
        down = max(3, min((height - 1) // SIDE, (width - LADDER_WIDTH - 3) // SIDE // 2 - 1, 8))
        across = 2 * down + 2
        spare = max(0, width - SIDE * across - LADDER_WIDTH - 3)
        return cls(3 + spare * 2 // 5, (height - SIDE * down + 1) // 2, across, down)

    def corner(self, tile: int) -> tuple[int, int]:
        row, column = divmod(tile, SIDE)
        return self.left + column * self.across, self.top + row * self.down

    def tile_at(self, x: int, y: int) -> int | None:
        column, row = (x - self.left) // self.across, (y - self.top) // self.down
        return row * SIDE + column if 0 <= column < SIDE and 0 <= row < SIDE else None


class MinesBoard(Board[MinesParams, Field]):
    linger = 1.0
    cursor = len(TILES) // 2

    def flight(self, play: Play[MinesParams, Field]) -> float:
        return HALF_TURN if play.view.moves and play.view.moves[-1] in TILES else 0

    def main_move(self, funds: int) -> str:
        return TILES[self.cursor]

    @property
    def steers(self) -> bool:
        return self.stage.shown is not None and self.stage.shown.outcome is None

    def steer(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, SIDE)
        self.cursor = (row + down) % SIDE * SIDE + (column + across) % SIDE

    def on_mouse_move(self, event: events.MouseMove) -> None:
        tile = Grid.fit(*self.size).tile_at(event.x, event.y)
        if tile is not None and tile != self.cursor:
            self.cursor = tile
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if (tile := Grid.fit(*self.size).tile_at(event.x, event.y)) is not None:
            self.cursor = tile
            self.post_message(self.Moved(TILES[tile]))

    def paint(self, surface: Surface) -> None:
        grid, palette, play = Grid.fit(*self.size), self.palette, self.stage.shown
        if play and play.view.params != self.stage.params:
            play = None
        since = min(self.now() - play.lands, self.linger) if play else self.linger
        is_open = play is not None and play.outcome is None
        burst = play is not None and not play.view.multiplier and since < self.linger
        shake = round(2 * sin(since * 45) * max(0, 1 - since * 3)) if burst else 0

        for index in range(SIDE):
            x, y = grid.corner(index * (SIDE + 1))
            row_ink, column_ink = (
                palette.gold if is_open and index == at else palette.muted
                for at in divmod(self.cursor, SIDE)
            )
            surface.text(grid.left - 2, y + (grid.down - 1) // 2, "ABCDE"[index], row_ink)
            surface.text(x + grid.across // 2 - 1, grid.top - 1, str(index + 1), column_ink)
        for tile in range(len(TILES)):
            face, squeeze = self._face(tile, play, since)
            x, y = grid.corner(tile)
            narrowed = round((grid.across - 2) / 2 * squeeze)
            picked = is_open and tile == self.cursor
            surface.paste(x + shake, y, _tile(face, picked, narrowed, grid[2:], palette))
            if TILES[tile] in self.stage.marked:
                turn = str(self.stage.marked.index(TILES[tile]) + 1)
                surface.text(x + shake, y, turn, palette.on_bright, palette.gold, bold=True)
        self._ladder(surface, grid, play)
        if play and burst:
            self._burst(surface, grid, TILES.index(play.view.moves[-1]), since)

    def _face(
        self, tile: int, play: Play[MinesParams, Field] | None, since: float
    ) -> tuple[Face, float]:
        """Which side shows, and how nearly edge-on the tile is."""
        for flying in self.stage.flying:
            if flying.view.moves[-1:] == (TILES[tile],):
                return "back", clamp(1 - (flying.lands - self.now()) / HALF_TURN)
        if play is None:
            return "back", 0
        mined = play.outcome is not None and tile in play.outcome.mines
        taken = turned(play.view)
        if TILES[tile] in taken:
            just_now = play.view.moves[-1] == TILES[tile]
            return "mine" if mined else "gem", clamp(1 - since / HALF_TURN) if just_now else 0
        # The rest turn in a ripple: open when the round ends, and shut again when one begins.
        origin = divmod(TILES.index(taken[-1]) if taken else len(TILES) // 2, SIDE)
        away = hypot(tile // SIDE - origin[0], tile % SIDE - origin[1])
        turn = (since - RIPPLE * away) / HALF_TURN
        if play.outcome is None:
            return "back", 0 if taken else clamp(1 - abs(turn - 1))
        spared: Face = "spared mine" if mined else "spared gem"
        return "back" if turn < 1 else spared, clamp(1 - abs(turn - 1))

    def _ladder(self, surface: Surface, grid: Grid, play: Play[MinesParams, Field] | None) -> None:
        """The multiplier for each count of gems, scrolled to keep the next one in sight."""
        palette, ladder = self.palette, rungs(GAME, self.stage.params)
        found = len(turned(play.view)) - (not play.view.multiplier) if play else 0
        left = grid.left + SIDE * grid.across
        left += max(0, min(4, surface.width - left - LADDER_WIDTH - 1))
        width, lines = min(surface.width - left, LADDER_WIDTH + 5), SIDE * grid.down
        first = max(0, min(found - lines // 3, len(ladder) - lines))
        surface.text(left, grid.top - 1, "Gems" + "Pays ".rjust(width - 4), palette.muted)
        for line, rung in enumerate(ladder[first : first + lines]):
            count = first + line + 1
            figure = rung if len(rung) + 4 <= width else rung.partition(".")[0]
            text = f"{count:>2}" + f"{figure} "[: width - 2].rjust(width - 2)
            if count == found and play and play.view.multiplier:
                surface.text(left, grid.top + line, text, palette.on_bright, palette.win, True)
            elif count == found + 1 and play and play.outcome is None:
                surface.text(left, grid.top + line, text, palette.gold, bold=True)
            else:
                ink = palette.win if count <= found else palette.muted
                surface.text(left, grid.top + line, text, ink)

    def _burst(self, surface: Surface, grid: Grid, tile: int, since: float) -> None:
        palette, (left, top) = self.palette, grid.corner(tile)
        x, y = left + grid.across / 2 - 1, 2 * top + grid.down - 1
        progress = since / self.linger
        reach = grid.across * 2.2 * ease_out(progress)
        if progress < 0.35:
            heat = 1 - progress / 0.35
            surface.disc(x, y, 2 + reach * 0.6, palette.fire, heat)
            surface.disc(x, y, 1 + reach * 0.35, palette.white, heat)
        sparks = debris(grid.across * 8, x, y, reach, grid.down * 2 * progress**2)
        for spark, place in enumerate(sparks):
            colour = (palette.gold, palette.fire, palette.lose)[spark % 3]
            surface.pixel(*place, colour, 2 * (1 - progress))


@lru_cache(512)
def _tile(
    face: Face, picked: bool, narrowed: int, size: tuple[int, int], palette: Palette
) -> Surface:
    """One tile with the gap beside and below it, `narrowed` from each side as it turns."""
    surface = Surface(*size, palette.felt)
    width, height, middle = size[0] - 1, 2 * size[1] - 1, (size[1] - 1) // 2
    body = {
        "back": palette.gold if picked else palette.tile,
        "mine": blend(palette.background, palette.lose, 0.4),
    }.get(face, blend(palette.felt, palette.background, 0.8))
    surface.box(0, 0, width, height, body)
    if face == "back":
        surface.box(0, 0, width, 1, blend(body, palette.white, 0.25))
        surface.box(0, height - 1, width, 1, blend(body, palette.black, 0.35))
    elif face == "spared gem":
        surface.text(width // 2, middle, "◆", blend(body, palette.gem, 0.7))
    else:
        sizes = (art_of("mines")[f"{face.split()[-1]}-{n}"] for n in (3, 2, 1))
        sprite = next(sprite for sprite in sizes if sprite.height <= height)
        sprite.draw(
            surface, (width - sprite.width) // 2, (height - sprite.height) // 2, inks(palette)
        )
    if picked:
        edge = palette.on_bright if face == "back" else palette.gold
        surface.text(0, middle, "[", edge, body, bold=True)
        surface.text(width - 1, middle, "]", edge, body, bold=True)
    if height > 5:
        for x, y in product((0, width - 1), (0, height - 1)):
            surface.pixel(x, y, palette.felt)
    span = width - 2 * narrowed
    for row in surface.rows:
        gap = row[-1:] * narrowed
        row[:width] = gap + [row[(2 * x + 1) * width // (2 * span)] for x in range(span)] + gap
    return surface


def _read_tiles(plan: AutoPlan, text: str) -> AutoPlan:
    tiles = (GAME.read_move(tile) for tile in re.findall(r"[^\s,;]+", text))
    return replace(plan, moves=tuple(dict.fromkeys(tile for tile in tiles if tile in TILES)))


def _tactic(plan: AutoPlan, params: MinesParams) -> Tactic:
    if not plan.moves:
        raise Refusal("first choose the tiles: click them, or type them, such as A1 C3")
    return Listed((*plan.moves, CASHOUT))


TABLE = LadderTable(
    MinesBoard,
    (
        Setting[MinesParams](
            "Mines",
            lambda params: str(params.mines),
            lambda params, text: MinesParams(read_whole(text, "mines")),
            lambda params, direction: MinesParams(params.mines + direction),
        ),
    ),
    verb="Start",
    step_verb="Turn",
    plan=(Setting[AutoPlan]("Tiles", lambda plan: " ".join(plan.moves), _read_tiles),),
    tactic=_tactic,
    marks=True,
    invitation=lambda params: (
        f"The field hides {counted(params.gems, 'gem')} and {counted(params.mines, 'mine')}. "
        "Press space to start."
    ),
)
