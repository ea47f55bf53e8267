from math import inf

import pytest

from tests.ui.driving import LARGE, STILL
from tests.ui.scenes import staged
from tests.ui.scenes.ladders import hit_in, pops_on, tosses
from tui_casino.games.pump import Traps
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play

SAFE_THEN_FATAL = {
    "pump": (pops_on(5), pops_on(1)),
    "chicken": (hit_in(5), hit_in(1)),
    "coinflip": (tosses("h"), tosses("t")),
}


def picture(driver):
    board = driver.app.screen.board
    board.paint(surface := Surface(*board.size, board.paper))
    return surface.rows


def board_lines(driver):
    return ["".join(cell[0] for cell in row) for row in picture(driver)]


@pytest.mark.parametrize("table", SAFE_THEN_FATAL)
async def test_a_step_in_the_air_looks_the_same_whether_or_not_it_is_fatal(at, table):
    films = []
    async with at(table) as driver:
        stage = driver.app.screen.sitting.stage
        for rig in SAFE_THEN_FATAL[table]:
            await rig(driver)
            await driver.press("space")
            await driver.wait()
            stage.shown.seal = stage.landed[0].seal  # The nonce varies the scenery.
            await driver.press("space")
            (play,) = stage.flying
            film = [round(play.lands - play.starts, 6)]
            for share in 0.13, 0.37, 0.61, 0.97:
                driver.clock.time = play.starts + share * (play.lands - play.starts)
                film.append(picture(driver))
            films.append(film)
            await driver.press("c")
            await driver.wait()
        assert "is lost" in driver.text
    assert films[0] == films[1] and films[0][1] != films[0][2]


@pytest.mark.parametrize("table", SAFE_THEN_FATAL)
@pytest.mark.parametrize("fatal", [False, True], ids=["cashed out", "lost"])
async def test_a_finished_round_rests_as_it_would_with_no_animation(at, table, fatal):
    async with at(table) as driver:
        await SAFE_THEN_FATAL[table][fatal](driver)
        await driver.press("space", "space", "c")
        await driver.wait(2)
        board, rested = driver.app.screen.board, picture(driver)
        assert not board.moving
        board.stage.shown.starts = board.stage.shown.lands = -inf
        assert picture(driver) == rested


@pytest.mark.parametrize(("table", "move"), [("pump", "pump"), ("chicken", "step")])
async def test_a_click_takes_a_step_but_never_bets(at, receipts, table, move):
    async with at(table, STILL) as driver:
        await driver.click_at(50, 8)
        assert "press space to start" in driver.text
        await SAFE_THEN_FATAL[table][0](driver)
        await driver.press("space")
        await driver.click_at(50, 8)
        await driver.press("space", "c")
    assert [receipt.moves for receipt in receipts()] == [(move, move, "cashout")]


async def test_the_gauge_shows_the_traps_only_when_the_round_ends(at):
    async with at("pump", STILL) as driver:
        await driver.press("right")
        await driver.rig(lambda drawn: sorted(drawn.traps) == [3, 9, 24])
        await driver.press("space", "space", "space")
        assert "".join(board_lines(driver)[-2].split()) == "✓✓?" + "·" * 22
        assert "×1.28" in "".join(board_lines(driver)) and "press 3 pays ×1.47" in driver.text
        await driver.press("c")
        assert "".join(board_lines(driver)[-2].split()) == "✓✓·✗·····✗" + "·" * 14 + "✗"


async def test_the_longest_multiplier_fits_the_balloon_and_the_gauge(at):
    # One seed in three million draws these traps, so the round is made by hand.
    async with at("pump", STILL) as driver:
        await driver.press("left")
        sitting = driver.app.screen.sitting
        state = sitting.game.open([sitting.seat], Traps(tuple(range(15, 25)), 16))
        for _ in range(14):
            state = state.after(0, "pump")
        sitting.stage.landed.append(Play(state.view(0), None, sitting.next))
        shown = "\n".join(board_lines(driver))
        assert "×294,188.40" in shown and "press 15 pays ×3,236,072.40" in shown


async def test_the_map_shows_a_fatal_lane_that_is_out_of_sight(at):
    async with at("chicken", STILL) as driver:
        await hit_in(17)(driver)
        await driver.press("space", "space", "space")
        assert "✗" not in driver.text and "Lane 2/20" in driver.text
        await driver.press("c")
        road = board_lines(driver)[0].replace("─", "").split()
        assert road == ["✗", "Lane", "17", "├●◆" + "○" * 14 + "✗···★"]


async def test_space_repeats_the_last_call_even_from_the_round_before(at, receipts):
    async with at("coinflip", STILL) as driver:
        await tosses("htt")(driver)
        await driver.press("space", "space", "t", "space", "c")
        await tosses("t")(driver)
        await driver.press("space")
        assert "Call heads or tails: 50.00% to reach ×1.98." in driver.text
        await driver.press("space", "c")
    assert {receipt.moves for receipt in receipts()} == {
        ("heads", "tails", "tails", "cashout"),
        ("tails", "cashout"),
    }


async def test_the_sides_are_clicked_and_the_tosses_to_come_show_at_the_end(at, receipts):
    async with at("coinflip", STILL, LARGE) as driver:

        def streak():
            lines = board_lines(driver)
            return "".join((lines[-7] + lines[-3]).split())

        await tosses("thh")(driver)
        await driver.press("space")
        await driver.click("Tails (t)")
        await driver.click("Heads (h)")
        assert streak() == "TH?" + "·" * 17
        await driver.click("Tails (t)")
        assert streak() == "THH" + "".join(side[0] for side in receipts()[0].outcome.sides[3:])
        assert "✗ wrong" in driver.text


async def test_auto_calls_the_side_of_the_plan_so_many_times(at, receipts):
    async with at("coinflip") as driver:
        await tosses("ttt")(driver)
        await driver.press("a")
        await driver.click("›")
        await driver.press("space")
        while not receipts():
            await driver.wait(2)
    assert receipts()[0].moves == ("tails", "tails", "cashout")


@pytest.mark.parametrize(
    ("table", "figures"),
    [
        ("pump", ["×1,077.61", "press 11 pays ×3,232.83"]),
        ("chicken", ["✓ ×1,292.06", "All clear"]),
        ("coinflip", ["1.98 3.96", "519k 1.0M", "✓ ×1.03M"]),
    ],
)
async def test_the_worst_case_is_whole_at_80_by_24(house, player, table, figures):
    driver, play = staged(f"{table}-worst", house, player)
    async with driver.app.run_test(size=(80, 24)) as pilot:
        await play(pilot)
        shown = "\n".join(board_lines(driver))
        assert [figure for figure in figures if figure not in shown] == []
