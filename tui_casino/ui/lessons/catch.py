"""Lesson 7: the real tables, against one practice house after another."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.house.preferences import AutoPlan
from tui_casino.lab.crooked import TABLES, TRICKS, USUAL_SEED, line_up
from tui_casino.lab.crooked_evidence import ROUNDS
from tui_casino.ui.evidence import Evidence
from tui_casino.ui.lessons.catch_case import STAKE, Case
from tui_casino.ui.lessons.catch_desk import Desk
from tui_casino.ui.lessons.catch_pool import practice_pool
from tui_casino.ui.lessons.catch_verdict import VerdictPage
from tui_casino.ui.lessons.course import heading_of
from tui_casino.ui.lessons.quiz import QuizPage
from tui_casino.ui.screens.base import Page
from tui_casino.ui.screens.history import HistoryPage
from tui_casino.ui.screens.seed import SeedPage
from tui_casino.ui.screens.statistics import StatisticsPage
from tui_casino.ui.screens.table import TableScreen
from tui_casino.ui.screens.verify import VerifyPage
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.stage import Stage
from tui_casino.ui.stand_in import StandIn
from tui_casino.ui.turns import take_turns
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino

LESSON = "catch"
STEPS_TO_A_PICTURE = 4
LEAVING = "Press esc again to leave. Your catches are kept, but you restart at house 1."
ONE_BET = (
    "It is used exactly as typed, for the next bet only. Leave it empty, and the bet takes the "
    "client seed that you chose with f on the lesson's page."
)


class PracticeTable(TableScreen):
    def hints(self) -> list[Hint]:
        return [
            hint._replace(label="Back") if hint.action == "leave" else hint
            for hint in super().hints()
        ]

    def action_own_seed(self) -> None:
        self._request(self._open, lambda sitting: SeedPage(sitting, ONE_BET))


class CatchPage(Page):
    BINDINGS = [
        *(Binding(game.name[0], f"sit({game.name!r})") for game in TABLES),
        Binding("b", "sample"),
        Binding("f", "switch_seed"),
        Binding("v", "verify"),
        Binding("h", "history"),
        Binding("t", "statistics"),
        Binding("a", "accuse"),
    ]

    case: Case

    def __init__(self) -> None:
        super().__init__(heading_of(LESSON))
        self._real = cast("Casino", self.app)
        self._chance = Random(self._real.new_client_seed())
        self._line_up = line_up(self._chance)
        self._desk, self._caption = Desk(len(self._line_up)), Caption()
        self.stand_in = self._practice = StandIn(self._real, self._client_seed)
        self._sampling = self._warned = False

    def body(self) -> ComposeResult:
        yield self._desk
        yield self._caption

    def hints(self) -> list[Hint]:
        dossier = self._desk.dossier
        return [
            *(Hint(game.name[0], game.title, f"sit({game.name!r})") for game in TABLES),
            Hint("b", f"Bet {ROUNDS}", "sample"),
            Hint("f", "Seed", "switch_seed"),
            Hint("v", "Verify", "verify", bool(dossier.marks)),
            Hint("t", "Stats", "statistics"),
            Hint("h", "History", "history", spare=True),
            Hint("a", "Go on" if self.case.accused else "Accuse", "accuse", dossier.suffices),
            self.BACK,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_active and (action == "back" or not self._sampling)

    def on_mount(self) -> None:
        self._open_case()

    async def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        await self.case.close()

    async def on_screen_resume(self) -> None:
        if self.case.filed and len(self._desk.judged) + 1 == len(self._line_up):
            self.stand_in = None
            self.app.switch_screen(QuizPage(LESSON))
            return
        if self.case.filed:
            self._desk.judged.append(self.case.accused == self.case.trick)
            await self.case.close()
            self._open_case()
        await self.case.gather()
        await self._show()

    async def action_sit(self, table: str) -> None:
        game, visit, tab = GAMES[table], self.case.visit, self._practice.tab
        stage: Stage[Any, Any] = Stage(game.params_type(), STAKE)
        standing = await visit.standing(game)
        sitting = Sitting(visit, tab, game, standing, stage, AutoPlan(), self._client_seed)
        self.app.push_screen(PracticeTable(sitting))

    def action_sample(self) -> None:
        self._sampling = True
        self._sample()

    async def action_switch_seed(self) -> None:
        self._desk.fresh = not self._desk.fresh
        await self._show()

    async def action_verify(self) -> None:
        """The rounds that failed, from the latest, or else the last round."""
        receipts = self.case.dossier.failures[::-1] or [
            entry.receipt for entry in await self.case.visit.history(None, 1)
        ]
        if receipts:
            self.app.push_screen(VerifyPage([*map(Evidence, receipts)]))
        else:
            self._caption.refuse(Refusal("there is nothing to verify until you have played"))

    def action_history(self) -> None:
        self.app.push_screen(HistoryPage())

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsPage())

    async def action_accuse(self) -> None:
        if self.case.accused:
            self.case.filed = True
            await self.on_screen_resume()
        elif self.case.dossier.suffices:
            self.app.push_screen(VerdictPage(heading_of(LESSON), self.case, self._record))
        else:
            needed = f"you need evidence: a round that fails a check, or {ROUNDS} rounds"
            self._caption.refuse(Refusal(needed))

    def action_back(self) -> None:
        if self._warned or not self._desk.judged:
            super().action_back()
        else:
            self._warned = True
            self._caption.say(LEAVING, "bold $primary")

    def _client_seed(self) -> str:
        return self._real.new_client_seed() if self._desk.fresh else USUAL_SEED

    def _open_case(self) -> None:
        trick = self._line_up[len(self._desk.judged)]
        self.case = Case(trick, self._chance)
        self._practice.begin(self.case.visit)
        self._desk.dossier, self._desk.fresh = self.case.dossier, False

    @work
    async def _sample(self) -> None:
        try:
            await take_turns(self._quick_bets(), self._real.clock, self._real.venue)
        except Refusal as refusal:
            await self._show()
            self._caption.refuse(refusal)
        else:
            await self._show()
        self._sampling = False

    def _quick_bets(self) -> Iterator[None]:
        for step, _ in enumerate(self.case.sample(self._client_seed)):
            if step % STEPS_TO_A_PICTURE == 0:
                self._desk.redraw()
            yield

    async def _show(self) -> None:
        self._practice.purse = await self.case.visit.purse()
        self._caption.say("")
        self._warned = False
        self._desk.redraw()
        self.update_bars()

    def _record(self) -> None:
        """Only now, or the projector would show a student which house this is."""
        preferences, trick = self._real.preferences, self.case.trick
        practice_pool()[trick].add(self.case.dossier)
        if trick == self.case.accused and trick in TRICKS and trick not in preferences.tricks:
            self._real.remember(replace(preferences, tricks=(*preferences.tricks, trick)))
