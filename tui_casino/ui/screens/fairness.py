"""The seed pair in play, the one that comes next, and the rotation from one to the other."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content

from tui_casino.games.refusal import Refusal
from tui_casino.games.schemes import PAIRED
from tui_casino.games.text import counted, printable, read_own_seed
from tui_casino.house import journal
from tui_casino.house.slips import PairSlip
from tui_casino.ui import errands
from tui_casino.ui.screens.busy import BusyPage
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, Line, labelled
from tui_casino.verify.receipts import Reckoning

TABLES = f"{', '.join(game.title for game in PAIRED[:-1])} and {PAIRED[-1].title}"
WHY = (
    "Bets on a pair stay sealed, as its seed would give away every result to come. Rotating "
    "reveals that seed, checks all of its bets, and begins the next pair with a client seed of "
    "your choice."
)
CHOOSING = "Keep this random one, or type your own. The house is bound to the next seed already."
BROKEN_WORD = "The new pair does not have the commitment and the client seed that were agreed."


class FairnessPage(BusyPage):
    STOPPED = "The check was stopped. The journal can run it again."
    BINDINGS = [
        Binding("r", "ask"),
        Binding("c", "copy"),
        Binding("s", "switch"),
        Binding("j", "journal"),
    ]

    def __init__(self, catch_up: Callable[[], Awaitable[object]] | None = None) -> None:
        """`catch_up` brings up to date a screen beneath this one, which shows sealed rounds."""
        super().__init__("Fairness")
        self._catch_up = catch_up
        self._pair: PairSlip | None = None
        self._setting = Caption()
        self._now, self._next, self._last = (Line(id=name) for name in ("now", "next", "last"))

    def body(self) -> ComposeResult:
        self._now.border_title = "The pair in play"
        self._now.border_subtitle = "note the commitment down, outside the casino"
        self._next.border_title = "The next pair"
        self._next.border_subtitle = "sealed before you choose its client seed"
        self._last.border_title = "The last pair"
        with VerticalGroup(classes="sheet"):
            yield self._setting
            yield from (box.add_class("box") for box in (self._now, self._next, self._last))
            yield self._slip

    def hints(self) -> list[Hint]:
        if self._errand:
            return [self.STOP]
        if self._slip.answer.display:
            return [Hint("enter", "Rotate", "rotate"), Hint("esc", "Cancel", "back")]
        switch = "Stop playing on it" if self.casino.preferences.seed_pair else "Play on it"
        return [
            Hint("r", "Rotate", "ask"),
            Hint("c", "Copy commitment", "copy"),
            *[Hint("s", switch, "switch")] * (self._catch_up is None),
            Hint("j", "Journal", "journal"),
            self.BACK,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._slip.answer.display:
            return action in ("back", "rotate")
        return action != "rotate" and super().check_action(action, parameters)

    def on_mount(self) -> None:
        self._tell_setting()
        self._slip.report("", WHY, "$muted")
        self.call_next(self._attempt, self._look)

    async def on_input_submitted(self) -> None:
        await self.run_action("rotate")

    def action_ask(self) -> None:
        self._slip.ask(
            "Your client seed for the next pair", self.casino.new_client_seed(), CHOOSING
        )
        self._slip.answer.select_all()
        self.update_bars()

    def action_rotate(self) -> None:
        try:
            client_seed = read_own_seed(self._slip.answer.value) or self.casino.new_client_seed()
        except Refusal as refusal:
            self._slip.refuse(refusal)
            return
        self._slip.stop_asking()
        if self._pair:
            self._slip.report("Rotation", "")
            self._begin(partial(self._rotate, self._pair, client_seed))

    def action_copy(self) -> None:
        if self._pair:
            self.casino.copy("The commitment", self._pair.commitment)

    def action_switch(self) -> None:
        if self._catch_up is None:  # A table keeps its scheme while the player sits at it.
            preferences = self.casino.preferences
            self.casino.remember(replace(preferences, seed_pair=not preferences.seed_pair))
            self._tell_setting()

    def action_journal(self) -> None:
        from tui_casino.ui.screens.journal import JournalPage

        if self.is_active:
            self.app.push_screen(JournalPage())

    def action_back(self) -> None:
        if self._slip.answer.display:
            self._slip.stop_asking()
            self._slip.report("", WHY, "$muted")
            self.update_bars()
        else:
            super().action_back()

    async def _rotate(self, seen: PairSlip, client_seed: str) -> None:
        try:
            rotation = await self.casino.visit.rotate(seen, client_seed)
        finally:
            await self._look()  # Also after a refusal: another terminal may have rotated it.
        # Another terminal may have bet since, but no bet that this screen knew of may go missing.
        bets = max(seen.nonce, rotation.ended.nonce)
        reckoning = Reckoning(seen.commitment, seen.client_seed, bets, rotation.server_seed)
        await errands.reckon(self.casino.visit, reckoning, self._slip, "Rotation")
        begun = rotation.begun
        if (begun.commitment, begun.client_seed) != (seen.next_commitment, client_seed):
            self._slip.report("Rotation", f"✗ {BROKEN_WORD} {reckoning.summary}", "bold $error")

    async def _look(self) -> None:
        if self._catch_up:
            await self._catch_up()
        self._pair = pair = await self.casino.visit.pair()
        notes = await self.casino.visit.journal(journal.notes)
        bets = f"   the next bet's; {counted(pair.nonce, 'bet')} so far, across the tables"
        self._now.show(
            labelled(
                ("Committed", (pair.commitment, "bold $primary")),
                ("Revealed", ("not until you rotate the pair", "$muted")),
                ("Your seed", printable(pair.client_seed)),
                ("Nonce", Content.assemble(f"{pair.nonce:,}", (bets, "$muted"))),
            )
        )
        self._next.show(labelled(("Committed", pair.next_commitment)))
        last = next((each for each in notes if each.pair and each.server_seed), None)
        self._last.show(
            labelled(
                ("Committed", last.commitment),
                ("Revealed", last.server_seed or ""),
                ("Your seed", printable(last.client_seed or "")),
            )
            if last
            else Content.styled("\nNone has been rotated yet.", "$muted")
        )

    def _tell_setting(self) -> None:
        if self.casino.preferences.seed_pair:
            self._setting.say(f"● {TABLES} are played on this pair.", "bold $success")
        else:
            self._setting.say(f"○ {TABLES} take a new seed each round, not this pair.")
        self.update_bars()
