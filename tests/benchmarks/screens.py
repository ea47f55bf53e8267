"""The installed command in a pseudo-terminal, timed from outside. It needs Linux's /proc."""

import os
import random
import re
import sys
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.costs import bare_commits_a_second
from tests.support import COMMAND, Casino
from tests.terminal import FRAME_END, Terminal
from tui_casino.games.ladder import Ladder
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.ui.screens.lobby import DOORS
from tui_casino.ui.tables.registry import LISTINGS

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("ready")
Bare().run()
"""
BARE = [sys.executable, "-c", BARE_APP]
SMALL, LARGE = (80, 24), (140, 40)
WORDS_SOLO = [name for name, game in SOLO.items() if game.scheme == "words"]
# What ends a round and its animation. At Plinko a change of risk lands every ball.
ENDINGS = {"plinko": b"\x1b[A", "blackjack": b"znzszsz", "live-blackjack": b"nsz"}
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


def seconds_to_answer(terminal, key, pattern=b""):
    """Until the end of the first frame, or of the first that holds the pattern."""
    start, started = len(terminal.output), time.perf_counter()
    wanted = re.compile(pattern + b".*" + re.escape(FRAME_END), re.DOTALL)
    terminal.send(key)
    terminal.until(
        lambda: FRAME_END in terminal.output[-200:] and wanted.search(terminal.output, start)
    )
    return time.perf_counter() - started


def seconds_to_settle(terminal, key, silence=0.25):
    """Until the last byte before a silence, so that a page is timed with all that it loads."""
    started = time.perf_counter()
    last = started + seconds_to_answer(terminal, key)
    while terminal.read(silence):
        last = time.perf_counter()
    return last - started


@contextmanager
def seated(env, table, size):
    with Terminal([COMMAND, "play", *table], env, size) as terminal:
        terminal.until(lambda: b"virtual credits" in terminal.output)
        terminal.send(HAS_SYNCHRONIZED_OUTPUT)
        read_for(terminal, 0.8)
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


def at_a_table(env, table):
    """Space goes through the ledger's sync. Each key is timed from a still screen."""
    game, bets, others, chance = GAMES[table], [], [], random.Random(1)
    with seated(env, [table], LARGE) as terminal:
        for _ in range(20):
            for key in b"+", b"-":
                others.append(seconds_to_answer(terminal, key))
                read_for(terminal, chance.uniform(0.02, 0.04))
        for _ in range(8 if game.room_seed or game is HOLDEM else 25):
            bets.append(seconds_to_answer(terminal, b" "))
            if isinstance(game, Ladder):
                come_to_rest(terminal, b"z")
                bets.append(seconds_to_answer(terminal, b" "))
            end_the_round(terminal, game)
        if isinstance(game, Ladder):
            come_to_rest(terminal, b" z", 0.8)
        terminal.send(b" ")
        rate = frame_rate(terminal)
    return f"space {p95(bets)}; stake keys {p95(others)}; {rate:.0f} frames a second"


def end_the_round(terminal, game):
    if game is HOLDEM:  # Fold, or check if that is free. No key is taken just after a move.
        come_to_rest(terminal, b"z", 0.5)
        while "space Deal" not in terminal.text:
            come_to_rest(terminal, b"c" if "Check for free" in terminal.text else b"f")
            come_to_rest(terminal, b"z", 0.5)
    elif game.room_seed:  # The room sets the pace, and takes no key just after a round.
        for key in ENDINGS.get(game.name, b"z"):
            come_to_rest(terminal, bytes([key]), 0.9)
    else:
        come_to_rest(
            terminal, ENDINGS.get(game.name, b"zczc" if isinstance(game, Ladder) else b"z")
        )


def come_to_rest(terminal, keys, silence=0.1):
    read_for(terminal, 0.03)
    terminal.send(keys)
    while terminal.read(silence):
        pass


def frame_rate(terminal):
    """By the median gap, as a board sends nothing while it pauses."""
    ends, deadline = [], time.perf_counter() + 1.5
    while (left := deadline - time.perf_counter()) > 0:
        if FRAME_END in terminal.read(left):
            ends.append(time.perf_counter())
    return 1 / median(later - earlier for earlier, later in pairwise(ends))


def auto_bet(folder):
    """With no animation. The key is the one that stops it."""
    casino = Casino(folder)
    with seated(environment(folder), [], SMALL) as terminal:
        for keys in b"s", b"\x1b[B\x1b[C\x1b", b"1", b"\t\t98\r", b"a", b"\t1000000\r", b" ":
            read_for(terminal, 0.4)
            terminal.send(keys)
        frames = read_for(terminal, 4).count(FRAME_END)
        stopped = seconds_to_answer(terminal, b"z", b"Auto:")
        read_for(terminal, 0.3)
    rate = casino.json("balance")[0]["rounds"] / (4 + stopped)
    bare = bare_commits_a_second(folder / "bare")
    return (
        f"{rate:,.0f} rounds and {frames / 4:.0f} frames a second; bare commits {bare:,.0f}; "
        f"ratio {rate / bare:.2f}; stops in {stopped * 1000:.0f} ms"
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
    with seated(env, ["plinko"], LARGE) as terminal:
        terminal.send(b" ")
        read_for(terminal, 3.5)
        before = cpu_seconds(terminal.process)
        read_for(terminal, 5)
        return f"{(cpu_seconds(terminal.process) - before) / 5:.2%} of a core"


def openings(env, keys):
    """Each from the lobby or from Dice, for the first time in its process."""
    took = {}
    with seated(env, [], LARGE) as terminal:
        for name, key in keys.items():
            took[name] = seconds_to_settle(terminal, key.encode())
            if name == "dice":
                come_to_rest(terminal, b" z")
            else:
                come_to_rest(terminal, b"\x1b", 0.3)
    return took


def table_openings(env):
    took = {}
    with seated(env, [], LARGE) as terminal:
        for listing in LISTINGS:
            took[listing.game] = seconds_to_answer(terminal, b"\r", b"sealed by")
            come_to_rest(terminal, b"\x1b", 0.3)
            come_to_rest(terminal, b"\t")
    return took


def in_ms(measure):
    """The medians of three processes."""
    runs = [measure() for _ in range(3)]
    took = {name: median(run[name] for run in runs) for name in runs[0]}
    slowest_first = sorted(took, key=took.get, reverse=True)
    return ", ".join(f"{name} {took[name] * 1000:.0f}" for name in slowest_first) + " ms"


def measure(folder):
    env = environment(folder)
    yield "Start to lobby", start_up(env)
    yield "Opening each table, 140×40", in_ms(lambda: table_openings(env))
    pages = {door.page: door.key for door in DOORS}
    pages |= {"dice": "1", "verify": "v", "odds": "o", "your seed": "y", "rules": "?"}
    yield "Opening each page, 140×40", in_ms(lambda: openings(env, pages))
    yield "Plinko frames with 20 balls, 140×40", plinko_frames(env, LARGE)
    yield "Idle at a table, after a round", idle(env)
    yield "Auto-bet at Dice", auto_bet(folder / "auto")
    for table in GAMES:
        if re.search(os.environ.get("ONLY", ""), table):
            yield (
                f"Key to paint at p95, {table}, 140×40",
                at_a_table(environment(folder / table), table),
            )
