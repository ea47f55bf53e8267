"""The SSH server: one app for each session, all on one floor."""

import asyncio
import logging
import os
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from weakref import ref

import asyncssh

from tui_casino.games.refusal import Refusal
from tui_casino.house.clock import RoomClock
from tui_casino.house.floor import Floor
from tui_casino.house.roster import Player
from tui_casino.kiosk.door import Door
from tui_casino.kiosk.guests import GRACE, Guests
from tui_casino.kiosk.load import Load
from tui_casino.kiosk.pacer import FASTEST, Pacer
from tui_casino.kiosk.policy import Policy, Throttle
from tui_casino.kiosk.session import Session
from tui_casino.kiosk.tasks import Tasks
from tui_casino.kiosk.warm_up import warm_up
from tui_casino.ui.clock import FrameClock

HOST_KEY = "ssh_host_ed25519_key"
AT_THE_DOOR = 200
"""How many may be logging in, or typing the class code, beside those who play."""
SECONDS_UNUSED, SECONDS_TO_SAY_GOODBYE = 90, 2
# ChaCha20, which OpenSSH would choose, costs AsyncSSH far more for each frame than AES does.
CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]

log = logging.getLogger(__name__)


class Server:
    def __init__(self, floor: Floor, policy: Policy, clock: RoomClock | None = None) -> None:
        self.floor, self.policy = floor, policy
        self.host_key = _host_key(floor.house.ledger.path.with_name(HOST_KEY))
        self.guests, self.throttle, self.tasks = (
            Guests(floor, clock or RoomClock()),
            Throttle(),
            Tasks(),
        )
        self.sessions: set[Session] = set()
        self.new_clock = partial(FrameClock, fastest=FASTEST, when_idle=Pacer().when_idle)
        self.load = Load(lambda: len(self._connections))
        self._connections: set[asyncssh.SSHServerConnection] = set()
        self._listener: asyncssh.SSHAcceptor | None = None

    async def start(self) -> int:
        """Gives the port."""
        await self.guests.adopt(0 if self.policy.kiosk else GRACE)
        warm_up()
        self.load.warmed_up()
        host, port = self.policy.host, self.policy.port
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=partial(Door, self),
                server_host_keys=[self.host_key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                encryption_algs=CIPHERS,
                compression_algs=["none"],
                backlog=AT_THE_DOOR,
                max_startups=AT_THE_DOOR,
                login_timeout=60,
                keepalive_interval=15,
                keepalive_count_max=3,
            )
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise Refusal(f"cannot listen on {host}, port {port}: {reason}") from None
        return self._listener.get_port()

    async def stop(self) -> None:
        """Everyone is told, and leaves their table as if they had quit."""
        if self._listener:
            self._listener.close()
        for session in list(self.sessions):
            session.end("The casino has closed. Nothing is lost.")
        await self.tasks.finish()
        closing = [asyncio.create_task(each.wait_closed()) for each in self._connections]
        if closing:
            await asyncio.wait(closing, timeout=SECONDS_TO_SAY_GOODBYE)
        for connection in list(self._connections):
            connection.abort()
        await self.guests.close()
        self.load.close()

    async def remove(self, player: Player) -> None:
        """Ends their sessions first, so that no bet can come after the account is closed."""
        theirs = [
            s for s in self.sessions if s.seat and s.seat.visit and s.seat.visit.player == player
        ]
        await asyncio.gather(
            *(session.ended("The operator has closed this account.") for session in theirs)
        )
        await self.guests.dismiss(player)
        log.info("account %d was removed", player.id)

    def connected(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connections.add(connection)
        self.load.watch()
        if len(self._connections) > self.policy.most_players + 2 * AT_THE_DOOR:
            connection.abort()
        else:
            self._close_if_unused(connection)

    def disconnected(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connections.discard(connection)

    def _close_if_unused(self, connection: asyncssh.SSHServerConnection) -> None:
        """One that opens no session would hold its place for ever."""
        loop, reference = asyncio.get_running_loop(), ref(connection)

        def look() -> None:
            if (connection := reference()) in self._connections and connection:
                if any(session.connection is connection for session in self.sessions):
                    self._close_if_unused(connection)
                else:
                    connection.close()

        loop.call_later(SECONDS_UNUSED, look)

    def count_in(self, session: Session) -> None:
        waiting = sum(not each.is_inside for each in self.sessions)
        if waiting >= AT_THE_DOOR and not session.caller.is_admin:
            raise Refusal("too many are at the door: try again in a moment")
        self.sessions.add(session)

    def let_in(self, session: Session) -> None:
        inside = sum(each.is_inside for each in self.sessions)
        if inside >= self.policy.most_players and not session.caller.is_admin:
            raise Refusal("the casino is full: try again in a while")
        session.is_inside = True


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        # Made under another name, so that it is private from the start and never half written.
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise Refusal(f"the host key is damaged: restore or delete {path}") from None
