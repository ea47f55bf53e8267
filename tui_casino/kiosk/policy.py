"""Who gets in, as the operator has chosen."""

import asyncio
import hmac
import logging
import socket
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address, ip_network
from pathlib import Path
from weakref import WeakValueDictionary

import asyncssh

from tui_casino.games.refusal import Refusal

FREE_MISTAKES, SECONDS_A_MISTAKE = 30, 1.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Policy:
    host: str = "127.0.0.1"
    port: int = 2222
    authorized_keys: Path | None = None
    admin_keys: Path | None = None
    code: str | None = None
    open: bool = False
    kiosk: bool = False
    most_players: int = 200
    patience: float | None = None
    """Seconds without input after which a visit ends."""

    def __post_init__(self) -> None:
        choices = sum(map(bool, [self.authorized_keys, self.code is not None, self.open]))
        if choices > 1:
            raise Refusal("choose one of --authorized-keys, --code and --open")
        if not choices and not is_loopback(self.host):
            raise Refusal(
                "others can reach that address, so say who gets in: "
                "--authorized-keys FILE, --code WORD or --open"
            )
        if self.code is not None and not self.code.strip():
            raise Refusal("the class code is empty")
        for path in filter(None, [self.authorized_keys, self.admin_keys]):
            _keys_in(path)

    @property
    def host_name(self) -> str:
        return socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host

    def command(self, port: int, user: str = "") -> str:
        """What a player types. `port` is the one in use, since 0 leaves that to the system."""
        return f"ssh {f'-p {port} ' * (port != 22)}{user and f'{user}@'}{self.host_name}"

    def is_code(self, typed: str) -> bool:
        typed, code = (text.strip().casefold() for text in (typed, self.code or ""))
        return hmac.compare_digest(typed.encode(errors="replace"), code.encode(errors="replace"))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lists(path: Path | None, key: asyncssh.SSHKey, address: str) -> bool:
    """The file is read each time, so that an edit needs no restart."""
    try:
        return path is not None and _keys_in(path).validate(key, address, address) is not None
    except Refusal as refusal:
        log.error("%s", refusal)
        return False


def _keys_in(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        # AsyncSSH passes over a line that is not ASCII, such as a key with the comment josé@laptop.
        text = path.read_text("utf-8-sig", "replace")
        return _parsed(text.encode("ascii", "xmlcharrefreplace").decode())
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None
    except ValueError:
        raise Refusal(
            f"{path} holds no public keys: it needs lines like those of .pub files"
        ) from None


_parsed = lru_cache(4)(asyncssh.import_authorized_keys)


class Throttle:
    """Answers an address's attempts in turn, and after many wrong ones slowly, but always.

    A right answer waits like a wrong one, or its speed would tell it apart.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._forgiven: dict[str, float] = {}
        """When each address's mistakes will all be forgotten."""

    async def attempt(self, address: str, right: bool) -> bool:
        source = str(ip_network(f"{address}/64", strict=False)) if ":" in address else address
        now = asyncio.get_running_loop().time
        async with self._turns.setdefault(source, asyncio.Lock()):
            await asyncio.sleep(
                self._forgiven.get(source, 0) - now() - FREE_MISTAKES * SECONDS_A_MISTAKE
            )
            if not right:
                self._forgiven[source] = (
                    max(now(), self._forgiven.get(source, 0)) + SECONDS_A_MISTAKE
                )
        self._forgiven = {each: when for each, when in self._forgiven.items() if when > now()}
        return right
