import re
from itertools import pairwise

import pytest
from textual.geometry import Region

from tests.ui.driving import STILL
from tests.ui.scenes.cards import dealing, fifty_one_calls, four_hands
from tui_casino.ui.art.cards import SIZES, draw_card
from tui_casino.ui.art.fan import draw_cards, fan
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.art.surface import Surface

FELT = PALETTES["felt"]
GLYPHS = dict(zip("shdc", "♠♥♦♣", strict=True))
DECK = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
TENS = "TJQK"


def board(driver):
    return [line[24:] for line in driver.lines[1:18]]


def corners(lines):
    """Every card whose rank can be read above its suit, in reading order."""
    suits = {glyph: suit for suit, glyph in GLYPHS.items()}
    return [
        upper[x].replace("1", "T").replace("0", "T") + suits[glyph]
        for upper, lower in pairwise(lines)
        for x, glyph in enumerate(lower)
        if glyph in suits and upper[x] in "A1234567890JQK"
    ]


def greyed(driver):
    buttons = driver.app.screen.query("BetPanel KeyButton")
    return " ".join(str(button.render()) for button in buttons if not button.enabled)


@pytest.mark.parametrize("size", SIZES)
def test_every_card_has_a_shape_of_its_own_without_colour(size):
    shapes = set()
    for card in (*DECK, None):
        surface = Surface(size.width, size.height, FELT.felt)
        draw_card(surface, 0, 0, card, size, FELT)
        cells = (cell for row in surface.rows for cell in row)
        shapes.add(tuple((c, ink == FELT.white, paper == FELT.white) for c, ink, paper, _ in cells))
    assert len(shapes) == 53


@pytest.mark.parametrize(("width", "height", "most"), [(13, 6, 18), (7, 6, 9), (30, 5, 13)])
def test_a_fan_stays_in_its_box_with_every_corner_in_sight(width, height, most):
    for count in range(1, most + 1):
        surface = Surface(width, height, FELT.felt)
        laid = fan(DECK[:count], Region(0, 0, width, height))
        draw_cards(surface, laid, FELT)
        assert corners(["".join(cell[0] for cell in row) for row in surface.rows]) == DECK[:count]
        assert all(0 <= c.x <= width - c.size.width and c.y <= height - c.size.height for c in laid)


async def test_blackjack_deals_one_card_at_a_time_and_counts_only_those_that_have_arrived(at):
    async with at("blackjack") as driver:
        await dealing("9", "8", "7", "23456789")(driver)
        await driver.press("space")
        seen = []
        for seconds in 0.01, 0.3, 0.3, 0.3, 0.3:
            await driver.wait(seconds)
            text = "\n".join(board(driver))
            seen.append(re.findall(r"Dealer \d+| (?:9|16)  ", text.replace("◂", " ")))
            assert len(corners(board(driver))) == min(3, len(seen) - 1)
        assert "Dealer 8" not in seen[1] and "Dealer 8" in seen[2]
        assert " 16  " not in seen[2] and " 16  " in seen[3]
        # Of 309 unseen cards, 8 ranks of 24 would bust a 16, less the three on the table.
        assert "a hit busts 61.17%. Basic strategy: hit (space)." in driver.text


async def test_nothing_tells_the_hole_card_before_it_turns(at):
    films = []
    async with at("blackjack") as driver:
        for hole in "A", "23456789":
            await dealing(TENS, TENS, TENS, hole)(driver)
            await driver.press("space")
            film = []
            for _ in range(7):
                await driver.wait(0.21)
                lines = board(driver)
                # Suits and court figures differ, so compare the words and the hole card's place.
                words = re.findall(r"[A-Za-z]{2,} ?\d*|\d+\.\d+", "\n".join(lines))
                film.append((words, driver.lines[18], len(corners(lines))))
            hole_card = [list(strip.crop(53, 61)) for strip in driver.strips[2:5]]
            films.append((film, hole_card))
            assert film[-1][2] == 3 and "Dealer 10" in driver.text
            await driver.wait()
            assert ("Dealer BLACKJACK" in driver.text) == (hole == "A")
    assert films[0] == films[1]


async def test_the_hole_card_turns_and_then_the_dealer_draws_one_by_one(at, receipts):
    async with at("blackjack") as driver:
        await dealing(TENS, "23", TENS, "23")(driver)
        await driver.press("space", "x", "s")
        counts, dealt = [], len(receipts()[0].outcome.cards)
        for seconds in (0.01, *[0.45] * (dealt - 3)):
            assert not re.search("WIN|LOSE|PUSH|pays", "".join(board(driver)))
            await driver.wait(seconds)
            counts.append(len(corners(board(driver))))
        assert counts == list(range(3, dealt + 1))
        assert re.search("20 (WIN|LOSE|PUSH)", driver.text)


@pytest.mark.parametrize(
    ("up", "key", "label", "cost"),
    [
        ("6", "d", "Double", "1,000.00"),
        ("6", "p", "Split", "1,000.00"),
        ("A", "i", "Insure", "500.00"),
    ],
)
async def test_a_move_that_the_balance_cannot_cover_is_greyed_out_and_refused(
    at, up, key, label, cost
):
    async with at("blackjack", STILL) as driver:
        await driver.click("max")
        await dealing("8", up, "8")(driver)
        await driver.press("space")
        assert label in greyed(driver) and f"{label} (space)" not in driver.text
        await driver.press(key)
        assert f"✗ {cost} is more than the balance of 0.00" in driver.text
        assert driver.app.screen.sitting.open.view.moves == ()


async def test_space_plays_the_hint_and_clicks_hit_and_stand(at):
    async with at("blackjack", STILL) as driver:
        await dealing("2", "567", "2")(driver)
        await driver.press("space")
        assert "Basic strategy: split (space)" in driver.text
        await driver.press("space")
        await driver.click_at(75, 3)
        await driver.click_at(50, 3)
        assert driver.app.screen.board.stage.shown.view.moves == ("split", "hit", "stand")


async def test_four_hands_at_the_top_stake_are_whole_on_the_smallest_screen(at, receipts):
    async with at("blackjack", STILL) as driver:
        await four_hands(driver)
        await driver.press("d")
        lines = board(driver)
        assert sorted(corners(lines)) == sorted(receipts()[0].outcome.cards)
        assert lines[-1].count("2,000,000.00") == 3 and "4,000,000.00" in lines[-1]
        assert re.findall(r"\d+ WIN", driver.text) == ["21 WIN", "19 WIN", "17 WIN", "13 WIN"]
        assert "-500,000.00" in driver.text and "Dealer 26 BUST" in driver.text


@pytest.mark.parametrize(
    ("rank", "panels", "calls"),
    [
        ("7", ("HIGHER OR SAME", "LOWER OR SAME"), ("53.85% ×1.83", "53.85% ×1.83")),
        ("A", ("HIGHER  ", "= SAME"), ("higher 92.31% ×1.07", "same 7.69% ×12.87")),
        ("K", ("= SAME", "LOWER  "), ("lower 92.31% ×1.07", "same 7.69% ×12.87")),
    ],
)
async def test_hilo_offers_both_calls_and_a_click_makes_one(at, rank, panels, calls):
    async with at("hilo", STILL) as driver:
        for panel in panels:
            await dealing(rank)(driver)
            await driver.press("space")
            assert all(call in driver.lines[18] for call in calls)
            await driver.click(panel)
            move = re.search("[A-Z]+", panel)[0].lower()
            assert driver.app.screen.board.stage.shown.view.moves == (move,)
            await driver.press("c")


async def test_hilo_looks_the_same_for_a_right_call_and_a_wrong_one_until_the_card_turns(at):
    pictures = []
    async with at("hilo") as driver:
        for coming in "23456", "89TJQK":
            await driver.rig(lambda o, ranks=coming: o.cards[0] == "7s" and o.cards[1][0] in ranks)
            await driver.press("space", "x", "h")
            await driver.wait(0.35)
            pictures.append([list(strip.crop(24, 80)) for strip in driver.strips[1:19]])
            await driver.wait()
            assert ("✗ wrong" in driver.text) == (coming == "23456")
    assert pictures[0] == pictures[1]


async def test_space_makes_the_likeliest_call_and_a_cash_out_shows_the_next_card(at, receipts):
    async with at("hilo", STILL) as driver:
        await dealing("Q", "2345")(driver)
        await driver.press("space", "space")
        assert "would have come" not in driver.text
        await driver.press("c")
        first, second, spared = receipts()[0].outcome.cards
        assert receipts()[0].moves == ("lower", "cashout") and "would have come" in driver.text
        assert corners(board(driver)) == [spared, second, first, second] and "▼1.07" in driver.text


async def test_all_53_cards_of_the_longest_run_are_on_the_smallest_screen(at, receipts):
    async with at("hilo", STILL) as driver:
        await fifty_one_calls(driver)
        await driver.press("h")
        run = board(driver)[11:]
        assert corners(run) == list(receipts()[0].outcome.cards) and len(corners(run)) == 53
        assert len(re.findall("[▲▼»]", "".join(run))) == 52


@pytest.mark.parametrize("table", ["blackjack", "hilo"])
async def test_auto_bet_plays_whole_rounds(at, receipts, table):
    async with at(table) as driver:
        await driver.press("a", "space")
        while len(receipts()) < 2:
            assert driver.app.screen._croupier.autopilot
            await driver.wait()
        assert any(receipt.moves for receipt in receipts())
