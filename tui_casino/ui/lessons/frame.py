"""A lesson's page: for each step, a few lines of text above a thing to do."""

from importlib import import_module
from math import inf

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.course import Step, heading_of, script_of
from tui_casino.ui.lessons.exhibit import Exhibit, Notebook
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.lessons.quiz import QuizPage
from tui_casino.ui.screens.base import WIDTH, Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint

ABOVE, BELOW = 4, 2
"""Lines for the text, and for the caption and the banner."""
NUDGE = "Do what this step asks first, or press → to skip it."


class Slate(Canvas):
    DEFAULT_CSS = "Slate { height: 1fr; }"

    steps: tuple[Step, ...]
    at: int
    exhibit: Exhibit
    nudging = False

    def paint(self, surface: Surface) -> None:
        palette, step, exhibit = self.palette, self.steps[self.at], self.exhibit
        width, height = surface.width, surface.height
        left, room = (width - WIDTH) // 2, height - ABOVE - BELOW
        surface.text(left + 1, 0, step.title, palette.gold, bold=True)
        dots = "".join("● " if n <= self.at else "○ " for n in range(len(self.steps))) + "?"
        surface.text(left + WIDTH - 1 - len(dots), 0, dots, palette.muted)
        draw_prose(surface, left + 1, 1, WIDTH - 2, step.text, palette)

        size = exhibit.size_in(width, room)
        exhibit.paint(picture := Surface(*size, palette.felt), palette)
        surface.fill(0, ABOVE, width, room, palette.felt)
        surface.paste((width - size[0]) // 2, ABOVE + (room - size[1]) // 2, picture)
        caption = NUDGE if self.nudging else exhibit.caption
        surface.label(width // 2, height - 2, caption, palette.text, bold=True)
        if step.banner:
            surface.fill(0, height - 1, width, 1, palette.gold)
            surface.label(width // 2, height - 1, step.banner, palette.on_bright)


class LessonPage(Page):
    BINDINGS = [Binding("enter", "go"), Binding("left", "turn(-1)"), Binding("right", "turn(1)")]

    def __init__(self, lesson: str) -> None:
        """Its module has `EXHIBITS`: one class for each step of its script."""
        super().__init__(heading_of(lesson))
        self._lesson, self._pressed = lesson, -inf
        self._exhibits = import_module(f"{__package__}.{lesson}").EXHIBITS
        self._notebook = Notebook(self.casino.new_client_seed)
        self.slate = Slate()
        self.slate.steps = script_of(lesson).steps
        self._set_out(0)

    def body(self) -> ComposeResult:
        yield self.slate

    def hints(self) -> list[Hint]:
        exhibit = self.slate.exhibit
        return [
            *[Hint("a-z", "Type")] * exhibit.takes_text,
            *(Hint(key, label, f"use({key!r})") for key, label in exhibit.keys.items()),
            Hint("enter", "Next", "go", enabled=self._done),
            Hint("←", "Previous", "turn(-1)", enabled=self.slate.at > 0),
            Hint("→", "Skip", "turn(1)"),
            self.BACK,
        ]

    def on_key(self, event: events.Key) -> None:
        exhibit, typed = self.slate.exhibit, event.character or ""
        if event.key in exhibit.keys or (exhibit.takes_text and event.key == "backspace"):
            self.action_use(event.key)
        elif exhibit.takes_text and event.is_printable and typed.isascii():
            self.action_use(typed)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.slate and "space" in self.slate.exhibit.keys:
            self.action_use("space")

    def on_screen_resume(self) -> None:
        self.casino.clock.animate(self._frame)

    def action_use(self, key: str) -> None:
        if self.slate.exhibit.job is None:
            self.slate.nudging = False
            self.slate.exhibit.press(key)
            self._pressed = self.casino.clock.now() if self.casino.preferences.animations else -inf
            self.casino.clock.animate(self._frame)

    def action_go(self) -> None:
        if self._done:
            self.action_turn(1)
        elif not self.slate.exhibit.job:
            self.slate.nudging = True
            self.slate.redraw()

    def action_turn(self, steps: int) -> None:
        at = self.slate.at + steps
        if not self.is_active or at < 0:
            return
        if at == len(self._exhibits):
            self.app.switch_screen(QuizPage(self._lesson))
        else:
            self._set_out(at)
            self._frame()

    def _set_out(self, at: int) -> None:
        self.slate.at, self.slate.exhibit = at, self._exhibits[at](self._notebook)
        self.slate.nudging, self._pressed = False, -inf
        self._done = False
        """Once done, it stays so if the student starts the step over."""

    def _frame(self) -> bool:
        if not (self.is_attached and self.is_active):
            return False
        exhibit = self.slate.exhibit
        exhibit.age = self.casino.clock.now() - self._pressed
        exhibit.work()
        self._done |= exhibit.done
        self.slate.redraw()
        self.key_bar.offer(self.hints())
        return exhibit.moving
