"""What every screen has: the header, the key hints, and a word if the terminal is too small."""

from typing import TYPE_CHECKING, cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import Static

from tui_casino.ui.internals.drawing import BriskScreen
from tui_casino.ui.widgets.header import Header
from tui_casino.ui.widgets.line import Hint, KeyBar

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino
    from tui_casino.ui.stand_in import StandIn

WIDTH, HEIGHT = 80, 24


class CasinoScreen(BriskScreen):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-thin"), (WIDTH, "-narrow"), (96, "-medium"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-flat"), (HEIGHT, "-short"), (27, "-middling"), (38, "-tall")]

    stand_in: "StandIn | None" = None
    """Takes the casino's place, for this screen and for all that are opened over it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        for beneath in self.app.screen_stack[-1:]:
            self.stand_in = getattr(beneath, "stand_in", None)
        self.header, self.key_bar = Header(title), KeyBar()
        # Textual would style and lay out everything once without these, and then again.
        marks = self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS
        for length, breakpoints in zip(self.app.size, marks, strict=True):
            self.add_class(
                max(mark for mark in breakpoints or () if mark[0] <= length)[1], update=False
            )

    @property
    def casino(self) -> "Casino":
        return cast("Casino", self.stand_in or self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < WIDTH or self.app.size.height < HEIGHT

    def compose(self) -> ComposeResult:
        yield self.header
        if self.stand_in:
            yield self.stand_in.banner()
        yield from self.body()
        yield self.key_bar
        yield Static(f"The casino needs a terminal of at least {WIDTH}×{HEIGHT}.", id="too-small")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def get_widget_and_offset_at(self, x: int, y: int) -> tuple[Widget | None, Offset | None]:
        # Until the next frame Textual still finds a removed widget, and crashes selecting its text.
        widget, offset = super().get_widget_and_offset_at(x, y)
        return (widget, offset) if widget and widget.is_attached else (None, None)

    @on(events.Mount)
    def fill_bars(self) -> None:
        self.update_bars()

    def update_bars(self, refill: bool = False) -> None:
        self.header.show(self.casino.badge, self.casino.purse, refill)
        self.key_bar.offer(self.hints())


class Page(CasinoScreen):
    """A screen that is opened over another, and that Esc closes."""

    BINDINGS = [Binding("escape", "back")]
    BACK = Hint("esc", "Back", "back")

    def hints(self) -> list[Hint]:
        return [self.BACK]

    def action_back(self) -> None:
        if self.is_active:  # A second key may have been on its way already.
            self.app.pop_screen()
