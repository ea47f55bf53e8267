"""Other players in a room, with no screens."""

import asyncio

from tui_casino.games.fields import read_params
from tui_casino.games.game import Seat
from tui_casino.games.registry import GAMES
from tui_casino.house.slips import Bet
from tui_casino.house.visit import Visit


class Guest:
    def __init__(self, visit, table):
        self.visit, self.game, self.scenes = visit, GAMES[table], []
        self.place = visit.place(self.game, lambda scene, purse: self.scenes.append(scene))

    @property
    def scene(self):
        return self.scenes[-1]

    @property
    def view(self):
        return self.scene.punter(self.place.player.id).view

    def bet(self, stake=10_00, **params):
        seat = Seat(stake, read_params(self.game, params))
        return self.place.bet(Bet(self.scene.seal.commitment, "", seat))

    def move(self, name):
        return self.place.move(self.scene.seal, len(self.view.moves), name)

    def ready(self):
        return self.place.ready(self.scene.seal)

    async def balance(self):
        return (await self.visit.purse()).balance

    async def receipts(self):
        return [entry.receipt for entry in await self.visit.history(None, 100)]


async def join(floor, table, *names):
    guests = []
    for name in names:
        player = await floor.writer.run(lambda name=name: floor.house.admit(name))
        guests.append(Guest(Visit(floor, player), table))
        await guests[-1].place.enter()
    return guests


async def pass_time(floor, clock, seconds):
    """In one leap, as when the loop has stalled."""
    clock.time += seconds
    clock.fire()
    await asyncio.gather(*(room._requests.drain() for room in floor._rooms.values()))
