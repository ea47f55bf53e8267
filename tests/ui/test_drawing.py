"""What is written straight to the terminal must be what Textual would have drawn."""

import random
import re
from contextlib import asynccontextmanager
from itertools import product

import pyte
import pytest
from textual import events
from textual.content import Content
from textual.driver import Driver as TextualDriver
from textual.geometry import Size
from textual.widgets import Static

from tests.ui.driving import SMALL, Driver
from tui_casino.ui.screens.lobby import DOORS
from tui_casino.ui.venue import Venue
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Line, clickable

TRUE_COLOUR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
KEYS = [*["space"] * 6, *"cz+-a", "left", "up", "tab", "enter"]


class Glass(TextualDriver):
    """A terminal that keeps its picture."""

    def __init__(self, app, **options):
        super().__init__(app, **options)
        self.screen, self.written = pyte.Screen(*SMALL), ""
        self.feed = pyte.Stream(self.screen).feed
        self.feed("\x1b[?7l")

    def write(self, data):
        self.written += data
        self.feed(data.replace("\n", "\r\n"))

    def start_application_mode(self):
        self._app.post_message(events.Resize(Size(*SMALL), Size(*SMALL)))

    disable_input = stop_application_mode = lambda self: None

    @property
    def picture(self):
        rows = ([self.screen.buffer[y][x] for x in range(80)] for y in range(24))
        return [[(c.data, c.bg, *(c.fg, c.bold) * (c.data != " ")) for c in row] for row in rows]


@pytest.fixture
def behind_glass(house, player):
    @asynccontextmanager
    async def running(table, environ=TRUE_COLOUR):
        driver = Driver(house, player, table, venue=Venue(Glass, environ))
        async with driver.app.run_test(headless=False, size=SMALL, notifications=True) as pilot:
            yield await driver.take(pilot), driver.app._driver
        await driver.floor.close()

    return running


async def painted(driver):
    """Without waiting for the timer on which Textual paints."""
    for _ in range(2):
        driver.app.screen._on_timer_update()
        await driver.pilot.pause(0)
    return driver.app._driver.picture


async def assert_a_fresh_picture_is_the_same(driver):
    drawn = await painted(driver)
    for canvas in driver.app.screen.query(Canvas):
        canvas._surface = None
        canvas.refresh()
    driver.app.screen.refresh()
    await driver.pilot.pause(0)
    fresh = await painted(driver)
    spots = product(range(24), range(80))
    assert [(y, x, drawn[y][x], fresh[y][x]) for y, x in spots if drawn[y][x] != fresh[y][x]] == []


@pytest.mark.parametrize(
    ("table", "environ"),
    [
        ("dice", TRUE_COLOUR),
        ("plinko", TRUE_COLOUR),
        ("blackjack", {"TERM": "xterm-256color"}),
        ("holdem", {"TERM": "xterm"}),
        ("crash", TRUE_COLOUR),
        ("mines", {**TRUE_COLOUR, "NO_COLOR": "1"}),
    ],
)
async def test_random_play_leaves_the_picture_that_a_repaint_gives(behind_glass, table, environ):
    chance = random.Random(table)
    async with behind_glass(table, environ) as (driver, _):
        for step in range(18):
            await driver.press(chance.choice(KEYS))
            await driver.wait(chance.random())
            if step == 9:
                driver.app.notify("A notice covers part of the table.\n" * 6, timeout=600)
            if step % 6 == 5:
                await assert_a_fresh_picture_is_the_same(driver)


async def test_a_whole_round_is_drawn_without_the_compositor(behind_glass, monkeypatch):
    async with behind_glass("mines") as (driver, glass):
        await driver.press("space", "space", "z", "c", "z")
        await painted(driver)
        monkeypatch.setattr(driver.app.screen, "_compositor_refresh", lambda: 1 / 0)
        await driver.press("space", "space", "z", "c", "z")
        await painted(driver)
        assert "Round 1   ✓ seed matches" in "".join(glass.screen.display)
        monkeypatch.undo()


async def test_a_table_that_is_covered_by_a_page_does_not_draw_on_it(behind_glass):
    async with behind_glass("dice") as (driver, _):
        table = driver.app.screen
        await driver.press("o")
        before = await painted(driver)
        table.key_bar.offer([])
        assert await painted(driver) == before
        await driver.press("escape")
        await assert_a_fresh_picture_is_the_same(driver)


async def test_a_new_theme_reaches_the_screens_beneath(behind_glass):
    async with behind_glass(None) as (driver, _):
        key = next(door.key for door in DOORS if door.page == "settings")
        await driver.press(key, "right", "escape")
        assert driver.app.theme == "light"
        assert {cell[1] for cell in (await painted(driver))[0]} == {"e9e4d2"}  # Its surface.


TEXT = Content.assemble(
    ("Bold 漢字 gold", "bold $primary"),
    " e\u0301 ",
    ("on red", "$on-bright on $error"),
    "\n\nand more of it",
).stylize("bold", 3, 15)


@pytest.mark.parametrize(
    "css",
    [
        "text-wrap: nowrap; text-overflow: ellipsis; width: 18",
        "text-wrap: nowrap; text-overflow: clip; width: 18; padding: 0 1; border: round red",
        "text-wrap: nowrap; text-align: center; content-align: center middle; width: 31",
        "text-wrap: wrap; text-overflow: fold; width: 12",
    ],
)
async def test_a_line_is_set_as_textual_would_set_it(behind_glass, css):
    async with behind_glass(None) as (driver, _):
        ours, theirs = Line(), Static(TEXT)
        ours.show(TEXT)
        for widget in ours, theirs:
            widget.set_styles(f"height: 7; background: blue; color: white; {css};")
        await driver.app.screen.mount(ours, theirs, before=0)
        await driver.settle()
        picture = await painted(driver)
        assert picture[:7] == picture[7:14] and "Bold" in "".join(driver.lines[:7])


async def test_a_click_does_what_the_text_under_it_says(at):
    async with at(None) as driver:
        line = Line()
        line.set_styles("text-align: center; padding: 0 3;")
        line.show(
            Content.assemble("漢字 ", clickable(Content("Open"), "screen.open('help')"), " x")
        )
        await driver.app.screen.mount(line, before=0)
        await driver.settle()
        await driver.click("Open", across=1)  # The wide characters move it two cells on.
        assert "Lobby" in driver.text
        await driver.click("Open", across=2)
        assert "♠ Help" in driver.text


async def test_a_frame_holds_only_the_cells_that_changed(behind_glass):
    async with behind_glass("dice") as (driver, glass):
        caption, sent = driver.app.screen.query_one(Caption), []
        for text in "A cat sat", "A cot sat", "A cot sat":
            await painted(driver)
            glass.written = ""
            caption.say(text)
            await driver.settle()
            sent.append(re.sub(r"\x1b\[[\d;]*[Hm]", "", glass.written))
        assert sent[1:] == ["o", ""]
