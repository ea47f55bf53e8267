"""The lessons, and which of them the player has finished."""

from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.ui.art.sprite import inks, sprites
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons import LEARN, course
from tui_casino.ui.lessons.course import LESSONS
from tui_casino.ui.lessons.figures import draw_panel
from tui_casino.ui.lessons.frame import LessonPage
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint

ICONS = sprites(Path(course.__file__).with_name("lessons.art"))
ACROSS = 4


class Menu(Canvas):
    DEFAULT_CSS = "Menu { height: 1fr; pointer: pointer; }"

    chosen = 0
    scores: dict[str, int] = {}

    @property
    def scale(self) -> int:
        return 2 if self.size.width >= 140 and self.size.height >= 30 else 1

    def place(self, at: int) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        width, height = (35, 14) if self.scale > 1 else (20, 10)
        left, top = (self.size.width - ACROSS * width) // 2, (self.size.height - 2 * height) // 2
        return left + at % ACROSS * width, top - 1 + at // ACROSS * height, width, height

    def paint(self, surface: Surface) -> None:
        palette, scale = self.palette, self.scale
        for at, lesson in enumerate(LESSONS):
            (x, y, width, height), chosen = self.place(at), at == self.chosen
            ink = palette.gold if chosen else palette.line
            draw_panel(surface, x, y, width, height, "", ink)
            surface.fill(x + 1, y + 1, width - 2, 4 * scale + 2, palette.felt)
            ink, paper = (palette.on_bright, palette.gold) if chosen else (palette.text, None)
            surface.label(x + width // 2, y, f" {'▶ ' * chosen}{at + 1} ", ink, paper, bold=True)
            left = x + (width - 16 * scale) // 2
            ICONS[lesson.name].draw(surface, left, 2 * y + 4, inks(palette), scale)
            draw_prose(surface, x + 2, y + height - 3, width - 4, lesson.title, palette)
            if lesson.name in self.scores:
                mark = f" ✓ {self.scores[lesson.name]} right "
                surface.label(x + width // 2, y + height - 1, mark, palette.win, bold=True)
        x, y, width, height = self.place(len(LESSONS))
        finished = [lesson.name in self.scores for lesson in LESSONS]
        dots, middle = " ".join("●" if each else "○" for each in finished), y + height // 2
        surface.label(x + width // 2, middle - 1, dots, palette.win)
        surface.label(
            x + width // 2, middle, f"{sum(finished)} of {len(LESSONS)} done", palette.text
        )
        blurb = f"{LESSONS[self.chosen].blurb}."
        surface.label(surface.width // 2, y + height, blurb, palette.gold, bold=True)


class LearnPage(Page):
    BINDINGS = [
        Binding("left,shift+tab", "step(-1)"),
        Binding("right,tab", "step(1)"),
        Binding("up", f"step(-{ACROSS})"),
        Binding("down", f"step({ACROSS})"),
        Binding("enter,space", "begin"),
        *(Binding(str(at + 1), f"begin({at})") for at in range(len(LESSONS))),
    ]

    def __init__(self, first: str = "") -> None:
        """`first` names a lesson to open at once."""
        super().__init__("Learn")
        self.menu, self._first = Menu(), first

    def body(self) -> ComposeResult:
        yield self.menu

    def hints(self) -> list[Hint]:
        return [Hint("enter", "Begin", "begin"), Hint("←↑↓→", "Choose", "step(1)"), self.BACK]

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.casino.visit.table = LEARN
        menu, scores = self.menu, self.casino.preferences.lessons
        if scores != menu.scores:
            waiting = (at for at, lesson in enumerate(LESSONS) if lesson.name not in scores)
            menu.scores, menu.chosen = scores, next(waiting, menu.chosen)
            menu.redraw()
        first, self._first = self._first, ""
        if first:
            self.action_begin(LESSONS.index(course.read_lesson(first)))

    def on_click(self, event: events.Click) -> None:
        across, down = event.screen_offset - self.menu.region.offset
        for at in range(len(LESSONS)):
            x, y, width, height = self.menu.place(at)
            if 0 <= across - x < width and 0 <= down - y < height:
                self.action_begin(at)

    def action_step(self, by: int) -> None:
        self.menu.chosen = max(0, min(self.menu.chosen + by, len(LESSONS) - 1))
        self.menu.redraw()

    def action_begin(self, at: int | None = None) -> None:
        if not self.is_active:
            return
        if at is not None:
            self.action_step(at - self.menu.chosen)
        name = LESSONS[self.menu.chosen].name
        self.casino.visit.table = LEARN + name
        if name == "catch":
            from tui_casino.ui.lessons.catch import CatchPage

            self.app.push_screen(CatchPage())
        else:
            self.app.push_screen(LessonPage(name))
