import re
from collections import deque
from itertools import product

import pytest

from tests.ui.driving import STILL, TICKS
from tests.ui.scenes.keno_and_slots import hitting, winning
from tui_casino.games.game import Seat
from tui_casino.games.keno import Balls, KenoParams
from tui_casino.games.registry import GAMES
from tui_casino.games.slots import Reels, SlotsParams, wins
from tui_casino.house.preferences import Preferences
from tui_casino.house.slips import Seal
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.keno_card import Layout, ladder
from tui_casino.ui.tables.slots import BRAKING, STOP_TIMES, UNPLAYED
from tui_casino.ui.tables.slots_machine import Machine

JACKPOT, CHERRIES = Reels((19, 14, 17)), Reels((1, 1, 3))
SIZES = (1, 1), (9, 3), (56, 17), (77, 17), (96, 23), (110, 32), (60, 50), (220, 62)


def picks(driver):
    return driver.app.screen.sitting.stage.params.picks


def picture(driver, outcome, seconds, size=(56, 17)):
    """The board's cells, so long after a bet with that outcome."""
    board, surface = driver.app.screen.board, Surface(*size, 0)
    state = driver.app.screen.sitting.game.open([Seat(1_000_000_00, board.stage.params)], outcome)
    board.launch([play := Play(state.view(0), outcome, Seal("0" * 64, 0))])
    driver.clock.time += seconds
    flying = driver.clock.time < play.lands
    board.stage.flying, board.stage.landed = deque([play] * flying), deque([play] * (not flying))
    board.paint(surface)
    return surface.rows


async def test_numbers_are_picked_by_key_and_by_click_and_remembered(at, receipts):
    async with at("keno", STILL) as driver:
        await driver.press("x", "enter", "left", "up", "enter", "k")
        await driver.click(" 23 ", 1)
        await driver.click(" 22 ", 1)
        await driver.press("enter", "space")
        assert receipts()[0].params == KenoParams((1, 23, 40), "high") and TICKS in driver.text
        setups = driver.app.preferences.setups
    async with at("keno", Preferences(setups=setups)) as driver:
        assert picks(driver) == (1, 23, 40)


async def test_an_empty_card_takes_no_bet_and_a_full_one_no_pick(at, receipts):
    async with at("keno", STILL) as driver:
        await driver.press("x", "space")
        assert "✗ Pick at least one number" in driver.text
        await driver.press("o")
        assert "The card is empty" in driver.text
        await driver.press("escape")
        await driver.press("a", "space")
        assert "✗ Pick at least one number" in driver.text and receipts() == []
        await driver.press("a", "p")
        first = picks(driver)
        await driver.press("p")
        assert len(first) == len(picks(driver)) == 10 and first != picks(driver)
        await driver.click(f" {next(n for n in range(21, 33) if n not in picks(driver))} ", 1)
        assert "✗ Pick at most 10 numbers" in driver.text


async def test_the_count_of_picks_steps_and_keeps_those_that_are_made(at):
    async with at("keno") as driver:
        await driver.click("›")
        assert len(picks(driver)) == 6 and {7, 14, 21, 28, 35} < {*picks(driver)}
        await driver.press("p")
        assert len(picks(driver)) == 6


async def test_the_ladder_climbs_with_each_hit_and_the_payout_waits_for_the_last_ball(at):
    async with at("keno") as driver:
        await hitting(3)(driver)
        await driver.press("space")
        rungs = []
        while driver.app.screen.board.stage.flying:
            assert "999.00 virtual" in driver.text
            rungs += re.findall(r"▸(\d)", driver.text)
            await driver.wait(0.16)
        rungs += re.findall(r"▸(\d)", driver.text)
        assert [*dict.fromkeys(rungs)] == ["0", "1", "2", "3"]
        assert "3 hits from 5 picks: ×4.50 pays 4.50." in driver.text


def test_every_rung_of_every_ladder_has_room_for_its_figures():
    for count, risk in product(range(1, 11), ("low", "medium", "high")):
        params = KenoParams(tuple(range(1, count + 1)), risk)
        rows = ladder(Layout.fit(56, 17), params, 1_00, None, PALETTES["felt"]).rows
        text = "\n".join("".join(cell[0] for cell in row) for row in rows)
        rungs = re.findall(
            r"(\d+) +(?:[\d.]+%|1/[\d.]+[kM]?) +(?:×([\d.]+)|–)$", text, re.MULTILINE
        )
        due = [float(prize.multiplier) for prize in GAMES["keno"].odds(params).prizes]
        assert {int(hits): float(pays or 0) for hits, pays in rungs} == dict(enumerate(due))


async def test_no_ball_shows_before_its_turn(at):
    first = (7, 14, 21, 28, 1, 2, 3, 4, 5)
    async with at("keno") as driver:
        for seconds in 0.1, 0.9, 1.8, 1.9:
            hit, miss = (picture(driver, Balls((*first, last)), seconds) for last in (35, 36))
            assert (hit == miss) == (seconds < 1.85)


async def test_a_reel_shows_nothing_of_its_stop_until_it_brakes(at):
    machine = Machine.fit(56, 17)
    async with at("slots") as driver:
        for reel, stops in enumerate(STOP_TIMES):
            left = machine.corner[0] + reel * (machine.across + 1)
            for early in 0.3, 0.01, -0.3:
                won, lost = (
                    [row[left:] for row in picture(driver, reels, stops - BRAKING - early)]
                    for reels in (JACKPOT, UNPLAYED)
                )
                assert (won == lost) == (early > 0)


def test_a_machine_that_has_not_been_played_shows_no_win():
    assert wins(SlotsParams(), UNPLAYED) == []


async def test_a_click_pulls_the_lever_and_a_win_is_marked_until_the_lines_change(at, receipts):
    async with at("slots") as driver:
        await winning("bell", "cherry")(driver)
        await driver.click("S L O T S")
        await driver.wait(1.5)
        assert "WIN" not in driver.text and "999.00 virtual" in driver.text
        await driver.wait(10)
        assert all(text in driver.text for text in ("WIN 7.20", "bell◂", "cherry◂"))
        await driver.press("left")
        assert (
            "4 lines in play" in driver.text and "×375" in driver.text and "l◂" not in driver.text
        )


async def test_a_greater_win_is_celebrated_for_longer(at):
    async with at("slots") as driver:
        for reels, going_on in (JACKPOT, True), (CHERRIES, False):
            assert GAMES["slots"].multiplier(SlotsParams(), reels) > 1
            assert (picture(driver, reels, 4) != picture(driver, reels, 60)) == going_on


@pytest.mark.parametrize(
    ("table", "best", "shown"),
    [("keno", Balls((7, 14, 21, 28, 35, 1, 2, 3, 4, 5)), "▸5"), ("slots", JACKPOT, "WIN 30")],
)
async def test_the_best_win_draws_at_any_size_and_comes_to_rest(at, table, best, shown):
    async with at(table) as driver:
        for size in SIZES:
            *_, late, later = (picture(driver, best, s, size) for s in (0.1, 1, 2, 3.5, 9, 99))
            text = "".join(cell[0] for row in late for cell in row)
            assert late == later and (size[0] < 56 or shown in text)
