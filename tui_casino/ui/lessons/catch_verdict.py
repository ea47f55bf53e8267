"""The accusation, and then what the house was really doing."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.text import counted
from tui_casino.lab.crooked import HONEST
from tui_casino.lab.crooked_evidence import LUCK
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.catch_case import Case, charges
from tui_casino.ui.lessons.catch_desk import HOUSE
from tui_casino.ui.lessons.choices import Choices
from tui_casino.ui.lessons.exhibit import Spread
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.line import Hint

ASKING = "*What is this house up to?* You have one try."
VERDICT_WIDTH = 76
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
    def choices(self) -> Choices:
        x, y, width, zoom = Spread.on(self.size)
        return Choices(x, y + 2, width, 1 + 2 * zoom)

    def paint(self, surface: Surface) -> None:
        palette, (x, y, width, zoom) = self.palette, Spread.on(self.size)
        if not self.case.accused:
            draw_prose(surface, x, y + 2 - zoom, width, ASKING, palette)
            for index, charge in enumerate(charges().values()):
                self.choices.draw(surface, index, charge.accusation, index == self.cursor, palette)
            return
        self._headline(surface, x, y + 1, width, 4 * zoom - 1, palette)
        if zoom > 1:
            surface.fill(x, y + 10, width - VERDICT_WIDTH - 4, 20, palette.felt)
            HOUSE.draw(surface, x + 3, 2 * (y + 12), inks(palette), zoom)
        self._findings(surface, x + width - VERDICT_WIDTH, y + 6 * zoom, zoom, palette)

    def _headline(
        self, surface: Surface, x: int, y: int, width: int, height: int, palette: Palette
    ) -> None:
        case = self.case
        right = case.accused == case.trick
        headline = "✓ CLEARED" if case.trick == HONEST else "✓ CAUGHT"
        if not right:
            headline = "✗ WRONGLY ACCUSED" if case.trick == HONEST else "✗ IT GOT AWAY"
            said = f"You said: {charges()[case.accused].accusation}"
            surface.text(x, y + height, said, palette.muted)
        surface.fill(x, y, width, height, palette.win if right else palette.lose)
        surface.label(x + width // 2, y + height // 2, headline, palette.on_bright, bold=True)

    def _findings(self, surface: Surface, x: int, y: int, zoom: int, palette: Palette) -> None:
        dossier, truth = self.case.dossier, charges()[self.case.trick]
        surface.text(x, y, truth.accusation, palette.gold, bold=True)
        draw_prose(surface, x, y + zoom, VERDICT_WIDTH, truth.explanation, palette)
        y += 5 + zoom
        surface.fill(x, y, VERDICT_WIDTH, zoom * (len(PROMISES) - 1) + 3, palette.felt)
        for at, (check, promise) in enumerate(PROMISES.items()):
            row, telling = y + 1 + zoom * at, check == truth.check
            mark, ink = ("✗", palette.lose) if check in dossier.tripped else ("✓", palette.win)
            surface.text(x + 2, row, mark, ink)
            surface.text(x + 4, row, promise, palette.text, bold=telling)
            if failed := dossier.marks.count(check):
                surface.text(x + 42, row, counted(failed, "round"), palette.lose)
            surface.text(x + 56, row, "◀ shows this trick" * telling, palette.gold, bold=True)


class VerdictPage(Page):
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("enter", "go"),
        *(Binding(str(index + 1), f"choose({index})") for index in range(len(charges()))),
    ]

    def __init__(self, title: str, case: Case, on_accused: Callable[[], None]) -> None:
        super().__init__(title)
        self._case, self._on_accused, self._court = case, on_accused, Court(case)

    def body(self) -> ComposeResult:
        yield self._court

    def hints(self) -> list[Hint]:
        if self._case.accused:
            return [Hint("enter", "Go on", "go"), Hint("esc", "Back to this house", "back")]
        return [Hint("↑↓", "Choose", "move(1)"), Hint("enter", "Accuse", "go"), self.BACK]

    def on_click(self, event: events.Click) -> None:
        index = self._court.choices.index_at(event.screen_y - self._court.region.y)
        if not self._case.accused and 0 <= index < len(charges()):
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
        self._on_accused()
        self._court.redraw()
        self.update_bars()
