"""The installed command, in a real pseudo-terminal."""

import os
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tests.support import COMMAND, hidden_mines, pending_seed
from tests.terminal import Terminal
from tui_casino.ui.terminal import InputReader

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def old_style_click(x, y):
    return b"".join(b"\x1b[M" + bytes([button, 33 + x, 33 + y]) for button in (32, 35))


def test_a_newcomer_plays_a_round_sees_it_verified_and_gets_the_terminal_back(casino):
    with Terminal([COMMAND], casino.env) as terminal:
        terminal.sees("q Quit")
        terminal.send(b"\r")
        terminal.sees("Next round is sealed by")
        start, end = re.search(r"sealed by (\w+)…(\w+)", terminal.text).groups()
        terminal.send(b" ")
        terminal.sees("✓ seed matches its commitment   ✓ result   ✓ payout")
        terminal.send(b"v")
        terminal.sees("Each four bytes make a word")
        (receipt,) = casino.json("export")
        assert re.fullmatch(f"{start}.*{end}", receipt["commitment"])
        assert receipt["server_seed"] in terminal.text
        terminal.send(b"\x03")
        assert terminal.ends() == 0 and b"\x1b[?1049l" in terminal.output


def test_a_round_resumes_after_kill_9_and_its_seed_never_reached_the_terminal(
    casino, house, player
):
    seed = pending_seed(house, player, "mines")
    with Terminal([COMMAND, "play", "mines"], casino.env) as terminal:
        terminal.sees("Press space to start")
        terminal.send(b" ")
        terminal.sees("Take your first step")
        tile = hidden_mines(house, player)[1][0]
        terminal.send(old_style_click(22 + 8 * int(tile[1]), 3 + 3 * "ABCDE".index(tile[0])))
        terminal.sees("Cash out 1.12")
        assert seed[:6].encode() not in terminal.output
    with Terminal([COMMAND, "play", "mines"], casino.env) as terminal:
        terminal.sees("Cash out 1.12")
        terminal.sees("999.00 virtual")
        terminal.send(b"c")
        terminal.sees("1,000.12 virtual")
    assert casino.json("export")[0]["moves"] == [tile, "cashout"]


def test_the_app_goes_on_after_a_latin_1_byte_and_an_old_mouse_report_past_column_95(casino):
    with Terminal([COMMAND, "play", "dice"], casino.env, (140, 40)) as terminal:
        terminal.sees("Next round is sealed by")
        terminal.send(b"\xe9" + old_style_click(120, 5) + old_style_click(200, 150) + b"o")
        terminal.sees("Dice · Odds")
    assert casino.json("export") == []


def test_a_16_colour_terminal_gets_only_its_colours_and_all_of_the_table(casino):
    env = {**casino.env, "TERM": "xterm", "COLORTERM": ""}
    with Terminal([COMMAND, "play", "plinko"], env) as terminal:
        for text in "Drop (space)", "110  41  10", "Verify last round", "esc Lobby":
            terminal.sees(text)
        assert not re.search(rb"[34]8;[25];", terminal.output)


@pytest.mark.parametrize(
    "where", ["house.cashier.replay", "ui.screens.table.TableScreen.action_main_key"]
)
def test_a_crash_prints_no_local_variables(casino, house, player, tmp_path, where):
    script = tmp_path / "crash.py"
    script.write_text(
        "import os, unittest.mock, tui_casino.cli\n"
        "def crash(*arguments):\n"
        "    seed = os.environ['SEED']\n"
        "    raise ZeroDivisionError\n"
        f"unittest.mock.patch('tui_casino.{where}', crash).start()\n"
        "tui_casino.cli.main()\n"
    )
    seed = pending_seed(house, player, "dice")
    env = {**casino.env, "SEED": seed}
    with Terminal([sys.executable, script, "play", "dice"], env, (200, 40)) as terminal:
        terminal.sees("Next round is sealed by")
        terminal.send(b" ")
        assert terminal.ends() == 1
    assert b"ZeroDivisionError" in terminal.output and seed[:16].encode() not in terminal.output
    assert casino.json("balance")[0]["balance"] == "1000.00"


def test_an_old_mouse_report_in_two_pieces_is_still_a_click():
    reader, report = InputReader(), old_style_click(150, 9)
    found = [*reader.feed(report[:4]), *reader.feed(report[4:])]
    assert [(type(event), event.x, event.y) for event in found] == [
        (events.MouseDown, 150, 9),
        (events.MouseUp, 150, 9),
    ]


@given(st.binary() | st.sampled_from([b"\x1b[99999999999u", b"\x1b[48;1;0;0;0t\x1b[<0;1;1M"]))
def test_keys_still_arrive_after_any_bytes(data):
    assert list(InputReader().feed(data + b"x" * 40))[-1].key == "x"
