"""What holds at every table in the lobby, whatever its game."""

import re
from itertools import cycle, islice

import pytest

from tests.ui.driving import STILL, TICKS
from tui_casino.games.credits import shown
from tui_casino.ui.tables.registry import LISTINGS

TABLES = [listing.game for listing in LISTINGS]
MOST_TURNS = 12


def around_the_board(driver):
    left, top, width, height = driver.app.screen.board.region
    return [
        line[:left] + line[left + width :] if top <= y < top + height else line
        for y, line in enumerate(driver.lines)
    ]


@pytest.mark.parametrize("table", TABLES)
async def test_a_round_is_played_by_the_mouse_alone_and_one_by_the_keys_alone(at, receipts, table):
    async def by_mouse():
        buttons = [text for text in ("f Fold", "(space)", "Cash out (c)") if text in driver.text]
        for text in buttons:
            if text in driver.text and not receipts():
                await driver.click(text)

    async def by_keys():
        await driver.press(next(keys))

    keys = cycle(("space", "f" if table == "holdem" else "space", "c"))
    async with at(table, STILL) as driver:
        for played, take_a_turn in enumerate((by_mouse, by_keys)):
            for _ in range(MOST_TURNS):
                await take_a_turn()
                await driver.wait(4)
                if len(receipts()) > played:
                    break
            assert len(receipts()) == played + 1 and f"Round {played}   {TICKS}" in driver.text


@pytest.mark.parametrize("table", TABLES)
async def test_nothing_around_the_board_tells_a_result_until_it_lands(at, house, player, table):
    async with at(table) as driver:
        flying = driver.app.screen.board.stage.flying
        for key in islice(cycle(("f" if table == "holdem" else "left", "space")), 4 * MOST_TURNS):
            await driver.press(key)
            await driver.wait(0.01 if flying else 2.1)
            if flying and flying[-1].outcome:
                break
            await driver.wait(flying[-1].lands - driver.clock.now() if flying else 0)
        last = flying[-1]
        await driver.wait(last.lands - driver.clock.now() - 0.01)
        receipt = next(r for r in house.archive.receipts(player) if r.nonce == last.seal.nonce)
        before, balance = "\n".join(around_the_board(driver)), house.purse(player).balance
        assert receipt.server_seed[:6] not in before and f"Round {receipt.nonce} " not in before
        assert not re.search(r"pays [\d,]+\.\d\d\.|is lost|is paid on", before)
        assert table == "holdem" or f"{shown(balance - receipt.payout)} virtual" in before
        await driver.wait(0.02)
        assert receipt.server_seed[:6] in driver.text and f"{shown(balance)} virtual" in driver.text
