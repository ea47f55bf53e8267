"""The box under the history: the chosen round, a file's name to edit, or a long job's progress."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Input

from tui_casino.games.fields import spelled
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.ui.figures import title_of
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.rounds import told, verdict_on
from tui_casino.ui.widgets.verify_panel import ticks

NAMING = (
    "End it in .csv for a spreadsheet, in .jsonl, or in .phhs for Hold'em's hand histories. "
    "No file is ever overwritten."
)


class Slip(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self.file_name, self._note = Input(compact=True, select_on_focus=False), Caption()
        self.file_name.cursor_blink = self.file_name.display = False

    def compose(self) -> ComposeResult:
        yield self.file_name
        yield self._note

    def describe(self, receipt: Receipt, place: str) -> None:
        self._head(f"{title_of(receipt.game)} · round {receipt.nonce:,}", place)
        bet = [spelled(receipt.params), " ".join(receipt.moves)]
        details = Content.styled(printable(" · ".join(filter(None, bet))), "$muted")
        story = Content.styled(told(receipt), "bold")
        self._note.show(Content("\n").join([story, ticks(verdict_on(receipt)), details]))

    def ask_for_name(self, title: str, usual: str) -> None:
        self._head(title)
        self.file_name.value, self.file_name.display = usual, True
        self.file_name.cursor_position = len(usual)
        self.screen.set_focus(self.file_name)
        self._note.say(NAMING, "$muted")

    def stop_asking(self) -> None:
        self.screen.set_focus(None)
        self.file_name.display = False

    def progress(self, title: str, done: int, count: int) -> None:
        self._head(title)
        width, share = self.size.width, min(1, done / count)
        filled = int(width * share)
        bar = Content.assemble(("█" * filled, "$primary"), ("░" * (width - filled), "$line"))
        self._note.show(Content.assemble(bar, f"\n{int(100 * share)}%: {done:,} of {count:,}"))

    def report(self, title: str, text: str, look: str = "$foreground") -> None:
        self._head(title)
        self._note.say(text, look)

    def refuse(self, refusal: Refusal) -> None:
        self._note.refuse(refusal)

    def _head(self, title: str, place: str = "") -> None:
        self.border_title, self.border_subtitle = title, place
