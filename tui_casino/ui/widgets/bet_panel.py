"""The stake, the table's settings, what is on offer, and the buttons."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content

from tui_casino.games.credits import read_amount, read_stake, shown
from tui_casino.ui.figures import fitted
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.table import CASH_OUT, WITHDRAWAL, Key, Table
from tui_casino.ui.widgets.button import KeyButton
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.form import TABS, Form, Stepper, TabPanel
from tui_casino.ui.widgets.line import Line, spread

WIDE = WITHDRAWAL, CASH_OUT
"""These have a row each."""


class Quote(Line):
    """A label and a figure."""

    _quoted = ("", "")

    def quote(self, label: str, figure: str) -> None:
        if (label, figure) != self._quoted:
            self._quoted = label, figure
            self.redraw()

    def render(self) -> Content:
        label, figure = self._quoted
        indented = Content.assemble((label.ljust(9), "$muted"), figure)
        if indented.cell_length <= self.size.width:
            return indented
        if len(label) + len(figure) >= self.size.width and figure[-3:-2] == ".":
            figure = fitted(read_amount(figure, label), self.size.width - len(label) - 1)
        return spread(Content.styled(label, "$muted"), Content(figure), self.size.width)


class BetPanel(TabPanel):
    def __init__(self, table: Table, sitting: Sitting, first: Decision, step: Stepper) -> None:
        super().__init__("Bet", TABS if table.auto else TABS[:1])
        self._table, self._sitting = table, sitting
        self._stake = Field(table.stake_label)
        self._chips = {
            label: KeyButton("", action, "chip")
            for label, action in {"½": "halve", "2×": "double", "max": "stake_all"}.items()
        }
        self._form = Form(table.settings, step)
        self._quotes = [Quote() for _ in table.quotes(first)]
        self._main = KeyButton("space", "main")
        self._moves = {key: _button(key, "move") for key in table.moves}
        self._tools = {key: _button(key, "use") for key in table.tools}

    def compose(self) -> ComposeResult:
        yield self._stake
        yield HorizontalGroup(*self._chips.values(), classes="chips stakes")
        yield from self._form
        yield from self._quotes
        yield self._main
        small = [button for key, button in (self._moves | self._tools).items() if key not in WIDE]
        for first in range(0, len(small), 2):
            yield HorizontalGroup(*small[first : first + 2], classes="chips")
        yield from (self._moves[key] for key in WIDE if key in self._moves)

    def read_edits(self) -> tuple[int, Any]:
        """The stake and the params, with whatever has been typed into the fields."""
        stage, text = self._sitting.stage, self._stake.take_edit()
        return stage.stake if text is None else read_stake(text), self._form.read_edits(
            stage.params
        )

    def update(self, decision: Decision, verb: str, ready: bool) -> None:
        sitting, view = self._sitting, decision.view
        self._stake.show(shown(sitting.stage.stake))
        self._stake.disabled = view is not None
        for label, chip in self._chips.items():
            chip.offer(label, view is None)
        self._form.show(decision.params, locked=view is not None)
        for quote, (label, figure) in zip(self._quotes, self._table.quotes(decision), strict=True):
            quote.quote(label, figure)
        cost, funds = decision.stake * sitting.game.salvo(decision.params), sitting.funds
        self._main.offer(verb, ready and (view is not None or 0 < cost <= funds))
        possible = [move for move, cost in view.legal.items() if cost <= funds] if view else []
        for key, button in self._moves.items():
            button.offer(key.label, key.name in possible)
        for key, button in self._tools.items():
            button.offer(key.label)


def _button(key: Key, action: str) -> KeyButton:
    button = KeyButton(key.key, f"{action}({key.name!r})", "" if key == CASH_OUT else "chip")
    button.colour = "$success"
    return button
