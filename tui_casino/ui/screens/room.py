"""The frame of a shared table. Leaving it is leaving the room."""

from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding

from tui_casino.games.refusal import Refusal
from tui_casino.games.round import story
from tui_casino.ui.room_croupier import RoomCroupier
from tui_casino.ui.room_sitting import RoomSitting
from tui_casino.ui.screens.base import CasinoScreen, Page
from tui_casino.ui.screens.table import TableScreen
from tui_casino.ui.tables.crowd import Recalled
from tui_casino.ui.widgets.line import Hint

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino


class RoomScreen(TableScreen):
    BINDINGS = [Binding("g", "sit_out")]

    sitting: RoomSitting
    _croupier: RoomCroupier

    def __init__(self, sitting: RoomSitting) -> None:
        super().__init__(sitting, RoomCroupier(self.casino, sitting))

    def hints(self) -> list[Hint]:
        first, *rest = super().hints()
        sitting, scene = self.sitting, self.sitting.scene
        waited_for = scene.began is None and scene.punters and not (sitting.open or sitting.excused)
        return [first, *[Hint("g", "Sit out", "sit_out")] * bool(waited_for and rest), *rest]

    def on_mount(self) -> None:
        self.sitting.wake = partial(self._clock.when_idle, partial(self.call_later, self._hear))

    def on_recalled(self, event: Recalled) -> None:
        from tui_casino.ui.screens.verify import VerifyPage

        self._request(self._open, partial(VerifyPage.of_round, event.nonce))

    def action_move(self, name: str) -> None:
        self._croupier.stop_auto()  # A cash-out cannot wait for a second key.
        super().action_move(name)

    def action_sit_out(self) -> None:
        self._request(self._croupier.sit_out)

    def action_own_seed(self) -> None:
        self._croupier.caption.refuse(Refusal("a shared round takes no seed from its players"))

    def _hear(self) -> None:
        """Most news is of other players, and changes only the board."""
        before = self._on_panels
        self._croupier.hear()
        if self._on_panels != before:
            self._update()
        elif not self._clock.has(self._frame):
            self._clock.animate(self._frame)

    @property
    def _on_panels(self) -> object:
        sitting, scene = self.sitting, self.sitting.scene
        own = sitting.purse, sitting.open, sitting.in_play, sitting.last
        return own, scene.seal, scene.began, bool(scene.punters)

    def _update(self) -> None:
        self._croupier.hear()
        super()._update()
        if not self.is_active:
            _show_balance(self.casino, self.sitting)

    async def _leave(self) -> None:
        self._croupier.hear()
        self._croupier.skip()
        hear = partial(_hear_from_afar, self.casino, self.sitting)
        self.sitting.wake = partial(self.casino.call_later, hear)
        await self.sitting.leave()
        hear()
        await super()._leave()


def _hear_from_afar(casino: "Casino", sitting: RoomSitting) -> None:
    """Tells a player who has left what became of the bet."""
    sitting.listen()
    for turn, _, own in sitting.land():
        if own and turn.receipt:
            told = story(sitting.game, turn.view, turn.receipt.outcome)
            casino.notify(told, title=sitting.game.title, markup=False)
            _show_balance(casino, sitting)


def _show_balance(casino: "Casino", sitting: RoomSitting) -> None:
    # Another table keeps its own, as it may be holding a result back.
    if isinstance(screen := casino.screen, CasinoScreen) and not isinstance(screen, TableScreen):
        casino.purse = sitting.purse
        screen.update_bars(refill=bool(casino.purse.refill) and not isinstance(screen, Page))
