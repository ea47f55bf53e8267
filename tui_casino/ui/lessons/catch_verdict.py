"""The accusation, and then what the house was really doing."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.text import counted
from tui_casino.lab.crooked import HONEST
from tui_casino.lab.crooked_evidence import LUCK
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.catch_case import Case, charges
from tui_casino.ui.lessons.catch_desk import HEIGHT, WIDTH
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint

FIRST_CHARGE, PITCH = 2, 3
PROMISES = {
    "commitment": "Each seed hashes to its commitment",
    "outcome": "Each result comes from its seeds",
    "payout": "No prize is paid short",
    "void": "No finished round is called off",
    LUCK: "You win about as often as the odds say",
}


class Court(Canvas):
    DEFAULT_CSS = "Court { height: 1fr; }"

    def __init__(self, case: Case) -> None:
        super().__init__()
        self.case, self.cursor = case, 0

    @property
    def top(self) -> int:
        return max(0, (self.size.height - HEIGHT) // 2)

    def paint(self, surface: Surface) -> None:
        draw = self._verdict if self.case.accused else self._charges
        draw(surface, (surface.width - WIDTH) // 2, self.top, self.palette)

    def _charges(self, surface: Surface, x: int, y: int, palette: Palette) -> None:
        draw_prose(
            surface, x, y + 1, WIDTH, "*What is this house up to?* You have one try.", palette
        )
        for index, charge in enumerate(charges().values()):
            here, row = index == self.cursor, y + FIRST_CHARGE + PITCH * index + 1
            surface.box(x, 2 * row - 1, WIDTH, 4, palette.surface if here else palette.felt)
            surface.box(x, 2 * row - 1, 5, 4, palette.gold if here else palette.muted)
            surface.text(x + 2, row, str(index + 1), palette.on_bright, bold=True)
            surface.text(x - 2, row, "▶" * here, palette.gold)
            surface.text(x + 7, row, charge.accusation, palette.text, bold=here)

    def _verdict(self, surface: Surface, x: int, y: int, palette: Palette) -> None:
        case, truth = self.case, charges()[self.case.trick]
        right = case.accused == case.trick
        headline = "✓ CLEARED" if case.trick == HONEST else "✓ CAUGHT"
        if not right:
            headline = "✗ WRONGLY ACCUSED" if case.trick == HONEST else "✗ IT GOT AWAY"
        surface.fill(x, y + 1, WIDTH, 3, palette.win if right else palette.lose)
        surface.label(x + WIDTH // 2, y + 2, headline, palette.on_bright, bold=True)
        if not right:
            surface.text(x, y + 4, f"You said: {charges()[case.accused].accusation}", palette.muted)
        surface.text(x, y + 6, truth.accusation, palette.gold, bold=True)
        draw_prose(surface, x, y + 7, WIDTH, truth.explanation, palette)

        surface.fill(x, y + 12, WIDTH, len(PROMISES) + 2, palette.felt)
        tripped = case.dossier.tripped
        for row, (check, promise) in enumerate(PROMISES.items(), y + 13):
            broken, telling = check in tripped, check == truth.check
            surface.text(
                x + 2, row, "✗" if broken else "✓", palette.lose if broken else palette.win
            )
            surface.text(x + 4, row, promise, palette.text, bold=telling)
            if failed := case.dossier.marks.count(check):
                surface.text(x + 42, row, counted(failed, "round"), palette.lose)
            surface.text(x + 56, row, "◀ shows this trick" * telling, palette.gold, bold=True)


class VerdictPage(Page):
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("enter", "go"),
        *(Binding(str(index + 1), f"choose({index})") for index in range(len(charges()))),
    ]

    def __init__(self, title: str, case: Case, on_right: Callable[[], None]) -> None:
        super().__init__(title)
        self._case, self._on_right, self._court = case, on_right, Court(case)

    def body(self) -> ComposeResult:
        yield self._court

    def hints(self) -> list[Hint]:
        if self._case.accused:
            return [Hint("enter", "Go on", "go"), Hint("esc", "Back to this house", "back")]
        return [Hint("↑↓", "Choose", "move(1)"), Hint("enter", "Accuse", "go"), self.BACK]

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - self._court.region.y - self._court.top - FIRST_CHARGE
        if not self._case.accused and 0 <= (index := row // PITCH) < len(charges()):
            self.action_go() if index == self._court.cursor else self.action_choose(index)

    def action_move(self, down: int) -> None:
        self.action_choose((self._court.cursor + down) % len(charges()))

    def action_choose(self, index: int) -> None:
        self._court.cursor = index
        self._court.redraw()

    def action_go(self) -> None:
        case = self._case
        if case.accused:
            case.filed = True
            self.action_back()
            return
        case.accused = [*charges()][self._court.cursor]
        if case.accused == case.trick:
            self._on_right()
        self._court.redraw()
        self.update_bars()
