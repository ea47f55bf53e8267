"""Random keys, clicks, pastes, sizes and a full disk, starting from every screen.

For a longer run: MONKEY=7 PRESSES=300 pytest tests/faults/test_monkey.py
"""

import os
from random import Random
from string import ascii_lowercase, digits

import pytest
from textual import events

from tests.kiosk.serving import serving
from tests.support import bet, full_disk
from tests.ui.driving import SMALL, Driver
from tests.ui.scenes import SCENES, staged
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.house.audit import Audit
from tui_casino.house.roster import KEY, Roster
from tui_casino.kiosk.console import Console
from tui_casino.ui.lessons import LEARN
from tui_casino.ui.lessons.course import LESSONS
from tui_casino.ui.screens.lobby import DOORS
from tui_casino.ui.venue import Venue

SEED, PRESSES = os.environ.get("MONKEY"), int(os.environ.get("PRESSES", 6))
KEYS = [
    *(ascii_lowercase.replace("q", "") + digits + "?+-=,.[/é字"),
    *["space"] * 14,
    *["enter", "tab", "left", "right", "up", "down"] * 4,
    *("escape", "escape", "backspace", "delete", "shift+tab", "home", "end", "pageup", "pagedown"),
]
PASTES = "", "1e400", "-5", "0-99", "[b]x[/", "\x1b[2J\x00", "字" * 90, '{"game": "dice"}', "9" * 64
SIZES = (2, 60), (300, 5), (1, 1), (7, 9), (27, 30), (40, 12), (79, 23), (140, 40), (400, 120)
MOUSE = events.MouseScrollUp, events.MouseScrollDown, events.MouseMove, events.MouseDown

STARTS = {
    "lobby": (None, ""),
    **{table: (table, "") for table in GAMES},
    **{door.page: (None, door.key) for door in DOORS},
    **{f"lesson-{lesson.name}": (LEARN + lesson.name, "") for lesson in LESSONS},
    "verify": ("dice", "v"),
    "odds": ("plinko", "o"),
    "replay": (None, "hp"),
    "guest": (None, "l"),
    "kiosk": (None, ""),
}


async def no_such_code(code):
    raise Refusal("no visit has that code")


VENUES = {
    "guest": Venue(environ={}, return_code="ABCD-EFGH", reclaim=no_such_code),
    "kiosk": Venue(kiosk=True),
}


@pytest.fixture(autouse=True)
def exports_stay_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


async def monkey(driver, name):
    chance, done = Random(f"{name} {SEED}"), []
    staged_faults = list(Audit(driver.house.ledger).faults())  # A scene may conjure up credits.
    try:
        for _ in range(PRESSES):
            done.append(deed := next_deed(chance, *driver.app.size))
            await do(driver, *deed)
            assert driver.app.is_running
    except BaseException as error:
        error.add_note(f"After {done}")
        raise
    await do(driver, "disk", "sound")
    assert list(Audit(driver.house.ledger).faults()) == staged_faults


def next_deed(chance, width, height):
    place = chance.randrange(width), chance.randrange(height)
    deeds = {
        ("press", chance.choice(KEYS)): 55,
        ("rattle", *chance.choices(KEYS, k=4)): 8,
        ("click", *place): 17,
        ("disk", "full"): 3,
        ("disk", "sound"): 9,
        ("mouse", chance.choice(MOUSE), *place): 5,
        ("wait", chance.choice([0.05, 0.3, 1, 30])): 12,
        ("paste", chance.choice(PASTES)): 3,
        ("resize", *chance.choice(SIZES)): 5,
        ("resize", chance.randint(80, 160), chance.randint(24, 50)): 3 if width >= 80 else 25,
    }
    return chance.choices([*deeds], [*deeds.values()])[0]


async def do(driver, *deed):
    match deed:
        case "press", key:
            await driver.press(key)
        case "rattle", *keys:
            for key in keys:
                driver.strike(key)
            await driver.settle()
        case "disk", "full":
            driver.house.ledger.commit = full_disk
        case "disk", "sound":
            vars(driver.house.ledger).pop("commit", None)
        case "click", x, y:
            await driver.click_at(x, y)
        case "mouse", kind, x, y:
            driver.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await driver.settle()
        case "wait", seconds:
            await driver.wait(seconds)
        case "paste", text:
            driver.app.post_message(events.Paste(text))
            await driver.settle()
        case "resize", *size:
            await driver.pilot.resize_terminal(*size)
            await driver.settle()


async def through_the_sizes(driver):
    for size in *(SIZES if SEED else SIZES[:2]), SMALL:
        await do(driver, "resize", *size)


def stay_open(app):
    app.exit = lambda *arguments, **options: None


@pytest.mark.parametrize("start", STARTS)
async def test_random_keys_break_no_screen(house, player, start):
    table, keys = STARTS[start]
    bet(house, player, "dice")
    async with Driver(house, player, table, venue=VENUES.get(start)).running() as driver:
        stay_open(driver.app)
        await driver.press(*keys)
        await through_the_sizes(driver)
        await monkey(driver, start)


@pytest.mark.parametrize("scene", SCENES if SEED else ["verifier-file"])
async def test_random_keys_break_no_scene(house, player, scene):
    driver, play = staged(scene, house, player)
    async with driver.running() as driver:
        stay_open(driver.app)
        await play(driver.pilot)
        await through_the_sizes(driver)
        await monkey(driver, scene)


@pytest.mark.parametrize("keys", ["", "p"], ids=["console", "projector"])
async def test_random_keys_break_no_operators_screen(house, player, keys):
    for proof in "ab":
        with house.ledger.transaction():
            student = Roster(house).admit(KEY, proof)
        bet(house, student, "dice")
    driver = Driver(house, player)
    async with serving(house) as served:
        await served.enter()
        console = Console(served.server, Venue())
        console.clock, driver.app = driver.app.clock, console
        async with driver.running(SMALL):
            stay_open(console)
            await driver.press(*keys)
            await through_the_sizes(driver)
            await monkey(driver, keys)
