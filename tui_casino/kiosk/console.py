"""The operator's console: who is connected, the load, the house's totals, and each account."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import DataTable

from tui_casino.games.credits import shown, signed
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, folded, printable
from tui_casino.house.roster import GUEST, KEY, Account
from tui_casino.kiosk.classroom import Pool
from tui_casino.kiosk.projector import REFRESH, Projector
from tui_casino.kiosk.session import Session
from tui_casino.ui.figures import fitted
from tui_casino.ui.orderly import OrderlyApp
from tui_casino.ui.themes import THEMES, default_theme
from tui_casino.ui.venue import Venue
from tui_casino.ui.whereabouts import whereabouts
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, KeyBar, Line
from tui_casino.ui.widgets.question import ANSWERING, Question

if TYPE_CHECKING:
    from tui_casino.kiosk.server import Server

WORDS, FIGURES = ("Name", "Kind", "At", "From"), ("For", "Rounds", "Profit")
HINTS = [
    Hint("↑↓", "Choose", "app.simulate_key('down')"),
    Hint("n", "Rename", "app.rename"),
    Hint("x", "Remove", "app.remove"),
    Hint("p", "Projector", "app.project"),
    Hint("q", "Quit", "app.quit"),
]


class Console(OrderlyApp):
    CSS_PATH = "console.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("n", "rename"),
        Binding("x", "remove"),
        Binding("p", "project"),
        Binding("q,ctrl+c", "quit"),
    ]

    def __init__(self, server: "Server", venue: Venue) -> None:
        super().__init__(venue.driver_class, venue.environ)
        self._server, self._accounts = server, list[Account]()
        self._totals, self._note, self._keys = Line(id="totals"), Caption(), KeyBar()
        self._table: DataTable[Text] = DataTable(cursor_type="row")
        self._question = Question(self._note)
        self._pool = Pool()
        port = next(iter(server.sessions)).connection.get_extra_info("sockname")[1]
        self._command = server.policy.command(port)
        for theme in THEMES:
            self.register_theme(theme)
        self.theme, self.animation_level = default_theme(self.console.color_system), "none"

    def compose(self) -> ComposeResult:
        self._totals.border_title = "♠ Console"
        self._totals.border_subtitle = "virtual credits, with no cash value"
        yield from (self._totals, self._table, self._question, self._note, self._keys)

    async def on_mount(self) -> None:
        self._table.add_columns(*_cells(WORDS, FIGURES))
        self.set_interval(REFRESH, self._look)
        await self.on_question_toggled()

    async def on_question_toggled(self) -> None:
        self._note.say("")
        self._keys.offer(ANSWERING if self._question.display else HINTS)
        if not self._question.display:
            self.set_focus(self._table)
        await self._look()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "quit" or not isinstance(self.screen, Projector)

    def action_project(self) -> None:
        code = self._server.policy.code
        invitation = self._command + (f"   and type the code   {printable(code)}" if code else "")
        self.push_screen(Projector(self._server.floor, self._pool, invitation))

    def action_rename(self) -> None:
        if account := self._chosen:
            rename = partial(self._server.floor.rename, account.player)
            self._question.ask(f"A new name for {account.player.name}", rename)

    def action_remove(self) -> None:
        if account := self._chosen:
            question = f"Type yes to close {account.player.name}'s account for good"
            self._question.ask(question, partial(self._remove, account))

    @property
    def _chosen(self) -> Account | None:
        return self._accounts[self._table.cursor_row] if self._accounts else None

    async def _remove(self, account: Account, answer: str) -> None:
        if folded(answer) != "yes":
            raise Refusal("type yes, or press esc")
        await self._server.remove(account.player)

    async def _look(self) -> None:
        floor, chosen = self._server.floor, self._chosen
        try:
            accounts, (won, given) = await floor.writer.run(
                lambda: (floor.roster.accounts(KEY, GUEST), floor.house.ledger.accounts.holdings())
            )
        except Refusal as refusal:
            self._note.refuse(refusal)
            return
        here: defaultdict[int, list[Session]] = defaultdict(list)
        for session in self._server.sessions:
            if session.seat and session.seat.visit:
                here[session.seat.visit.player.id].append(session)
        # By number and not by profit, so that rows hold still under the cursor.
        self._accounts = sorted(accounts, key=lambda a: (a.player.id not in here, a.player.id))
        scrolled = self._table.scroll_offset.y
        self._table.clear().add_rows(
            _row(each, here.get(each.player.id, [])) for each in self._accounts
        )
        players = [each.player for each in self._accounts]
        if chosen and chosen.player in players:
            self._table.move_cursor(row=players.index(chosen.player), scroll=False)
        self._table.scroll_to(y=scrolled, animate=False)
        self._sum_up(len(here), won, given)

    def _sum_up(self, playing: int, won: int, given: int) -> None:
        server, load = self._server, self._server.load
        rounds = sum(account.rounds for account in self._accounts)
        wagered = sum(account.wagered for account in self._accounts)
        connected, played = len(server.sessions), f"{counted(rounds, 'round')} for {shown(wagered)}"
        lines = {
            "To join": self._command,
            "Connections": f"{connected} of {server.policy.most_players}; {playing} playing",
            "Load": f"{load.share:.0%} of a core",
            "Accounts": f"{len(self._accounts):,}, with {played}",
            "The house": f"{signed(won)}, with open stakes; {shown(given)} given to players",
        }
        self._totals.show(
            Content("\n").join(Content.assemble((f"{k:13}", "$muted"), v) for k, v in lines.items())
        )


def _row(account: Account, sessions: list[Session]) -> list[Text]:
    where, address, minutes = "away", "", ""
    if sessions and (seat := sessions[0].seat) and seat.visit:
        first, *others = sessions
        where = whereabouts(seat.visit) + f" +{len(others)}" * bool(others)
        address = first.caller.address
        minutes = f"{(asyncio.get_running_loop().time() - first.since) // 60:.0f} min"
    words = account.player.name, account.identity.partition(":")[0], where, address
    return _cells(words, (minutes, f"{account.rounds:,}", fitted(account.profit, 12, sign=True)))


def _cells(words: Iterable[str], figures: Iterable[str]) -> list[Text]:
    return [*map(Text, words), *(Text(figure, justify="right") for figure in figures)]
