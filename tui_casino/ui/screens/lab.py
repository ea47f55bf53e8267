"""The lab: any bet and any plan, played many times over by the real rules, with no ledger."""

from collections.abc import Iterator

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content

from tui_casino.games.fields import titled
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable
from tui_casino.lab.report import as_csv
from tui_casino.lab.study import Study
from tui_casino.ui.files import save
from tui_casino.ui.screens.base import Page
from tui_casino.ui.screens.lab_plots import SUBJECTS, Plots
from tui_casino.ui.screens.lab_setup import PLAN_SETTINGS, TABLES, Draft, bet_settings
from tui_casino.ui.tables.table import Setting, cycled
from tui_casino.ui.turns import take_turns
from tui_casino.ui.whereabouts import LAB
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.form import Form
from tui_casino.ui.widgets.line import Hint

INDENT = 8
PICTURE_EVERY, ROUNDS_TO_A_PICTURE = 0.2, 2_500
"""By the seconds alone, a lab that waits among many would spend all its turns on drawing."""
BAR = 30
INVITATION = "Space runs it by the real rules. None of your credits are at stake."


class Fields(VerticalGroup):
    """Those that change with the table."""

    def __init__(self, form: Form[Draft]) -> None:
        super().__init__()
        self.form = form

    def compose(self) -> ComposeResult:
        yield from self.form


class LabPage(Page):
    BINDINGS = [
        Binding("space", "run"),
        Binding("left", "table(-1)"),
        Binding("right", "table(1)"),
        Binding("up", "turn(-1)"),
        Binding("down", "turn(1)"),
        Binding("x", "export"),
        Binding("c", "copy"),
        *(Binding(str(n + 1), f"show({n})") for n in range(len(SUBJECTS))),
    ]

    def __init__(self) -> None:
        super().__init__("Lab")
        self.study: Study | None = None
        self._busy = self._stopping = False
        self._draft = Draft.of(TABLES[0], self.casino.preferences.setups.get(TABLES[0].name))
        self._table = Field("Table", self.action_table, False, INDENT)
        self._bet = Form(bet_settings(self._draft), self._step, INDENT)
        self._plan = Form(PLAN_SETTINGS, self._step, INDENT)
        self._bet_fields = Fields(self._bet)
        self._plots, self._caption = Plots(), Caption()

    def body(self) -> ComposeResult:
        bet = VerticalGroup(self._table, self._bet_fields, classes="panel")
        plan = VerticalGroup(*self._plan, classes="panel")
        bet.border_title, plan.border_title = "The bet", "A crowd on auto"
        yield Horizontal(Vertical(bet, plan, id="lab-setup"), self._plots, id="lab")
        yield self._caption

    def hints(self) -> list[Hint]:
        ready = self._found is not None
        keep = Hint("x", "Export", "export", ready)
        return [
            Hint("space", "Stop" if self._busy else "Run", "run"),
            Hint("←→", "Table", "table(1)", not self._busy),
            *[Hint("1-4", "Plot", "turn(1)", spare=True)] * self._plots.has_tabs,
            Hint("tab", "Edit", "app.focus_next", not self._busy),
            *[keep] * self.casino.venue.is_own,
            *[Hint("c", "Copy CSV", "copy", ready)] * (not self.casino.venue.kiosk),
            self.BACK,
        ]

    def on_mount(self) -> None:
        self.casino.visit.table = LAB
        self._caption.say(INVITATION)
        self._show_setup()

    def on_field_edited(self) -> None:
        self._take_edits()

    def on_resize(self) -> None:
        self.call_after_refresh(self.update_bars)

    def action_show(self, index: int) -> None:
        self._plots.choose(index)

    def action_turn(self, by: int) -> None:
        self._plots.choose(self._plots.chosen + by)

    def action_table(self, by: int) -> None:
        if self._busy or not self._take_edits():
            return
        old, game = self._draft, cycled(TABLES, self._draft.game, by)
        new = Draft.of(game, self.casino.preferences.setups.get(game.name))
        self._draft = replace(new, rounds=old.rounds, players=old.players, seed=old.seed)
        self._bet = Form(bet_settings(new), self._step, INDENT)
        self._bet_fields.form = self._bet
        self._bet_fields.refresh(recompose=True)
        self._begin(None)
        self._caption.say(INVITATION)

    def action_run(self) -> None:
        if self._busy:
            self._stopping = True
        elif self._take_edits():
            try:
                study = self._draft.study(self.casino.new_client_seed)
            except Refusal as refusal:
                self._caption.refuse(refusal)
                return
            self.set_focus(None)
            self._busy, self._stopping = True, False
            self._begin(study)
            self._show_progress(study)
            self._carry_out(study)

    def action_export(self) -> None:
        if not self.casino.venue.is_own:
            self._caption.refuse(Refusal("no files are written here"))
        elif study := self._found:
            try:
                name = save(f"lab-{study.simulation.game.name}", ".csv", as_csv(study)).name
            except Refusal as refusal:
                self._caption.refuse(refusal)
            else:
                self._caption.say(f"✓ It went to {name}, in the current folder.", "bold $success")

    def action_copy(self) -> None:
        if study := self._found:
            self.casino.copy("The CSV", as_csv(study))

    @property
    def _found(self) -> Study | None:
        """The study, once it is at rest and has something to tell."""
        return self.study if self.study and self.study.sample.rounds and not self._busy else None

    def _begin(self, study: Study | None) -> None:
        self.study = study
        self._plots.begin(study)
        self._show_setup()

    @work
    async def _carry_out(self, study: Study) -> None:
        await take_turns(self._steps(study), self.casino.clock, self.casino.venue)
        self._busy = False
        self._show_setup()
        game, seat, _, seed = study.simulation
        ending = "Done" if study.done == study.work else f"Stopped at {_per_cent(study)}%"
        self._caption.say(printable(f"{ending}. Seed {seed} · {titled(game, seat.params)}"))

    def _steps(self, study: Study) -> Iterator[None]:
        """The drawing takes its turns too, so it counts against the lab's share of a server."""
        now = self.casino.clock.now
        due, drawn = now() + PICTURE_EVERY, 0
        for _ in study.steps():
            yield None
            if self._stopping:
                break
            if now() > due and study.done - drawn >= ROUNDS_TO_A_PICTURE:
                self._show_progress(study)
                yield from self._plots.catch_up()
                due, drawn = now() + PICTURE_EVERY, study.done
        yield from self._plots.catch_up()

    def _show_progress(self, study: Study) -> None:
        filled = BAR * study.done // study.work
        bar = ("█" * filled, "$primary"), ("░" * (BAR - filled), "$line")
        self._caption.show(Content.assemble(*bar, f" {_per_cent(study):>3}%  Space stops."))

    def _step(self, setting: Setting[Draft], direction: int) -> None:
        if setting.step and not self._busy and self._take_edits():
            try:
                self._draft = setting.step(self._draft, direction)
            except Refusal as refusal:
                self._caption.refuse(refusal)
            self._show_setup()

    def _take_edits(self) -> bool:
        try:
            draft = self._plan.read_edits(self._bet.read_edits(self._draft))
        except Refusal as refusal:
            self._caption.refuse(refusal)
            return False
        if draft != self._draft:
            self._draft = draft
            self._caption.say(INVITATION)
            self._show_setup()
        return True

    def _show_setup(self) -> None:
        self._table.show(self._draft.game.title)
        self._table.disabled = self._busy
        for form in self._bet, self._plan:
            form.show(self._draft, locked=self._busy)
        self.update_bars()


def _per_cent(study: Study) -> int:
    return 100 * study.done // study.work
