"""The stake, the table's settings, what is on offer, and the buttons."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content

from tui_casino.games.credits import pay, percent, read_stake, shown
from tui_casino.games.ladder import CASHOUT, Ladder, LadderView
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.tables.table import Setting, Table
from tui_casino.ui.widgets.button import KeyButton
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.line import Line, spread


class Quote(Line):
    """A label and a figure."""

    _quoted = ("", "")

    def quote(self, label: str, figure: str) -> None:
        if (label, figure) != self._quoted:
            self._quoted = label, figure
            self.refresh()

    def render(self) -> Content:
        label, figure = self._quoted
        indented = Content.assemble((label.ljust(9), "$muted"), figure)
        if indented.cell_length <= self.size.width:
            return indented
        return spread(Content.styled(label, "$muted"), Content(figure), self.size.width)


class BetPanel(VerticalGroup):
    BORDER_TITLE = "Bet"
    BORDER_SUBTITLE = "tab edits"

    def __init__(
        self, table: Table, sitting: Sitting, step: Callable[[Setting[Any], int], object]
    ) -> None:
        super().__init__()
        self._table, self._sitting = table, sitting
        self._climbs = isinstance(sitting.game, Ladder)
        self._stake = Field("Stake")
        self._chips = {
            label: KeyButton("", action, "chip")
            for label, action in {"½": "halve", "2×": "double", "max": "stake_all"}.items()
        }
        self._fields = [
            (s, Field(s.label, partial(step, s) if s.step else None, typed=s.read is not None))
            for s in table.settings
        ]
        self._quotes = [Quote() for _ in self._offer()]
        self._main = KeyButton("space", "main", "main")
        self._cashout = KeyButton("c", "cashout", "cashout")

    def compose(self) -> ComposeResult:
        yield self._stake
        yield HorizontalGroup(*self._chips.values(), id="chips")
        yield from (field for _, field in self._fields)
        yield from self._quotes
        yield self._main
        if self._climbs:
            yield self._cashout

    def read_edits(self) -> tuple[int, Any]:
        """The stake and the params, with whatever has been typed into the fields."""
        stake, params = self._sitting.stake, self._sitting.stage.params
        if (text := self._stake.take_edit()) is not None:
            stake = read_stake(text)
        for setting, field in self._fields:
            if setting.read and (text := field.take_edit()) is not None:
                params = setting.read(params, text)
        return stake, params

    def update(self) -> None:
        sitting, turn = self._sitting, self._sitting.open
        self._stake.show(shown(sitting.stake))
        self._stake.disabled = turn is not None
        for label, chip in self._chips.items():
            chip.offer(label, turn is None)
        for setting, field in self._fields:
            field.show(setting.show(sitting.stage.params))
            field.disabled = turn is not None
        for quote, (label, figure) in zip(self._quotes, self._offer(), strict=True):
            quote.quote(label, figure)
        affordable = sitting.stake <= sitting.purse.balance
        self._main.offer(self._table.verb_for(turn), turn is not None or affordable)
        self._cashout.offer("Cash out", turn is not None and CASHOUT in turn.view.legal)

    def _offer(self) -> Iterator[tuple[str, str]]:
        """What the next decision could bring."""
        stake, turn = self._sitting.stake, self._sitting.open
        if turn and isinstance(view := turn.view, LadderView):
            step = next(iter(view.steps.values()))
            yield "Chance", percent(step.chance)
            yield "Next", shown(pay(stake, step.multiplier))
            yield "Now", shown(pay(stake, view.multiplier)) if CASHOUT in view.legal else "–"
            return
        prizes = self._sitting.game.odds(self._sitting.stage.params).prizes
        if self._climbs:
            yield "Chance", percent(prizes[0].chance)
            yield "Next", shown(pay(stake, prizes[0].multiplier))
            yield "Now", "–"
        else:
            paying = [prize.multiplier for prize in prizes if prize.multiplier]
            yield "Win" if len(paying) == 1 else "Top", shown(pay(stake, max(paying)))
