"""The Auto tab: how many rounds, how the stake moves, when to stop, and the table's own plan."""

from textual.app import ComposeResult

from tui_casino.house.preferences import AutoPlan
from tui_casino.ui.tables.plan import STAKING
from tui_casino.ui.tables.table import Table
from tui_casino.ui.widgets.button import KeyButton
from tui_casino.ui.widgets.form import Form, Stepper, TabPanel


class AutoPanel(TabPanel):
    def __init__(self, table: Table, step: Stepper) -> None:
        super().__init__("Auto")
        self.form = Form([*table.plan, *STAKING], step, indent=8)
        self._main = KeyButton("space", "main")

    def compose(self) -> ComposeResult:
        yield from self.form
        yield self._main

    def update(self, plan: AutoPlan, running: bool) -> None:
        self.form.show(plan, locked=running)
        self._main.colour = "$error" if running else "$primary"
        self._main.offer("Stop" if running else "Start auto")
