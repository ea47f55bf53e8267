"""Many players at every table, in two houses on one ledger, while things go wrong."""

import asyncio
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import accumulate
from random import Random

from tests.faults.book import Book
from tests.faults.machine import Machine, Process
from tests.faults.players import RoomScreen, Screen
from tests.support import sha256
from tui_casino.games.refusal import Refusal
from tui_casino.games.schemes import PLAYABLE
from tui_casino.house.audit import Audit
from tui_casino.house.roster import GUEST
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.ledger import FILE_NAME
from tui_casino.verify.export import receipt_writer

PLAYERS, SCREENS = 12, 24
GAMES = [game for game in PLAYABLE.values() for _ in range(2 if game.moves else 1)]
ROOMS = {game.name: game for game in GAMES if game.room_seed}
WEIGHTS = {
    **{"play": 700, "change_table": 50, "together": 50, "pass_time": 60, "read": 25},
    **{"refill": 25, "rotate": 12, "break_disk": 25, "jump": 5, "rush": 1.5, "lull": 1},
    **{"restart": 3, "dismiss": 1},
}
ACTS, ODDS = [*WEIGHTS], [*accumulate(WEIGHTS.values())]


class Simulation:
    def __init__(self, folder, seed, players=PLAYERS):
        self.counts, self.chance, self.step = Counter(), Random(seed), 0
        self._machine, self._loop = Machine(folder, seed, self.counts), asyncio.get_running_loop()
        self._disk, self._alone = self._machine.disk, True
        self._processes = [Process(self._machine) for _ in range(2)]
        self.book = Book(folder / FILE_NAME, self.counts)
        self._players, self._screens, self._guests = [None] * players, [], 0

    async def run(self, steps):
        self._players = [await self._admit() for _ in self._players]
        checkpoint = 1000
        while self.step < steps:
            self._fill_up()
            (act,) = self.chance.choices(ACTS, cum_weights=ODDS)
            await self._do(getattr(self, f"_{act}")())
            if self._disk.failed and self.chance.random() < 0.4:
                self._disk.mend()
            if checkpoint <= self.step < steps:
                checkpoint *= 4
                await self._audit()
                await self._do(self._restore())
        await self._audit()

    def close(self):
        self.book.close_file()
        for process in self._processes:
            process.kill()

    async def ask(self, kind, request, due):
        """The answer, which is true if the request was taken."""
        try:
            answer = await request
        except LedgerError as error:
            assert self._disk.failed, error
            self.book.shown.append(str(error))
            self.counts[f"{kind}: lost to the disk"] += 1
            return None
        except Refusal as refusal:
            assert not (due and self._alone), f"a lawful {kind} was refused: {refusal}"
            self.book.shown.append(str(refusal))
            self.counts[f"{kind}: refused"] += 1
            return None
        assert due is not False or not self._alone, f"an unlawful {kind} was taken"
        self.book.shown.append(answer)
        self.counts[f"{kind}: taken"] += 1
        return answer or True

    async def _do(self, act):
        self.step += 1
        await act
        await self._loop.quiet()
        self.book.check()

    def _fill_up(self):
        choose = self.chance.choice
        while len(self._screens) < SCREENS:
            # Half join a screen that is there, as its player on a second one or as company.
            other = choose(self._screens) if self._screens and self.chance.random() < 0.4 else None
            player = other.player if other and self.chance.random() < 0.3 else choose(self._players)
            self._sit(self.chance.choices(self._processes, [3, 1])[0], player, other and other.game)

    def _sit(self, process, player, game):
        self._screens.append(Screen.at(self, process, player, game or self.chance.choice(GAMES)))
        return self._screens[-1]

    def _screen(self):
        return self.chance.choice(self._screens)

    def _play(self):
        return self._screen().play()

    def _read(self):
        return self._screen().read()

    def _rotate(self):
        return self._screen().rotate()

    def _refill(self):
        screens = self.chance.sample(self._screens, 4)
        return min(screens, key=lambda screen: self.book.credits[screen.player.id]).refill()

    async def _change_table(self, screen=None):
        if (screen := screen or self._screen()) in self._screens:
            self._screens.remove(screen)
            self.counts["disconnect"] += 1
            await screen.end()

    async def _together(self):
        """Requests that arrive at once and share a commit: from one player, or at one table."""
        first, choose = self._screen(), self.chance.choice
        near = [s for s in self._screens if s.game is first.game or s.player == first.player]
        screens = [first, *(choose([first, *near]) for _ in range(self.chance.randint(1, 4)))]
        acts = [choose([Screen.rotate] + [type(screen).play] * 15)(screen) for screen in screens]
        if self.chance.random() < 0.3:
            acts.append(self._change_table(first))
        if self.chance.random() < 0.15:
            await self._break_disk()
        self._alone, self.step = False, self.step + len(acts) - 1
        await asyncio.gather(*acts)
        self._alone = True
        self.counts["requests at once"] += 1

    async def _rush(self):
        """Everyone goes to one room, which may not have the seats."""
        process, game = self.chance.choice(self._processes), self.chance.choice([*ROOMS.values()])
        await asyncio.gather(*map(self._change_table, self._screens[:PLAYERS]))
        for player in self._players:
            await self._sit(process, player, game).play()

    async def _pass_time(self, seconds=None):
        self._check_crowds()
        seconds = seconds or self.chance.expovariate(self.chance.choice([2, 0.3]))
        self._machine.time_of_day += seconds
        for process in self._processes:
            process.clock.time += seconds
            if self.chance.random() < 0.9:  # Or the loop is late, and a request comes first.
                process.clock.fire()

    async def _jump(self):
        way = self.chance.choice([-1, 1])
        self.counts["jump back" if way < 0 else "jump ahead"] += 1
        self._machine.time_of_day += way * self.chance.uniform(0, 1e6)
        await self._pass_time(way * self.chance.choice([0.5, 30, 3600]))

    async def _break_disk(self):
        if self.chance.random() < 0.3:
            self._disk.commits_fail = True
        else:
            self._disk.statements_left = self.chance.randrange(40)

    async def _lull(self):
        """Left to itself on a sound disk, each room settles."""
        self._disk.mend()
        for turn in range(100):
            await self._do(self._pass_time(4000))
            if turn > 9 and not any(w.table in ROOMS for w in self.book.wagers.values()):
                break
        else:
            raise AssertionError("a room never settles")
        assert not any(screen.scene.trouble for screen in self._in_rooms())
        self.counts["lull"] += 1

    def _in_rooms(self):
        return [s for s in self._screens if isinstance(s, RoomScreen) and s.place.present]

    def _check_crowds(self):
        for screen in (inside := self._in_rooms()):
            there = (s for s in inside if (s.process, s.game) == (screen.process, screen.game))
            names, scene = {s.player.name for s in there}, screen.scene
            assert scene.trouble or {*scene.crowd} == names, f"{scene.crowd} are not {names}"

    async def _restart(self):
        at, kill = self.chance.randrange(2), self.chance.random() < 0.7
        await self._stop(self._processes[at], kill)
        if self.chance.random() < 0.3:
            await self._break_disk()
        self._processes[at] = self._start()
        self.counts["restart after a kill" if kill else "restart after a stop"] += 1

    async def _stop(self, process, kill):
        for screen in [screen for screen in self._screens if screen.process is process]:
            self._screens.remove(screen)
            if isinstance(screen, RoomScreen) and not kill:
                screen.leaves()
        if not kill:
            await process.floor.close()
        process.kill()

    def _start(self):
        with suppress(LedgerError):
            return Process(self._machine)
        assert self._disk.failed
        self._disk.mend()
        self.counts["start lost to the disk"] += 1
        return Process(self._machine)

    async def _admit(self):
        floor, self._guests = self.chance.choice(self._processes).floor, self._guests + 1
        player = await floor.writer.run(lambda: floor.roster.admit(GUEST, str(self._guests)))
        self.book.admit(player.id)
        return player

    async def _dismiss(self):
        player, floor = self.chance.choice(self._players), self.chance.choice(self._processes).floor
        for screen in [screen for screen in self._screens if screen.player == player]:
            await self._change_table(screen)
        request = floor.writer.run(lambda: floor.roster.dismiss(player))
        if await self.ask("dismiss", request, True):
            self.book.dismiss(player.id)
            self._disk.mend()
            self._players[self._players.index(player)] = await self._admit()

    async def _restore(self):
        """A backup is taken in mid-play, and put in the ledger's place."""
        folder, house = self._machine.folder, self._processes[0].house
        await self._do(self._rush())
        for _ in range(40):
            await self._do(self._play())
        with house.ledger.transaction():
            pairs = [house.pairs.shown(player).commitment for player in self._players]
        house.ledger.back_up(folder / "backup")
        seen = [sha256("selfpoker:" * (len(seed) < 64) + seed) for seed in self._machine.seeds]
        for process in self._processes:
            await self._stop(process, kill=True)
        self.book.close_file()
        (folder / "backup").replace(folder / FILE_NAME)
        self._processes = [self._start() for _ in range(2)]
        self.book.open_file()
        for commitment in pairs:
            self.book.rotated(commitment)
        self.book.check()
        assert not self.book.wagers, "a round is open on a seed that its player may have seen"
        self.book.spent.update(seen)
        self.counts["restore"] += 1

    async def _audit(self):
        self._disk.mend()
        ledger, player = self._processes[0], self.chance.choice(self._players)
        with ledger.snapshot():
            assert list(Audit(ledger).faults()) == []
            receipts = [*ledger.house.archive.receipts(player)]
        self.book.shown.append(receipts)
        for form in "csv", "jsonl", "phh":
            write = receipt_writer(export := StringIO(), form)
            for receipt in receipts:
                write(receipt)
            self.book.shown.append(export.getvalue())
        self.book.check()
        self.counts["audit"] += 1
