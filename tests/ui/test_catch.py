import threading

from msgspec.structs import replace

from tests.ui.driving import LARGE, STILL
from tests.ui.scenes.catch import against, until_a_round_fails
from tui_casino.house.preferences import Preferences
from tui_casino.ui.lessons import catch_case

BANNER = "PRACTICE HOUSE · It may be cheating"
SIGNS = {"breaks its commitment": "2", "wrong result": "3", "wrong payout": "4"}


async def deduce(driver):
    """The number of the charge, from nothing but what the screens show."""
    if "✓ Every round passes" in driver.text:
        return "6" if "✗ too few" in driver.text else "1"
    if any("V" in line and "○" in line and "void" not in line for line in driver.lines):
        return "5"
    await driver.press("v")
    number = next(number for sign, number in SIGNS.items() if sign in driver.text)
    await driver.press("escape")
    return number


def books(house):
    return [line for line in house.ledger._connection.iterdump() if '"accounts"' not in line]


async def test_the_lesson_from_start_to_finish_keeps_nothing_but_progress(at, house, player):
    before, threads = books(house), threading.active_count()
    async with at(None) as driver:
        await against()(driver)
        for number in range(1, 7):
            assert f"House {number} of 6" in driver.text and "1,000.00 virtual" in driver.text
            await driver.press("b")
            await driver.press("a", await deduce(driver), "enter")
            assert "✓ CAUGHT" in driver.text or "✓ CLEARED" in driver.text
            await driver.press("enter")
        assert "Question 1 of 2" in driver.text and BANNER not in driver.text
        await driver.press("2", "enter", "3", "enter")
        assert "♠ Lobby" in driver.text and "1,000.00 virtual" in driver.text
        kept = await driver.visit.preferences()
    assert sorted(kept.tricks) == ["misreport", "predict", "short", "swap", "void"]
    assert replace(kept, tricks=()) == Preferences(lessons={"catch": 2})
    assert books(house) == before and house.purse(player).balance == 1_000_00
    assert threading.active_count() <= threads + 3, "a practice house's writer was left running"


async def test_the_real_screens_play_under_the_banner_and_outside_the_loss_limit(at, receipts):
    limited = replace(STILL, loss_limit=1_00)
    async with at(None, limited) as driver:
        await against("void")(driver)
        await driver.press("l", "+")
        await until_a_round_fails(driver)
        assert "the round is void" in driver.text and BANNER in driver.text
        for key in "v", "y":
            await driver.press(key)
            assert BANNER in driver.text
            await driver.press("escape")
        await driver.press("a", "space", "escape")
        for key, shown in ("t", "Limbo"), ("h", "Verify all"):
            await driver.press(key)
            assert BANNER in driver.text and shown in driver.text
            await driver.press("escape")
        await driver.press("escape", "h")
        assert "Every round that you finish" in driver.text and BANNER not in driver.text
        assert driver.app.tab.totals.rounds == 0 and driver.app.preferences == limited
    assert receipts() == []


async def test_an_accusation_needs_evidence_and_a_wrong_one_is_final(at):
    async with at(None) as driver:
        await against("short")(driver)
        await driver.press("a")
        assert "You need evidence" in driver.text
        await driver.press("b", "a", "2", "enter")
        assert "IT GOT AWAY" in driver.text and "kept 5%" in driver.text
        await driver.press("escape")
        assert "a Go on" in driver.text and "a Accuse" not in driver.text
        await driver.press("a")
        assert "House 2 of 6" in driver.text and driver.app.preferences.tricks == ()


async def test_leaving_in_the_middle_of_the_quick_bets_is_harmless(at, monkeypatch):
    monkeypatch.setattr(catch_case, "AT_A_TIME", 1)
    async with at(None) as driver:
        await against()(driver)
        driver.app.screen.action_sample()
        await driver.pilot.press("escape")
        await driver.pilot.pause()
        assert "♠ Lobby" in driver.text


async def test_a_voided_win_is_explained_in_plain_words(at):
    async with at(None, size=LARGE) as driver:
        await against("void")(driver)
        await driver.press("b", "v")
        assert "The house called off a round that was already over" in driver.text
        assert "1.00 × 1.98 = 1.98" in driver.text and "illegal" not in driver.text
        assert "n Earlier round" in driver.text


async def test_a_swapped_seed_gets_no_advice_about_copying_from_a_site(at):
    async with at(None, size=LARGE) as driver:
        await against("swap")(driver)
        await driver.press("b", "v")
        assert "broken-commitment" in driver.text and "Try this" not in driver.text


async def test_one_escape_too_many_does_not_lose_the_houses_judged(at):
    async with at(None) as driver:
        await against("short")(driver)
        await driver.press("b", "a", "4", "enter", "enter")
        for _ in range(2):
            await driver.press("t", "escape", "escape")
            assert "House 2 of 6" in driver.text and "restart at house 1." in driver.text
        await driver.press("escape")
        assert "♠ Lobby" in driver.text
