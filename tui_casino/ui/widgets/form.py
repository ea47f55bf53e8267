"""What the Bet and Auto tabs share: a border with both tabs in it, and fields for settings."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic, TypeAlias

from textual.containers import VerticalGroup
from textual.content import Content

from tui_casino.games.game import Params
from tui_casino.ui.tables.table import Setting
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.line import clickable

Stepper: TypeAlias = Callable[[Setting[Any], int], object]
TABS = "Bet", "Auto"


class TabPanel(VerticalGroup):
    BORDER_SUBTITLE = "tab edits"

    def __init__(self, name: str, tabs: Iterable[str] = TABS) -> None:
        super().__init__()
        titles = (
            Content.styled(tab, "bold $primary")
            if tab == name
            else clickable(
                Content.assemble(("a ", "bold $primary"), (tab, "not bold $muted")), "screen.auto"
            )
            for tab in tabs
        )
        self.border_title = Content.styled(" ── ", "not bold $line").join(titles)
        self.auto_links = False


class Form(Generic[Params]):
    def __init__(self, settings: Iterable[Setting[Params]], step: Stepper, indent: int = 7) -> None:
        self._fields = [
            (s, Field(s.label, partial(step, s) if s.step else None, s.read is not None, indent))
            for s in settings
        ]

    def __iter__(self) -> Iterator[Field]:
        return (field for _, field in self._fields)

    def read_edits(self, value: Params) -> Params:
        """With whatever has been typed into the fields."""
        for setting, field in self._fields:
            if setting.read and (text := field.take_edit()) is not None:
                value = setting.read(value, text)
        return value

    def show(self, value: Params, locked: bool) -> None:
        for setting, field in self._fields:
            field.show(setting.show(value))
            field.disabled = locked
