from tests.ui.scenes import ROUND, TEN, scene
from tui_casino.games.cases import CasesParams
from tui_casino.games.cloth import SPOTS, written
from tui_casino.games.roulette import RouletteParams

SPREAD = "red:10,17:5,17-18-20-21:2,8-11:5,25-26:25,31-32-33:10,0:1,dozen2:20,column1:2.50"
EVERY_SPOT = written(dict.fromkeys(SPOTS, 1_00))


def set_to(params):
    async def step(driver):
        board = driver.app.screen.board
        board.post_message(board.Adjusted(params))
        await driver.settle()

    return step


def landing_on(pocket):
    return lambda driver: driver.rig(lambda spin: spin.pocket == pocket)


def finding(item):
    return lambda driver: driver.rig(lambda pick: pick.item == item)


LAID = (*ROUND * 4, set_to(RouletteParams(SPREAD)))
scene("roulette-before", "roulette", *LAID, "up", "up", "up", "left", "left", "left")
scene("roulette-during", "roulette", *LAID, "space", 1.6)
scene("roulette-after", "roulette", *LAID, landing_on(17), *ROUND)
scene("roulette-worst", "roulette", set_to(RouletteParams(EVERY_SPOT)), landing_on(20), *ROUND)

scene("cases-before", "cases", *TEN, "right", "right")
scene("cases-during", "cases", *TEN, "left", "left", "space", 1.7)
scene("cases-after", "cases", *TEN, "right", "right", finding("Black Pearl"), *ROUND)
scene("cases-worst", "cases", set_to(CasesParams("galaxy", 10)), finding("Ringed World"), *ROUND)
