"""The projector's pictures: no addresses and no balances, only the class's work."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from textual.geometry import Region

from tui_casino.games.credits import percent
from tui_casino.games.text import counted
from tui_casino.games.totals import STANDARD_ERRORS
from tui_casino.kiosk.classroom import Student
from tui_casino.lab.crooked import TRICKS
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons import LEARN
from tui_casino.ui.lessons.catch_case import charges
from tui_casino.ui.lessons.catch_pool import practice_pool
from tui_casino.ui.lessons.course import LESSONS
from tui_casino.ui.widgets.canvas import Canvas

BINS, HOUSE_BINS, HOUSES_ACROSS = 20, 10, 3
AXIS = 8
"""Cells for the figure beside the histogram."""
LEGEND = "╌ expected   ┆ luck, 19 times in 20"


class Wall(Canvas):
    DEFAULT_CSS = "Wall { height: 1fr; }"

    shows_houses = False
    rolls = Counter[int]()
    students: Sequence[Student] = ()
    crowds = Counter[str]()

    def paint(self, surface: Surface) -> None:
        palette, half = self.palette, surface.width // 2
        title = f"The class's {counted(self.rolls.total(), 'roll')} at Dice"
        if self.shows_houses:
            title = "The houses of lesson 7, once accused"
            _houses(surface, palette)
        else:
            top = surface.height - max(len(LESSONS) + 1, surface.height // 3)
            room = Region(AXIS, 1, surface.width - AXIS - 1, top - 2)
            invitation = "Play Dice, and your rolls land here."
            _histogram(surface, room, self.rolls, BINS, invitation, palette)
            self._progress(surface, top, half + 6, palette)
            self._ranking(surface, half + 9, top, palette)
        surface.text(1, 0, title, palette.gold, bold=True)
        surface.text(surface.width - len(LEGEND) - 1, 0, LEGEND, palette.muted)

    def _progress(self, surface: Surface, top: int, right: int, palette: Palette) -> None:
        everyone, left = len(self.students), max(len(lesson.title) for lesson in LESSONS) + 4
        surface.text(1, top, f"Lessons, of {counted(everyone, 'student')}", palette.gold, bold=True)
        surface.text(right - 9, top, "Done  Now", palette.muted)
        width = max(1, right - left - 9)
        for number, lesson in enumerate(LESSONS, 1):
            done = sum(lesson.name in student.lessons for student in self.students)
            y, now = top + number, self.crowds[LEARN + lesson.name]
            surface.text(1, y, f"{number} {lesson.title}", palette.text)
            surface.text(left, y, "·" * width, palette.line)
            surface.text(left, y, "■" * -(-width * done // (everyone or 1)), palette.win)
            surface.text(right - 9, y, f"{done:4}", palette.text, bold=True)
            surface.text(right - 4, y, f"{now or '':>4}", palette.gold, bold=True)

    def _ranking(self, surface: Surface, left: int, top: int, palette: Palette) -> None:
        surface.text(left, top, "Tricks caught", palette.gold, bold=True)
        stars = min(left + 25, surface.width - 2 * len(TRICKS))
        for y, student in enumerate(self.students[: surface.height - top - 1], top + 1):
            caught = len(student.tricks)
            place = 1 + sum(len(other.tricks) > caught for other in self.students)
            surface.text(left, y, f"{place:2}", palette.muted)
            name = student.account.player.name
            surface.name(left + 3, y, name, max(1, stars - left - 4), palette.text)
            surface.text(stars, y, "☆ " * len(TRICKS), palette.muted)
            surface.text(stars, y, "★ " * caught, palette.gold)


def _houses(surface: Surface, palette: Palette) -> None:
    width, height = surface.width // HOUSES_ACROSS, (surface.height - 1) // 2
    for at, (trick, charge) in enumerate(charges().items()):
        x, y = at % HOUSES_ACROSS * width, 2 + at // HOUSES_ACROSS * height
        pooled, middle = practice_pool()[trick], x + width // 2
        surface.label(middle, y, charge.title, palette.text, bold=True)
        if rounds := pooled.marks.total():
            won = f"{percent(pooled.marks['won'] / rounds, 0)} of {rounds:,} won in full"
            surface.label(middle, y + 1, won, palette.muted)
        room = Region(x + 2, y + 2, width - 3, height - 3)
        _histogram(surface, room, pooled.rolls, HOUSE_BINS, "No rolls yet", palette)


def _histogram(
    surface: Surface, room: Region, rolls: Counter[int], bins: int, if_none: str, palette: Palette
) -> None:
    each, base = max(2, room.width // bins), room.bottom - 2
    left, width = room.x + (room.width - each * bins) // 2, each * bins - 1
    surface.text(left - 1, base, "└" + "─" * width, palette.line)
    for roll in range(0, 101, 25):
        surface.label(left + width * roll // 100, base + 1, str(roll), palette.muted)
    if not rolls:
        surface.label(left + width // 2, (room.y + base) // 2, if_none, palette.text)
        return
    counts = [0] * bins
    for roll, count in rolls.items():
        counts[min(roll * bins // 100, bins - 1)] += count  # On a seed pair it can be 100.00.
    expected = rolls.total() / bins
    luck = STANDARD_ERRORS * sqrt(expected * (1 - 1 / bins))
    pixels = 2 * (base - room.y) / max(*counts, expected + luck)

    def y_of(count: float) -> int:
        return 2 * base - round(max(0, count) * pixels)

    def line_of(count: float) -> int:
        return min(base - 1, y_of(count) // 2)

    for x in range(left - 1, left + width + 1, each):
        for y in range(line_of(expected + luck), line_of(expected - luck) + 1):
            surface.text(x, y, "┆", palette.muted)
    surface.text(left - 1, line_of(expected), "╌" * (width + 2), palette.text, bold=True)
    if bins == BINS:
        figure = f"{expected:,.{int(expected < 100)}f}".rjust(left - 2)
        surface.text(0, line_of(expected), figure, palette.text)
    for at, count in enumerate(counts):
        surface.box(left + at * each, y_of(count), each - 1, 2 * base - y_of(count), palette.gem)
