"""The questions that end a lesson. Answering them is what finishes it."""

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.choices import Choices
from tui_casino.ui.lessons.course import Question, heading_of, script_of
from tui_casino.ui.lessons.exhibit import Spread
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint


class Sheet(Canvas):
    DEFAULT_CSS = "Sheet { height: 1fr; }"

    def __init__(self, questions: tuple[Question, ...]) -> None:
        super().__init__()
        self.questions, self.at, self.cursor = questions, 0, 1
        self.tried: set[int] = set()

    @property
    def question(self) -> Question:
        return self.questions[self.at]

    @property
    def solved(self) -> bool:
        return self.question.answer in self.tried

    @property
    def choices(self) -> Choices:
        x, y, width, zoom = Spread.on(self.size)
        return Choices(x, y + 2 + 2 * zoom, width, 2 + 2 * zoom)

    def paint(self, surface: Surface) -> None:
        palette, question, choices = self.palette, self.question, self.choices
        x, y, width, zoom = Spread.on(self.size)
        count = f"Question {self.at + 1} of {len(self.questions)}"
        surface.text(x, y, count, palette.gold, bold=True)
        draw_prose(surface, x, y + zoom, width, question.ask, palette)
        for number, text in enumerate(question.choices, 1):
            right = number == question.answer if number in self.tried else None
            choices.draw(surface, number - 1, text, number == self.cursor, palette, right)
        y = choices.top + choices.pitch * len(question.choices)
        if self.solved:
            draw_prose(surface, x, y, width, f"*Right.* {question.why}", palette)
        elif self.tried:
            surface.text(x, y, "Not that one. Try again.", palette.lose, bold=True)


class QuizPage(Page):
    """Keeps the lesson as finished, and closes. Switch to it from the lesson's own page."""

    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("enter,space", "go"),
        *(Binding(str(number), f"answer({number})") for number in (1, 2, 3)),
    ]

    def __init__(self, lesson: str) -> None:
        super().__init__(heading_of(lesson))
        self._lesson, self._score = lesson, 0
        self.sheet = Sheet(script_of(lesson).questions)

    @property
    def _last(self) -> bool:
        return self.sheet.at == len(self.sheet.questions) - 1

    def body(self) -> ComposeResult:
        yield self.sheet

    def hints(self) -> list[Hint]:
        if self.sheet.solved:
            return [Hint("enter", "Finish" if self._last else "Next", "go"), self.BACK]
        return [Hint("↑↓", "Choose", "move(1)"), Hint("enter", "Answer", "go"), self.BACK]

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.sheet:
            self.action_answer(1 + self.sheet.choices.index_at(event.y))

    def action_move(self, down: int) -> None:
        sheet = self.sheet
        if not sheet.solved:
            sheet.cursor = (sheet.cursor - 1 + down) % len(sheet.question.choices) + 1
            sheet.redraw()

    def action_answer(self, number: int) -> None:
        sheet = self.sheet
        if sheet.solved or not 1 <= number <= len(sheet.question.choices):
            return
        sheet.cursor = number
        sheet.tried.add(number)
        self._score += sheet.tried == {sheet.question.answer}
        if sheet.solved and self._last:
            self._keep_progress()
        sheet.redraw()
        self.update_bars()

    def action_go(self) -> None:
        sheet = self.sheet
        if not sheet.solved:
            self.action_answer(sheet.cursor)
        elif self._last:
            self.action_back()
        else:
            sheet.at, sheet.cursor, sheet.tried = sheet.at + 1, 1, set()
            sheet.redraw()
            self.update_bars()

    def _keep_progress(self) -> None:
        """The first score stands: a second go has seen the answers."""
        preferences = self.casino.preferences
        lessons = {self._lesson: self._score, **preferences.lessons}
        self.casino.remember(replace(preferences, lessons=lessons))
