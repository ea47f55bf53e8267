from math import dist

import pytest
from rich._palettes import EIGHT_BIT_PALETTE
from rich.color import Color, ColorSystem
from textual import events
from textual._compositor import Compositor
from textual.widgets import Static

from tests.ui.driving import Driver
from tui_casino.ui.screens.odds import OddsPage
from tui_casino.ui.widgets import canvas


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


async def test_a_new_screen_is_styled_and_painted_whole_only_once(at, monkeypatch):
    async with at("dice") as driver:
        whole, paint = [], Compositor.render_full_update
        for beneath in driver.app.screen_stack:  # A repaint that was due there would be passed up.
            monkeypatch.setattr(beneath, "_compositor_refresh", lambda: None)
        monkeypatch.setattr(
            Compositor, "render_full_update", lambda *a, **k: whole.append(1) or paint(*a, **k)
        )
        monkeypatch.setattr(OddsPage, "update_node_styles", lambda *a, **k: whole.append("styled"))
        await driver.press("o")
        driver.app.screen._on_timer_update()
        assert "Dice · Odds" in driver.text and whole == [1]
