"""The frame of a shared table, and the Crash board, in the real app on the test clock."""

import os
import re
import signal
from contextlib import asynccontextmanager
from decimal import Decimal
from math import log

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tests.company import join
from tests.support import COMMAND, rig_room, sha256
from tests.terminal import Terminal
from tests.ui.driving import LARGE, SMALL, STILL, TICKS, Driver
from tui_casino.house.audit import Audit
from tui_casino.house.preferences import Preferences
from tui_casino.house.visit import Visit
from tui_casino.ui.app import Casino
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.clock import FrameClock

COUNTDOWN = 8.001
TEN = "tab", "1", "0", "enter"
TARGET_2 = ["right"] * 4


@pytest.fixture
def flight(house, player):
    """Runs the app at Crash, whose next round crashes at the point."""

    @asynccontextmanager
    async def running(point, preferences=None, size=SMALL):
        seed = rig_room(house, "crash", lambda outcome: outcome.multiplier == Decimal(point))
        async with Driver(house, player, "crash", preferences).running(size) as driver:
            driver.seed = seed
            await driver.press(*TEN)
            yield driver
        assert list(Audit(house.ledger).faults()) == []

    return running


def beside(first, player):
    """A second app, on the same floor and the same clock."""
    second = Driver(first.house, player)
    second.floor, second.clock = first.floor, first.clock
    visit, purse = Visit(first.floor, player), first.house.purse(player)
    second.app = Casino(visit, Preferences(), purse, "crash", clock=FrameClock(first.clock.now))
    return second


async def climb_to(driver, multiplier):
    began = driver.app.screen.sitting.scene.began
    await driver.wait(began + 10 * log(multiplier) + 1e-6 - driver.clock.time)


async def guest_bets(driver, name="ada", **params):
    (guest,) = await join(driver.floor, "crash", name)
    await guest.bet(25_00, **params)
    await driver.settle()
    return guest


async def test_alone_space_bets_cashes_out_and_goes_on_with_no_wait(flight, receipts):
    async with flight("5.00") as driver:
        await driver.press("space")
        await climb_to(driver, 1.5)
        assert "Cash out 15.00" in driver.text
        await driver.press("space")
        assert "▸you ×1.50" in driver.text and "Go on (space)" in driver.text
        await driver.press("space")
        await driver.wait(0.4)
        for early in "1,005.00", "+5.00", "×5.00", TICKS, driver.seed[:6]:
            assert early not in driver.text
        await driver.wait(0.5)
        for told in "1,005.00 virtual", "+5.00", "went on to ×5.00", TICKS, driver.seed[:6]:
            assert told in driver.text
        await driver.press("space")
        assert "995.00 virtual" in driver.text
    assert receipts()[0].moves == ("cashout:1.50",)


async def test_nothing_on_the_screen_depends_on_the_crash_point_before_it_comes(flight):
    async with flight("2.01") as driver:
        await driver.press("space")
        await climb_to(driver, 2)
        near = driver.lines[1:18]
        await climb_to(driver, 2.02)
        assert "CRASHED" in driver.text and "2.01: 10.00 is lost" in driver.text
    async with flight("7.00") as driver:
        await driver.press("space")
        await climb_to(driver, 2)
        assert driver.lines[2:18] == near[1:]


@pytest.mark.parametrize("preferences", [None, STILL])
async def test_it_climbs_and_then_comes_to_rest(flight, preferences):
    async with flight("2.00", preferences) as driver:
        assert not driver.app.screen.board.moving
        await driver.press("space")
        for multiplier, worth in (1.2, "12.00"), (1.9, "19.00"):
            await climb_to(driver, multiplier)
            assert f"Cash out {worth}" in driver.text and driver.app.screen.board.moving
        await driver.wait(1)
        await driver.wait(2)
        still = driver.text
        assert "CRASHED" in still and not driver.app.screen.board.moving
        await driver.wait(60)
        assert driver.text == still and driver.clock.timers == []


@pytest.mark.parametrize("point", ["1.00", "1.50"])
async def test_a_space_just_too_late_does_not_bet_again(flight, point):
    async with flight(point) as driver:
        await driver.press("space")
        await driver.wait(10 * log(float(point) + 0.01) + 0.01)
        await driver.press("space")
        assert "Too late" in driver.text and "990.00 virtual" in driver.text
        await driver.wait(1)
        await driver.press("space")
        assert "980.00 virtual" in driver.text


async def test_a_held_space_neither_cashes_out_nor_bets_again(flight, receipts):
    async with flight("1.50") as driver:
        await driver.press("space")
        await driver.press("space", gap=0.5)
        for _ in range(4):
            await driver.wait(2)
            await driver.press("space", gap=0.03)
        assert "990.00 virtual" in driver.text
    assert [(receipt.moves, receipt.payout) for receipt in receipts()] == [((), 0)]


async def test_two_apps_in_one_room_see_one_round(flight, house):
    async with flight("3.00") as mine:
        other = await mine.floor.writer.run(lambda: house.admit("grace"))
        hers = beside(mine, other)
        async with hers.app.run_test(size=SMALL) as pilot:
            await hers.take(pilot)
            await mine.press("space")
            await hers.wait(3)
            assert re.search(r"Bets close .* 5 s", hers.text) and "1 in · 1 watching" in hers.text
            assert re.search(r"player +10.00 aboard", hers.text) and "g Sit out" in hers.text
            await hers.press("space")
            await climb_to(mine, 2)
            await mine.press("c", "space")
            await hers.wait(0)
            assert "player ×2.00" in hers.text and "Cash out 2.00" in hers.text
            assert "goes on for the others" in mine.text and "990.00 virtual" in mine.text
            await climb_to(mine, 3.01)
            await hers.settle()
            assert "1,010.00 virtual" in mine.text and "999.00 virtual" in hers.text
            assert TICKS in mine.text and mine.lines[-4:-1] == hers.lines[-4:-1]


async def test_a_bet_can_be_withdrawn_and_a_round_sat_out(flight, receipts):
    async with flight("2.00") as driver:
        (ada,) = await join(driver.floor, "crash", "ada")
        await driver.press("space", "c")
        assert "has not started" in driver.text and "990.00 virtual" in driver.text
        await driver.press("w")
        assert "withdrawn" in driver.text and "1,000.00 virtual" in driver.text
        await ada.bet()
        await driver.press("g")
        assert "Bets close" not in driver.text and driver.app.screen.sitting.scene.began == 0
        await driver.press("space")
        assert "Bets are closed" in driver.text
        await climb_to(driver, 2.01)
        assert TICKS in driver.text and "No rounds yet" in driver.text
        assert "is lost" not in driver.text and "1,000.00 virtual" in driver.text
    assert receipts() == []


async def test_leaving_cashes_out_and_coming_back_joins_the_round_in_flight(flight):
    async with flight("4.00") as driver:
        await guest_bets(driver)
        await driver.press("space")
        await climb_to(driver, 2)
        await driver.press("escape")
        assert "Lobby" in driver.lines[0] and "990.00 virtual" in driver.text
        await driver.wait(1)
        await driver.app.action_open_table("crash")
        await driver.settle()
        assert "Out with 20.00" in driver.text and re.search("ada +25.00 aboard", driver.text)
        await driver.press("escape")
        await driver.wait(10)
        assert "1,010.00 virtual" in driver.text
        (notice,) = driver.app._notifications
        assert "×2.00 pays 20.00" in notice.message
        await driver.app.action_open_table("crash")
        await driver.settle()
        assert re.search(r"Rounds +1 ", driver.text) and TICKS in driver.text


async def test_a_newcomer_watches_the_round_in_flight(at, house):
    rig_room(house, "crash", lambda outcome: outcome.multiplier == 3)
    async with at(None) as driver:
        await guest_bets(driver, auto="1.5")
        await driver.wait(5)
        await driver.app.action_open_table("crash")
        await driver.settle()
        assert "ada ×1.50" in driver.text and "You are watching 1 bet" in driver.text
        await driver.wait(7)
        assert "CRASHED" in driver.text and TICKS in driver.text
        await driver.press("v")
        assert "The bet below is ada's." in driver.text


async def test_ones_own_bet_is_not_called_anothers_and_no_target_is_not_called_null(flight):
    async with flight("1.23") as driver:
        await guest_bets(driver)
        await driver.press("space")
        await driver.wait(COUNTDOWN)
        await driver.wait(70)
        await driver.press("v")
        assert TICKS in driver.text and "The bet below" not in driver.text
        await driver.press("escape", "o")
        assert "Returns 99.000%." in driver.text


@pytest.mark.parametrize("page", "vo?")
async def test_opening_a_page_is_not_leaving(flight, receipts, page):
    async with flight("1.00") as driver:
        await driver.press("space")
        await driver.wait(1)
        await driver.press("space", page)
        assert "esc Back" in driver.text
        await driver.wait(70)
        assert "esc Back" in driver.text
        await driver.press("escape")
        assert "CRASHED" in driver.text and re.search(r"Rounds +2 ", driver.text)
    assert [receipt.moves for receipt in receipts()] == [(), ()]


async def test_a_recent_result_opens_by_a_click_or_by_keys(flight):
    async with flight("1.23") as driver:
        for _ in range(2):
            await driver.press("space")
            await driver.wait(70)
            await driver.wait(1)
        await driver.click("×1.23")
        assert "Verify round 0" in driver.text and driver.seed in driver.text
        await driver.press("escape", "v")
        assert "Verify round 1" in driver.text
        await driver.press("n")
        assert "Verify round 0" in driver.text and TICKS in driver.text


async def test_the_panel_checks_against_the_commitment_that_the_screen_showed(flight):
    async with flight("2.00") as driver:
        shown = sha256(driver.seed)
        assert f"sealed by {shown[:8]}" in driver.text
        await driver.press("space")
        # A cheating house reveals another seed, with a commitment to match.
        sitting = driver.app.screen.sitting
        honest = sitting._place.listener

        def forge(scene, purse):
            (result,) = scene.results
            (punter,) = result.punters
            receipt = replace(punter.receipt, server_seed="0" * 64, commitment=sha256("0" * 64))
            seal = replace(result.seal, commitment=receipt.commitment)
            result = replace(result, seal=seal, punters=(replace(punter, receipt=receipt),))
            honest(replace(scene, results=(result,)), purse)

        sitting._place.listener = forge
        await driver.wait(10)
        assert "✗ seed breaks its commitment" in driver.text
        assert f"Committed {shown[:6]}" in driver.text


async def test_auto_bet_needs_a_target_and_alone_waits_for_nobody(flight, receipts):
    async with flight("9.00") as driver:
        await driver.press("a", "space")
        assert "needs a target" in driver.text
        await driver.press(*TARGET_2, "tab", "2", "enter", "space")
        await climb_to(driver, 2)
        for seconds in 0.9, 0.8, 7, 0.9, 0.8:
            await driver.wait(seconds)
        assert "Auto: 2 rounds" in driver.text
    assert len(receipts()) == 2 and receipts()[0].payout == 20_00


async def test_auto_bet_in_company_keeps_the_rooms_pace_and_c_stops_it(flight, receipts):
    async with flight("3.00") as driver:
        ada = await guest_bets(driver)
        await driver.press(*TARGET_2, "a", "space")
        await climb_to(driver, 2.9)
        assert "Auto: 0 of 100" in driver.text and "Cash out" not in driver.text
        await climb_to(driver, 3.01)
        await driver.wait(1)
        assert "Auto: 1 of 100, +10.00" in driver.text and len(ada.scene.punters) == 1
        await driver.wait(COUNTDOWN)
        await climb_to(driver, 1.1)
        await driver.press("c")
        assert "Out with 11.00" in driver.text and "Go on (space)" in driver.text
    assert [receipt.payout for receipt in receipts()] == [20_00, 11_00]


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_hundred_players_with_wide_names_line_up(flight, size):
    async with flight("3.00", size=size) as driver:
        names = [f"{'山田太郎' * 4}{n:04}" if n % 2 else f"[b]q\u0301{n}" for n in range(99)]
        for guest in await join(driver.floor, "crash", *names):
            await guest.bet(1_000_00, auto="1.5")
        await driver.press("space")
        await climb_to(driver, 2)
        assert {cell_len(line) for line in driver.lines} == {size[0]}
        assert all(text in driver.text for text in ("100 in", "▸you", "山田太", "[b]q\u0301"))
        listed = [line for line in driver.lines if "1,000.00 ✓" in line]
        assert len({cell_len(line[: line.index(".00 ", 30)]) for line in listed}) == 1
        unlisted = int(re.search(r"and (\d+) more", driver.text)[1])
        assert unlisted + driver.text.count("1,000.00 ✓") == 99


def test_half_of_a_wide_character_is_never_left():
    surface, whole = Surface(8, 1, 0), Surface(6, 1, 0)
    surface.name(0, 0, "山田太郎", 8, 1)
    surface.text(3, 0, "x", 1)
    whole.paste(-1, 0, surface)
    whole.mend()
    assert "".join(cell[0] for cell in whole.rows[0]) == "  x太 "


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("way", ["ctrl+c", "SIGHUP", "SIGTERM"])
def test_ending_the_program_in_mid_flight_counts_as_leaving(casino, house, player, way):
    rig_room(house, "crash", lambda outcome: outcome.multiplier > 500)
    with Terminal([COMMAND, "play", "crash"], casino.env) as terminal:
        terminal.sees("Bets are open")
        terminal.send(b" ")
        terminal.until(lambda: re.search(r"Cash out \d+\.(?!00)\d\d", terminal.text))
        if way == "ctrl+c":
            terminal.send(b"\x03")
        else:
            terminal.process.send_signal(getattr(signal, way))
        assert terminal.ends() == 0 and b"\x1b[?1049l" in terminal.output
    (receipt,) = casino.json("export")
    assert receipt["moves"] == [f"cashout:{receipt['payout']}"] and float(receipt["payout"]) > 1
    assert casino("audit").returncode == 0
