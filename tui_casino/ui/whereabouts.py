"""Where a player is, as others are told: at a table, in a lesson, in the lab or in the lobby."""

from tui_casino.games.registry import GAMES
from tui_casino.house.visit import Visit
from tui_casino.ui.lessons import LEARN
from tui_casino.ui.lessons.course import LESSONS

LAB = "lab"
_TITLES = {
    "": "Lobby",
    LAB: "Lab",
    LEARN: "Learn",
    **{LEARN + lesson.name: f"Lesson {number}" for number, lesson in enumerate(LESSONS, 1)},
    **{name: game.title for name, game in GAMES.items()},
}


def whereabouts(visit: Visit) -> str:
    return _TITLES[visit.table]
