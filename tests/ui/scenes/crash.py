from tests.company import join
from tests.support import rig_room
from tests.ui.scenes import TEN, scene

FRIENDS = {"ada": (25_00, "1.5"), "grace": (5_00, "2.4"), "linus": (50_00, "20")}
THRONG = {f"a-long-name-no-{n:05}": (1_000_00, f"{1.1 + n * n / 11:.2f}") for n in range(99)}


def crashing_at(low, high):
    """Opens the table, since a room is rigged before anyone enters it."""

    async def step(driver):
        rig_room(driver.house, "crash", lambda flight: low <= flight.multiplier <= high)
        await driver.app.action_open_table("crash")
        await driver.settle()

    return step


def joined_by(bets):
    async def step(driver):
        *guests, _ = await join(driver.floor, "crash", *bets, "watcher")
        for guest, (stake, target) in zip(guests, bets.values(), strict=True):
            await guest.bet(stake, auto=target)
        await driver.settle()

    return step


PAST = ("space", 70, 1) * 3
ABOARD = (crashing_at(4, 5), *TEN, joined_by(FRIENDS), "space")
scene("crash-before", "crash", *TEN, *PAST, *["right"] * 4, joined_by(FRIENDS), "space", 3)
scene("crash-during", None, *ABOARD, 8.01, 10.5)
scene("crash-after", None, *ABOARD, 8.01, 11.5, "c", 5, 5)
scene("crash-worst", None, crashing_at(900, 999), joined_by(THRONG), "+", "space", 8.01, 60, "c", 7)
