"""The lobby: every table as a tile, and the way to every page."""

import asyncio
import gc
from importlib import import_module
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.credits import percent
from tui_casino.games.game import odds_of
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.ui.preload import exempt_from_collection, preload
from tui_casino.ui.screens.base import CasinoScreen
from tui_casino.ui.tables.registry import LISTINGS
from tui_casino.ui.turns import take_turns
from tui_casino.ui.widgets.door_bar import DoorBar
from tui_casino.ui.widgets.hall import Hall
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.tile import Tile

WHOLE_LABELS = 154
"""The width from which they fit."""
TIDYING_UP = 1
"""Seconds after a screen is closed, when it is collected: not just as the next one opens."""
LOOKING_AROUND = 3
"""Seconds between looks at who is at which table."""


class Door(NamedTuple):
    key: str
    page: str
    """Its module, which is imported only when it is opened, and holds a class such as HelpPage."""
    label: str
    brief: str = ""


DOORS = (
    Door("e", "learn", "Learn"),
    Door("h", "history", "History"),
    Door("t", "statistics", "Statistics", "Stats"),
    Door("v", "verifier", "Verifier", "Verify"),
    Door("f", "fairness", "Fairness"),
    Door("j", "journal", "Journal"),
    Door("b", "lab", "Lab"),
    Door("l", "players", "Leaderboard", "Leaders"),
    Door("p", "care", "Play responsibly", "Limits"),
    Door("s", "settings", "Settings"),
    Door("?", "help", "Help"),
)


class Lobby(CasinoScreen):
    BINDINGS = [
        Binding("left,shift+tab", "step(-1)"),
        Binding("right,tab", "step(1)"),
        Binding("up", "climb(-1)"),
        Binding("down", "climb(1)"),
        Binding("enter", "play"),
        Binding("r", "refill"),
        Binding("q", "quit"),
        *(Binding(door.key, f"open({door.page!r})") for door in DOORS),
        *(Binding(str(n), f"app.open_table({t.game!r})") for n, t in enumerate(LISTINGS[:9], 1)),
    ]

    def __init__(self) -> None:
        super().__init__("Lobby")
        self.key_bar = DoorBar()
        self.hall = Hall([Tile(listing, GAMES[listing.game].title) for listing in LISTINGS])
        self._waiting: dict[str, str] = {}

    def on_mount(self) -> None:
        if not self.casino.venue.is_own:
            self.set_interval(LOOKING_AROUND, self._mark_tiles)

    def body(self) -> ComposeResult:
        yield self.hall

    def hints(self) -> list[Hint]:
        narrow = self.app.size.width < WHOLE_LABELS
        return [
            Hint("enter", "Play", "play", spare=True),
            Hint("←↑↓→", "Choose", "step(1)", spare=True),
            *(Hint(d.key, (narrow and d.brief) or d.label, f"open({d.page!r})") for d in DOORS),
            Hint("q", "Finish" if self.casino.venue.kiosk else "Quit", "quit"),
        ]

    def on_resize(self) -> None:
        self.key_bar.offer(self.hints())

    async def on_screen_resume(self) -> None:
        if self.is_active:
            self.hall.point_at(self.casino.visit.table)
            self.casino.visit.table = ""
        if not self.hall.tiles[0].returns:
            self.call_after_refresh(self._settle_in)
        elif not self.casino.venue.is_remote:
            self.set_timer(TIDYING_UP, lambda: self.is_active and gc.collect())
        try:
            self.casino.purse, summaries = await self.casino.visit.overview()
        except Refusal as refusal:
            self.casino.complain(refusal)
            return
        self._waiting = {
            each.game: "Round open" if each.open else "Seated"
            for each in summaries
            if each.open or each.seated
        }
        self._mark_tiles()
        self.update_bars(refill=bool(self.casino.purse.refill))

    def action_step(self, across: int) -> None:
        self.hall.step(across)

    def action_climb(self, down: int) -> None:
        self.hall.climb(down)

    async def action_play(self) -> None:
        await self.casino.action_open_table(self.hall.chosen.listing.game)

    async def action_refill(self) -> None:
        try:
            await self.casino.visit.refill()
        except Refusal as refusal:
            self.casino.complain(refusal)
        await self.on_screen_resume()

    def action_open(self, page: str) -> None:
        if self.is_active:
            module = import_module(f"{__package__}.{page}")
            self.app.push_screen(getattr(module, f"{page.title()}Page")())

    def action_quit(self) -> None:
        self.app.exit()

    def _mark_tiles(self) -> None:
        crowds, changed = self.casino.visit.crowds() if self.is_active else {}, False
        for tile in self.hall.tiles:
            game = tile.listing.game
            mark = f"{crowds[game]} here" if game in crowds else ""
            mark = self._waiting.get(game, mark)
            changed, tile.mark = changed or mark != tile.mark, mark
        if changed:
            self.hall.redraw()

    @work
    async def _settle_in(self) -> None:
        """Odds and imports take several frames, which neither the first paint nor a key awaits."""
        tiles = [tile for tile in self.hall.tiles if GAMES[tile.listing.game].has_odds]
        games = [GAMES[tile.listing.game] for tile in tiles]
        odds = await asyncio.to_thread(lambda: [odds_of(g, g.params_type()) for g in games])
        for tile, each in zip(tiles, odds, strict=True):
            tile.returns = percent(each.rtp)
        self.hall.redraw()
        if not self.casino.venue.is_remote:  # A server has done so before it listens.
            await take_turns(preload(), self.casino.clock, self.casino.venue)
        if self.casino.venue.is_own:  # A kiosk must be able to forget this app.
            exempt_from_collection()
