"""The lobby: every table as a tile."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid

from tui_casino.games.refusal import Refusal
from tui_casino.ui.art import font
from tui_casino.ui.art.palette import blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.screens.base import CasinoScreen
from tui_casino.ui.tables.registry import LISTINGS
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.tile import Tile

COLUMNS = 4
NAME = "TUI-CASINO"
PROMISE = (
    ("Commit", "The house seals a seed", "and shows you its hash"),
    ("Bet", "Your own seed joins it", "to draw the result"),
    ("Verify", "Its seed is revealed:", "check every step"),
)


class Sign(Canvas):
    def paint(self, surface: Surface) -> None:
        palette = self.palette
        scale = font.scale_to_fit(NAME, surface.width - 16, 2 * surface.height - 2)
        top = (2 * surface.height - font.HEIGHT * scale + 1) // 2
        font.write(surface, top, NAME, scale, palette.gold, blend(palette.gold, palette.fire, 0.7))
        margin = (surface.width - font.width_of(NAME) * scale) // 4
        for x, suits in (margin, "♠ ♥"), (surface.width - margin - 1, "♦ ♣"):
            for offset, suit in enumerate(suits, -1):
                ink = palette.lose if suit in "♥♦" else palette.text
                surface.text(x + offset, surface.height // 2, suit, ink)


class Promise(Canvas):
    def paint(self, surface: Surface) -> None:
        palette, third = self.palette, surface.width // len(PROMISE)
        top = (surface.height - 2) // 2
        for index, (title, *lines) in enumerate(PROMISE):
            middle = index * third + third // 2 + 1
            surface.label(middle, top, f"{index + 1}  {title}", palette.gold, bold=True)
            for y, line in enumerate(lines, top + 1):
                surface.label(middle, y, line, palette.muted)
            if index:
                surface.text(index * third + 1, top, "→", palette.line)


class Lobby(CasinoScreen):
    AUTO_FOCUS = "Tile"
    BINDINGS = [
        Binding("left", "browse(-1)"),
        Binding("right", "browse(1)"),
        Binding("up", f"browse(-{COLUMNS})"),
        Binding("down", f"browse({COLUMNS})"),
        Binding("enter", "play"),
        Binding("s", "settings"),
        Binding("question_mark", "help"),
        Binding("r", "refill"),
        Binding("q", "quit"),
        *(Binding(str(n), f"app.open_table({t.game!r})") for n, t in enumerate(LISTINGS[:9], 1)),
    ]

    def __init__(self) -> None:
        super().__init__("Lobby")
        self._tiles = [Tile(index) for index in range(len(LISTINGS))]

    def body(self) -> ComposeResult:
        yield Sign()
        yield Grid(*self._tiles, id="tiles")
        yield Promise()

    def hints(self) -> list[Hint]:
        return [
            Hint("enter", "Play", "play"),
            Hint("←→", "Choose", "browse(1)"),
            Hint("s", "Settings", "settings"),
            Hint("?", "Help", "help"),
            Hint("q", "Quit", "quit"),
        ]

    async def on_screen_resume(self) -> None:
        try:
            self.casino.purse, summaries = await self.casino.visit.overview()
        except Refusal as refusal:
            self.casino.complain(refusal)
            return
        still_open = {summary.game for summary in summaries if summary.open}
        for tile in self._tiles:
            tile.mark(tile.listing.game in still_open)
        self.update_bars(refill=bool(self.casino.purse.refill))

    def action_browse(self, step: int) -> None:
        self.set_focus(self._tiles[(self._chosen.index + step) % len(self._tiles)])

    async def action_play(self) -> None:
        await self.casino.action_open_table(self._chosen.listing.game)

    async def action_refill(self) -> None:
        try:
            await self.casino.visit.refill()
        except Refusal as refusal:
            self.casino.complain(refusal)
        await self.on_screen_resume()

    def action_settings(self) -> None:
        from tui_casino.ui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())

    def action_help(self) -> None:
        from tui_casino.ui.screens.help import HelpPage

        self.app.push_screen(HelpPage())

    def action_quit(self) -> None:
        self.app.exit()

    @property
    def _chosen(self) -> Tile:
        return self.focused if isinstance(self.focused, Tile) else self._tiles[0]
