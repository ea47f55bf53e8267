"""A labelled value that is typed, stepped with ‹ and ›, or both."""

from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Input

from tui_casino.ui.widgets.bare_input import BareInput
from tui_casino.ui.widgets.line import clickable
from tui_casino.ui.widgets.text_canvas import TextCanvas

USUAL_LENGTH, LONGEST = 10, 40


class Field(TextCanvas):
    """It never changes its own value: it asks, and its owner sets it with `show`."""

    BINDINGS = [
        Binding("left,down", "step(-1)"),
        Binding("right,up", "step(1)"),
        Binding("enter,escape", "leave"),
    ]

    disabled = var(False)

    class Edited(Message):
        pass

    def __init__(
        self,
        label: str,
        step: Callable[[int], object] | None = None,
        typed: bool = True,
        indent: int = 7,
    ) -> None:
        super().__init__()
        self.label, self._step, self._value, self._indent = label, step, "", indent
        self._input = BareInput("", "", LONGEST, replaced=True) if typed else None
        self.can_focus = not typed

    def compose(self) -> ComposeResult:
        if self._input:
            self._reset()
            yield self._input

    def show(self, value: str) -> None:
        if value != self._value:
            self._value = value
            self._reset()

    def watch_disabled(self, disabled: bool) -> None:
        """It greys itself out, which is far cheaper than having the stylesheet do so."""
        if disabled and self.has_focus_within:
            self.screen.set_focus(None)
        self.redraw()

    def take_edit(self) -> str | None:
        """What has been typed over the value, if anything. The field goes back to the value."""
        if self._input is None or self._input.value == self._value:
            return None
        text = self._input.value
        self._reset()
        return text

    def render(self) -> Content:
        label = Content.styled(self.label, "bold $primary" if self.has_focus_within else "$muted")
        indent = self._indent
        label = label.pad_right(indent - len(self.label))
        if self._step is None:
            return label
        look = "bold $on-bright on $primary" if self.has_focus else "$foreground"
        arrows = "$line" if self.disabled else "$primary"
        value = Content.styled(self._value.ljust(self.size.width - indent - 4), look)
        if self._input is None:
            value = clickable(value, "step(1)")
        less = clickable(Content.styled("‹ ", arrows), "step(-1)")
        more = clickable(Content.styled(" ›", arrows), "step(1)")
        return Content.assemble(label, less, value, more)

    def action_step(self, direction: int) -> None:
        if self._step:
            self._step(direction)

    def action_leave(self) -> None:
        self._reset()
        self.screen.set_focus(None)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def light_the_label(self) -> None:
        self.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.screen.set_focus(None)

    def on_input_blurred(self, event: Input.Blurred) -> None:
        event.stop()
        self.post_message(self.Edited())

    def _reset(self) -> None:
        if self._input:
            self._input.value = self._value
            self._input.cursor_position = 0
            # A long value, such as the top stake, also takes the room of the arrow before it.
            left = self._indent + (2 if len(self._value) <= USUAL_LENGTH else 0)
            self._input.styles.margin = (0, 2 if self._step else 0, 0, left)
        self.redraw()
