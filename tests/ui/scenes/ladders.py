from tests.ui.scenes import TEN, scene
from tui_casino.games.credits import MAX_STAKE
from tui_casino.ledger.accounts import MINT, Cause


def rigged(wanted):
    return lambda driver: driver.rig(wanted)


def pops_on(press):
    return rigged(lambda traps: traps.pops_on_press == press)


def hit_in(lane):
    return rigged(lambda traffic: traffic.fatal_lane == lane)


def tosses(letters):
    return rigged(lambda drawn: "".join(side[0] for side in drawn.sides).startswith(letters))


async def stake_the_most(driver):
    with driver.house.ledger.transaction():
        driver.house.ledger.accounts.move(MINT, driver.player.id, MAX_STAKE, Cause.REFILL)
    await driver.app.screen.sitting.catch_up()
    await driver.click("max")


async def call_every_toss(driver):
    sides = []
    await driver.rig(lambda drawn: sides.extend(drawn.sides) or True)
    await driver.press("space", *(side[0] for side in sides))


scene("pump-before", "pump", *TEN)
scene("pump-during", "pump", *TEN, "right", pops_on(12), *["space"] * 9, 2, "space", 0.29)
scene("pump-after", "pump", *TEN, "right", pops_on(4), *["space"] * 5, 0.8)
scene("pump-cashed-out", "pump", *TEN, "right", pops_on(9), *["space"] * 5, "c", 2)
scene("pump-worst", "pump", stake_the_most, "left", pops_on(11), *["space"] * 11, 2)

scene("chicken-before", "chicken", *TEN)
scene("chicken-during", "chicken", *TEN, hit_in(9), *["space"] * 3, 2, "space", 0.25)
scene("chicken-after", "chicken", *TEN, hit_in(3), *["space"] * 4, 2)
scene("chicken-cashed-out", "chicken", *TEN, hit_in(14), *["space"] * 4, "c", 2)
scene("chicken-worst", "chicken", stake_the_most, "left", hit_in(None), *["space"] * 13, 2)

scene("coinflip-before", "coinflip", *TEN)
scene("coinflip-during", "coinflip", *TEN, tosses("htt"), "space", *"htt", 2, "h", 0.27)
scene("coinflip-after", "coinflip", *TEN, tosses("hthht"), "space", *"hthhh", 2)
scene("coinflip-worst", "coinflip", stake_the_most, call_every_toss, 2)
