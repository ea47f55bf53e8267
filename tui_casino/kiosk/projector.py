"""The console's view for the wall: no addresses and no balances, only the class's work."""

from collections.abc import Sequence
from math import sqrt

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted
from tui_casino.games.totals import STANDARD_ERRORS
from tui_casino.house.floor import Floor
from tui_casino.house.roster import GUEST, KEY
from tui_casino.kiosk.classroom import BINS, Pool, Student, as_csv, ranking
from tui_casino.lab.crooked import TRICKS
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.course import LESSONS
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, KeyBar

HINTS = [
    Hint("z", "Empty the histogram", "clear"),
    Hint("c", "Copy the results as CSV", "copy"),
    Hint("esc", "Console", "back"),
]
AXIS = 8
"""Cells for the figures beside the histogram."""


class Wall(Canvas):
    DEFAULT_CSS = "Wall { height: 1fr; }"

    counts: Sequence[int] = [0] * BINS
    students: Sequence[Student] = ()

    def paint(self, surface: Surface) -> None:
        palette, half = self.palette, surface.width // 2
        below = max(len(LESSONS) + 1, surface.height // 3)
        top = surface.height - below
        self._histogram(surface, top - 4, palette)
        self._progress(surface, top, half + 2, palette)
        self._ranking(surface, half + 5, top, palette)

    def _histogram(self, surface: Surface, rows: int, palette: Palette) -> None:
        rolls, each = sum(self.counts), max(2, (surface.width - AXIS - 1) // BINS)
        left, width = AXIS + (surface.width - AXIS - each * BINS) // 2, each * BINS - 1
        title = f"The class's {counted(rolls, 'roll')} at Dice"
        surface.text(1, 0, title, palette.gold, bold=True)
        legend = "╌ expected   ┆ luck, 19 times in 20"
        surface.text(surface.width - len(legend) - 1, 0, legend, palette.muted)
        surface.text(left - 1, rows + 1, "└" + "─" * width, palette.line)
        for roll in range(0, 101, 25):
            surface.label(left + width * roll // 100, rows + 2, str(roll), palette.muted)
        if not rolls:
            invitation = "Play Dice, and your rolls land here."
            surface.label(left + width // 2, rows // 2 + 1, invitation, palette.text)
            return
        expected = rolls / BINS
        luck = STANDARD_ERRORS * sqrt(expected * (1 - 1 / BINS))
        most, foot = max(*self.counts, expected + luck), 2 * rows + 2

        def y_of(count: float) -> int:
            return foot - round(max(0, count) / most * 2 * rows)

        level = min(rows, y_of(expected) // 2)
        for x in range(left - 1, left + width + 1, each):
            for y in range(y_of(expected + luck) // 2, min(rows, y_of(expected - luck) // 2) + 1):
                surface.text(x, y, "┆", palette.muted)
        surface.text(left - 1, level, "╌" * (width + 2), palette.text, bold=True)
        surface.text(0, level, f"{expected:,.{int(expected < 100)}f}".rjust(left - 2), palette.text)
        for index, count in enumerate(self.counts):
            surface.box(left + index * each, y_of(count), each - 1, foot - y_of(count), palette.gem)

    def _progress(self, surface: Surface, top: int, right: int, palette: Palette) -> None:
        everyone, left = len(self.students), max(len(lesson.title) for lesson in LESSONS) + 4
        title = f"Lessons finished, of {counted(everyone, 'student')}"
        surface.text(1, top, title, palette.gold, bold=True)
        width = max(1, right - left - 4)
        for number, lesson in enumerate(LESSONS, 1):
            done = sum(lesson.name in student.lessons for student in self.students)
            surface.text(1, top + number, f"{number} {lesson.title}", palette.text)
            surface.text(left, top + number, "·" * width, palette.line)
            surface.text(left, top + number, "■" * -(-width * done // (everyone or 1)), palette.win)
            surface.text(right - 4, top + number, f"{done:4}", palette.text, bold=True)

    def _ranking(self, surface: Surface, left: int, top: int, palette: Palette) -> None:
        surface.text(left, top, "Tricks caught", palette.gold, bold=True)
        stars = surface.width - 2 * len(TRICKS)
        for y, student in enumerate(self.students[: surface.height - top - 1], top + 1):
            caught = len(student.tricks)
            place = 1 + sum(len(other.tricks) > caught for other in self.students)
            surface.text(left, y, f"{place:2}", palette.muted)
            name = student.account.player.name
            surface.name(left + 3, y, name, max(1, stars - left - 4), palette.text)
            surface.text(stars, y, "☆ " * len(TRICKS), palette.line)
            surface.text(stars, y, "★ " * caught, palette.gold)


class Projector(Screen[None]):
    BINDINGS = [Binding("escape,p", "back"), Binding("z", "clear"), Binding("c", "copy")]

    def __init__(self, floor: Floor, pool: Pool, refresh: float) -> None:
        super().__init__()
        self._floor, self._pool, self._every = floor, pool, refresh
        self._wall, self._note, self._keys = Wall(), Caption(), KeyBar()

    def compose(self) -> ComposeResult:
        yield from (self._wall, self._note, self._keys)

    async def on_mount(self) -> None:
        self._keys.offer(HINTS)
        self.set_interval(self._every, self._look)
        await self._look()

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    async def action_clear(self) -> None:
        self._pool.clear()
        await self._look()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(as_csv(self._wall.students))
        self._note.say("The results went to the clipboard, if your terminal allows that.")

    async def _look(self) -> None:
        house, run = self._floor.house, self._floor.writer.run
        try:
            while await run(lambda: self._pool.read_on(house)):
                pass
            self._wall.students = await run(lambda: ranking(house, KEY, GUEST))
        except Refusal as refusal:
            self._note.refuse(refusal)
        self._wall.counts = [*self._pool.counts]
        self._wall.redraw()
