"""Whatever bytes a terminal sends, the casino goes on, and Ctrl+C still ends it cleanly."""

import os

import pytest
from textual import events

from tests.faults.mangling import mangled, trials
from tests.kiosk.serving import new_key, serving
from tests.support import COMMAND
from tests.terminal import Terminal
from tests.ui.driving import Driver
from tui_casino.games.registry import GAMES
from tui_casino.house.audit import Audit
from tui_casino.ui.venue import Venue

SEQUENCES = [
    *(b" ", b"\r", b"\t", b"\x1b", b"\x1b[A", b"\x1b[1;5C", b"\x1bOP", b"\x1b[97;2u", b"\x1b[I"),
    *(b"\x1b[<0;30;9M\x1b[<0;30;9m", b"\x1b[<35;70;20M", b"\x1b[<64;5;5M", b"\x1b[M !!"),
    *(b"\x1b[200~12.5\x1b[201~", b"\x1b[?2026;2$y", b"\x1b[?2048;1$y", b"\x1b[48;30;90;600;900t"),
    *(b"\x1b[12;40R", b"\x1b]11;rgb:00/00/00\x07", "é字🎲".encode()),
]
QUITTING = b"q\x03\x11\x1a\x1c"
LAST_WORDS = b"\x1b[201~" + b"\x1b[<0;2;1M\x1b[<0;2;1m" + b"." * 40 + b"\x03"
"""They end any paste or sequence that the noise began, and any selection, which Ctrl+C copies."""


def noise(chance):
    parts = (mangled(chance, chance.choice(SEQUENCES))[:60] for _ in range(25))
    return (b"".join(parts) + chance.randbytes(60)).translate(None, QUITTING)


async def test_mangled_input_over_ssh(house):
    async with serving(house) as served:
        for chance in trials("ssh", 2):
            client = await served.start(f"play {chance.choice([*GAMES])}", key=new_key())
            await client.sees("virtual")
            client.channel.write((data := noise(chance)) + LAST_WORDS)
            assert await client.ends() == (0, "Thank you for playing."), data
    assert list(Audit(house.ledger).faults()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_mangled_input_at_a_local_terminal(casino, tmp_path):
    for chance in trials("local", 1):
        command = [COMMAND, "play", chance.choice([*GAMES])]
        with Terminal(command, casino.env | {"HOME": str(tmp_path)}, cwd=tmp_path) as terminal:
            terminal.sees("virtual")
            terminal.send((data := noise(chance)) + LAST_WORDS)
            assert terminal.ends() == 0, (data, terminal.output[-3000:].decode(errors="replace"))
    assert casino("audit").returncode == 0


@pytest.mark.parametrize("kiosk", [False, True])
async def test_ctrl_c_copies_selected_text_but_not_at_a_kiosk(house, player, kiosk):
    async with Driver(house, player, venue=Venue(kiosk=kiosk)).running() as driver:
        await driver.press(*["space"] * kiosk, "?")
        driver.app.screen.text_select_all()
        await driver.press("ctrl+c")
        assert driver.app.screen.get_selected_text() and bool(driver.app.clipboard) != kiosk


async def test_keys_that_still_wait_when_the_app_ends_are_let_go(house, player):
    async with Driver(house, player).running() as driver:
        await driver.press("down")
    await driver.app.on_event(events.Key("down", None))
    assert driver.app.return_code in (None, 0)
