"""One SSH connection: who it is. AsyncSSH refuses whatever is not allowed here, forwarding too."""

from typing import TYPE_CHECKING

import asyncssh

from tui_casino.kiosk.policy import lists
from tui_casino.kiosk.session import Caller, Session

if TYPE_CHECKING:
    from tui_casino.kiosk.server import Server

GUEST_USER, ADMIN_USER = "guest", "admin"
MOST_SESSIONS = 10


class Door(asyncssh.SSHServer):
    def __init__(self, server: "Server") -> None:
        self._server, self._policy = server, server.policy
        self._user = self._address = ""
        self._offered: asyncssh.SSHKey | None = None
        self._caller: Caller | None = None
        self._sessions: list[Session] = []

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = (conn.get_extra_info("peername") or [""])[0]
        self._server.connected(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.disconnected(self._connection)

    def begin_auth(self, username: str) -> bool:
        """Whether any is needed. The user name only picks the way in, and never an account."""
        self._user, self._offered = username, None
        return not (username == GUEST_USER and self._admits_guests)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This is also asked of keys that are only offered. The last one before success was proved.
        self._offered = key
        if self._is_admin(key) or self._admits_guests:
            return True
        return not self._wants_console and lists(self._policy.authorized_keys, key, self._address)

    def kbdint_auth_supported(self) -> bool:
        return self._admits_guests

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """With no question asked: it is how a client that has no key comes in."""
        self._offered = None
        return self._admits_guests

    def auth_completed(self) -> None:
        key = self._offered
        fingerprint = key.get_fingerprint() if key else None
        self._caller = Caller(self._address, fingerprint, key is not None and self._is_admin(key))

    def session_requested(self) -> Session | bool:
        self._sessions = [session for session in self._sessions if session.is_open]
        if self._caller is None or len(self._sessions) == MOST_SESSIONS:
            return False
        self._sessions.append(Session(self._server, self._connection, self._caller))
        return self._sessions[-1]

    @property
    def _wants_console(self) -> bool:
        """Then only an admin's key will do, so that a client goes on to offer its others."""
        return self._user == ADMIN_USER and self._policy.admin_keys is not None

    @property
    def _admits_guests(self) -> bool:
        return self._policy.authorized_keys is None and not self._wants_console

    def _is_admin(self, key: asyncssh.SSHKey) -> bool:
        return lists(self._policy.admin_keys, key, self._address)
