"""The house as one player's screens see it: every answer is awaited, and already on the disk."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from tui_casino.games.game import AnyGame
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.house.archive import Mark
from tui_casino.house.batch import Batch
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.preferences import Preferences, read_preferences
from tui_casino.house.roster import Account
from tui_casino.house.slips import (
    Bet,
    Blot,
    Entry,
    PairSlip,
    Purse,
    Rotation,
    Standing,
    Summary,
    Turn,
)
from tui_casino.ledger.accounts import Player

if TYPE_CHECKING:
    from tui_casino.house.dealer import Dealer
    from tui_casino.house.room import Listener, Place

T = TypeVar("T")
P = ParamSpec("P")


class Visit:
    def __init__(self, floor: Floor, player: Player) -> None:
        self._floor, self._house, self._run = floor, floor.house, floor.writer.run
        self.player, self._places = player, list["Place"]()
        self.table = ""
        """Where the player is, for others to see."""
        self.crowds = floor.crowds
        floor.visits.append(self)

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def company(self) -> list["Visit"]:
        return self._floor.visits

    async def leaders(self, *kinds: str) -> list[Account]:
        return await self._run(lambda: self._floor.roster.accounts(*kinds))

    async def rename(self, text: str) -> None:
        await self._floor.rename(self.player, text)

    def place(self, game: AnyGame, listener: "Listener") -> "Place":
        """At a shared table, not yet entered."""
        self._places.append(self._floor.room(game).place(self.player, listener))
        return self._places[-1]

    def dealer(self) -> "Dealer":
        from tui_casino.house.dealer import Dealer

        return Dealer(self._floor, self.player)

    async def end(self) -> None:
        """Leaves every room, and Hold'em if that is between hands."""
        self._floor.visits.remove(self)
        while self._places:
            place = self._places.pop()
            await place.leave()
        if self.table == HOLDEM.name:
            with suppress(Refusal):  # Then the stack waits at the table.
                await self.dealer().leave()

    async def purse(self) -> Purse:
        return await self._run(lambda: self._house.purse(self.player))

    async def overview(self) -> tuple[Purse, list[Summary]]:
        house, player = self._house, self.player
        return await self._run(lambda: (house.purse(player), house.summaries(player)))

    async def standing(self, game: AnyGame) -> Standing:
        return await self._run(lambda: self._house.standing(self.player, game))

    async def bet(self, game: AnyGame, bet: Bet) -> tuple[list[Turn], Standing]:
        house, player = self._house, self.player
        return await self._run(lambda: (house.bet(player, game, bet), house.standing(player, game)))

    async def move(self, game: AnyGame, seen: Turn, move: str) -> tuple[Turn, Standing]:
        house, player, step = self._house, self.player, len(seen.view.moves)
        return await self._run(
            lambda: (house.move(player, game, seen.seal, step, move), house.standing(player, game))
        )

    async def play(self, batch: Batch) -> tuple[Batch, Standing]:
        house, player, game = self._house, self.player, batch.run.game
        return await self._run(lambda: (batch.play(house, player), house.standing(player, game)))

    async def history(
        self, table: str | None, count: int, beyond: int | None = None, newer: bool = False
    ) -> list[Entry]:
        archive = self._house.archive
        return await self._run(lambda: archive.page(self.player, table, beyond, count, newer))

    async def browse(
        self, table: str | None, count: int, beyond: int | None, newer: bool
    ) -> list[Entry | Blot]:
        archive = self._house.archive
        return await self._run(lambda: archive.browse(self.player, table, beyond, count, newer))

    async def pair(self) -> PairSlip:
        return await self._run(lambda: self._house.pairs.shown(self.player))

    async def rotate(self, seen: PairSlip, client_seed: str) -> Rotation:
        pairs = self._house.pairs
        return await self._run(lambda: pairs.rotate(self.player, seen.next_commitment, client_seed))

    async def on_pair(self, commitment: str, after: int, count: int) -> list[Entry]:
        archive = self._house.archive
        return await self._run(lambda: archive.on_pair(self.player, commitment, after, count))

    async def journal(
        self, job: Callable[Concatenate[House, Player, P], T], *given: P.args, **named: P.kwargs
    ) -> T:
        """`job` is from `house.journal`, which is too slow to import for every visit."""
        return await self._run(lambda: job(self._house, self.player, *given, **named))

    async def course(self, table: str | None) -> list[Mark]:
        return await self._run(lambda: self._house.archive.course(self.player, table))

    async def refill(self) -> Purse:
        return await self._run(lambda: self._house.refill(self.player))

    async def preferences(self) -> Preferences:
        stored = await self._run(lambda: self._house.ledger.accounts.preferences(self.player))
        return read_preferences(stored)

    async def remember(self, preferences: Preferences) -> None:
        accounts = self._house.ledger.accounts
        await self._run(lambda: accounts.set_preferences(self.player, to_json(preferences)))
