"""The questions that end a lesson. Answering them is what finishes it."""

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.course import Question, heading_of, script_of
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint

WIDTH, HEIGHT = 74, 22
FIRST_CHOICE, PITCH = 5, 4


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

    def choice_at(self, y: int) -> int:
        return (y - (self.size.height - HEIGHT) // 2 - FIRST_CHOICE) // PITCH + 1

    def paint(self, surface: Surface) -> None:
        palette, question = self.palette, self.question
        x, y = (surface.width - WIDTH) // 2, (surface.height - HEIGHT) // 2
        count = f"Question {self.at + 1} of {len(self.questions)}"
        surface.text(x, y + 1, count, palette.gold, bold=True)
        draw_prose(surface, x, y + 2, WIDTH, question.ask, palette)
        y += FIRST_CHOICE
        for number, choice in enumerate(question.choices, 1):
            here = number == self.cursor
            mark, tab = str(number), palette.gold if here else palette.muted
            if number in self.tried:
                mark, tab = ("✓", palette.win) if number == question.answer else ("✗", palette.lose)
            surface.fill(x, y, WIDTH, 3, palette.surface if here else palette.felt)
            surface.fill(x, y, 5, 3, tab)
            surface.text(x + 2, y + 1, mark, palette.on_bright, bold=True)
            surface.text(x - 2, y + 1, "▶" * here, palette.gold)
            surface.text(x + 7, y + 1, choice, palette.text, bold=here)
            y += PITCH
        if self.solved:
            draw_prose(surface, x, y, WIDTH, f"*Right.* {question.why}", palette)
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

    def __init__(self, lesson: str, questions: tuple[Question, ...] = ()) -> None:
        """Each question has two or three choices. They default to those of the lesson's script."""
        super().__init__(heading_of(lesson))
        self._lesson, self._score = lesson, 0
        self.sheet = Sheet(questions or script_of(lesson).questions)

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
            self.action_answer(self.sheet.choice_at(event.screen_y - self.sheet.region.y))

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
