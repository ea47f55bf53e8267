import json
import tomllib
from math import comb

import pytest
from textual import events

from tests.poker import call, deal, dictate, play_on, seat_with
from tests.support import bet
from tests.ui.driving import LARGE, SMALL, STILL, TICKS
from tests.ui.scenes.poker import LARGEST, to_the_end
from tui_casino.house.preferences import Preferences
from tui_casino.house.slips import Purse
from tui_casino.strategy.poker import opponents
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.screens.rankings import HANDS
from tui_casino.ui.screens.verifier import VerifierPage


@pytest.fixture(autouse=True)
def callers(monkeypatch):
    """Opponents that always check or call, so that every amount is known."""
    monkeypatch.setattr(opponents, "decide", lambda level, view, chance: call(view))


@pytest.fixture
def moves(house, player):
    return lambda: house.poker.standing(player).open.view.moves


async def test_a_hand_from_the_buy_in_to_the_lobby(at, house, player, receipts):
    async with at("holdem") as driver:
        sealed = house.poker.standing(player).next.commitment
        assert f"Verifiable deal  {sealed[:9]}" in driver.text and "folded hands" in driver.text
        await driver.press("left", "left", "up", "-", "space")
        assert house.purse(player) == Purse(900_00, 100_00) and sealed[:9] in driver.text
        await driver.wait(60)
        assert driver.text.count("AI easy") == 3 and "your turn" in driver.text
        await to_the_end(driver)
        (receipt,) = receipts()
        assert receipt.commitment == sealed and TICKS in driver.text and "Pot 8.00" in driver.text
        await driver.press("escape")
        assert house.purse(player) == Purse(998_00 + receipt.payout, 0) == driver.app.purse


async def test_space_never_calls_and_a_held_or_late_key_makes_no_move(at, moves):
    async with at("holdem") as driver:
        await driver.press(*["space"] * 5, gap=0.03)
        await driver.press("space")
        assert "Space never calls" in driver.text and moves() == ()
        await driver.press(*"cccc", gap=0.03)
        assert moves() == ("call",) and "your turn" in driver.text
        await driver.press("space")
        await driver.press("space", gap=0.5)
        await driver.press("space", gap=0.03)
        assert moves() == ("call", "check")
        await driver.press("c", "r")
        assert moves() == ("call", "check", "check")


async def test_a_call_that_lands_with_the_bet_was_not_meant_for_it(at, moves):
    async with at("holdem") as driver:
        await driver.press("space")
        await driver.wait(driver.app.screen.sitting.stage.latest.lands + 0.1)
        await driver.press("c")
        assert "your turn" in driver.text and moves() == ()


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("1", "raise:4.00"),
        ("2", "raise:7.50"),
        ("3", "raise:13.00"),
        ("4", "raise:200.00"),
        ("1 right right left", "raise:6.00"),
        ("tab 1 2 , 5 enter", "raise:12.50"),
    ],
)
async def test_a_raise_is_sized_by_a_key_or_typed(at, house, player, keys, move):
    async with at("holdem", STILL) as driver:
        await driver.press("space", *keys.split(), "r")
        standing = house.poker.standing(player)
        assert (standing.open or standing.last).view.moves == (move,)


@pytest.mark.parametrize("typed", ["3", "201", "x"])
async def test_a_bad_amount_is_refused_and_no_other_is_raised(at, moves, typed):
    async with at("holdem", STILL) as driver:
        await driver.press("space", "tab", *typed, "enter")
        assert "✗" in driver.text
        await driver.press("r")
        assert "✗" in driver.text and moves() == ()


async def test_the_mouse_is_enough(at, house, player, receipts):
    async with at("holdem", STILL) as driver:
        for button in "Sit down", "Call 2.00", "3 Pot", "r Bet", "c Check", "c Check", "Stand up":
            await driver.click(button)
        assert receipts()[0].moves == ("call", "raise:12.00", "check", "check")
        assert "Take a seat" in driver.text and house.purse(player).in_play == 0


async def test_nothing_tells_the_end_early_and_every_opponent_always_wears_its_badge(at, house):
    async with at("holdem") as driver:
        await driver.press("space", "space", "4", "r")
        stage = driver.app.screen.sitting.stage
        while stage.flying:
            assert not any(word in driver.text for word in ("Revealed", "wins ", "Stand up"))
            assert "800.00 virtual" in driver.lines[0] and driver.text.count("AI ") == 5
            await driver.wait(0.6)
        assert "Revealed" in driver.text and "wins " in driver.text


async def test_folded_hands_are_shown_once_the_seed_is(at, house, player):
    turn = dictate(house, player, deal(house, player), "fold fold fold")

    def suits(driver):
        return sum(map("".join(driver.lines[1:17]).count, "♠♥♦♣")) - 1  # One is the badge's.

    async with at("holdem", STILL) as driver:
        assert suits(driver) == len(turn.view.cards)
        await driver.press("f")
        assert suits(driver) == 17


async def test_a_hand_that_is_left_waits_and_the_lobby_says_so(at, house, player, moves):
    async with at("holdem", STILL) as driver:
        await driver.press("space", "c", "s")
        assert "when this hand is over" in driver.text
        await driver.press("escape")
        assert "Hold'em: Round open" in driver.text and house.purse(player).in_play == 200_00
        await driver.click("Hold'em")
        await driver.press("c")
        assert moves() == ("call", "check")


async def test_a_move_from_a_stale_screen_is_refused_and_the_table_catches_up(at, house, player):
    async with at("holdem", STILL) as driver:
        await driver.press("space")
        play_on(house, player, house.poker.standing(player).open, call)
        await driver.press("f")
        assert "has moved on" in driver.text and "Deal (space)" in driver.text


async def test_the_loss_limit_counts_the_whole_stack(at, house, player):
    async with at("holdem", Preferences(animations=False, loss_limit=150_00)) as driver:
        await driver.press("space")
        assert "loss limit leaves 150.00" in driver.text and house.purse(player).in_play == 0
        await driver.click("max")
        await driver.press("space", "f", "space")
        assert house.purse(player).in_play == 150_00 and "your turn" in driver.text


async def test_the_coach_says_what_it_is_advises_and_reviews(at):
    async with at("holdem", STILL) as driver:
        await driver.press("space", "h")
        for words in "is a program", "Equity about", "Outs", "Pot odds 18%":
            assert words in driver.text
        await to_the_end(driver)
        assert "in 4 decisions, however the cards fell" in driver.text
        remarks = set()
        for _ in range(4):
            await driver.press("right")
            remarks.add(driver.lines[-3].partition(",")[0].strip())
        assert remarks == {"Preflop", "Flop", "Turn", "River"}


@pytest.mark.parametrize("size", [SMALL, (100, 30), LARGE])
async def test_the_worst_case_is_whole(at, house, player, size):
    seat_with(house, player, LARGEST, "allin " * 3)
    async with at("holdem", size=size) as driver:
        assert driver.text.count("AI ") == 5 and driver.text.count("all in ") == 3
        assert "4 All in" in driver.text and "f Fold" in driver.text
        await driver.press("4", "r")
        await driver.wait(60)
        assert driver.text.count("AI ") == 5 and "Main 3" in driver.text
        assert next(line for line in driver.lines if "Side" in line).count("·") == 4


@pytest.mark.parametrize("players", range(2, 7))
async def test_the_board_draws_at_any_size(at, house, player, players):
    play_on(house, player, deal(house, player, players=players), call)
    async with at("holdem") as driver:
        board = driver.app.screen.board
        for width, height in (1, 1), (9, 40), (200, 3), (56, 30), (77, 17), (90, 19), (250, 70):
            board.paint(surface := Surface(width, height, 0))
            text = "".join(cell[0] for row in surface.rows for cell in row)
            assert min(width, height) < 17 or text.count("AI ") == players - 1


async def test_the_verify_view_shows_all_52_cards_and_fails_on_another_seed(at, receipts):
    async with at("holdem", STILL, size=(140, 90)) as driver:
        await driver.press("space", "f", "v")
        assert TICKS in driver.text and "Your seed" not in driver.text
        assert all(card in driver.text for card in receipts()[0].outcome.cards)
        for _ in range(9):
            await driver.press("t")
            assert "seed breaks its commitment" in driver.text
        await driver.press("u", "3")
        assert f"default_rng({receipts()[0].server_seed})" in driver.app.clipboard


@pytest.mark.parametrize("moves", [None, 0, 1], ids=["a deck", "no moves", "a receipt"])
async def test_the_verifier_takes_a_deck_or_a_receipt(at, house, player, moves):
    receipt = dictate(house, player, deal(house, player, players=2), "fold").receipt
    record = json.loads(receipt.as_json())
    record |= {"rules": None} if moves is None else {"table_moves": record["table_moves"][:moves]}
    async with at(None, size=LARGE) as driver:
        await driver.app.push_screen(VerifierPage())
        await driver.settle()
        driver.app.post_message(events.Paste(json.dumps(record)))
        await driver.wait()
        assert "selfpoker:" in driver.text and ("AI medium" in driver.text) == (moves is not None)
        assert ("wrong payout" in driver.text) == (moves == 0)


async def test_history_replays_a_hand_move_by_move_and_gives_it_as_phh(at, house, player, tmp_path):
    bet(house, player, "dice")
    dictate(house, player, deal(house, player, players=2), "raise:6 call check raise:9 fold")
    async with at(None, STILL) as driver:
        await driver.press("h")
        assert "The rest fold: 12.00 is paid on 6.00." in driver.text and TICKS in driver.text
        await driver.press("h")
        assert tomllib.loads(driver.app.clipboard)["players"] == ["Cog (AI, medium)", "player"]
        await driver.press("x")
        driver.app.focused.value = str(path := tmp_path / "hands.phhs")
        await driver.press("enter")
        assert "1 receipt went" in driver.text and [*tomllib.loads(path.read_text())] == ["1"]
        await driver.press("p", "left")
        assert "bet 9.00" in driver.text and "on the flop, with 21.00 in the pot" in driver.text
        await driver.press("left", "left", "left")
        assert "raise 6.00" in driver.text and "Step 2 of 6" in driver.text


async def test_statistics_invent_no_return_even_for_a_hand_folded_for_nothing(at, house, player):
    play_on(house, player, deal(house, player), lambda view: "fold")
    async with at(None) as driver:
        await driver.press("h", "escape", "t")
        assert "no exact return" in driver.text and "odds say" not in driver.text
        bet(house, player, "dice", 100_00)
        await driver.press("escape", "t")
        assert "leaves it out. The odds say you lose 1.00" in " ".join(driver.text.split())


def test_the_kinds_of_hand_make_up_every_set_of_seven_cards():
    assert sum(count for _, count in HANDS.values()) == comb(52, 7)


@pytest.mark.parametrize("size", [SMALL, (120, 30), LARGE])
async def test_the_coach_takes_no_room_from_the_table(at, size):
    async with at("holdem", STILL, size) as driver:
        await driver.press("space")
        before = driver.app.screen.board.size
        await driver.press("h")
        assert "is a program" in driver.text and driver.app.screen.board.size == before
