"""Mines: slabs crack and turn over to gems, until one of them bursts."""

import re
from fractions import Fraction
from math import hypot, sin

from msgspec.structs import replace
from textual import events
from textual.geometry import Region

from tui_casino.games.credits import times
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.mines import TILES, Field, Mines, MinesParams, turned
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, read_whole
from tui_casino.house.preferences import AutoPlan
from tui_casino.strategy.tactics import Listed, Tactic
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import fireball, sparks
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.climb import rungs
from tui_casino.ui.tables.mines_cave import GRAINS, SIDE, Cave, Face, backdrop, slab
from tui_casino.ui.tables.table import LadderTable, Setting
from tui_casino.ui.tables.verdicts import cheer

GAME = Mines()
CRACK, HALF_TURN = 0.2, 0.1
"""Seconds for a slab to crack, and to turn edge-on. It lands then, before any of its face shows."""
RIPPLE = 0.12

Turned = Play[MinesParams, Field]


class MinesBoard(Board[MinesParams, Field]):
    linger = 1.5
    cursor = len(TILES) // 2

    def flight(self, play: Turned) -> float:
        return CRACK + HALF_TURN if play.view.moves and play.view.moves[-1] in TILES else 0

    def main_move(self, funds: int) -> str:
        return TILES[self.cursor]

    @property
    def steers(self) -> bool:
        return self.stage.shown is not None and self.stage.shown.outcome is None

    def steer(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, SIDE)
        self.cursor = (row + down) % SIDE * SIDE + (column + across) % SIDE

    def on_mouse_move(self, event: events.MouseMove) -> None:
        tile = Cave.fit(*self.size).tile_at(event.x, event.y)
        if tile is not None and tile != self.cursor:
            self.cursor = tile
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if (tile := Cave.fit(*self.size).tile_at(event.x, event.y)) is not None:
            self.cursor = tile
            self.post_message(self.Moved(TILES[tile]))

    def paint(self, surface: Surface) -> None:
        cave, palette, play = Cave.fit(*self.size), self.lit, self.stage.shown
        if play and play.view.params != self.stage.params:
            play = None
        since = min(self.now() - play.lands, self.linger) if play else self.linger
        is_open = play is not None and play.outcome is None
        taken = turned(play.view) if play else ()
        found = len(taken) - (not play.view.multiplier) if play else 0
        surface.paste(0, 0, backdrop(cave, found if play and play.view.multiplier else 0, palette))
        for index in range(SIDE):
            x, y = cave.corner(index * (SIDE + 1))
            row_ink, column_ink = (
                palette.gold if is_open and index == at else palette.text
                for at in divmod(self.cursor, SIDE)
            )
            surface.text(cave.left - 2, y + (cave.down - 1) // 2, "ABCDE"[index], row_ink)
            surface.text(x + cave.across // 2 - 1, cave.top - 1, str(index + 1), column_ink)
        faces, size = self._faces(play, since), (cave.across, cave.down)
        for tile, (face, squeeze) in enumerate(faces):
            x, y = cave.corner(tile)
            narrowed, picked = (
                round((cave.across - 2) / 2 * squeeze),
                is_open and tile == self.cursor,
            )
            if face == "cracked" and not squeeze:
                x += round(sin(60 * (self.stage.flying[-1].lands - self.now())))
            grain = tile * 7 // 3 % GRAINS
            surface.paste(x, y, slab(face, grain, picked, narrowed, size, palette))
        for turn, name in enumerate(self.stage.marked, 1):
            x, y = cave.corner(TILES.index(name))
            surface.text(x, y, str(turn), palette.on_bright, palette.gold, bold=True)
        self._ladder(surface, cave, play, found)
        if play and taken and since < self.linger:
            self._upshot(surface, cave, play, TILES.index(taken[-1]), since)

    def _faces(self, play: Turned | None, since: float) -> list[tuple[Face, float]]:
        """For each tile, which side shows and how nearly edge-on it is."""
        faces: list[tuple[Face, float]] = [("back", 0)] * len(TILES)
        taken = [TILES.index(name) for name in turned(play.view)] if play else []
        mines = play.outcome.mines if play and play.outcome else ()
        if mines:  # The rest are opened in a ripple.
            row, column = divmod(taken[-1] if taken else len(TILES) // 2, SIDE)
            for tile in range(len(TILES)):
                if since >= RIPPLE * (1 + hypot(tile // SIDE - row, tile % SIDE - column)):
                    faces[tile] = "spared mine" if tile in mines else "spared gem", 0
        for tile in taken:
            just_now = play and play.view.moves[-1] == TILES[tile]
            squeeze = clamp(1 - since / HALF_TURN) if just_now else 0
            faces[tile] = "mine" if tile in mines else "gem", squeeze
        for flying in self.stage.flying:
            if self.flight(flying):
                squeeze = clamp(1 - (flying.lands - self.now()) / HALF_TURN)
                faces[TILES.index(flying.view.moves[-1])] = "cracked", squeeze
        return faces

    def _ladder(self, surface: Surface, cave: Cave, play: Turned | None, found: int) -> None:
        """The multiplier for each count of gems, scrolled to keep the next one in sight."""
        palette, ladder = self.lit, rungs(GAME, self.stage.params)
        left, top, width, height = cave.ladder
        first = max(0, min(found - height // 3, len(ladder) - height + 1))
        surface.text(left, top, "Gems" + "Pays ".rjust(width - 4), palette.text)
        for count, rung in enumerate(ladder[first : first + height - 1], first + 1):
            figure = rung if len(rung) + 4 <= width else rung.partition(".")[0]
            text, y = (
                f"{count:>2}" + f"{figure} "[: width - 2].rjust(width - 2),
                top + count - first,
            )
            if count == found and play and play.view.multiplier:
                surface.text(left, y, text, palette.on_bright, palette.win, bold=True)
            elif count == found + 1 and play and play.outcome is None:
                surface.text(left, y, text, palette.gold, bold=True)
            else:
                surface.text(left, y, text, palette.win if count <= found else palette.muted)
        if cave.scale > 1:
            worth = play.view.multiplier if play else Fraction(1)
            ink = palette.lose if not worth else palette.win if found else palette.muted
            sign = Region(cave.side.x + 2, cave.top + 1, cave.side.width - 4, 4)
            font.write_within(surface, sign, times(worth), ink)

    def _upshot(self, surface: Surface, cave: Cave, play: Turned, tile: int, since: float) -> None:
        """A gem glitters, a mine bursts, and a cash-out is cheered."""
        palette, (x, y), progress = self.lit, cave.centre(tile), since / self.linger
        if play.outcome is None:
            sparks(surface, x, y, cave.across, 3 * progress, (palette.gem, palette.white), tile)
        elif play.view.multiplier:
            middle = cave.top + SIDE * cave.down // 2
            cheer(surface, (cave.left + cave.right) // 2, middle, play.view, progress, palette)
        else:
            flames = palette.lose, palette.fire, palette.gold, palette.white
            swell = 2.2 * cave.across * ease_out(9 * progress) * clamp(1 - 3 * progress) ** 2
            fireball(surface, x, y, swell, flames)
            sparks(surface, x, y, 2.2 * cave.across, 1.5 * progress, flames, tile)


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
