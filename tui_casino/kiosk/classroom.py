"""What a teacher sees of a class: its pooled rolls, and how far each student has come."""

import csv
from collections import Counter
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

from tui_casino.games.registry import GAMES
from tui_casino.house.house import House
from tui_casino.house.preferences import read_preferences
from tui_casino.house.roster import GONE, Account, Roster
from tui_casino.lab.crooked import TRICKS
from tui_casino.ui.lessons.course import LESSONS
from tui_casino.verify.spreadsheet import escaped

COLUMNS = (
    *("name", "tricks_caught", "lessons_finished", "rounds"),
    *(f"lesson_{lesson.name}" for lesson in LESSONS),
    *(f"caught_{trick}" for trick in TRICKS),
)
SPAN = 2_000
"""Rounds to read at a time, while bets wait for the ledger."""


class Student(NamedTuple):
    account: Account
    lessons: dict[str, int]
    tricks: tuple[str, ...]

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.tricks), len(self.lessons), sum(self.lessons.values())


def ranking(house: House, *kinds: str) -> list[Student]:
    """By tricks caught, then by lessons finished, then by answers that were right at once.

    Of closed accounts, only those count that have something to show.
    """
    students = []
    for account in Roster(house).accounts(*kinds):
        kept = read_preferences(house.ledger.accounts.preferences(account.player))
        if kept.lessons or kept.tricks or not account.identity.startswith(GONE):
            students.append(Student(account, kept.lessons, kept.tricks))
    return sorted(students, key=lambda s: (s.merit, -s.account.player.id), reverse=True)


def as_row(student: Student) -> dict[str, object]:
    account, lessons, tricks = student
    cells = (
        *(account.player.name, len(tricks), len(lessons), account.rounds),
        *(lessons.get(lesson.name) for lesson in LESSONS),
        *(int(trick in tricks) for trick in TRICKS),
    )
    return dict(zip(COLUMNS, cells, strict=True))


def as_csv(students: Sequence[Student]) -> str:
    table = csv.writer(text := StringIO(newline=""))
    table.writerow(COLUMNS)
    for student in students:
        table.writerow("" if cell is None else escaped(cell) for cell in as_row(student).values())
    return text.getvalue()


class Pool:
    """Everyone's rolls at Dice, by their whole part."""

    def __init__(self) -> None:
        self.rolls, self._read_up_to = Counter[int](), 0

    def read_on(self, house: House) -> bool:
        """Inside a transaction. Whether there may be more to read."""
        outcomes, last = house.ledger.rounds.outcomes(GAMES["dice"], self._read_up_to, SPAN)
        self.rolls.update(int(outcome.roll) for outcome in outcomes)
        more, self._read_up_to = last - self._read_up_to == SPAN, last
        return more
