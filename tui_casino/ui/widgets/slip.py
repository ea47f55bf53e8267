"""The box at a page's foot: the chosen round, a line to edit, or a long job's progress."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content

from tui_casino.games.fields import settings
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.ui.figures import title_of
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.entry import SafeInput
from tui_casino.ui.widgets.rounds import told, verdict_on
from tui_casino.ui.widgets.verify_panel import ticks
from tui_casino.verify.receipts import SEALED

NAMING = (
    "End it in .csv for a spreadsheet, in .jsonl, or in .phhs for Hold'em's hand histories. "
    "No file is ever overwritten."
)
SEALED_OFFER = Content.styled(f"◌ {SEALED.capitalize()}: v offers that.", "$primary")


class Slip(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self.answer, self._note = SafeInput(), Caption()
        self.answer.display = False

    def compose(self) -> ComposeResult:
        yield self.answer
        yield self._note

    def describe(self, receipt: Receipt, place: str) -> None:
        self._head(f"{title_of(receipt.game)} · round {receipt.nonce:,}", place)
        bet = [settings(receipt.params), " ".join(receipt.moves)]
        details = Content.styled(printable(" · ".join(filter(None, bet))), "$muted")
        story = Content.styled(told(receipt), "bold")
        checked = SEALED_OFFER if receipt.sealed else ticks(verdict_on(receipt))
        self._note.show(Content("\n").join([story, checked, details]))

    def ask(self, title: str, usual: str, note: str = NAMING) -> None:
        self._head(title)
        self.answer.value, self.answer.display = usual, True
        self.answer.cursor_position = len(usual)
        self.screen.set_focus(self.answer)
        self._note.say(note, "$muted")

    def stop_asking(self) -> None:
        self.screen.set_focus(None)
        self.answer.display = False

    def progress(self, title: str, done: int, count: int) -> None:
        self.toil(title, min(1, done / max(1, count)), f"{done:,} of {count:,}")

    def toil(self, title: str, share: float | None, text: str) -> None:
        """`share` is None if nobody knows how much is left."""
        width = self.size.width
        filled = int(width * (share or 0))
        bar = Content.assemble(("█" * filled, "$primary"), ("░" * (width - filled), "$line"))
        percent = "" if share is None else f"{int(100 * share)}%: "
        self.tell(title, "", Content.assemble(bar, f"\n{percent}{text}"))

    def tell(self, title: str, place: str, text: Content) -> None:
        self._head(title, place)
        self._note.show(text)

    def report(self, title: str, text: str, look: str = "$foreground") -> None:
        self._head(title)
        self._note.say(text, look)

    def refuse(self, refusal: Refusal) -> None:
        self._note.refuse(refusal)

    def _head(self, title: str, place: str = "") -> None:
        self.border_title, self.border_subtitle = title, place
