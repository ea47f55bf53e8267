"""Players who bet every two seconds, on any kind of terminal, and what they see of the speed."""

import asyncio
import random
import re
import time
from itertools import pairwise
from statistics import median

import pyte

from tests.benchmarks.screens import HAS_SYNCHRONIZED_OUTPUT, p95
from tests.terminal import FRAME_END
from tui_casino.games.ladder import Ladder
from tui_casino.games.registry import GAMES

BETWEEN_BETS, SECONDS = 2.0, 24
AFTERWARDS = {"blackjack": {1.6: b"znzszsz"}, "holdem": {1.6: b"z"}}
HEADER, CAPTION, KEY_BAR = 0, 18, 23
TO_THE_LABS_ROUNDS = b"\t" * 7
BURST, PAUSE = 0.002, 0.5
"""A shorter gap between two frames is one read of both, and a longer one a board at rest."""
_ANY_PLACE = re.compile(rb"\x1b\[\d+;\d+H")
_ON_THE_BARS = re.compile(rb"\x1b\[(1|19|24);\d+H")
"""The header, the caption and the key bar of an 80×24 table."""


class Player:
    """It emulates a terminal only for the frames that touch the bars, as that is slow."""

    def __init__(self, table):
        self.table, self.send = table, None
        self.answers, self.frames, self.unanswered = [], [], 0
        self._screen = pyte.Screen(80, 24)
        self._emulator = pyte.ByteStream(self._screen)
        self._unread, self._wanted = b"", None

    def hear(self, data):
        *frames, self._unread = (self._unread + data).split(FRAME_END)
        for frame in frames:
            self.frames.append(time.perf_counter())
            for place in _ON_THE_BARS.finditer(frame):
                end = _ANY_PLACE.search(frame, place.end())
                self._emulator.feed(frame[place.start() : end and end.start()])
        if self._wanted and not self._wanted[1].done() and self._wanted[0]():
            self._wanted[1].set_result(None)

    def line(self, y):
        return "".join(self._screen.buffer[y][x].data for x in range(80))

    async def sees(self, condition, patience=120):
        self._wanted = condition, asyncio.get_running_loop().create_future()
        self.hear(b"")
        await asyncio.wait_for(self._wanted[1], patience)

    async def sit_down(self):
        await self.sees(lambda: b"sealed by" in self._unread)
        self.hear(FRAME_END)
        self.send(HAS_SYNCHRONIZED_OUTPUT)

    async def play(self, chance):
        game, due = GAMES[self.table], time.perf_counter() + chance.uniform(0, BETWEEN_BETS)
        # What follows a bet, so that the round is over before the next one.
        rest = {0.6: b"z ", 1.5: b"zczc"} if isinstance(game, Ladder) else {1.8: b"z"}
        rest = {} if game.room_seed else AFTERWARDS.get(self.table, rest)
        for _ in range(round(SECONDS / BETWEEN_BETS)):
            await asyncio.sleep(due - time.perf_counter())
            offer = self.line(KEY_BAR).split("  ")[0].split()[1:]
            if self.table == "holdem":
                await self._press(CAPTION, KEY_BAR, key=b"c" if offer == ["Check"] else b" ")
            elif not game.room_seed:
                await self.bet()
            elif offer == ["Bet"] or (offer == ["Cash", "out"] and chance.random() < 0.4):
                await self._press(CAPTION, KEY_BAR)
            for after, keys in rest.items():
                await asyncio.sleep(due + after - time.perf_counter())
                self.send(keys)
            due += BETWEEN_BETS

    async def bet(self):
        await self._press(HEADER)

    async def _press(self, *lines, key=b" "):
        """Timed until one of the lines changes: the balance's, where a bet is sure to move it."""
        started, before = time.perf_counter(), [*map(self.line, lines)]
        self.send(key)
        try:
            await self.sees(lambda: [*map(self.line, lines)] != before, patience=1.4)
        except TimeoutError:
            self.unanswered += 1
        self.answers.append(time.perf_counter() - started)


class Scientist(Player):
    """Keeps the lab running, a million rounds at a time."""

    def __init__(self):
        super().__init__("")

    async def sit_down(self):
        await self.sees(lambda: b"Quit" in self._unread)
        self.send(HAS_SYNCHRONIZED_OUTPUT + b"b")
        await self.sees(lambda: "Run" in self.line(KEY_BAR))

    async def play(self, chance):
        self.send(TO_THE_LABS_ROUNDS + b"1000000\r")
        for _ in range(round(SECONDS / BETWEEN_BETS)):
            if "Run" in self.line(KEY_BAR):
                self.send(b" ")
                await self.sees(lambda: "Stop" in self.line(KEY_BAR))
            await asyncio.sleep(BETWEEN_BETS)
        self.frames.clear()


async def played(players):
    await asyncio.sleep(1)
    await asyncio.gather(*(each.play(random.Random(n)) for n, each in enumerate(players)))
    answers = [seconds for player in players for seconds in player.answers]
    gaps = [
        b - a for player in players for a, b in pairwise(player.frames) if BURST < b - a < PAUSE
    ]
    late = sum(player.unanswered for player in players)
    figures = f"{p95(answers)} at p95, {median(answers) * 1000:.0f} at the median"
    return f"{figures}, {late} of {len(answers)} unanswered; {1 / median(gaps):.0f} frames a second"
