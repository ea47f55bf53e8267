"""The installed command in a pseudo-terminal, timed from outside. It needs Linux's /proc."""

import random
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from tests.support import COMMAND, Casino
from tests.terminal import FRAME_END, Terminal
from tui_casino.games.ladder import Ladder
from tui_casino.games.registry import GAMES, SOLO

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("ready")
Bare().run()
"""
BARE = [sys.executable, "-c", BARE_APP]
SIZES = (80, 24), (140, 40)
WORDS_SOLO = [name for name, game in SOLO.items() if game.scheme == "words"]
# What ends a round and its animation. At Plinko a change of risk lands every ball.
ENDINGS = {"plinko": b"\x1b[A", "blackjack": b"znzszsz"}
# With this answer Textual marks the end of each frame.
HAS_SYNCHRONIZED_OUTPUT = b"\x1b[?2026;2$y"


def environment(folder):
    return {**Casino(folder).env, "TERM": "xterm-256color", "COLORTERM": "truecolor"}


def seconds_to_show(command, env, text):
    started = time.perf_counter()
    with Terminal(command, env) as terminal:
        terminal.until(lambda: text in terminal.output)
        return time.perf_counter() - started


def read_for(terminal, seconds):
    start, deadline = len(terminal.output), time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        terminal.read(left)
    return terminal.output[start:]


def seconds_to_answer(terminal, key, text=FRAME_END):
    start, started = len(terminal.output), time.perf_counter()
    terminal.send(key)
    terminal.until(lambda: text in terminal.output[start:])
    return time.perf_counter() - started


@contextmanager
def seated(env, table, size):
    with Terminal([COMMAND, "play", *table], env, size) as terminal:
        terminal.until(lambda: b"virtual credits" in terminal.output)
        terminal.send(HAS_SYNCHRONIZED_OUTPUT)
        read_for(terminal, 0.5)
        yield terminal


def cpu_seconds(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def p95(seconds):
    return f"{quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def start_up(env):
    pairs = [
        (seconds_to_show([COMMAND], env, b"1,000.00"), seconds_to_show(BARE, env, b"ready"))
        for _ in range(15)
    ]
    ours, bare = (median(column) for column in zip(*pairs, strict=True))
    return f"{ours * 1000:.0f} ms; bare app {bare * 1000:.0f} ms; ratio {ours / bare:.2f}"


def key_answers(env, table, size):
    """Space goes through the ledger's sync. Each key is timed from a still screen."""
    bets, others, chance = [], [], random.Random(1)
    climbs, ending = isinstance(GAMES[table], Ladder), ENDINGS.get(table, b"z")
    with seated(env, [table], size) as terminal:
        for _ in range(30):
            for key in b"+", b"-":
                others.append(seconds_to_answer(terminal, key))
                read_for(terminal, chance.uniform(0.04, 0.08))
            bets.append(seconds_to_answer(terminal, b" ", b"virtual"))
            if climbs:
                come_to_rest(terminal, b"z")
                bets.append(seconds_to_answer(terminal, b" "))
            come_to_rest(terminal, b"zczc" if climbs else ending)
    return f"space {p95(bets)}; stake keys {p95(others)}"


def come_to_rest(terminal, keys):
    read_for(terminal, 0.05)
    terminal.send(keys)
    while read_for(terminal, 0.13):
        pass


def auto_bet(folder):
    """With no animation. The key is the one that stops it."""
    casino = Casino(folder)
    with seated(environment(folder), [], SIZES[0]) as terminal:
        for keys in b"s", b"\x1b[B\x1b[C\x1b", b"1", b"\t\t98\r", b"a", b"\t1000000\r", b" ":
            read_for(terminal, 0.4)
            terminal.send(keys)
        frames = read_for(terminal, 4).count(FRAME_END)
        stopped = seconds_to_answer(terminal, b"z", b"Start auto")
        read_for(terminal, 0.3)
    rate = casino.json("balance")[0]["rounds"] / (4 + stopped)
    return (
        f"{rate:,.0f} rounds and {frames / 4:.0f} frames a second; stops in {stopped * 1000:.0f} ms"
    )


def plinko_frames(env, size):
    """Counted while exactly twenty balls are in the air and no key is pressed."""
    rates, sizes = [], []
    with seated(env, ["plinko"], size) as terminal:
        for _ in range(3):
            for _ in range(20):
                terminal.send(b" ")
                read_for(terminal, 0.035)
            read_for(terminal, 0.1)
            output = read_for(terminal, 1.0)
            rates.append(output.count(FRAME_END))
            sizes.append(len(output) // rates[-1])
            read_for(terminal, 2)
    return f"{min(rates)} a second at worst, {median(sizes):,} bytes each"


def idle(env):
    with seated(env, ["plinko"], SIZES[1]) as terminal:
        terminal.send(b" ")
        read_for(terminal, 3.5)
        before = cpu_seconds(terminal.process)
        read_for(terminal, 5)
        return f"{(cpu_seconds(terminal.process) - before) / 5:.2%} of a core"


def openings(env):
    """The first time, so with its imports."""
    with seated(env, [], SIZES[1]) as terminal:
        took = {"table": seconds_to_answer(terminal, b"3", b"sealed by")}
        terminal.send(b" ")
        pages = {
            "verify": b"Each four",
            "odds": b"long run",
            "your seed": b"Note this",
            "?": b"equal",
        }
        for name, text in pages.items():
            read_for(terminal, 0.5)
            took[name] = seconds_to_answer(terminal, name[0].encode(), text)
            read_for(terminal, 0.2)
            terminal.send(b"\x1b")
        for name, (key, text) in {
            "history": (b"h", b"Nonce"),
            "statistics": (b"t", b"Luck"),
        }.items():
            read_for(terminal, 0.3)
            terminal.send(b"\x1b")
            read_for(terminal, 0.5)
            took[name] = seconds_to_answer(terminal, key, text)
    return "; ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in took.items())


def measure(folder):
    env = environment(folder)
    yield "Start to lobby", start_up(env)
    for size in SIZES:
        yield "Plinko frames with 20 balls, {}×{}".format(*size), plinko_frames(env, size)
    yield "Idle at a table, after a round", idle(env)
    yield "Opening a screen, 140×40", openings(env)
    yield "Auto-bet at Dice", auto_bet(folder / "auto")
    for table in WORDS_SOLO:
        yield f"Key to paint at p95, {table}, 140×40", key_answers(env, table, SIZES[1])
