"""Guests: accounts that last for one visit, and for ten minutes more if they have a code."""

import hashlib
import logging
import re
import secrets
from itertools import count

from tui_casino.games.refusal import Refusal
from tui_casino.house.clock import RoomClock, Timer
from tui_casino.house.floor import Floor
from tui_casino.house.roster import GUEST, Player
from tui_casino.kiosk.tasks import Tasks

GRACE = 10 * 60
RETRY = 60
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""No two look alike. Twelve of them are 60 bits."""

log = logging.getLogger(__name__)


class Guests:
    """Each process is the host of its own guests, under a number whose lock it holds."""

    def __init__(self, floor: Floor, clock: RoomClock) -> None:
        self._floor, self._clock, self._tasks = floor, clock, Tasks()
        self._away: dict[Player, Timer] = {}
        locks = ((str(host), floor.house.ledger.lock(f"host-{host}")) for host in count(1))
        self._host, self._lock = next((host, lock) for host, lock in locks if lock)

    async def adopt(self, grace: float = GRACE) -> None:
        """Guests from before a restart get their ten minutes anew, unless their host lives."""
        for account in await self._floor.writer.run(lambda: self._floor.roster.accounts(GUEST)):
            host = account.identity.split(":")[1]
            if host == self._host:
                self.await_return(account.player, grace)
            elif lock := self._floor.house.ledger.lock(f"host-{host}"):
                await self.dismiss(account.player)
                lock.release()

    async def admit(self) -> tuple[Player, str]:
        """A new guest, and the code that brings them back."""
        code = _spelled("".join(secrets.choice(LETTERS) for _ in range(12)))
        proof, roster = self._proof(code), self._floor.roster
        return await self._floor.writer.run(lambda: roster.admit(GUEST, proof)), code

    async def reclaim(self, text: str) -> tuple[Player, str]:
        code, roster = _spelled(text), self._floor.roster
        player = await self._floor.writer.run(lambda: roster.find(GUEST, self._proof(code)))
        if player is None:
            raise Refusal("no visit waits under that code: it may have been over ten minutes")
        if player not in self._away:
            raise Refusal("that visit is still connected: if it has dropped, try again in a minute")
        self._away.pop(player).cancel()
        return player, code

    def await_return(self, player: Player, seconds: float = GRACE) -> None:
        self._away[player] = self._clock.call_at(
            self._clock.now() + seconds, lambda: self._tasks.start(self.dismiss(player))
        )

    async def dismiss(self, player: Player) -> None:
        if timer := self._away.pop(player, None):
            timer.cancel()
        try:
            await self._floor.writer.run(lambda: self._floor.roster.dismiss(player))
        except Refusal as refusal:
            log.error("account %d could not be closed yet: %s", player.id, refusal)
            self.await_return(player, RETRY)

    async def close(self) -> None:
        for timer in self._away.values():
            timer.cancel()
        await self._tasks.finish()
        self._lock.release()

    def _proof(self, code: str) -> str:
        return f"{self._host}:{hashlib.sha256(code.encode(errors='replace')).hexdigest()}"


def _spelled(text: str) -> str:
    """As people type it: in any case, with or without its dashes, and with O for 0."""
    letters = re.sub(r"[\s-]", "", text).upper().translate(str.maketrans("OIL", "011"))
    return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))
