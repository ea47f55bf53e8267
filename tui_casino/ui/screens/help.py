"""The rules of one table, or of the house, and the keys."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Markdown

from tui_casino.games.game import AnyGame
from tui_casino.ui.screens.base import Page
from tui_casino.ui.tables.registry import help_of
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.scroller import Scroller


class HelpPage(Page):
    AUTO_FOCUS = "#help"

    def __init__(self, game: AnyGame | None = None) -> None:
        super().__init__(f"{game.title} · Help" if game else "Help")
        self._game = game

    def body(self) -> ComposeResult:
        rules = help_of(self._game.name) if self._game else _text("help.md")
        with Scroller(id="help"):
            yield Markdown(rules, open_links=False)
            yield Markdown(_text("keys.md"), open_links=False)

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "Scroll"), self.BACK]


def _text(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
