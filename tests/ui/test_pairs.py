import csv

import pytest
from msgspec.structs import replace

from tests.support import bet, bet_on_pair, pair_secrets, rotate, sha256
from tests.ui.driving import STILL, TICKS
from tests.ui.scenes.proofs import NOTED, paste
from tests.verify.samples import SEED
from tui_casino.house.audit import Audit
from tui_casino.ui.screens.lobby import DOORS

PAIRED = replace(STILL, seed_pair=True)


async def test_a_round_is_sealed_until_the_rotation_that_its_panel_offers(at, ledger):
    async with at("dice", PAIRED) as driver:
        await driver.press("space", "space")
        assert "Round 1   ◌ sealed" in driver.text and "✓" not in driver.text
        secrets, seen = pair_secrets(ledger), driver.text
        await driver.press("v")
        assert sha256(secrets[0]) in driver.text and sha256(secrets[1]) in driver.text
        assert not any(seed[:6] in seen + driver.text for seed in secrets)
        await driver.press("r", *"lucky", "enter")
        assert "2 bets checked" in driver.text and "Your seed lucky" in driver.text
        await driver.press("escape")
        assert f"Round 1   {TICKS}" in driver.text
        await driver.press("v")
        assert "this screen's own copy" in driver.text and secrets[0] in driver.text


async def test_a_house_that_swaps_the_seed_is_caught_by_the_screens_own_copy(at, ledger):
    async with at("limbo", PAIRED) as driver:
        await driver.press("space", "y")
        for table in "pairs", "rounds":
            ledger.execute(f"UPDATE {table} SET server_seed = 'x'")
        await driver.press("r", "enter")
        assert "does not hash to the commitment that was shown" in driver.text
        await driver.press("escape")
        assert "✗ seed breaks its commitment" in driver.text


@pytest.mark.parametrize("begins_paired", [True, False])
async def test_an_open_round_keeps_its_scheme_when_the_setting_changes(
    at, house, player, receipts, begins_paired
):
    (bet_on_pair if begins_paired else bet)(house, player, "mines", mines=24)
    async with at("mines", replace(STILL, seed_pair=not begins_paired)) as driver:
        await driver.press("space", "space", "space", gap=2)
    schemes = ["floats", "words"]
    assert [receipt.scheme for receipt in receipts()] == schemes[:: 1 if begins_paired else -1]


async def test_the_screen_refuses_to_rotate_with_mines_open(at):
    async with at("mines", PAIRED) as driver:
        await driver.press("space", "y", "r", "enter")
        assert "Finish your round of Mines first" in driver.text


@pytest.mark.parametrize("table", ["dice", "limbo"])
async def test_settings_that_are_changed_on_a_pair_pay_as_the_replay_does(at, house, table):
    async with at(None, STILL) as driver:
        await driver.press("s", "down", "down", "right", "escape", "1" if table == "dice" else "2")
        await driver.press("right", "up", "space", "space", "space")
        params = driver.app.screen.sitting.stage.params
        assert type(params) is driver.app.screen.sitting.game.params_type
        await driver.press("escape", "f", "s", "escape", "enter" if table == "dice" else "2")
        assert driver.app.screen.sitting.game.scheme == "words"
        assert driver.app.screen.sitting.stage.params.target == params.target
    assert list(Audit(house.ledger).faults()) == []


@pytest.mark.parametrize("animations", [True, False])
async def test_auto_bet_counts_each_bet_on_a_pair_by_itself(at, receipts, animations):
    async with at("plinko", replace(PAIRED, animations=animations)) as driver:
        sitting = driver.app.screen.sitting
        sitting.plan = replace(sitting.plan, staking=replace(sitting.plan.staking, rounds=3))
        await driver.press("a", "space")
        for seconds in 0.3, 0.3, 0.3, 10, 10:
            await driver.wait(seconds)
        assert "Auto: 3 rounds" in driver.text and "Round 2   ◌" in driver.text
        assert sitting.last[0].promise
    assert [receipt.nonce for receipt in receipts()] == [0, 1, 2]


async def test_another_terminals_bets_and_rotation_are_caught_up_with(at, house, player):
    async with at("dice", PAIRED) as driver:
        bet_on_pair(house, player, "limbo")
        await driver.press("space")
        rotate(house, player)
        await driver.press("space")
        assert "no longer waits" in driver.text and f"Round 1   {TICKS}" in driver.text


async def test_history_says_sealed_and_never_fault(at, house, player):
    bet(house, player, "dice")
    bet_on_pair(house, player, "plinko")
    async with at(None, STILL) as driver:
        seen = []
        for keys in ["h"], ["p"], ["escape", "a"]:
            await driver.press(*keys)
            seen.append(driver.text)
        assert all("sealed" in text.lower() and "✗" not in text for text in seen)
        assert "REPLAY" in seen[1] and "1 round checked afresh" in seen[2]
        await driver.press("v", "r", "enter", "escape")
        assert TICKS in driver.text


async def test_the_journal_notes_objects_reveals_and_exports(at, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at(None) as driver:
        await driver.press("j")
        assert "outside the casino" in driver.text
        for step in *NOTED, "r", paste(SEED[:-1]), "enter":
            await (step(driver) if callable(step) else driver.press(step))
        assert "not the seed that was noted on 2027-01-01" in driver.text
        await driver.press(SEED[-1], "enter")
        assert "✓ revealed" in driver.text
        await driver.press("x", "enter", "x", "enter")
        assert "exists already" in driver.text
        await driver.press("escape", "v", "enter")
        assert "roll=91.13" in driver.text
        await driver.press("escape", "escape", "d", "y", "enter")
        assert "stake" not in driver.text
    (row,) = csv.DictReader((tmp_path / "casino-journal.csv").read_text().splitlines())
    assert (row["commitment"], row["server_seed"]) == (sha256(SEED), SEED)


async def test_the_journal_checks_our_pair_again(at, house, player):
    bet_on_pair(house, player, "dice")
    rotate(house, player)
    async with at(None) as driver:
        await driver.press("j", "v")
        assert "once its seed is revealed" in driver.text
        await driver.press("down", "v")
        assert "0; 1 bet checked" in driver.text


@pytest.mark.parametrize("size", [(80, 24), (119, 30), (120, 30), (140, 40)])
async def test_every_door_is_in_sight(at, size):
    async with at(None, size=size) as driver:
        foot = " ".join(driver.lines[-2:])
        assert all(door.label in foot or (door.brief and door.brief in foot) for door in DOORS)
        assert "q Quit" in foot and "…" not in foot
        await driver.click("Journal")
        assert "♠ Journal" in driver.text
