import asyncio
from itertools import count

from msgspec.structs import replace

from tests.ui.driving import Driver
from tui_casino.ui import turns
from tui_casino.ui.clock import FrameClock
from tui_casino.ui.screens.lab_setup import TABLES, Draft, bet_settings
from tui_casino.ui.venue import Venue

SHORT = "tab", *["tab"] * 6, *"300", "tab", *"abc", "tab", "5", "enter"


def test_every_table_is_ready_to_run_as_it_opens():
    for game in TABLES:
        draft = replace(Draft.of(game, None), rounds=5, players=1)
        assert all(isinstance(setting.show(draft), str) for setting in bet_settings(draft))
        study = draft.study(lambda: "seed")
        list(study.steps())
        assert study.done == study.work and not study.sample.unfinished


async def test_a_run_is_set_up_by_keys_repeats_and_exports(at, receipts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at(None) as driver:
        await driver.press("b", *SHORT, "space", "x")
        assert "300 rounds returned" in driver.text and "lab-dice-1.csv" in driver.text
        await driver.press("space", "x")
        await driver.click("3 Ruin")
        assert "of 5 players" in driver.text
        await driver.press("1", "right", "3")
        assert "Send in a crowd" in driver.text
        await driver.press("tab", "tab", "0", "enter")
        assert "Limbo" in driver.text and "at least 1.00" in driver.text
    first, second = (path.read_text() for path in tmp_path.glob("lab-dice-?.csv"))
    assert first == second and "setup,seed,abc" in first
    assert not receipts()


async def test_a_visitor_can_stop_a_run_and_writes_no_file(house, player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Driver(house, player, venue=Venue(environ={})).running() as driver:
        await driver.press("b")
        page = driver.app.screen
        page.action_run()
        while not page.study.sample.rounds:
            await asyncio.sleep(0)
        assert "Space stops" in driver.text
        await driver.press("space")
        assert "Stopped at" in driver.text and "rounds returned" in driver.text
        await driver.press("x")
        assert "No files are written here" in driver.text
    assert not list(tmp_path.glob("*.csv"))


async def test_many_labs_share_one_queue_and_rest_three_times_as_long_as_they_wait_and_work(
    monkeypatch,
):
    log, ticks, sleep = [], count(), asyncio.sleep

    async def rest(seconds):
        await sleep(0)
        log.append(seconds)

    def lab(name):
        yield log.append(name)
        yield log.append(name)

    monkeypatch.setattr(turns, "perf_counter", lambda: next(ticks))
    monkeypatch.setattr(turns.asyncio, "sleep", rest)
    labs = (turns.take_turns(lab(name), FrameClock(), Venue(kiosk=True)) for name in "abc")
    await asyncio.gather(*labs)
    assert log[:12] == ["a", 9, "b", 9, "c", 9] * 2  # A tick of waiting, and two of work.
