"""A field that appears with a question, and goes when its answer has been taken."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import Input

from tui_casino.games.refusal import Refusal
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint

ANSWERING = [
    Hint("enter", "Done", "app.simulate_key('enter')"),
    Hint("esc", "Cancel", "app.simulate_key('escape')"),
]


class Question(Input):
    DEFAULT_CSS = """
    Question, Question:focus {
        border: round $primary;
        background: $background;
        background-tint: transparent;
    }
    """
    BINDINGS = [Binding("escape", "close")]

    class Toggled(Message):
        pass

    def __init__(self, objections: Caption) -> None:
        super().__init__(max_length=40)
        self._objections, self.display, self.cursor_blink = objections, False, False

    def ask(self, question: str, take: Callable[[str], Awaitable[None]]) -> None:
        """If `take` refuses the answer, the question stays."""
        self._take, self.value, self.border_title = take, "", Content(question)
        self.display = True
        self.screen.set_focus(self)
        self.post_message(self.Toggled())

    async def action_submit(self) -> None:
        try:
            await self._take(self.value)
        except Refusal as refusal:
            self._objections.refuse(refusal)
        else:
            self.action_close()

    def action_close(self) -> None:
        self.display = False
        self.screen.set_focus(None)
        self.post_message(self.Toggled())
