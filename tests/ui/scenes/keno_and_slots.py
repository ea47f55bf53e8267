from tests.ui.scenes import ROUND, TEN, scene
from tests.ui.scenes.spins import set_to
from tui_casino.games.keno import KenoParams, hits
from tui_casino.games.slots import SlotsParams, wins

FULL_CARD = KenoParams((3, 7, 12, 14, 18, 21, 28, 29, 35, 40), "high")


def hitting(count):
    async def step(driver):
        params = driver.app.screen.sitting.stage.params
        await driver.rig(lambda balls: hits(params, balls.numbers) == count)

    return step


def winning(*kinds):
    def wanted(reels):
        return sorted(win.kind for win in wins(SlotsParams(), reels)) == sorted(kinds)

    return lambda driver: driver.rig(wanted)


scene("keno-before", "keno", "down", "right")
scene("keno-during", "keno", *TEN, set_to(FULL_CARD), hitting(5), "space", 1.45)
scene("keno-after", "keno", *TEN, hitting(3), *ROUND)
scene("keno-worst", "keno", set_to(FULL_CARD), hitting(6), "space", 2.2)

scene("slots-before", "slots")
scene("slots-during", "slots", *TEN, winning("seven"), "space", 1.1)
scene("slots-after", "slots", *TEN, winning("bell", "cherry"), *ROUND)
scene("slots-burst", "slots", *TEN, winning("seven"), "space", 2.5)
