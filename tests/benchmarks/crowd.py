"""Players who bet every two seconds, on any kind of terminal, and what they see of the speed."""

import asyncio
import random
import re
import time
from itertools import pairwise
from statistics import median

from tests.benchmarks.screens import HAS_SYNCHRONIZED_OUTPUT, p95
from tests.terminal import FRAME_END
from tui_casino.games.ladder import Ladder
from tui_casino.games.registry import GAMES

BETWEEN_BETS, SECONDS = 2.0, 24
BURST, PAUSE = 0.002, 0.5
"""A shorter gap between two frames is one read of both, and a longer one a board at rest."""
_PANELS = b"\x1b[1;1H"
"""Only a frame that repaints the panels ends by parking the cursor."""
_MAIN_HINT = re.compile(rb"space(\x1b\[0m\x1b\[[\d;]+m)? (\w+)")


class Player:
    def __init__(self, table):
        self.table, self.send = table, None
        self.answers, self.frames, self.unanswered = [], [], 0
        self._unread, self._wanted, self._offer = b"", None, b""

    def hear(self, data):
        self._unread += data
        if self._wanted and re.search(self._wanted[0], self._unread) and not self._wanted[1].done():
            self._wanted[1].set_result(None)
        *frames, self._unread = self._unread.split(FRAME_END)
        for frame in frames:
            if not frame.endswith(_PANELS):
                self.frames.append(time.perf_counter())
            elif hint := _MAIN_HINT.search(frame[frame.rfind(b"\x1b[24;1H") :]):
                self._offer = hint[2] if hint[1] else b""

    async def sees(self, text, patience=120):
        self._wanted = text, asyncio.get_running_loop().create_future()
        self.hear(b"")
        await asyncio.wait_for(self._wanted[1], patience)

    async def sit_down(self):
        await self.sees(b"sealed by")
        self._unread, self._offer = b"", b"Bet"
        self.send(HAS_SYNCHRONIZED_OUTPUT)

    async def play(self, chance):
        game, due = GAMES[self.table], time.perf_counter() + chance.uniform(0, BETWEEN_BETS)
        # What follows a bet, so that the round is over before the next one.
        rest = {0.6: b"z ", 1.5: b"zczc"} if isinstance(game, Ladder) else {1.8: b"z"}
        rest = {1.6: b"znzszsz"} if self.table == "blackjack" else {} if game.room_seed else rest
        for _ in range(round(SECONDS / BETWEEN_BETS)):
            await asyncio.sleep(due - time.perf_counter())
            if not game.room_seed:
                await self._press(b"virtual credits")
            elif self._offer == b"Bet" or (self._offer == b"Cash" and chance.random() < 0.4):
                await self._press("Odds|✗ (Too|Bets)".encode())
            for after, keys in rest.items():
                await asyncio.sleep(due + after - time.perf_counter())
                self.send(keys)
            due += BETWEEN_BETS

    async def _press(self, answer):
        """Timed until the balance, or in a room the key bar or a refusal, shows the answer."""
        started = time.perf_counter()
        self.send(b" ")
        try:
            await self.sees(answer, patience=1.4)
        except TimeoutError:
            self.unanswered += 1
        self.answers.append(time.perf_counter() - started)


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
