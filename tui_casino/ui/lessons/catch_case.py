"""One house under investigation, and what there is to say of each kind."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random

from msgspec import Struct, toml

from tui_casino.games.game import Seat
from tui_casino.house.batch import Batch
from tui_casino.house.floor import Floor
from tui_casino.house.slips import Entry
from tui_casino.house.visit import Visit
from tui_casino.lab.crooked import TABLES, open_house
from tui_casino.lab.crooked_evidence import ROUNDS, Dossier
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import Listed

STAKE = 1_00
AT_A_TIME = 5
"""Rounds to play or to check, while every other screen of a server waits."""


class Charge(Struct, frozen=True):
    title: str
    accusation: str
    check: str
    """The one that shows it."""
    explanation: str


@cache
def charges() -> dict[str, Charge]:
    text = Path(__file__).with_name("catch_charges.toml").read_bytes()
    return toml.decode(text, type=dict[str, Charge])


class Case:
    def __init__(self, trick: str, chance: Random) -> None:
        house, player = open_house(trick, chance)
        self._floor, self._read_up_to = Floor(house), 0
        self.trick, self.visit, self.dossier = trick, Visit(self._floor, player), Dossier()
        self.accused = ""
        self.filed = False
        """The player has read the verdict, and wants the next house."""

    async def gather(self) -> None:
        """Takes in what has been played at the tables."""
        while page := await self.visit.history(None, AT_A_TIME, self._read_up_to, newer=True):
            self._file(page)

    def sample(self, new_client_seed: Callable[[], str]) -> Iterator[None]:
        """Plays even bets at Dice, a few at each step. It needs the house to itself."""
        dice, house, player = TABLES[0], self._floor.house, self.visit.player
        run = Run(dice, Seat(STAKE, dice.params_type()), Staking(ROUNDS), Listed())
        while not run.ending:
            batch = Batch(run, refill=True, new_client_seed=new_client_seed, most=AT_A_TIME)
            with house.ledger.transaction():
                run = batch.play(house, player).run
                page = house.archive.page(player, None, self._read_up_to, AT_A_TIME, newer=True)
            self._file(page)
            if batch.refusal:
                raise batch.refusal
            yield

    def _file(self, page: list[Entry]) -> None:
        self.dossier.add(entry.receipt for entry in page)
        self._read_up_to = page[-1].number if page else self._read_up_to

    async def close(self) -> None:
        await self._floor.close()
        self._floor.house.ledger.close()
