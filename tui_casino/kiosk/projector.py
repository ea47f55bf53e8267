"""The console's view for the class to see."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from tui_casino.games.refusal import Refusal
from tui_casino.house.floor import Floor
from tui_casino.house.roster import GUEST, KEY
from tui_casino.kiosk.classroom import Pool, as_csv, ranking
from tui_casino.kiosk.wall import Wall
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.lessons.catch_pool import practice_pool
from tui_casino.ui.tables.table import cycled
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, KeyBar

REFRESH = 2
"""Seconds."""


class Projector(Screen[None]):
    BINDINGS = [
        Binding("escape,p", "back"),
        Binding("left,right", "turn"),
        Binding("j", "invite"),
        Binding("t", "theme"),
        Binding("z", "clear"),
        Binding("c", "copy"),
    ]

    def __init__(self, floor: Floor, pool: Pool, invitation: str) -> None:
        super().__init__()
        self._floor, self._pool = floor, pool
        self._invitation, self._inviting = invitation, False
        self._wall, self._note, self._keys = Wall(), Caption(), KeyBar()

    def compose(self) -> ComposeResult:
        yield from (self._wall, self._note, self._keys)

    async def on_mount(self) -> None:
        self.set_interval(REFRESH, self._look)
        await self._look()

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    async def action_turn(self) -> None:
        self._wall.shows_houses ^= True
        await self._look()

    def action_invite(self) -> None:
        self._inviting ^= True
        self._note.say(self._invitation * self._inviting, "bold $primary")

    def action_theme(self) -> None:
        self.app.theme = cycled([*PALETTES], self.app.theme, 1)

    async def action_clear(self) -> None:
        (practice_pool() if self._wall.shows_houses else self._pool.rolls).clear()
        await self._look()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(as_csv(self._wall.students))
        self._inviting = False
        self._note.say("The results went to the clipboard, if your terminal allows that.")

    async def _look(self) -> None:
        house, run, wall = self._floor.house, self._floor.writer.run, self._wall
        try:
            while await run(lambda: self._pool.read_on(house)):
                pass
            wall.students = await run(lambda: ranking(house, KEY, GUEST))
        except Refusal as refusal:
            self._note.refuse(refusal)
        wall.rolls, wall.crowds = self._pool.rolls.copy(), self._floor.crowds()
        wall.redraw()
        self._keys.offer(
            [
                Hint("←→", "Dice" if wall.shows_houses else "Houses", "turn"),
                Hint("j", "How to join", "invite"),
                Hint("t", "Theme", "theme"),
                Hint("z", "Empty", "clear"),
                Hint("c", "Copy results", "copy"),
                Hint("esc", "Back", "back"),
            ]
        )
