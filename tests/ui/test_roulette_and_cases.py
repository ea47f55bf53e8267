import re
from collections import Counter
from itertools import pairwise, product

import pytest
from textual import events

from tests.ui.driving import LARGE, SMALL, STILL
from tests.ui.scenes.spins import finding, landing_on, set_to
from tui_casino.games.cases import CASES, CasesParams, Pick
from tui_casino.games.cloth import SPOTS, laid
from tui_casino.games.game import View
from tui_casino.games.roulette import RouletteParams
from tui_casino.house.slips import Seal
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables import wheel
from tui_casino.ui.tables.cases import on_reel
from tui_casino.ui.tables.cloth import Chips, Cloth, picture
from tui_casino.ui.tables.roulette import Floor

EUROPEAN = (
    "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 "
    "35 3 26"
)
FELT = PALETTES["felt"]


def text_of(surface):
    return ["".join(cell[0] for cell in row) for row in surface.rows]


def painted(board, size=None):
    surface = Surface(*size or board.size, board.paper)
    board.paint(surface)
    return surface


def chips(driver):
    return dict(laid(driver.app.screen.sitting.stage.params.chips))


def mouse(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False, x, y)


def where(driver, text):
    return next((line.index(text), y) for y, line in enumerate(driver.lines) if text in line)


async def click(driver, x, y, button=1):
    for kind in events.MouseDown, events.MouseUp:
        driver.app.post_message(mouse(kind, x, y, button))
        await driver.settle()


async def test_a_newcomer_spins_one_chip_on_red_and_it_stays(at, receipts):
    async with at("roulette", STILL) as driver:
        assert "Red  48.65% for ×2: 1.00 pays 2.00" in driver.text
        await driver.press("space", "+", "space")
        assert [(r.stake, r.params.chips) for r in receipts()] == [(1_00, "red:1"), (2_00, "red:2")]


async def test_the_arrows_reach_all_157_spots(at):
    async with at("roulette") as driver:
        board = driver.app.screen.board
        await driver.press("up", "up")
        assert board.cursor == "13-14-15-16-17-18" and "Six line 13 to 18  16.22%" in driver.text
        reached = set()
        for _ in range(8):
            for _ in range(26):
                for _ in range(8):
                    board.steer(0, 1)
                    reached.add(board.cursor)
                board.steer(1, 0)
                reached.add(board.cursor)
            board.steer(0, -1)
        assert reached == set(SPOTS) and len(reached) == 157


@pytest.mark.parametrize("size", [SMALL, (100, 30), LARGE])
async def test_the_mouse_reaches_all_157_spots_and_each_chip_is_where_it_was_clicked(at, size):
    async with at("roulette", size=size) as driver:
        board, posted = driver.app.screen.board, []
        cloth, corner = Floor.fit(*board.size)
        cells = {}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(board, "post_message", posted.append)
            for x, y in product(range(board.size.width), range(board.size.height)):
                board.on_click(mouse(events.Click, x, y))
                if posted:
                    spot = posted.pop().tool.removeprefix("place ")
                    cells.setdefault(spot, set()).add((x - corner.x, y - corner.y))
        assert set(cells) == set(SPOTS)
        for spot in SPOTS:
            rows = picture(cloth, FELT, Chips({spot: 7_00})).rows
            chip = {
                (x, y): char
                for y, row in enumerate(rows)
                for x, (char, ink, _, _) in enumerate(row)
                if ink == FELT.on_bright
            }
            assert "7" in chip.values() and chip.keys() <= cells[spot]


async def test_a_click_on_a_line_covers_the_numbers_that_meet_there(at):
    async with at("roulette") as driver:
        await driver.press("x")
        x, y = where(driver, "17 │")
        for across, down in (0, 0), (0, 0), (3, 0), (3, -1), (0, 1), (0, 3), (3, 3):
            await click(driver, x + across, y + down)
        assert chips(driver) == {
            "17": 2_00,
            "17-20": 1_00,
            "17-18-20-21": 1_00,
            "16-17": 1_00,
            "16-17-18": 1_00,
            "16-17-18-19-20-21": 1_00,
        }
        assert "Total    7.00" in driver.text
        await click(driver, x, y, button=3)
        assert chips(driver)["17"] == 1_00


async def test_the_tools_place_remove_undo_clear_and_repeat(at, receipts):
    async with at("roulette", STILL) as driver:
        for key, reason in ("u", "nothing to undo"), ("p", "no spin to repeat"):
            await driver.press(key)
            assert reason in driver.text
        await driver.press("right", "enter", "+", "enter", "space")
        assert receipts()[0].stake == 4_00 and chips(driver) == {"red": 1_00, "black": 3_00}
        await driver.press("backspace")
        assert chips(driver) == {"red": 1_00, "black": 1_00}
        await driver.press("x", "backspace")
        assert chips(driver) == {} and "no chip on black" in driver.text
        await driver.press("space")
        assert "no chips on the cloth" in driver.text
        await driver.press("u")
        assert chips(driver) == {"red": 1_00, "black": 1_00}
        await driver.press("p")
        assert chips(driver) == {"red": 1_00, "black": 3_00}


async def test_the_largest_bet_is_told_whole_and_cannot_grow(at):
    async with at("roulette") as driver:
        await set_to(RouletteParams("32-33-35-36:999999.99"))(driver)
        x, y = where(driver, "33 │")
        await click(driver, x + 3, y + 1)
        assert "Corner 32-33-35-36  10.81% for ×9: 8,999,999.91" in driver.text
        assert "at most 1,000,000.00" in driver.text


def test_the_cursor_marks_the_numbers_that_it_covers():
    lines = text_of(picture(Cloth.fit(56, 11), FELT, Chips({}), cursor="0-2-3"))
    assert sorted(re.findall(r"(\d+)•", "\n".join(lines))) == ["0", "2", "3"]


def test_other_peoples_chips_look_different_and_never_hide_your_own():
    shared = Chips({"5": 7_00, "red": 2_00}, others={"5": 900_00, "8": 4_00, "red": 1_00})
    text = "\n".join(text_of(picture(Cloth.fit(56, 11), FELT, shared)))
    assert "│ 7○│ ○4│" in text and "RED(2)○" in text


async def test_the_pocket_and_the_winning_chips_are_marked_only_once_the_ball_drops(at):
    async with at("roulette") as driver:
        await set_to(RouletteParams("17:5,black:2,red:3"))(driver)
        for pocket in 0, 17:
            await landing_on(pocket)(driver)
            await driver.press("space")
            await driver.wait(2.95)
            assert not {"✓", "┏"} & set("".join(text_of(painted(driver.app.screen.board))))
            assert not re.search(rf"Last +{pocket} ", driver.text)
            await driver.wait()
        assert "┃ ✓5┃" in driver.text and "✓2" in driver.text and "✓3" not in driver.text
        assert "17 black  ✓ Straight 17  ✓ Black" in driver.text
        assert re.search(r"Last +17 +0 ", driver.text)


def test_every_throw_leaves_alike_and_passes_the_pockets_in_european_order():
    order = [int(number) for number in EUROPEAN.split()]
    assert len({wheel.Ball.thrown(26, end, 0.1) for end in order}) == 1
    for end in order:
        passed = [wheel.Ball.thrown(26, end, step / 600).pocket for step in range(601)]
        places = [order.index(pocket) for pocket in passed]
        assert {(b - a) % 37 for a, b in pairwise(places)} == {0, 1}
        assert passed[0] == 26 and passed[-1] == end


@pytest.mark.parametrize("size", [(56, 17), (68, 17), (80, 20), (100, 25)])
def test_the_round_wheel_shows_every_number_apart(size):
    numbers = re.findall(r"\d+", "\n".join(text_of(wheel.whole(*size, FELT, None))))
    assert sorted(map(int, numbers)) == [*range(37)]


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_each_closed_case_lists_every_item_with_its_chance(at, size):
    async with at("cases", size=size) as driver:
        for case, items in CASES.items():
            await driver.click(case.title())
            assert f"[{case.title()}]" in driver.text
            for item in items:
                assert all(word in driver.text for word in item.name.split())
                assert f"{item.weight / 100:.2f}" in driver.text
                assert f"×{float(item.multiplier):,g}" in driver.text


async def test_a_click_opens_the_closed_case_and_the_item_stops_under_the_pointer(at, receipts):
    async with at("cases") as driver:
        await finding("Golden Honey")(driver)
        await driver.click_at(36, 9)
        await driver.wait()
        await driver.click_at(36, 9)
        assert len(receipts()) == 1
        pointer = driver.lines[2].index("◥◤")
        assert "Golden Honey" in [line[pointer - 5 : pointer + 7] for line in driver.lines[3:11]]


async def test_ten_reels_stop_in_turn_and_are_whole_at_80_by_24(at, receipts):
    async with at("cases") as driver:
        await set_to(CasesParams("wizard", 10))(driver)
        assert "Cost     10.00" in driver.text and "Top      500.00" in driver.text
        await finding("Crystal Ball")(driver)
        await driver.press("space")
        await driver.wait(1.4)
        assert "0 of 10 open" in driver.text and "Best" not in driver.text
        await driver.wait(0.7)
        assert "5 of 10 open" in driver.text and "A salvo" not in driver.text
        await driver.wait()
        lines = text_of(painted(driver.app.screen.board))
        items = {item.name: item for item in CASES["wizard"]}
        for index, receipt in enumerate(sorted(receipts(), key=lambda receipt: receipt.nonce)):
            x, y = 1 + 11 * (index % 5), 1 + 8 * (index // 5)
            words = " ".join(line[x : x + 10] for line in lines[y : y + 8]).split()
            item = items[receipt.outcome.item]
            assert {*item.name.split(), f"×{float(item.multiplier):g}"} <= set(words)


def opening(case, position, nonce):
    view = View(CasesParams(case), 1_00, 1_00, (), {}, 0, 0)
    return Play(view, Pick(position), Seal("", nonce))


@pytest.mark.parametrize("case", CASES)
def test_the_items_beside_the_prize_come_at_their_true_chances_whatever_it_is(case):
    for place in -1, 1:
        beside = [on_reel(opening(case, 0, nonce), place) for nonce in range(5000)]
        assert beside == [on_reel(opening(case, 9999, nonce), place) for nonce in range(5000)]
        for item in CASES[case]:
            expected = item.weight / 2
            assert abs(Counter(beside)[item] - expected) < 4 * expected**0.5 + 1


@pytest.mark.parametrize(
    ("table", "params"),
    [("roulette", RouletteParams("0:1,high:9")), ("cases", CasesParams("galaxy", 7))],
)
async def test_a_board_draws_at_any_size_and_is_still_at_rest(at, table, params):
    async with at(table) as driver:
        board = driver.app.screen.board
        await set_to(params)(driver)
        for step in "space", 1, 10, None:
            for size in product((1, 9, 56, 77, 110, 200), (1, 5, 17, 32, 60)):
                painted(board, size)
            if step:
                await (driver.press(step) if step == "space" else driver.wait(step))
        before = painted(board).rows
        await driver.wait()
        assert not board.moving and painted(board).rows == before
