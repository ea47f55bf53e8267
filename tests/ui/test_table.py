import sqlite3

import pytest
from msgspec.structs import replace
from textual import events

from tests.support import bet, hidden_mines, known_seeds, move, pending_seed, sha256
from tests.ui.driving import LARGE, STILL, TICKS, Driver
from tui_casino.games.credits import shown
from tui_casino.games.registry import GAMES
from tui_casino.ledger.accounts import MINT, Cause
from tui_casino.ui import orderly


async def steer_to(driver, tile):
    row, column = divmod(driver.app.screen.board.cursor, 5)
    down, right = ("ABCDE".index(tile[0]) - row) % 5, (int(tile[1]) - 1 - column) % 5
    await driver.press(*["down"] * down, *["right"] * right)


async def test_a_newcomer_sees_a_round_verified_in_three_keys(at, receipts):
    async with at(None) as driver:
        await driver.press("enter", "space", "v")
        assert TICKS in driver.text and receipts()[0].server_seed in driver.text


@pytest.mark.parametrize("table", ["dice", "limbo", "plinko"])
async def test_a_result_is_stored_first_and_nothing_tells_it_before_it_lands(
    at, house, player, receipts, table
):
    async with at(table, size=LARGE) as driver:
        for played in range(5):
            seed, before = pending_seed(house, player, table), house.purse(player).balance
            assert f"Next round is sealed by {sha256(seed)}" in driver.text
            await driver.press("space")
            await driver.wait(0.15)
            assert receipts()[played].server_seed == seed and seed not in driver.text
            assert f"{shown(before - 1_00)} virtual" in driver.text
            assert f"Round {played} " not in driver.text and f"#{played}" not in driver.text
            await driver.wait()
            assert f"Round {played}   {TICKS}" in driver.text and seed in driver.text
            assert f"{shown(house.purse(player).balance)} virtual" in driver.text
        assert any(receipt.payout for receipt in receipts())


async def test_a_tile_in_mid_turn_looks_the_same_over_a_gem_and_a_mine(at):
    pictures = []
    async with at("mines") as driver:
        for mines_or_gems in 0, 1:
            await driver.rig(lambda field, mined=not mines_or_gems: (12 in field.mines) == mined)
            await driver.press("space", "space")
            await driver.wait(0.29)
            pictures.append([list(strip.crop(24, 80)) for strip in driver.strips[1:19]])
            await driver.wait()
            assert ("is a mine" in driver.text) != mines_or_gems
    assert pictures[0] == pictures[1]


async def test_a_key_skips_the_animation_and_bets_nothing(at, receipts):
    async with at("dice") as driver:
        await driver.press("space", "space")
        assert "Round 0" in driver.text and len(receipts()) == 1
        await driver.press("space", "x")
        assert "Round 1" in driver.text


async def test_plinko_takes_many_balls_but_never_stakes_hidden_winnings(at, receipts):
    async with at("plinko") as driver:
        await driver.press("tab", *"250", "enter", *["space"] * 5, gap=0.03)
        assert len(receipts()) == 4 and "more than the balance of 0.00" in driver.text
        assert "Refill" not in driver.text


@pytest.mark.parametrize("preferences", [None, STILL], ids=["animated", "still"])
async def test_a_held_key_never_bets_again_after_a_bust(at, house, player, preferences):
    async with at("mines", preferences) as driver:
        await driver.press("space")
        await steer_to(driver, hidden_mines(house, player)[0][0])
        await driver.press("space")
        await driver.press("space", gap=0.5)
        await driver.press(*["space"] * 25, gap=0.04)
        assert "is a mine" in driver.text and house.purse(player).in_play == 0
        await driver.press("space", gap=0.3)
        assert house.purse(player).in_play == 1_00


async def test_the_panel_checks_against_the_commitment_that_it_showed(at, house, player):
    async with at("dice", STILL) as driver:
        honest = house.bet

        def swapping(player, game, slip):
            house.ledger.execute(
                "UPDATE spots SET server_seed = 'x', commitment = ? WHERE game = 'dice'",
                [sha256("x")],
            )
            return honest(player, game, replace(slip, commitment=sha256("x")))

        house.bet = swapping
        await driver.press("space")
        assert "✗ seed breaks its commitment" in driver.text


async def test_the_panel_notices_a_house_that_ignores_the_client_seed(at, house):
    async with at("dice", STILL) as driver:
        honest = house.bet
        house.bet = lambda player, game, slip: honest(player, game, replace(slip, client_seed="x"))
        await driver.press("space")
        assert "✗ wrong result" in driver.text


async def test_an_own_seed_stays_text_and_serves_one_bet(at, receipts):
    async with at("dice", STILL) as driver:
        await driver.press("y", *"[/x] 運", "enter", "space")
        assert "Your seed [/x] 運" in driver.text
        await driver.press("v", "escape", "space")
        assert [r.client_seed for r in receipts()] == ["[/x] 運", known_seeds("client", 16)()]


async def test_a_seed_spent_by_another_terminal_refuses_the_bet_and_voids_an_own_seed(
    at, house, player, receipts
):
    async with at("dice", STILL) as driver:
        await driver.press("y", "a", "enter")
        bet(house, player, "dice")
        await driver.press("space")
        assert "no bet was made" in driver.text and len(receipts()) == 1
        await driver.press("space")
        assert receipts()[1].client_seed != "a" and f"Round 1   {TICKS}" in driver.text


async def test_an_open_round_is_marked_and_resumes_where_it_was(at, house, player, receipts):
    turn = bet(house, player, "mines", 10_00, mines=5)
    tile = hidden_mines(house, player)[1][0]
    move(house, player, turn, tile)
    async with at(None) as driver:
        assert "Mines: Round open" in driver.text
        await driver.press("down", "enter")
        assert "Cash out 12.37" in driver.text
        await driver.press("+")
        assert "cannot change" in driver.text
        await driver.press("c", "v")
        assert TICKS in driver.text and "kept no copy" in driver.text
    assert (receipts()[0].moves, receipts()[0].payout) == ((tile, "cashout"), 12_37)


@pytest.mark.parametrize(
    ("typed", "reason"),
    {"-50": "at least", "nan": "plain number", "0.001": "two decimals"}.items(),
)
async def test_a_bad_stake_says_why_and_no_bet_is_made_in_its_place(at, receipts, typed, reason):
    async with at("dice") as driver:
        await driver.press("tab", *typed)
        await driver.click("Roll (space)")
        assert reason in driver.text and receipts() == []


async def test_a_field_gives_the_keys_back_on_enter_or_escape(at, receipts):
    async with at("dice", STILL) as driver:
        await driver.press("tab", *"2,5", "enter", "space", "tab", "9", "escape", "space")
    assert [receipt.stake for receipt in receipts()] == [2_50, 2_50]


async def test_dices_target_chance_and_multiplier_are_linked(at):
    async with at("dice") as driver:
        await driver.press(*["tab"] * 5, *"x9.9", "enter")
        assert "Target ‹ 10.00" in driver.text and "Chance   10.00%" in driver.text
        await driver.press("up", *["tab"] * 4, *"25", "enter")
        assert "over 74.99" in driver.text and "×3.9600" in driver.text


async def test_the_stake_and_params_are_remembered_in_the_next_visit(at):
    async with at("plinko") as driver:
        await driver.press("+", "left", "up")
        preferences = await driver.visit.preferences()
    async with at("plinko", preferences) as driver:
        assert all(text in driver.text for text in ("2.00", "‹ 15", "‹ high"))


async def test_the_mouse_alone_is_enough(at, house, player, receipts):
    async with at(None, STILL) as driver:
        for text in "Mines", "2×", "›", "Start (space)":
            await driver.click(text)
        tile = hidden_mines(house, player)[1][0]
        await driver.click_at(22 + 8 * int(tile[1]), 3 + 3 * "ABCDE".index(tile[0]))
        for text in "Cash out (c)", "shows every step", "Back", "Lobby", "Dice":
            await driver.click(text)
        await driver.click_at(28 + 47 // 4 + 1, 15)
        await driver.click("Stake", across=15)
        await driver.press("end", *["backspace"] * 4, "7")
        await driver.click("Roll (space)")
    mines, dice = receipts()
    assert (mines.stake, mines.params.mines, mines.moves) == (2_00, 4, (tile, "cashout"))
    assert (dice.stake, dice.params.target) == (7_00, 27)


async def test_a_refill_is_offered_only_when_it_is_allowed(at, house, player):
    async with at("limbo", STILL) as driver:
        await driver.press("r")
        assert "under 100.00" in driver.text and "r Refill" not in driver.text
        await driver.press(*["tab"] * 2, *"10000", "enter")
        await driver.click("max")
        await driver.press("space")
        await driver.press("space")
        assert "the balance of 0.00: r refills it, free." in driver.text
        await driver.click("r Refill")
        assert "1,000.00 virtual" in driver.text and "-1,000.00" in driver.text


async def test_a_full_disk_is_said_in_place_and_shows_nothing_of_the_round(at, house, receipts):
    def full():
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    async with at("dice", STILL) as driver:
        before, house.ledger.commit = driver.lines, full
        await driver.press("space")
        changed = [line for line in driver.lines if line not in before]
        assert len(changed) == 1 and "disk is full" in changed[0] and receipts() == []


async def test_editing_any_seed_in_the_verify_view_fails_the_check_until_it_is_undone(at):
    async with at("dice", STILL) as driver:
        await driver.press("space", "v", "e", "backspace", "delete", "x", "escape")
        assert "✗ seed breaks its commitment" in driver.text
        await driver.press("u", "e", "tab", "x", "enter")
        assert "✓ seed matches" in driver.text and "✗ wrong result" in driver.text
        await driver.press("u", "e", "tab", "tab", "q", "enter")
        assert "nonce must be" in driver.text and "✓" not in driver.text
        await driver.press("u")
        assert TICKS in driver.text


async def test_the_verify_view_copies_the_receipt_and_the_commands(at, receipts):
    async with at("dice", STILL) as driver:
        await driver.press("space", "v", "t", "r")
        assert driver.app.clipboard == receipts()[0].as_json()
        await driver.press("u", "1")
        assert f"sha256(b'{receipts()[0].server_seed}')" in driver.app.clipboard


@pytest.mark.parametrize("table", [name for name in GAMES if name != "holdem"])
async def test_the_largest_amounts_and_a_wide_name_fit_80_by_24(house, table):
    with house.ledger.transaction():
        player = house.admit("運" * 20)
        house.ledger.accounts.move(MINT, player.id, 5_148_297_000_000_00, Cause.REFILL)
    async with Driver(house, player, table, STILL).running() as driver:
        await driver.click("max")
        await driver.press("space")
        assert {strip.cell_length for strip in driver.strips} == {80}
        assert f"{shown(house.purse(player).balance)} virtual credits" in driver.lines[0]
        assert "1,000,000.00" in driver.lines[2] and "esc Lobby" in driver.lines[-1]


async def test_a_wide_name_lines_up(house):
    with house.ledger.transaction():
        player = house.admit("運[/x]運")
    async with Driver(house, player).running() as driver:
        assert "運[/x]運" in driver.lines[0] and driver.lines[0].endswith("no cash value ")
        assert driver.strips[0].cell_length == 80


async def test_a_small_terminal_is_told_what_is_needed_and_takes_no_blind_bet(at, receipts):
    async with at("dice", size=(79, 24)) as driver:
        await driver.press("space")
        assert "at least 80×24" in driver.text and receipts() == []
        await driver.pilot.resize_terminal(80, 24)
        await driver.settle()
        assert "Roll (space)" in driver.text


async def test_too_many_keys_at_once_keep_their_start_and_are_told_of(at, monkeypatch):
    monkeypatch.setattr(orderly, "MOST_HELD", 4)
    async with at("dice") as driver:
        await driver.press("y")
        for letter in "abcdefghijklmnop":
            driver.app.post_message(events.Key(letter, letter))
        for _ in range(5):
            await driver.settle()
        assert driver.app.focused.value.startswith("abcde")
        (notice,) = driver.app._notifications
        assert "some were lost" in notice.message


async def test_keys_that_arrive_together_fill_two_fields_and_then_bet(at, receipts):
    async with at("dice", STILL) as driver:
        for key in ["tab", *"12", "tab", *"25", "enter", "space"]:
            driver.app.post_message(events.Key(key, " " if key == "space" else None))
        for _ in range(20):
            await driver.settle()
        assert [(r.stake, r.params.target) for r in receipts()] == [(12_00, 25)]


async def test_a_key_that_is_still_being_followed_when_the_app_ends_is_let_go(at):
    async with at("dice") as driver:
        app, screen = driver.app, driver.app.screen
    app._awaited = passed = app.Passed(screen, screen, 2)
    await app.on_orderly_app_passed(passed)
    assert not app.screen_stack and app._awaited is passed
