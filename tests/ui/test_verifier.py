import asyncio
import json
import threading

import pytest
from textual import events

from tests.support import DATA, bet, sha256, vectors
from tests.ui.driving import TICKS
from tests.ui.scenes.proofs import paste
from tests.verify.samples import SEED, STAKE_SEED, dice, load
from tests.verify.test_schemes import crash
from tui_casino.fair import chain
from tui_casino.games.schemes import DRAWS
from tui_casino.house import journal
from tui_casino.ui.screens.verify import VerifyPage
from tui_casino.ui.venue import Venue
from tui_casino.ui.widgets.record_form import RecordForm
from tui_casino.verify.causes import ADVICE

SAMPLES = {
    (record["scheme"], record["game"]): record
    for record in (*vectors("words"), *load("floats"), crash("bustabit"))
}
LONG = crash("stake", links=200_001)


def flowing(driver):
    return " ".join(driver.text.replace("│", " ").split())


async def open_file(driver, path):
    await driver.click("JSON Lines, JSON")
    await paste(str(path))(driver)
    await driver.press("enter")


@pytest.mark.parametrize("scheme", ["words", "floats", "chain"])
async def test_a_record_of_every_game_is_shown_step_by_step(at, scheme):
    async with at(None, size=(140, 40)) as driver:
        await driver.press("v")
        for record in (record for key, record in SAMPLES.items() if key[0] == scheme):
            await paste(record)(driver)
            assert "✓ result" in driver.lines[1], record
            await driver.press("escape")


@pytest.mark.parametrize(
    "record",
    [
        {"scheme": "floats", "game": "dice", "nonce": 0},
        {"scheme": "floats", "game": "hilo", "nonce": 0, "params": {"deal": 10_000}},
        {"game": "cases", "nonce": 0},
        {"game": "roulette", "nonce": 0},
    ],
    ids=lambda record: record["game"],
)
async def test_a_record_with_no_claim_and_the_fewest_params_is_computed(at, record):
    async with at(None) as driver:
        await driver.press("v")
        await paste(record | {"server_seed": SEED, "client_seed": ""})(driver)
        await driver.press("a", "end")
        assert "no commitment was checked" in driver.lines[1] and "=" in driver.lines[1]


async def test_the_form_offers_every_scheme_and_game_whole_at_80_by_24(at):
    async with at(None) as driver:
        await driver.press("v")
        form, offered = driver.app.screen.query_one(RecordForm), set()
        for scheme in {scheme for scheme, _ in DRAWS}:
            while form.read()["scheme"] != scheme:
                await driver.click("‹")
            await driver.click("Game  ", 14)
            while (key := (scheme, form.read()["game"])) not in offered:
                offered.add(key)
                assert "are used too" in driver.text and "Or open a file" in driver.text
                await driver.click("Game  ", 14)
        assert offered == set(DRAWS)


async def test_the_fields_give_the_float_the_roll_and_a_range(at):
    async with at(None, size=(140, 40)) as driver:
        await driver.press("v", "down", "down", "down")
        await paste(SEED)(driver)
        await driver.press("down", "down", *"my-client-seed", "enter")
        assert "0.91123" in driver.text and "roll=91.13" in driver.lines[1]
        await driver.press("escape", "up", "up", "up", "right", "enter")
        assert "multiplier=1.08" in driver.lines[1]
        await driver.press("escape", "left", *["down"] * 4, *f"0-{2**63 - 1}", "enter", "end")
        assert f"{2**63 - 1}   roll={dice(2**63 - 1)['outcome']['roll']:.2f}" in driver.text
        await driver.press("home", "down", "enter")
        assert "Verify round 1" in driver.text


async def test_a_paste_that_comes_as_keys_is_taken_whole(at, house, player):
    receipt = bet(house, player, "dice").receipt.as_json()
    async with at(None) as driver:
        await driver.press("v")
        text = json.dumps(json.loads(receipt), indent="\t")
        names = {"\n": "enter", "\t": "tab"}
        for char in text:
            driver.app.post_message(events.Key(names.get(char, char), char))
        await driver.settle()
        while driver.app._held or driver.app._awaited:
            await driver.settle()
        assert "♠ Verifier" in driver.text
        await driver.wait(1)
        assert TICKS in driver.text


async def test_each_slip_is_explained_with_what_to_try(at):
    async with at(None) as driver:
        await driver.press("v")
        for record in load("mismatches"):
            await paste(record)(driver)
            assert f"Try this: {ADVICE[record['expected_cause']][:40]}" in flowing(driver)
            await driver.press("escape")


async def test_a_report_is_copied_and_saved_when_nothing_explains_it(at, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at(None) as driver:
        await driver.press("v")
        await paste(dice(0) | {"outcome": {"roll": 12.34}})(driver)
        await driver.press("k", "x", "x")
        report = driver.app.clipboard
    assert all(part in report for part in (SEED, "roll=91.13", "roll=12.34"))
    assert (tmp_path / "mismatch-report-2.txt").read_text("utf-8") == report + "\n"


async def test_a_file_is_summed_up_and_its_failures_are_gone_through(at, tmp_path):
    records = [dice(0), dice(1), dice(1), dice(4) | {"nonce": 5}, dice(8) | {"nonce": 6}, {}]
    (file := tmp_path / "bets.jsonl").write_text("\n".join(map(json.dumps, records)))
    async with at(None, size=(140, 40)) as driver:
        await driver.press("v")
        await open_file(driver, file)
        for said in "3 ok, 2 mismatch, 1 invalid", "skips 3 nonces: 2-4", "repeats 1 nonce: 1":
            assert said in driver.text
        await driver.press("down", "down", "enter")
        assert "nonce 4, not 5" in driver.text
        await driver.press("n")
        assert "nonce 8, not 6" in driver.text


async def test_the_journal_fills_in_an_archive_and_learns_what_was_checked(at, house, player):
    with house.ledger.transaction():
        journal.note(house, player, sha256(STAKE_SEED), "", "stake")
        journal.reveal(house, player, STAKE_SEED)
    async with at(None) as driver:
        await driver.press("v")
        await open_file(driver, DATA / "stake-archive-flat.json")
        (noted,) = journal.notes(house, player)
        assert f"{journal.as_row(noted)['checked']} ok" in driver.text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hello", "Invalid: it is neither JSON"),
        ("\n", "no records"),
        (
            json.dumps(dice(0) | {"server_seed": None}),
            "◌ Unchecked: the server seed is not revealed",
        ),
        ("x" * (2**20 + 1), "at most 1 MB"),
    ],
    ids=["text", "empty", "sealed", "long"],
)
async def test_what_cannot_be_checked_is_said_in_place(at, text, said):
    async with at(None) as driver:
        await driver.press("v")
        await paste(text)(driver)
        assert said in driver.text


@pytest.mark.parametrize(("name", "said"), [("gone", "no such file"), ("", "not a file")])
async def test_a_file_that_cannot_be_read_is_named(at, tmp_path, name, said):
    async with at(None) as driver:
        await driver.press("v")
        await open_file(driver, tmp_path / name)
        assert said in driver.text


async def test_a_seed_with_escape_codes_is_used_but_never_shown(at):
    async with at(None) as driver:
        await driver.press("v")
        await paste(dice(0, client="\x1b[2J[bold]"))(driver)
        assert "✓ result" in driver.text and "\x1b" not in driver.text
        assert r"\x1b[2J[bold]" in driver.text


@pytest.mark.parametrize("venue", [Venue(environ={}), Venue(kiosk=True)], ids=["ssh", "kiosk"])
async def test_a_visitor_touches_no_file_and_walks_no_endless_chain(
    at, venue, tmp_path, monkeypatch
):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    async with at(None) as driver:
        driver.app.venue = venue
        await driver.press("f", "j", "x", "enter", "escape", "escape", "v")
        assert "♠ Verifier" in driver.text and "open a file" not in driver.text
        await paste(LONG | {"params": LONG["params"] | {"links": 2_000_001}})(driver)
        assert "at most 2,000,000" in driver.text
        await paste(dice(0) | {"outcome": {"roll": 12.34}})(driver)
        await driver.press("x")
    assert list(folder.iterdir()) == []


async def test_the_screen_answers_during_a_long_chain_and_can_stop_it(at, monkeypatch):
    walking, released, strides = threading.Event(), threading.Event(), []

    def stride(text, links):
        strides.append(links)
        walking.set()
        assert released.wait(30)
        return text

    async with at(None) as driver:
        await driver.press("v")
        with monkeypatch.context() as patch:
            patch.setattr(chain, "_stride", stride)
            driver.app.post_message(events.Paste(json.dumps(LONG)))
            await asyncio.to_thread(walking.wait, 30)
            await driver.pilot.press("escape")
            await driver.settle()
            assert "Stopped" in driver.text
            released.set()
            await paste(dice(0))(driver)
        assert len(strides) == 1
        await driver.press("escape")
        await paste(LONG)(driver)
        assert isinstance(driver.app.screen, VerifyPage) and "✓ seed matches" in driver.text
