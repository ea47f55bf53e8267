"""Cases: for each case a reel of items runs under a pointer, and slows to a stop."""

from functools import lru_cache
from itertools import product
from math import hypot

from msgspec.structs import replace
from textual import events
from textual.geometry import Region

from tui_casino.games.cases import CASES, POSITIONS, CasesParams, Item, Pick, item_at
from tui_casino.games.credits import shown
from tui_casino.games.text import counted, read_whole
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, scatter
from tui_casino.ui.art.palette import Colour, Palette, lamplit
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface, middle_of
from tui_casino.ui.stage import Play, salvo
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.case_items import (
    GALLERY_HEIGHT,
    RARITIES,
    blurred,
    card,
    card_size,
    contents,
    rarity_of,
    worth,
)
from tui_casino.ui.tables.offers import Decision, Quotes, top_prize
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Setting, Table, choice

FLIGHT = 2.8
STAGGER = 0.15
"""Seconds from one reel's stop to the next one's."""
RUN = 16
"""How many items pass the pointer."""
LEGIBLE = 0.42
"""The share of its time that a reel has left when its items can first be made out."""
MARGIN = 12
"""Beside a lone reel on a large board, so that it stands in its frame."""
TAB_WIDTH = 11
GLOWS = dict(zip(CASES, "esbrb", strict=True))
"""The ink of the light behind each case."""

Opening = Play[CasesParams, Pick]


def on_reel(play: Opening, place: int) -> Item:
    """Place 0 stops under the pointer. The rest come at their true chances, whatever it holds."""
    assert play.outcome is not None
    filler = int(scatter(place, play.seal.nonce) * POSITIONS)
    return item_at(play.view.params.case, filler if place else play.outcome.position)


class CasesBoard(Board[CasesParams, Pick]):
    linger = 0.7

    @property
    def paper(self) -> Colour:
        return self.palette.sky

    def flight(self, play: Opening) -> float:
        return FLIGHT

    async def on_click(self, event: events.Click) -> None:
        tab = (event.x - self._first_tab) // TAB_WIDTH
        if event.y == 0 and 0 <= tab < len(CASES) and len(self._openings) < 2:
            self.post_message(self.Adjusted(replace(self.stage.params, case=[*CASES][tab])))
        elif (
            not self._openings and event.button == 1 and _stand(*self.size).contains(*event.offset)
        ):
            await self.run_action("screen.main")

    def paint(self, surface: Surface) -> None:
        plays, size = self._openings, (surface.width, surface.height)
        if not plays:
            surface.paste(0, 0, _closed(self.stage.params.case, *size, self.palette))
            self._tabs(surface, self.stage.params.case)
            return
        case, windows = plays[0].view.params.case, _windows(len(plays), *size)
        below = windows[-1].bottom + (len(plays) == 1)
        listed = contents(case, surface.width, surface.height - below, self.palette)
        top = below + (surface.height - below - listed.height + 1) // 2
        surface.paste((surface.width - listed.width + 1) // 2, top, listed)
        early = [STAGGER * after for after in reversed(range(len(plays)))]
        waits = [self._wait(play, lead) for play, lead in zip(plays, early, strict=True)]
        for play, window, wait, lead in zip(plays, windows, waits, early, strict=True):
            self._reel(surface, window, play, clamp(wait / (FLIGHT - lead)), len(plays) == 1)
        for play, window, wait in zip(plays, windows, waits, strict=True):
            if -self.linger < wait <= 0:
                self._sparks(surface, window, on_reel(play, 0), -wait / self.linger)
        if len(plays) == 1:
            self._tabs(surface, case)
        else:
            stopped = [play for play, wait in zip(plays, waits, strict=True) if wait <= 0]
            self._tally(surface, stopped, len(plays))

    @property
    def _openings(self) -> list[Opening]:
        """Those on the reels. With none, the case is shown closed."""
        plays = salvo(self.stage.flying or self.stage.landed)
        current = self.stage.flying or (plays and plays[0].view.params == self.stage.params)
        return [play for play in plays if play.outcome] if current else []

    @property
    def _first_tab(self) -> int:
        return (self.size.width - TAB_WIDTH * len(CASES) + 1) // 2

    def _wait(self, play: Opening, early: float) -> float:
        """Seconds until its reel stops, and less than none after that."""
        return max(play.lands - early - self.now(), -self.linger)

    def _tabs(self, surface: Surface, chosen: str) -> None:
        palette = self.palette
        for index, case in enumerate(CASES):
            x = self._first_tab + index * TAB_WIDTH
            if case == chosen:
                text = f"[{case.title()}]".center(TAB_WIDTH)
                surface.text(x, 0, text, palette.on_bright, palette.gold, bold=True)
            else:
                surface.text(x, 0, case.title().center(TAB_WIDTH), palette.muted)

    def _tally(self, surface: Surface, stopped: list[Opening], count: int) -> None:
        text, ink = f"{len(stopped)} of {count} open", self.palette.muted
        if stopped:
            best = on_reel(max(stopped, key=lambda play: play.view.multiplier), 0)
            text += f"   Best: {rarity_of(best).mark} {best.name} {worth(best)}"
            ink = self.palette.text
        surface.label(surface.width // 2, 0, text, ink, bold=True)

    def _reel(
        self, surface: Surface, window: Region, play: Opening, left: float, alone: bool
    ) -> None:
        """`left` is the share of its time that it has still to run."""
        palette, stopped = self.palette, not left
        width, height = card_size(window.width, window.height - 1)
        reel, pitch = Surface(window.width, height, palette.sky), width + 1
        middle = (window.width - width) // 2
        to_go = middle + round(RUN * pitch * left**2.6)
        for place in range(-to_go // pitch, (window.width - to_go) // pitch + 1):
            item = on_reel(play, place)
            if left > LEGIBLE:
                face = blurred(item, width, height, palette)
            else:
                face = card(item, width, height, stopped and place != 0, palette)
            reel.paste(to_go + place * pitch, 0, face)
        surface.paste(window.x, window.y + 1, reel)
        for x, y in product((window.x - 1, window.right), window.line_range):
            surface.text(x, y, "┰" if y == window.y else "┃", palette.line)
        ink = rarity_of(on_reel(play, 0)).colour(palette) if stopped else palette.line
        for y, pointer in [(window.y, "◥◤"), (window.bottom, "◢◣")][: 1 + alone]:
            surface.text(window.x, y, "─" * window.width, palette.line)
            surface.text(window.x + middle, y, "━" * width, ink)
            surface.text(window.x + middle + width // 2 - 1, y, pointer, palette.gold, bold=True)

    def _sparks(self, surface: Surface, window: Region, item: Item, progress: float) -> None:
        rarity, (x, y) = rarity_of(item), window.center
        reach = window.height * 1.2 * max(0, RARITIES.index(rarity) - 1)
        colours = rarity.colour(self.lit), self.palette.white
        sparks(surface, x, 2 * y, reach, progress, colours)


def _windows(count: int, width: int, height: int) -> list[Region]:
    """One for each reel, pointer included, in two rows at most."""
    rows = min(count, 2)
    columns = -(-count // rows)
    room = (height - 1) // 2 if rows > 1 else height - 2 - (GALLERY_HEIGHT if height > 24 else 6)
    margin = MARGIN if count == 1 and width >= 100 else 0
    pitch = (width + 1 - 2 * margin) // columns
    tall = 1 + card_size(pitch - 1, max(room - 1, 1))[1]
    top = 1 + max(0, room - tall) // 2
    places = (divmod(index, columns) for index in range(count))
    return [
        Region(
            (width + 1 - pitch * min(columns, count - row * columns)) // 2 + column * pitch,
            top + row * tall,
            max(pitch - 1, 0),
            tall,
        )
        for row, column in places
    ]


def _stand(width: int, height: int) -> Region:
    """Where the closed case is: above its contents where they have a gallery, or beside them."""
    if height > 24 and width >= 110:
        return Region(0, 1, width, height - GALLERY_HEIGHT - 3)
    return Region(0, 1, max(0, width - 30) if width < 70 else width - 38, max(0, height - 2))


@lru_cache(16)
def _closed(case: str, width: int, height: int, palette: Palette) -> Surface:
    surface, stand = Surface(width, height, palette.sky), _stand(width, height)
    sprite, glow = art_of("cases")[case], inks(palette)[GLOWS[case]]
    scale = max(1, min((stand.width - 2) // sprite.width, (2 * stand.height - 4) // sprite.height))
    x, y = middle_of(stand), 2 * stand.y + stand.height - 1
    for line in range(2 * stand.y, 2 * stand.bottom):
        for column in stand.column_range:
            away = hypot((column - x) / (stand.width / 2), (line - y) / stand.height)
            surface.pixel(column, line, glow, 0.4 * (1 - away))
    left, top = x - sprite.width * scale // 2, y - sprite.height * scale // 2
    sprite.draw(surface, left, top, inks(lamplit(palette)), scale)
    risk = [*CASES].index(case) + 1
    meter = f"Risk {'■' * risk}{'□' * (len(CASES) - risk)}"
    surface.label(x, stand.bottom - 1, meter, palette.text)

    room = Region(0, stand.bottom, width, height - stand.bottom - 1)
    if stand.width < width:
        room = Region(stand.right, 1, width - stand.right, height - 2)
    listed = contents(case, room.width, room.height, palette)
    left, top = (room.width - listed.width + 1) // 2, (room.height - listed.height + 1) // 2
    surface.paste(room.x + left, room.y + top, listed)
    names = [f"{rarity.mark} {rarity.name}  " for rarity in RARITIES]
    x = (width - len("".join(names)) + 2) // 2
    for rarity, name in zip(RARITIES, names, strict=True):
        surface.text(x, height - 1, name, rarity.colour(palette))
        x += len(name)
    return surface


def _quotes(decision: Decision) -> Quotes:
    return [("Cost", shown(decision.stake * decision.params.count)), *top_prize(decision)]


def _invitation(params: CasesParams) -> str:
    best = CASES[params.case][-1]
    return (
        f"Open {counted(params.count, f'{params.case} case')}. "
        f"The best find is the {best.name}, at {worth(best)}."
    )


TABLE = Table(
    CasesBoard,
    (
        choice("Case", "case", [*CASES]),
        Setting[CasesParams](
            "Count",
            lambda params: str(params.count),
            lambda params, text: CasesParams(params.case, read_whole(text, "the count")),
            lambda params, direction: CasesParams(params.case, params.count + direction),
        ),
    ),
    verb="Open",
    invitation=_invitation,
    quotes=_quotes,
)
