import asyncio
from math import dist

import pytest
from rich._palettes import EIGHT_BIT_PALETTE
from rich.color import Color, ColorSystem
from textual import events
from textual.widgets import Static

from tests.ui.driving import Driver
from tui_casino.games.registry import GAMES
from tui_casino.ui.clock import FASTEST, FrameClock
from tui_casino.ui.tables.plinko_cabinet import Pyramid
from tui_casino.ui.tables.registry import LISTINGS, art_of, help_of
from tui_casino.ui.widgets import canvas


def test_every_game_is_in_the_lobby_with_a_picture_and_help():
    assert [listing.game for listing in LISTINGS] == list(GAMES)
    for name, game in GAMES.items():
        assert art_of(name)["lobby"].width == 16 and game.title in help_of(name)


@pytest.mark.parametrize("rows", range(8, 17))
def test_the_pyramid_is_whole_and_clear_of_the_corner_panels(rows):
    for width, height in (80, 17), (95, 20), (80, 33), (95, 60), (200, 17), (120, 19):
        pyramid = Pyramid.fit(rows, width, height)
        assert pyramid.top >= 0 and pyramid.x(rows, 0) - pyramid.across / 2 >= 0
        beside_panels = (pyramid.peg(row, 0) for row in range(rows))
        assert all(x > 24 for x, y in beside_panels if y < 2 * 8)


@pytest.mark.parametrize("table", GAMES)
async def test_a_board_draws_at_any_size_and_moment_and_then_comes_to_rest(house, player, table):
    async with Driver(house, player, table).running() as driver:
        for size in (1, 1), (96, 27), (80, 50), (250, 70), (80, 24):
            await driver.pilot.resize_terminal(*size)
            await driver.press("space")
            for seconds in 0.01, 0.3, 0.6:
                await driver.wait(seconds)
        assert driver.app.screen.board.stage.latest
        for _ in range(2):  # A turn may have to run out, and then the round be shown.
            await driver.wait(100)
        assert not driver.app.screen.board.moving


async def test_a_frame_repaints_only_the_lines_that_changed(house, player):
    async with Driver(house, player, "plinko").running() as driver:
        await driver.press("space")
        board, repainted = driver.app.screen.board, []
        board.refresh = lambda *regions: repainted.append(regions)
        await driver.wait(0)
        assert repainted == []
        await driver.wait(0.14)
        assert [(region.y, region.width) for region in repainted[0]] == [(0, 1), (1, 1)]


async def test_the_clock_stops_when_nothing_moves():
    clock, frames, done = FrameClock(), [True, True, False], asyncio.Event()

    def animation():
        if len(frames) == 1:
            done.set()
        return frames.pop(0)

    clock.animate(animation)
    assert clock.running
    await done.wait()
    assert not clock.running


async def test_the_clock_slows_when_frames_come_late_and_recovers():
    clock, now = FrameClock(), asyncio.get_running_loop().time()
    clock._frame(due=now - 1)
    assert clock.interval > FASTEST
    for _ in range(5):
        clock._frame(due=now + 3600)
    assert clock.interval == FASTEST


async def test_a_click_on_text_that_was_just_removed_is_ignored(house, player):
    async with Driver(house, player, "dice").running() as driver:
        await driver.press("y")
        digest = driver.app.screen.query_one(".hash")
        x, y = digest.region.offset
        with driver.app.batch_update():  # No frame comes between, as with a notice that expires.
            await digest.remove()
            await driver.app.on_event(events.MouseDown(None, x, y, 0, 0, 1, 0, 0, 0, x, y))
        await driver.press("escape")
        assert "Roll (space)" in driver.text


@pytest.mark.parametrize("colour", [0x0B3A2A, 0x061A14, 0xF2C14E, 0xFF6464, 0xFFFFFF, 0])
async def test_of_256_colours_the_nearest_is_sent(at, colour):
    wanted = tuple(colour.to_bytes(3))
    nearest = min(range(16, 256), key=lambda number: dist(EIGHT_BIT_PALETTE[number], wanted))
    async with at(None):
        assert Color.from_rgb(*wanted).downgrade(ColorSystem.EIGHT_BIT).number == nearest


async def test_repainting_the_panels_builds_no_line_of_the_board(at, monkeypatch):
    async with at("dice") as driver:
        screen, built, segments = driver.app.screen, [], canvas._segments
        monkeypatch.setattr(
            canvas, "_segments", lambda row: built.append(len(row)) or segments(row)
        )
        panels = screen.header, screen._bet_panel, screen.key_bar
        screen._compositor._dirty_regions |= {panel.region for panel in panels}
        update = screen._compositor.render_partial_update()
        assert "Roll" in update.render_segments(driver.app.console)
        assert screen.board.size.width not in built


async def test_a_widget_grows_though_it_was_measured_while_a_layout_was_pending(at):
    async with at(None) as driver:
        screen, label = driver.app.screen, Static("one")
        label.styles.dock = "top"
        await screen.mount(label)
        await driver.press("z")
        label.refresh(layout=True)
        screen._clear_arrangement_cache()
        screen._refresh_layout()
        label.update("one\ntwo\nthree")
        await driver.press("z")
        assert label.size.height == 3
