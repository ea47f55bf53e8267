"""Boxes for text that people bring: one with a label, and one that takes a whole pasted record."""

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from tui_casino.games.text import LONGEST_SEED, counted, printable
from tui_casino.ui.clock import FrameClock
from tui_casino.ui.widgets.bare_input import BareInput
from tui_casino.ui.widgets.line import Line
from tui_casino.verify.files import LONGEST_RECORD

QUIET = 0.3
"""Seconds with no key, after which a paste that came as keys is taken to be over."""
ENDINGS = "\n}]"


class Brought(Message):
    """One record or more, as text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class SafeInput(BareInput):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        # With room for one too many, so that a long seed is refused and not silently cut.
        longest = max(len(value), LONGEST_SEED + 1)
        super().__init__(value, placeholder, longest, replaced=False)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        if event.text.lstrip().startswith(('{"', "{\n", "{\r", "[{", "[\n", "[\r")):
            self.post_message(Brought(event.text))
        else:
            line = printable("".join(event.text.strip("\r\n").splitlines()[:1]))
            self.replace(line[: max(0, LONGEST_SEED + 1 - len(self.value))], *self.selection)


class Entry(HorizontalGroup):
    def __init__(self, label: str = "", value: str = "", placeholder: str = "") -> None:
        super().__init__()
        self._label, self.input = Static(label, markup=False), SafeInput(value, placeholder)

    @property
    def value(self) -> str:
        return self.input.value

    def describe(self, label: str = "", placeholder: str = "") -> None:
        """With no label, it is hidden."""
        self.display, self.input.placeholder = bool(label), placeholder
        self._label.update(label)

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.input


class PasteBox(Line, can_focus=True):
    """A terminal without bracketed paste sends keys, and among them `enter` and `tab`."""

    def __init__(self, clock: FrameClock, invitation: str) -> None:
        super().__init__()
        self._clock, self._invitation = clock, invitation
        self._keys: list[str] = []
        self._due: float | None = None

    def clear(self) -> None:
        self._keys, self._due = [], None
        self.refresh()

    def render(self) -> Content:
        cursor = (" ", "reverse") if self.has_focus else ""
        if not self._keys:
            return Content.assemble(cursor, (self._invitation, "$muted"))
        count = f"  {counted(len(self._keys), 'character')}"
        room = max(1, self.size.width - len(count) - 1)
        tail = printable(" ".join("".join(self._keys[-room:]).split()))[-room:]
        return Content.assemble(tail, cursor, (count, "$muted"))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.clear()
        self.post_message(Brought(event.text))

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._keys[-1:] = []
        elif event.key == "ctrl+u":
            self.clear()
        elif event.key in ("enter", "ctrl+j") and self._keys:
            self._add("\n")
        elif event.key == "tab" and self._due is not None:
            self._add("\t")
        elif event.is_printable and event.character:
            self._add(event.character)
        else:
            return
        event.stop()
        event.prevent_default()
        self.refresh()

    def _add(self, character: str) -> None:
        if len(self._keys) <= LONGEST_RECORD:
            self._keys.append(character)
        waiting, self._due = self._due, self._clock.now() + QUIET
        if waiting is None:
            self._clock.animate(self._listen)

    def _listen(self) -> bool:
        if self._due is None or not self.is_attached:
            return False
        if self._clock.now() < self._due:
            return True
        self._due = None
        if self._keys and (self._keys[-1] in ENDINGS or len(self._keys) > LONGEST_RECORD):
            self.post_message(Brought("".join(self._keys)))
        return False
