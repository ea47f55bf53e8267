"""What the real screens find in the casino's place while they play against a practice house.

It has a visit, a purse and a tab of its own, and no way to the player's.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.content import Content
from textual.widget import Widget

from tui_casino.games.credits import OPENING_BALANCE
from tui_casino.house.preferences import Preferences
from tui_casino.house.slips import Purse
from tui_casino.house.visit import Visit
from tui_casino.ui.keys import Press
from tui_casino.ui.tab import Tab
from tui_casino.ui.widgets.line import Line

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino
    from tui_casino.ui.sitting import Sitting

WARNING = "PRACTICE HOUSE · It may be cheating · These credits and rounds are not kept"


class Banner(Line):
    DEFAULT_CSS = "Banner { text-align: center; color: $on-bright; background: $primary; }"

    def render(self) -> Content:
        return Content.styled(WARNING, "bold")


class StandIn:
    visit: Visit

    def __init__(self, casino: "Casino", new_client_seed: Callable[[], str]) -> None:
        self._casino, self.new_client_seed = casino, new_client_seed
        self.clock, self.venue, self.badge = casino.clock, casino.venue, casino.badge
        self.notify, self.complain, self.copy = casino.notify, casino.complain, casino.copy
        self.preferences = Preferences(animations=casino.preferences.animations)
        self.tab, self.purse = Tab(self.clock.now()), Purse(OPENING_BALANCE, 0)

    def begin(self, visit: Visit) -> None:
        self.visit, self.tab, self.purse = visit, Tab(self.clock.now()), Purse(OPENING_BALANCE, 0)

    def banner(self) -> Widget:
        return Banner()

    @property
    def press(self) -> Press:
        return self._casino.press

    @press.setter
    def press(self, press: Press) -> None:
        self._casino.press = press

    def remember_setup(self, sitting: "Sitting") -> None:
        """A practice bet is not one to come back to."""
