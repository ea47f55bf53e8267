"""A class of thirty starts the same long work at once, while one more player times keys at Dice."""

import asyncio
import time
from itertools import cycle

import asyncssh

from tests.benchmarks.screens import environment, p95
from tests.benchmarks.ssh import server
from tests.kiosk.serving import connect

STUDENTS, QUIET, PATIENCE = 30, 4, 90
NEXT, LEARN = b"\x1b[C", (b"e", b"Begin")
# The keys that lead there, each with what it shows, and the key that starts the work.
WORK = {
    "Lesson 3's draws": ([LEARN, (b"3", b"Deal"), (NEXT, b"Draw")], b" "),
    "Lesson 5's crowd": ([LEARN, (b"5", b"Spin")], b" "),
    "Lesson 6's search": ([LEARN, (b"6", b"Rotate"), (NEXT * 2, b"shopping")], b" "),
    "Lesson 7's quick bets": ([LEARN, (b"7", b"Accuse")], b"b"),
    "The lab, as it opens": ([(b"b", b"Players")], b" "),
}


class Student(asyncssh.SSHClientSession):
    def __init__(self):
        self._output, self._news, self.heard = b"", asyncio.Event(), 0.0

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self._output, self.heard = self._output[-20_000:] + data, time.perf_counter()
        self._news.set()

    async def sees(self, text):
        while text not in self._output:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), PATIENCE)

    async def does(self, keys, text=b""):
        self._output = b""
        self.channel.write(keys)
        await self.sees(text)


async def enter(port, command=()):
    terminal = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
    connection = await connect(port, user="guest")
    _, student = await connection.create_session(Student, command, **terminal)
    await student.sees(b"sealed by" if command else b"virtual credits")
    return student


async def all_at_once(env, way, key):
    async with server(env) as process:
        player = await enter(process.port, "play dice")
        students = [await enter(process.port) for _ in range(STUDENTS)]
        for student in students:
            for step in way:
                await student.does(*step)
        await asyncio.sleep(1)
        began = last = time.perf_counter()
        for student in students:
            await student.does(key)
        answers, stakes = [], cycle([b"+", b"-"])
        while (now := time.perf_counter()) < min(last + QUIET, began + PATIENCE):
            await player.does(next(stakes), b"H")  # Any move of the cursor.
            answers.append((now, time.perf_counter() - now))
            await asyncio.sleep(0.1)
            last = max(began, *(student.heard for student in students))
    during = [seconds for at, seconds in answers if at < last]
    ending = f"all done in {last - began:.0f} s" if now >= last + QUIET else "not all done"
    return f"keys {p95(during)} at p95, {max(during) * 1000:.0f} at worst; {ending}"


def measure(folder):
    for number, (what, work) in enumerate(WORK.items()):
        yield what, asyncio.run(all_at_once(environment(folder / str(number)), *work))
