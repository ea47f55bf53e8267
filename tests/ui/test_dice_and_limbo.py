from decimal import Decimal

import pytest

from tests.ui.driving import Driver


async def frames(house, player, table, wanted, times):
    """The board at each of those moments of a first round, and the screen once it has landed."""
    async with Driver(house, player, table).running() as driver:
        await driver.rig(wanted)
        await driver.press("space")
        pictures = []
        for time in times:
            await driver.wait(time - driver.clock.now())
            pictures.append([list(strip.crop(24, 80)) for strip in driver.strips[1:19]])
        await driver.wait()
        return pictures, driver.text


@pytest.mark.parametrize(
    ("table", "lost", "won", "times"),
    [
        ("dice", lambda o: o.roll >= 90, lambda o: o.roll < 10, (0.1, 0.25)),
        (
            "limbo",
            lambda o: Decimal("1.9") < o.multiplier < 2,
            lambda o: o.multiplier > 50,
            (0.3, 0.6),
        ),
    ],
)
async def test_a_win_and_a_loss_leave_alike(house, player, table, lost, won, times):
    losing, after_loss = await frames(house, player, table, lost, times)
    winning, after_win = await frames(house, player, table, won, times)
    assert losing == winning and losing[0] != losing[1]
    assert "  lost " in after_loss and "★ pays" in after_win
