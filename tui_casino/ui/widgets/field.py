"""A labelled value that is typed, stepped with ‹ and ›, or both."""

from collections.abc import Callable

from textual import events, on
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
        self._typed, self.can_focus = typed, True
        self._input: BareInput | None = None
        """Made when it is first needed, as a dozen of them double the time to open a screen."""

    def focus_on_click(self) -> bool:
        return not self._typed

    async def on_focus(self) -> None:
        if self._typed:
            await self.action_edit()

    async def action_edit(self) -> None:
        if self._input is None:
            self._input = BareInput("", "", LONGEST, replaced=True)
            self._reset()
            await self.mount(self._input)
        if not self.disabled:
            self.screen.set_focus(self._input)
        self.can_focus = False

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
        arrows = "$line" if self.disabled else "$primary"
        less, more = (
            clickable(Content.styled(arrow, arrows), f"step({by})") if self._step else Content("  ")
            for arrow, by in (("‹ ", -1), (" ›", 1))
        )
        before, after = self._margins
        room = self.size.width - before - after
        chosen = self.has_focus and not self._typed
        value = Content.styled(
            self._value.ljust(room), "bold $on-bright on $primary" if chosen else "$foreground"
        )
        value = clickable(value, "edit" if self._typed else "step(1)")
        return Content.assemble(label, less if before > indent else "", value, more)

    @property
    def _margins(self) -> tuple[int, int]:
        """A long value, such as the top stake, also takes the room of the arrow before it."""
        long = self._typed and len(self._value) > USUAL_LENGTH
        return self._indent + (0 if long else 2), 2 if self._step else 0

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
            self._input.styles.margin = (0, self._margins[1], 0, self._margins[0])
        self.redraw()
