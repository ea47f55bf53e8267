import pytest
from msgspec.structs import replace

from tests.ui.driving import STILL, TICKS, Driver
from tui_casino.games.registry import SOLO
from tui_casino.house.audit import Audit
from tui_casino.house.preferences import AutoPlan, Preferences, Setup
from tui_casino.strategy.staking import Staking
from tui_casino.ui.venue import Venue


def planned(table, staking, preferences=STILL, stake=1_00, **plan):
    return replace(preferences, setups={table: Setup(stake, {}, AutoPlan(staking, **plan))})


async def to_the_end(driver):
    for _ in range(200):
        if "Stop (space)" not in driver.text:
            return
        await driver.wait(8)
    raise AssertionError(driver.text)


@pytest.mark.parametrize("preferences", [Preferences(), STILL], ids=["animated", "still"])
@pytest.mark.parametrize("table", SOLO)
async def test_every_table_plays_its_plan_for_so_many_rounds(
    at, house, receipts, table, preferences
):
    moves = {"mines": ("A1", "C3"), "coinflip": ("tails",)}.get(table, ())
    async with at(table, planned(table, Staking(3), preferences, moves=moves)) as driver:
        await driver.press("a", "space")
        await to_the_end(driver)
        profit = sum(receipt.payout - receipt.wagered for receipt in receipts())
        assert len(receipts()) == 3 and "Auto: 3 rounds" in driver.text and TICKS in driver.text
        assert f"{(1_000_00 + profit) / 100:,.2f} virtual" in driver.text
    if table not in ("blackjack", "hilo"):
        step = {"pump": "pump", "chicken": "step", "tower": "drop", "coinflip": "tails"}.get(table)
        whole = (*(moves if table == "mines" else [step] * 2), "cashout")
        assert all(receipt.moves == whole[: len(receipt.moves)] for receipt in receipts())
    assert list(Audit(house.ledger).faults()) == []


async def test_a_typed_martingale_doubles_after_each_loss_and_stops_at_its_profit(at, receipts):
    async with at("limbo", STILL) as driver:
        await driver.press("a", *["tab"] * 3, *"x2", "tab", "5", "enter", "space")
        await to_the_end(driver)
        assert "The profit reached +5.00" in driver.text
    stakes = [1_00] + [1_00 if each.payout else 2 * each.stake for each in receipts()]
    assert [receipt.stake for receipt in receipts()] == stakes[:-1] and max(stakes) > 1_00


async def test_the_raised_stake_does_not_tell_a_result_before_it_lands(at):
    plan = planned("dice", Staking(on_win=50, on_loss=100), Preferences())
    async with at("dice", plan) as driver:
        await driver.press("a", "space")
        await driver.wait(0.5)
        assert "0 of 100, 0.00, at 1.00" in driver.text
        await driver.wait(0.3)
        assert "1 of 100" in driver.text and "at 1.00" not in driver.text


async def test_one_key_stops_it_and_does_nothing_else_and_an_open_round_is_handed_over(
    at, receipts
):
    async with at("pump", planned("pump", Staking(), Preferences())) as driver:
        await driver.press("a", "space")
        await driver.press("escape")
        await driver.wait(60)
        assert "Pump (space)" in driver.text and "990" not in driver.text and receipts() == []


async def test_with_no_animation_rounds_share_commits_and_a_key_gets_between_them(
    at, house, receipts
):
    commit, commits = house.ledger.commit, []
    async with at("dice", planned("dice", Staking(1_000_000))) as driver:

        def counting():
            commit()
            commits.append(driver.app.screen.sitting.totals.rounds)
            if commits[-1] == 500:
                driver.app.call_from_thread(driver.app.simulate_key, "x")

        house.ledger.commit = counting
        await driver.press("a", "space")
        await to_the_end(driver)
        played = len(receipts())
        assert 750 <= played <= 1500 and f"Auto: {played:,} rounds" in driver.text
        assert len(commits) < 12


@pytest.mark.parametrize("preferences", [Preferences(), STILL], ids=["animated", "still"])
async def test_it_stops_short_of_the_visits_loss_limit_and_at_an_empty_purse(
    at, house, player, preferences
):
    long_shot = {"limbo": Setup(300_00, {"target": "10000"})}
    for limit, said, left in (
        (700_00, "could lose more than 700", 400_00),
        (None, "the balance", 100_00),
    ):
        async with at("limbo", replace(preferences, setups=long_shot, loss_limit=limit)) as driver:
            await driver.press("a", "space")
            await to_the_end(driver)
            assert said in driver.text and house.purse(player).balance == left


async def test_mines_asks_for_its_tiles_and_takes_them_by_mouse(at):
    async with at("mines") as driver:
        await driver.click("a Auto", across=3)
        await driver.press("space")
        assert "choose the tiles" in driver.text
        for x in 30, 38, 46, 38:
            await driver.click_at(x, 3)
        assert "A1 A3" in driver.text


async def test_a_salvo_is_checked_whole_and_each_case_can_be_walked_through(at, receipts):
    async with at("cases", STILL) as driver:
        await driver.press("up", "up", "space")
        assert f"Rounds 0–2   {TICKS}" in driver.text and len(receipts()) == 3
        await driver.press("v", "n")
        assert "Verify round 1" in driver.text and TICKS in driver.text
        await driver.press("escape")
        assert "Open (space)" in driver.text


async def test_on_a_server_it_leaves_the_ledger_to_others_between_small_commits(
    house, player, receipts
):
    remote = Driver(house, player, "dice", planned("dice", Staking(1000)), Venue(environ={}))
    async with remote.running() as driver:
        await driver.press("a", "space")
        await driver.wait(0.2)
        assert len(receipts()) == 25
        await driver.wait(0.1)
        assert len(receipts()) == 50


async def test_the_cash_out_key_marks_no_tile_for_auto_bet(at):
    async with at("mines") as driver:
        await driver.press("a")
        before = driver.app.screen.sitting.plan
        await driver.press("c")
        assert "No round is open" in driver.text and driver.app.screen.sitting.plan == before
