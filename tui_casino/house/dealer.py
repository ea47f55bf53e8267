"""Hold'em as one player's screen sees it. Nobody thinks on the event loop or on the writer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random
from typing import TypeVar

from tui_casino.fair.seeds import Seeds
from tui_casino.games.game import Seat
from tui_casino.games.poker.holdem import HOLDEM, USUAL_BUY_IN, HoldemParams
from tui_casino.games.poker.view import PokerView
from tui_casino.house.floor import Floor
from tui_casino.house.poker import Deal, PokerStanding
from tui_casino.house.slips import Turn
from tui_casino.ledger.accounts import Player
from tui_casino.strategy.poker.coach import Advice, advise
from tui_casino.strategy.poker.opponents import decide
from tui_casino.strategy.poker.review import Remark, review

T = TypeVar("T")

# One thread for all the tables: each more would take turns at the GIL from the screens.
_thinker = ThreadPoolExecutor(1, "poker")


async def _think(job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_thinker, job)


@cache
def rehearse() -> None:
    """Plays a hand to its end, so that all that a real one needs has been loaded."""
    seat = Seat(USUAL_BUY_IN, HoldemParams(2))
    hand = HOLDEM.open([seat, seat], HOLDEM.draw(HOLDEM.stream(Seeds("0", "", 0)), seat.params))
    for mover, move in (1, "call"), (0, "check"):
        hand = hand.after(mover, move)
    decide("hard", hand.view(0), Random(0))


class Dealer:
    """Each answer is on the disk, and comes with where the player then stands."""

    def __init__(self, floor: Floor, player: Player) -> None:
        self._poker, self._run, self._player = floor.house.poker, floor.writer.run, player

    async def prepare(self) -> None:
        await _think(rehearse)

    async def standing(self) -> PokerStanding:
        return await self._run(lambda: self._poker.standing(self._player))

    async def deal(self, deal: Deal) -> tuple[Turn, PokerStanding]:
        return await self._done(lambda: self._poker.deal(self._player, deal))

    async def move(self, seen: Turn, name: str) -> tuple[Turn, PokerStanding]:
        return await self._done(lambda: self._poker.move(self._player, seen, name))

    async def replies(self, seen: Turn) -> tuple[list[Turn], PokerStanding]:
        """The opponents' moves, up to the player's next turn or the end of the hand."""
        played = await self._run(lambda: self._poker.at(self._player, seen))
        moves = await _think(lambda: [*self._poker.replies(played)])
        return await self._done(lambda: self._poker.reply(self._player, seen, moves))

    async def leave(self) -> tuple[None, PokerStanding]:
        return await self._done(lambda: self._poker.leave(self._player))

    async def _done(self, job: Callable[[], T]) -> tuple[T, PokerStanding]:
        return await self._run(lambda: (job(), self._poker.standing(self._player)))


async def advice_on(view: PokerView) -> Advice:
    return await _think(lambda: advise(view))


async def review_of(view: PokerView) -> list[Remark]:
    """A remark at a time, so that other tables' opponents get their turn between two."""
    remarks, unmade = [], review(view)
    while remark := await _think(lambda: next(unmade, None)):
        remarks.append(remark)
    return remarks
