"""One terminal, and the visits that follow one another at it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from textual.app import App

from tui_casino.games.refusal import Refusal
from tui_casino.house.floor import Floor
from tui_casino.house.roster import Player
from tui_casino.house.visit import Visit
from tui_casino.kiosk.guests import Guests
from tui_casino.ui.app import Casino
from tui_casino.ui.clock import FrameClock
from tui_casino.ui.venue import Venue

GOODBYE = "Thank you for playing."
IDLE = "The casino closed after a long time without input. Nothing is lost."
CRASHED = "Sorry: the casino met an error, and the operator's log has it. Nothing is lost."
AFTER_A_FAILURE = 3
"""Seconds."""

log = logging.getLogger(__name__)


class Seat:
    """Each way of playing gives the words to leave on the terminal."""

    def __init__(
        self,
        floor: Floor,
        venue: Venue,
        table: str | None,
        clock: Callable[[], FrameClock] = FrameClock,
    ) -> None:
        self._floor, self._venue, self._table, self._clock = floor, venue, table, clock
        self._app: App[None] | None = None
        self._stopped = False
        self.visit: Visit | None = None

    def stop(self) -> None:
        self._stopped = True
        if self._app:
            self._app.exit()

    async def run(self, app: App[None]) -> None:
        if not self._stopped:
            self._app = app
            try:
                await app.run_async()
            finally:
                self._app = None

    async def play(self, player: Player, venue: Venue | None = None) -> str:
        self.visit = visit = Visit(self._floor, player)
        try:
            preferences, purse = await visit.preferences(), await visit.purse()
            venue, clock = venue or self._venue, self._clock()
            await self.run(
                app := Casino(visit, preferences, purse, self._table, clock=clock, venue=venue)
            )
        finally:
            self.visit = None
            await visit.end()
        return (
            CRASHED if app.return_code else IDLE if app.idleness and app.idleness.ended else GOODBYE
        )

    async def play_as_guest(self, guests: Guests) -> str:
        waiting = [await guests.admit()]

        async def reclaim(code: str) -> None:
            waiting.append(await guests.reclaim(code))

        while True:
            player, code = waiting.pop()
            try:
                said = await self.play(
                    player, replace(self._venue, return_code=code, reclaim=reclaim)
                )
            finally:
                await guests.dismiss(player) if waiting else guests.await_return(player)
            if not waiting:
                return f"{said} To go on, come back within ten minutes: press l, g, and type {code}"

    async def be_a_kiosk(self, guests: Guests) -> str:
        """A whole new app for each visitor, so that nothing of the last one can be left."""
        while not self._stopped:
            try:
                failed = await self._serve_a_visitor(guests) == CRASHED
            except Refusal as refusal:
                log.error("the kiosk waits: %s", refusal)
                failed = True
            if failed and not self._stopped:  # It neither gives up, and shows a shell, nor spins.
                await asyncio.sleep(AFTER_A_FAILURE)
        return GOODBYE

    async def _serve_a_visitor(self, guests: Guests) -> str:
        player, _ = await guests.admit()
        try:
            return await self.play(player)
        finally:
            await guests.dismiss(player)
