"""The theme, whether boards move, and whether to play on a seed pair."""

from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.widgets import Static

from tui_casino.ui.art.palette import PALETTES, Colour
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.screens.base import Page
from tui_casino.ui.tables.registry import LISTINGS, art_of
from tui_casino.ui.tables.table import cycled
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.field import Field
from tui_casino.ui.widgets.line import Hint


class Swatch(Canvas):
    @property
    def paper(self) -> Colour:
        return self.palette.felt

    def paint(self, surface: Surface) -> None:
        pictures = [art_of(listing.game)["lobby"] for listing in LISTINGS[:3]]
        each = surface.width // len(pictures)
        for index, picture in enumerate(pictures):
            picture.draw(surface, index * each + (each - picture.width) // 2, 1, inks(self.palette))


class SettingsPage(Page):
    AUTO_FOCUS = "Field"
    BINDINGS = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("escape,enter", "back", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__("Settings")
        self._theme = Field("Theme", self._step_theme, typed=False, indent=12)
        self._animations = Field(
            "Animations", partial(self._toggle, "animations"), typed=False, indent=12
        )
        self._seeds = Field("Seeds", partial(self._toggle, "seed_pair"), typed=False, indent=12)

    def body(self) -> ComposeResult:
        with Container(classes="middle"), VerticalGroup(classes="card", id="settings"):
            yield self._theme
            yield Static(
                "Choose light for a projector, and contrast for 16 colours.", classes="aside"
            )
            yield self._animations
            yield Static("With them off, each result shows at once.", classes="aside")
            yield self._seeds
            yield Static(
                "A pair serves many bets, until you rotate it: f in the lobby.", classes="aside"
            )
            yield Swatch()

    def hints(self) -> list[Hint]:
        return [Hint("←→", "Change"), Hint("↑↓", "Choose", "app.focus_next"), self.BACK]

    def on_mount(self) -> None:
        self._show()

    def _step_theme(self, direction: int) -> None:
        self.app.theme = cycled([*PALETTES], self.app.theme, direction)
        self.casino.remember(replace(self.casino.preferences, theme=self.app.theme))
        self._show()

    def _toggle(self, name: str, direction: int) -> None:
        preferences = self.casino.preferences
        self.casino.remember(replace(preferences, **{name: not getattr(preferences, name)}))
        self._show()

    def _show(self) -> None:
        self._theme.show(self.app.theme)
        self._animations.show("on" if self.casino.preferences.animations else "off")
        self._seeds.show("a seed pair" if self.casino.preferences.seed_pair else "new each round")
