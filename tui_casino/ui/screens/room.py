"""The frame of a shared table. Leaving it is leaving the room."""

from textual.binding import Binding

from tui_casino.games.refusal import Refusal
from tui_casino.ui.room_croupier import RoomCroupier
from tui_casino.ui.room_sitting import RoomSitting
from tui_casino.ui.screens.table import TableScreen
from tui_casino.ui.widgets.line import Hint


class RoomScreen(TableScreen):
    BINDINGS = [Binding("g", "sit_out")]

    sitting: RoomSitting
    _croupier: RoomCroupier

    def __init__(self, sitting: RoomSitting) -> None:
        super().__init__(sitting, RoomCroupier(self.casino, sitting))

    def hints(self) -> list[Hint]:
        first, *rest = super().hints()
        scene = self.sitting.scene
        waited_for = scene.began is None and scene.punters and not self.sitting.open
        return [first, *[Hint("g", "Sit out", "sit_out")] * bool(waited_for and rest), *rest]

    def on_mount(self) -> None:
        self.sitting.watch(self._wake)

    def on_unmount(self) -> None:
        self.sitting.unwatch(self._wake)

    def action_move(self, name: str) -> None:
        self._croupier.stop_auto()  # A cash-out cannot wait for a second key.
        super().action_move(name)

    def action_sit_out(self) -> None:
        self._request(self._croupier.sit_out)

    def action_own_seed(self) -> None:
        self._croupier.caption.refuse(Refusal("a shared round takes no seed from its players"))

    def _wake(self) -> None:
        """Called from the room's task, so the widgets wait for this screen's own."""
        self.call_later(self._update)

    def _update(self) -> None:
        self._croupier.hear(self.sitting.listen())
        super()._update()

    async def _leave(self) -> None:
        await self.sitting.leave()
        self.sitting.unwatch(self._wake)
        await super()._leave()
