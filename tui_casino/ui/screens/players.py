"""The leaderboard, who is where, and who you are."""

from collections import defaultdict

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from tui_casino.games.refusal import Refusal
from tui_casino.house.roster import GUEST, KEY, LOCAL, Account
from tui_casino.ui.art.palette import css
from tui_casino.ui.figures import fitted, tint
from tui_casino.ui.screens.base import Page
from tui_casino.ui.whereabouts import whereabouts
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, Line
from tui_casino.ui.widgets.podium import Podium
from tui_casino.ui.widgets.question import ANSWERING, Question

REFRESH = 3
"""Seconds."""
FIGURES = 26
"""The width of all but the name in a line of the leaderboard."""


class PlayersPage(Page):
    BINDINGS = [Binding("n", "nickname"), Binding("g", "reclaim")]

    def __init__(self) -> None:
        super().__init__("Leaderboard")
        self._leaders, self._places = Line(id="leaders"), Line(id="whereabouts")
        self._leaders.border_title, self._places.border_title = "By net profit", "Here now"
        self._leaders.border_subtitle = "refills do not count"
        self._podium = Podium()
        self._note = Caption()
        self._question = Question(self._note)
        self._accounts: list[Account] = []

    def body(self) -> ComposeResult:
        yield self._podium
        yield Horizontal(self._leaders, self._places)
        yield self._question
        yield self._note

    def hints(self) -> list[Hint]:
        venue = self.casino.venue
        if self._question.display:
            return ANSWERING
        return [
            *[Hint("n", "Choose a nickname", "nickname")] * (not venue.is_own),
            *[Hint("g", "Go back to an earlier visit", "reclaim")] * bool(venue.reclaim),
            self.BACK,
        ]

    def on_mount(self) -> None:
        self.set_interval(REFRESH, self._look)
        self.call_next(self.on_question_toggled)

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def action_nickname(self) -> None:
        if not self.casino.venue.is_own:
            self._question.ask(
                "Your nickname, which everyone here will see", self.casino.visit.rename
            )

    def action_reclaim(self) -> None:
        if self.casino.venue.reclaim:
            self._question.ask(
                "The code from that visit's top line. This visit then ends", self._reclaim
            )

    async def on_question_toggled(self) -> None:
        code = self.casino.venue.return_code
        said = f"If you drop, come back within ten minutes: press l, g, and type {code}."
        self._note.say(said if code else "", "$muted")
        self.update_bars()
        await self._look()
        self.call_after_refresh(self._draw)

    async def _reclaim(self, code: str) -> None:
        if reclaim := self.casino.venue.reclaim:
            await reclaim(code)
            self.app.exit()

    async def _look(self) -> None:
        kinds = [LOCAL] if self.casino.venue.is_own else [KEY, GUEST]
        try:
            self._accounts = [
                each for each in await self.casino.visit.leaders(*kinds) if each.rounds
            ]
        except Refusal as refusal:
            self._note.refuse(refusal)
        self._draw()

    def _draw(self) -> None:
        self._podium.show(self._accounts)
        self._leaders.show(Content("\n").join(self._ranking(*self._leaders.size)))
        places: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for visit in self.casino.visit.company:
            places[whereabouts(visit)][visit.name] = None
        width, height = self._places.size
        lines = max(0, height // len(places) - 1)
        parts = []
        for title, names in sorted(places.items(), key=lambda place: -len(place[1])):
            listed = Content(", ".join(names)).truncate(max(1, lines * (width - 6)), ellipsis=True)
            heading = Content.assemble((title, "bold $primary"), (f"  {len(names)}", "$muted"))
            parts += [heading, listed][: 1 + bool(lines)]
        self._places.show(Content("\n").join(parts))

    def _ranking(self, width: int, height: int) -> list[Content]:
        me, names = self.casino.visit.player, max(1, width - FIGURES)
        ranked = list(enumerate(self._accounts, 1))
        mine = [each for each in ranked[height - 1 :] if each[1].player == me]
        lines = [Content.styled(f"   # {'Name':{names}}{'Rounds':>8}{'Profit':>13}", "bold $muted")]
        for rank, account in ranked[: max(0, height - 1 - len(mine))] + mine:
            profit, own = account.profit, account.player == me
            ink = css(tint(profit, self._leaders.palette))
            line = Content.assemble(
                (f"{'▸' * own}{rank}".rjust(4) + " ", "$primary" if rank <= 3 else "$muted"),
                Content(account.player.name).truncate(names, ellipsis=True, pad=True),
                f"{account.rounds:>8,}",
                (fitted(profit, 12, sign=True).rjust(13), ink),
            )
            lines.append(line.stylize("bold") if own else line)
        return lines if ranked else [Content.styled("Nobody has finished a round yet.", "$muted")]
