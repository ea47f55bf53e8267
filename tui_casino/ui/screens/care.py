"""What playing costs, said plainly, and the limits that a player may set on it."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.widgets import Input, Static

from tui_casino.games.credits import shown
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, read_whole
from tui_casino.games.totals import Totals
from tui_casino.house.preferences import Preferences
from tui_casino.strategy.staking import read_limit
from tui_casino.ui.art.plaques import Plaque, draw_plaques
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import duration, fitted, tint
from tui_casino.ui.screens.base import Page
from tui_casino.ui.tab import Tab
from tui_casino.ui.tables.plan import STOPS, stepped
from tui_casino.ui.tables.table import Setting
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.form import Form
from tui_casino.ui.widgets.line import Hint

MINUTES = 0, 5, 10, 15, 30, 45, 60, 90, 120
MOST_MINUTES = 24 * 60
WORTHLESS = "Nothing buys, sells, cashes or transfers them."
EDGE = (
    "You can prove that no round was rigged, and still lose: the odds keep a share of every stake, "
    "and no way of betting changes that."
)
NO_EXPECTATION = " (Hold'em has no expected cost, and adds none)"
HARM = (
    "Gambling with real money can do real harm. If it troubles you or someone close to you, help "
    "exists: a doctor or a helpline is a start."
)


def _read_minutes(text: str) -> int:
    if folded(text) in ("", "off", "none"):
        return 0
    minutes = read_whole(text.lower().partition("m")[0] or text, "the reminder")
    if not 0 <= minutes <= MOST_MINUTES:
        raise Refusal(f"the reminder is from 1 to {MOST_MINUTES:,} minutes, or off")
    return minutes


LIMITS = (
    Setting[Preferences](
        "Loss limit",
        lambda old: shown(old.loss_limit) if old.loss_limit else "off",
        lambda old, text: replace(old, loss_limit=read_limit(text, "the loss limit") or None),
        lambda old, way: replace(old, loss_limit=stepped(STOPS, old.loss_limit or 0, way) or None),
    ),
    Setting[Preferences](
        "Reminder",
        lambda old: f"{old.reminder} min" if old.reminder else "off",
        lambda old, text: replace(old, reminder=_read_minutes(text) or None),
        lambda old, way: replace(old, reminder=stepped(MINUTES, old.reminder or 0, way) or None),
    ),
)
PURPOSES = "The most that one visit may lose.", "Says how long you have played."


class Bill(Canvas):
    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab, self.lasted = tab, 0.0

    def paint(self, surface: Surface) -> None:
        palette, totals, room = self.palette, self._tab.totals, surface.width // 4 - 1
        result = "Won, by luck" if totals.profit > 0 else "Actual cost"
        plaques = (
            Plaque("Time here", duration(self.lasted), palette.text),
            Plaque("Wagered", fitted(totals.wagered, room), palette.text),
            Plaque("Expected cost", fitted(round(totals.cost), room), palette.text),
            Plaque(result, fitted(abs(totals.profit), room), tint(totals.profit, palette)),
        )
        draw_plaques(surface, 0, 0, plaques, palette)


class CarePage(Page):
    AUTO_FOCUS = "Field"
    BINDINGS = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("enter", "keep", priority=True),
        Binding("escape", "back", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__("Play responsibly")
        self._form, self._bill, self._note = (
            Form(LIMITS, self._keep, 12),
            Bill(self.casino.tab),
            Caption(),
        )

    def body(self) -> ComposeResult:
        with Container(classes="middle"), VerticalGroup(classes="card", id="care"):
            yield Static("These credits are worth nothing", classes="heading")
            yield Static(WORTHLESS, classes="aside")
            yield Static("Fair does not mean favourable", classes="heading")
            yield Static(EDGE, classes="aside")
            poker = self.casino.tab.tables.get("holdem", Totals()).rounds
            yield Static("This visit" + NO_EXPECTATION * bool(poker), classes="heading")
            yield self._bill
            for field, purpose in zip(self._form, PURPOSES, strict=True):
                yield HorizontalGroup(field, Static(purpose, classes="purpose"))
            yield self._note
            yield Static(HARM)

    def hints(self) -> list[Hint]:
        return [
            Hint("←→", "Change", "step(1)"),
            Hint("↑↓", "Choose", "app.focus_next"),
            Hint("enter", "Keep what is typed", "keep"),
            self.BACK,
        ]

    def on_mount(self) -> None:
        self._show()
        self._show_time()
        self.set_interval(10, self._show_time)

    def on_field_edited(self) -> None:
        self._keep()

    def action_step(self, direction: int) -> None:
        for field in self._form:
            if field.has_focus_within:
                field.action_step(direction)

    def action_keep(self) -> None:
        self._keep()

    def action_back(self) -> None:
        if self._keep():
            super().action_back()

    def _keep(self, setting: Setting[Preferences] | None = None, direction: int = 0) -> bool:
        """Takes what is typed, and then a step. False if that was refused."""
        try:
            preferences = self._form.read_edits(self.casino.preferences)
        except Refusal as refusal:
            self._note.refuse(refusal)
            kept = False
        else:
            if setting and setting.step:
                preferences = setting.step(preferences, direction)
            self.casino.remember(preferences)
            self._show()
            kept = True
        if isinstance(self.focused, Input):
            self.focused.select_all()  # So that typing replaces the value.
        return kept

    def _show(self) -> None:
        self._form.show(self.casino.preferences, locked=False)
        room = self.casino.tab.room(self.casino.purse.in_play)
        left = "" if room is None else f"Your limit leaves {shown(room)} to bet in this visit."
        self._note.say(left, "$primary")

    def _show_time(self) -> None:
        self._bill.lasted = self.casino.clock.now() - self.casino.tab.opened
        self._bill.redraw()
