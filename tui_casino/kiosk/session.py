"""One SSH session: the casino, a table, a lesson, an export or the console, and nothing else."""

import asyncio
import io
import logging
import re
from typing import TYPE_CHECKING, NamedTuple

import asyncssh

from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.text import printable
from tui_casino.house.roster import KEY, Player
from tui_casino.house.slips import Entry
from tui_casino.kiosk.line import Line
from tui_casino.kiosk.seat import CRASHED, Seat
from tui_casino.ui.lessons.course import way_to
from tui_casino.ui.venue import Venue
from tui_casino.verify.export import receipt_writer

if TYPE_CHECKING:
    from tui_casino.kiosk.server import Server

ATTEMPTS, SECONDS_FOR_THE_CODE, LONGEST_CODE = 3, 120, 256
RECEIPTS_AT_ONCE = 100
_PLAY = re.compile(r"(?:play(?: (?P<table>.+))?|(?P<learn>learn)(?: (?P<lesson>.+))?)?")
_EXPORT = re.compile(r"export(?: --format[ =](?P<form>csv|jsonl|phh))?")

log = logging.getLogger(__name__)


class Caller(NamedTuple):
    address: str
    fingerprint: str | None
    """Of the key that was proved. None for a guest."""
    is_admin: bool


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, server: "Server", connection: asyncssh.SSHServerConnection, caller: Caller
    ) -> None:
        self._server, self.connection, self.caller = server, connection, caller
        self.seat: Seat | None = None
        self.since = asyncio.get_running_loop().time()
        self._task: asyncio.Task[None] | None = None
        self._farewell, self.is_open, self.is_inside = "", True, False

    def end(self, farewell: str = "") -> None:
        self._farewell = self._farewell or farewell
        if self.seat:
            self.seat.stop()
        elif self._task:
            self._task.cancel()

    async def ended(self, farewell: str) -> None:
        self.end(farewell)
        if self._task:
            await asyncio.wait([self._task])

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._line = chan, Line(chan)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        self._line.close()
        self.end()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return True  # Only to say, in words, that there is none.

    def session_started(self) -> None:
        self._task = self._server.tasks.start(self._serve())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._line.received(data)

    def eof_received(self) -> bool:
        self.end() if self.seat else self._line.received(b"\n\x04")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resized()

    def pause_writing(self) -> None:
        self._line.pause_writing(True)

    def resume_writing(self) -> None:
        self._line.pause_writing(False)

    async def _serve(self) -> None:
        said, status = CRASHED, 1
        try:
            said = await self._obey()
            status = int(said.startswith(CRASHED))
        except Refusal as refusal:
            said, status = f"tui-casino: {printable(str(refusal))}", 2
            log.info("%s was refused: %s", self.caller.address, printable(str(refusal)))
        finally:
            self._server.sessions.discard(self)
            self._line.restore()
            if said := self._farewell or said:
                self._line.say(f"{said}\n", aside=True)
            self._channel.exit(status)

    async def _obey(self) -> str:
        words = " ".join((self._channel.get_command() or "")[:256].lower().split())
        play, export = _PLAY.fullmatch(words), _EXPORT.fullmatch(words)
        if self._channel.get_subsystem() or not (play or export):
            raise Refusal(
                "this is a casino: its only commands are `play TABLE`, `learn` and `export`"
            )
        table = read_game(play["table"]).name if play and play["table"] else None
        if play and play["learn"]:
            table = way_to(play["lesson"])
        if play and self._channel.get_terminal_type() is None:
            raise Refusal("playing needs a terminal: connect with `ssh -t`")
        self._server.count_in(self)
        await self._ask_for_the_code()
        self._server.let_in(self)
        if export:
            return await self._export(export["form"] or "")
        return await self._play(table, console=self.caller.is_admin and not words)

    async def _ask_for_the_code(self) -> None:
        policy, address = self._server.policy, self.caller.address
        if policy.code is None or self.caller.is_admin:
            return
        try:
            async with asyncio.timeout(SECONDS_FOR_THE_CODE):
                for attempt in range(ATTEMPTS):
                    self._line.say(
                        f"{'That is not it. ' * bool(attempt)}Class code (hidden): ", True
                    )
                    typed = await self._line.read_line(LONGEST_CODE)
                    self._line.say("\n", aside=True)
                    if await self._server.throttle.attempt(address, policy.is_code(typed)):
                        return
        except (EOFError, TimeoutError):
            raise Refusal("no class code was given") from None
        raise Refusal("that is not the class code")

    async def _play(self, table: str | None, console: bool) -> str:
        server, policy = self._server, self._server.policy
        environ = {
            **self._channel.get_environment(),
            "TERM": self._channel.get_terminal_type() or "",
        }
        venue = Venue(self._line.driver_class, environ, policy.kiosk, policy.patience)
        self.seat = Seat(server.floor, venue, table, server.new_clock)
        log.info("%s came in with %s", self.caller.address, self.caller.fingerprint or "no key")
        try:
            if console:
                from tui_casino.kiosk.console import Console

                await self.seat.run(Console(server, venue))
                return ""
            if policy.kiosk:
                return await self.seat.be_a_kiosk(server.guests)
            if (fingerprint := self.caller.fingerprint) is None:
                return await self.seat.play_as_guest(server.guests)
            roster = server.floor.roster
            return await self.seat.play(
                await server.floor.writer.run(lambda: roster.admit(KEY, fingerprint))
            )
        finally:
            log.info("%s left", self.caller.address)

    async def _export(self, form: str) -> str:
        floor, fingerprint = self._server.floor, self.caller.fingerprint
        if fingerprint is None:
            raise Refusal("an export is of a key's receipts: a guest can copy theirs in History")
        player = await floor.writer.run(lambda: floor.roster.find(KEY, fingerprint))
        if player is None:
            return "This key has not played here, so there is nothing to export."
        write, last = receipt_writer(text := io.StringIO(newline=""), form), None
        while True:
            entries = await self._page(player, last)
            for entry in entries:
                write(entry.receipt)
            self._line.say(text.getvalue())
            if not entries:
                return ""
            text.truncate(text.seek(0))
            last = entries[-1].number
            await self._line.drain()

    async def _page(self, player: Player, after: int | None) -> list[Entry]:
        floor = self._server.floor
        return await floor.writer.run(
            lambda: floor.house.archive.page(player, None, after, RECEIPTS_AT_ONCE, newer=True)
        )
