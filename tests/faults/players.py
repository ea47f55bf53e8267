"""One player's screen in the simulation. It asks what a screen could, and much that none would.

`due` is whether the book says that the house must take a request, or None if it cannot tell.
"""

from collections import deque
from contextlib import suppress
from functools import cache
from math import exp
from random import Random
from typing import get_args

from msgspec.structs import fields

from tests.faults.book import Wager
from tui_casino.games.fields import read_params
from tui_casino.games.game import Seat
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.refusal import Refusal
from tui_casino.house import journal
from tui_casino.house.batch import Batch
from tui_casino.house.poker import Deal
from tui_casino.house.slips import Bet
from tui_casino.house.visit import Visit
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import usual_tactic

GUESSES = "1", "2", "3", "8", "10", "24", "1.01", "1.5", "98", "1,7,40", "red:2,0-1-2:1.33", "odd"
NEVER_A_MOVE = "abandon", "timeout", "void", "cashout:2.00", "raise:0.01", "", "x"
LEAST, MOST = 1_00, 1_000_000_00


@cache
def some_params(game):
    """Found by trial, so that a new table needs no line here."""
    chance, found = Random(game.name), [game.params_type()]
    for _ in range(200):
        given = {f.name: chance.choice(_choices(f.type)) for f in fields(game.params_type)}
        with suppress(Refusal):
            found.append(read_params(game, given))
    return [*dict.fromkeys(found)]


def _choices(kind):
    inner = get_args(kind)
    listed = [each for each in inner if isinstance(each, str)]
    listed += [name for each in inner for name in getattr(each, "keywords", {}).get("choices", ())]
    return [*(listed or GUESSES), None]


class Screen:
    def __init__(self, simulation, process, player, game):
        self._ask, self._book, self._chance = simulation.ask, simulation.book, simulation.chance
        self.process, self.player, self.game = process, player, game
        self._visit, self._seen, self._pair = Visit(process.floor, player), deque(maxlen=4), None
        self._visit.table = game.name

    @staticmethod
    def at(simulation, process, player, game):
        kind = RoomScreen if game.room_seed else PokerScreen if game is HOLDEM else SoloScreen
        return kind(simulation, process, player, game)

    async def end(self):
        await self._visit.end()

    async def refill(self):
        due = self._book.worth(self.player.id) < 100_00
        if await self._ask("refill", self._visit.refill(), due):
            self._book.refill(self.player.id)

    async def rotate(self):
        if self._pair is None or self._often():
            self._pair = await self._ask("read", self._visit.pair(), True) or self._pair
        if pair := self._pair:
            is_open = any(key[1] == pair.commitment for key in self._book.wagers)
            due = not is_open and pair.commitment not in self._book.spent
            seed = self._chance.choice(["", "mine"])
            if rotation := await self._ask("rotate", self._visit.rotate(pair, seed), due):
                assert rotation.ended.commitment == pair.commitment
                self._book.rotated(pair.commitment)

    async def read(self):
        visit, choose = self._visit, self._chance.choice
        table, beyond = choose([None, self.game.name]), choose([None, self._book.some_round()])
        requests = [
            visit.overview,
            lambda: visit.history(table, 4, beyond, choose([True, False])),
            lambda: visit.browse(table, 4, beyond, False),
            lambda: visit.on_pair(self._pair.commitment if self._pair else "", 0, 4),
        ] * 4 + [lambda: visit.journal(journal.notes), lambda: visit.course(table)]
        await self._ask("read", choose(requests)(), True)

    def _often(self):
        return self._chance.random() < 0.92

    def _view(self):
        """Mostly the latest that this screen saw. An older one makes a stale or repeated move."""
        return self._seen[-1] if self._often() else self._chance.choice(self._seen)

    def _seat(self):
        """A bet, and whether the rules and the balance allow it."""
        params, balance = self._chance.choice(some_params(self.game)), self._balance
        usual = [1_00, 3_33, 10_00, 25_01] * 4 + [balance // 2, balance]
        stake = self._chance.choice(usual if self._often() else [0, -50_00, 99, balance + 1])
        stake = self.game.stake_of(params) or stake
        allowed = LEAST <= stake <= MOST and stake * self.game.salvo(params) <= balance
        return Seat(stake, params), allowed

    def _move(self, view):
        """A move, and whether the rules and the balance allow it."""
        legal = [*view.legal] + ["cashout"] * (len(view.legal) // 4 * ("cashout" in view.legal))
        wild = [*self.game.moves, *NEVER_A_MOVE]
        name = self._chance.choice(legal if legal and self._often() else wild)
        return name, name in view.legal and view.legal[name] <= self._balance

    def _key(self, seal):
        return self.player.id, seal.commitment, seal.nonce

    def _is_at(self, seal, view):
        wager = self._book.wagers.get(self._key(seal))
        return wager is not None and len(wager.moves) == len(view.moves)

    @property
    def _balance(self):
        return self._book.balance(self.player.id)

    @property
    def _open(self):
        return self._book.open_at(self.player.id, self.game.name)


class SoloScreen(Screen):
    async def play(self):
        if not self._seen:
            return await self._look()
        seen = self._view()
        if turn := seen.open or (not self._often() and seen.last):
            answer = await (self._step(turn) if self._often() else self._bet(seen.next))
        else:
            answer = await (self._bet(seen.next) if self._often() else self._auto_bet())
        return self._seen.append(answer[1]) if answer else await self._look()

    async def _look(self):
        if standing := await self._ask("read", self._visit.standing(self.game), True):
            self._seen.append(standing)

    async def _bet(self, seal):
        (seat, allowed), client = self._seat(), seal.pair_seed or f"{self._chance.random()}"
        if not self._often():  # None at all, or on a pair, one that is not the pair's.
            allowed, client = False, "other" if seal.pair_seed else ""
        due = allowed and not self._open and seal.commitment not in self._book.spent
        request = self._visit.bet(self.game, Bet(seal.commitment, client, seat))
        if answer := await self._ask("bet", request, due):
            assert len(answer[0]) == self.game.salvo(seat.params)
            for turn in answer[0]:
                assert turn.seal.commitment == seal.commitment
                wager = Wager(self.game.name, seat.stake, seat.stake, client)
                self._book.bet(self._key(turn.seal), wager)
        return answer

    async def _step(self, turn):
        name, allowed = self._move(turn.view)
        due = allowed and self._is_at(turn.seal, turn.view)
        if answer := await self._ask("move", self._visit.move(self.game, turn, name), due):
            self._book.move(self._key(turn.seal), name, turn.view.legal[name])
        return answer

    async def _auto_bet(self):
        run = Run(self.game, self._seat()[0], Staking(3, on_loss=100), usual_tactic(self.game))
        batch = Batch(run, new_client_seed=lambda: f"{self._chance.random()}")

        async def played():
            done, standing = await self._visit.play(batch)
            return done.turns, standing, str(done.refusal)

        if answer := await self._ask("auto-bet", played(), True):
            for turn in answer[0]:
                view = turn.view
                wager = Wager(self.game.name, view.stake, view.wagered, moves=[*view.moves])
                self._book.bet(self._key(turn.seal), wager)
        return answer


class RoomScreen(Screen):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.place = self._visit.place(self.game, self._hear)

    @property
    def scene(self):
        return self._seen[-1]

    def _hear(self, scene, purse):
        self._seen.append(scene)
        self._book.shown.append(scene)

    async def end(self):
        self.leaves()
        await super().end()
        self.leaves()  # A bet may have been on its way.

    def leaves(self):
        for wager in self._open:
            wager.left = True

    async def play(self):
        if not self.place.present or not self._seen:
            return await self._ask("enter", self.place.enter(), True)
        scene, roll = self._view(), self._chance.random()
        own = scene.punter(self.player.id)
        if roll < 0.3:
            return await self._ask("ready", self.place.ready(scene.seal), True)
        if own and roll < 0.95 and (scene.began is not None or roll < 0.45):
            return await self._step(scene, own.view)
        return await self._bet(scene.seal)

    async def _bet(self, seal):
        seat, allowed = self._seat()
        due = None if allowed and seal.commitment not in self._book.spent else False
        if await self._ask("room bet", self.place.bet(Bet(seal.commitment, "", seat)), due):
            self._book.bet(self._key(seal), Wager(self.game.name, seat.stake, seat.stake))

    async def _step(self, scene, view):
        name, key = self._move(view)[0], self._key(scene.seal)
        request = self.place.move(scene.seal, len(view.moves), name)
        kind = "withdraw" if name == "withdraw" else "room move"
        if not await self._ask(kind, request, False if name in NEVER_A_MOVE else None):
            return
        if name == "withdraw":
            self._book.take_back(key)
        elif name == "cashout":
            began = next(s.began for s in [scene, *self._seen] if s.began is not None)
            climbed = int(100 * exp(0.1 * max(self.process.clock.now() - began, 0)))
            self._book.move(key, f"cashout:{climbed / 100:.2f}", 0)
        else:
            self._book.move(key, name, view.stake * COSTS.get(name, 0) // 2)


COSTS = {"double": 2, "split": 2, "insure": 1}
"""In halves of the stake."""


class PokerScreen(Screen):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._dealer = self._visit.dealer()

    async def play(self):
        if not self._seen:
            return await self._look()
        seen, dealer = self._view(), self._dealer
        if self._chance.random() < 0.08:
            answer = await self._ask("stand up", dealer.leave(), True)
        elif not seen.open or not self._often():
            answer = await self._deal(seen)
        elif seen.open.view.legal:
            answer = await self._step(seen.open)
        else:
            answer = await self._ask("opponents", dealer.replies(seen.open), None)
        return self._seen.append(answer[1]) if answer else await self._look()

    async def _look(self):
        if standing := await self._ask("read", self._dealer.standing(), True):
            self._seen.append(standing)

    async def _deal(self, seen):
        chair, choose = seen.chair, self._chance.choice
        seat = Seat(choose([39_99, 40_00, 77_77, 200_00, 400_01]), choose(some_params(HOLDEM)))
        seat = Seat(chair.stacks[0], chair.params) if chair else seat
        barred = self._open or seen.next.commitment in self._book.spent
        barred = barred or not (chair or 40_00 <= seat.stake <= min(400_00, self._balance))
        request = self._dealer.deal(Deal(seen.next.commitment, seat, not chair))
        if answer := await self._ask("deal", request, False if barred else None):
            self._book.bet(self._key(seen.next), Wager(HOLDEM.name, seat.stake, 0))
        return answer

    async def _step(self, turn):
        name = self._move(turn.view)[0]
        due = name in turn.view.legal and self._is_at(turn.seal, turn.view)
        if answer := await self._ask("poker move", self._dealer.move(turn, name), due):
            self._book.move(self._key(turn.seal), name, 0)
        return answer
