"""The app: one player's visit, with its theme, its frame clock and its way between screens."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import asdict, replace
from textual import events, work
from textual.binding import Binding

from tui_casino.fair.seeds import new_client_seed
from tui_casino.games.credits import MIN_STAKE, check_stake
from tui_casino.games.fields import read_params, spelled_value
from tui_casino.games.game import AnyGame
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.schemes import on_a_pair
from tui_casino.house.preferences import Preferences, Setup
from tui_casino.house.roster import is_unnamed_key
from tui_casino.house.slips import Purse
from tui_casino.house.visit import Visit
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.clock import FrameClock
from tui_casino.ui.idleness import Idleness
from tui_casino.ui.keys import Press
from tui_casino.ui.lessons import LEARN
from tui_casino.ui.orderly import OrderlyApp
from tui_casino.ui.reminder import Reminder
from tui_casino.ui.screens.lobby import Lobby
from tui_casino.ui.stage import Stage
from tui_casino.ui.tab import Tab
from tui_casino.ui.themes import THEMES, default_theme
from tui_casino.ui.venue import Venue
from tui_casino.ui.widgets.line import sentence

if TYPE_CHECKING:
    from tui_casino.ui.poker_sitting import PokerSitting
    from tui_casino.ui.sitting import Sitting


class Casino(OrderlyApp):
    TITLE = "tui-casino"
    CSS_PATH = [
        "screens/base.tcss",
        "screens/lab.tcss",
        "screens/lobby.tcss",
        "screens/table.tcss",
        "screens/pages.tcss",
        "screens/poker.tcss",
        "screens/proof.tcss",
    ]
    # The palette offers themes that the boards lack, and writes screenshots to the disk.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit")]

    def __init__(
        self,
        visit: Visit,
        preferences: Preferences,
        purse: Purse,
        table: str | None = None,
        *,
        clock: FrameClock | None = None,
        new_client_seed: Callable[[], str] = new_client_seed,
        venue: Venue | None = None,
    ) -> None:
        self.venue = venue = venue or Venue()
        super().__init__(venue.driver_class, venue.environ)
        self.visit, self.preferences, self.purse = visit, preferences, purse
        self.clock, self.press = clock or FrameClock(), Press()
        self.tab = Tab(self.clock.now(), preferences.loss_limit)
        self._reminder = Reminder(self, self.tab, self.clock.now)
        self.idleness = Idleness(self, venue.patience, self.clock.now) if venue.patience else None
        self._first_table, self.new_client_seed = table, new_client_seed
        self._sittings: dict[AnyGame, Sitting] = {}
        self.animation_level = "none"  # Only boards move, and they have a clock of their own.
        for theme in THEMES:
            self.register_theme(theme)
        chosen = preferences.theme
        self.theme = chosen if chosen in PALETTES else default_theme(self.console.color_system)

    def get_default_screen(self) -> Lobby:
        return Lobby()

    async def on_mount(self) -> None:
        self._reminder.set(self.preferences.reminder)
        if self.venue.kiosk:
            from tui_casino.ui.screens.attract import Attract

            await self.push_screen(Attract())
        else:
            await self.begin()

    async def begin(self) -> None:
        """A player is here."""
        self.tab.opened = self.clock.now()
        if self.idleness:
            self.idleness.reset()
        if self.venue.is_remote and is_unnamed_key(self.visit.player) and not self._first_table:
            self.notify(
                "Press l to choose a nickname.", title=f"You are {self.visit.name}", timeout=4
            )
        if self._first_table and self._first_table.startswith(LEARN):
            from tui_casino.ui.screens.learn import LearnPage

            await self.push_screen(LearnPage(self._first_table.removeprefix(LEARN)))
        elif self._first_table:
            await self.action_open_table(self._first_table)

    @property
    def badge(self) -> tuple[str, str]:
        """Who is playing, and the code that a guest needs in order to come back."""
        return self.visit.name, self.venue.return_code

    async def on_event(self, event: events.Event) -> None:
        if self.idleness and self.idleness.started and isinstance(event, events.InputEvent):
            self.idleness.reset()
        await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        # This runs just before the key's binding, which can so ask whether the key is held.
        self.press = self.press.then(event.key, event.time)

    async def action_open_table(self, name: str) -> None:
        from tui_casino.ui.room_sitting import RoomSitting
        from tui_casino.ui.screens.room import RoomScreen
        from tui_casino.ui.screens.table import TableScreen

        if not isinstance(self.screen, Lobby):
            return
        try:
            sitting = await self._sit_down(name)
        except Refusal as refusal:
            self.complain(refusal)
        else:
            self.visit.table = name
            if sitting.game is HOLDEM:
                from tui_casino.ui.screens.poker import PokerScreen

                await self.push_screen(PokerScreen(cast("PokerSitting", sitting)))
                return
            await self.push_screen(
                RoomScreen(sitting) if isinstance(sitting, RoomSitting) else TableScreen(sitting)
            )

    def remember(self, preferences: Preferences) -> None:
        if preferences != self.preferences:
            self.preferences, self.tab.loss_limit = preferences, preferences.loss_limit
            self._reminder.set(preferences.reminder)
            self._store(preferences)

    def remember_setup(self, sitting: "Sitting") -> None:
        params = {
            name: spelled_value(value)
            for name, value in asdict(sitting.stage.params).items()
            if name not in sitting.game.assumed
        }
        setup = Setup(sitting.stage.stake, params, sitting.plan)
        setups = {**self.preferences.setups, sitting.game.name: setup}
        self.remember(replace(self.preferences, setups=setups))

    def complain(self, refusal: Refusal) -> None:
        self.notify(sentence(str(refusal)), severity="error", markup=False)

    def copy_to_clipboard(self, text: str) -> None:
        if not self.venue.kiosk:  # Textual comes here too, with Ctrl+C on selected text.
            super().copy_to_clipboard(text)

    def copy(self, what: str, text: str) -> None:
        if self.venue.kiosk:
            self.complain(Refusal("a kiosk copies nothing, as the next visitor would find it"))
            return
        self.copy_to_clipboard(text)
        self.notify(f"{what} went to the clipboard, if your terminal allows that.", timeout=3)

    @work
    async def _store(self, preferences: Preferences) -> None:
        try:
            await self.visit.remember(preferences)
        except Refusal as refusal:
            self.complain(refusal)

    async def _sit_down(self, name: str) -> "Sitting":
        from tui_casino.ui.room_sitting import RoomSitting
        from tui_casino.ui.sitting import Sitting

        game = (self.preferences.seed_pair and on_a_pair(GAMES[name])) or GAMES[name]
        if sitting := self._sittings.get(game):
            await sitting.catch_up()
            return sitting
        stage: Stage[Any, Any] = Stage(game.params_type(), MIN_STAKE)
        setup = self.preferences.setups.get(name) or Setup(MIN_STAKE, {})
        with suppress(Refusal):
            stage = Stage(read_params(game, setup.params), check_stake(setup.stake))
        if game is HOLDEM:
            from tui_casino.ui.poker_sitting import PokerSitting

            sitting = await PokerSitting.begun(self.visit, self.tab, stage.params, stage.stake)
            return self._sittings.setdefault(game, sitting)
        if game.room_seed:
            self._sittings[game] = RoomSitting(self.visit, self.tab, game, stage, setup.auto)
            return await self._sit_down(name)
        standing = await self.visit.standing(game)
        sitting = Sitting(
            self.visit, self.tab, game, standing, stage, setup.auto, self.new_client_seed
        )
        return self._sittings.setdefault(game, sitting)
