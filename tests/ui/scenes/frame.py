from functools import partial

from tests.company import join
from tests.ui.scenes import ROUND, TEN, scene
from tui_casino.games.game import Seat
from tui_casino.games.registry import GAMES
from tui_casino.house.slips import Bet
from tui_casino.ui.screens.attract import Attract

SHOWER = ("space", 0.17) * 12
TURN = ("space", 1)


async def a_known_field(driver):
    await driver.rig(lambda field: {11, 4} < {*field.mines} and not {8, 12, 13} & {*field.mines})


async def a_long_flight(driver):
    await driver.rig(lambda flight: flight.multiplier > 5)


async def company(driver):
    await join(driver.floor, "crash", "Ada", "Grace")
    for visit in driver.floor.visits[1:]:
        visit.table = "crash"
        for _ in range(3):
            await driver.floor.writer.run(partial(play_dice, driver.house, visit.player))


def play_dice(house, player):
    dice = GAMES["dice"]
    commitment = house.next_seal(player, dice).commitment
    house.bet(player, dice, Bet(commitment, "a", Seat(25_00, dice.params_type())))


async def attract(driver):
    await driver.app.push_screen(Attract())
    await driver.settle()


THREE_GEMS = (*TEN, a_known_field, *TURN * 2, "right", *TURN, "up", *TURN)
MARTINGALE = (*TEN, "a", "tab", "tab", "tab", *"100", "enter", "space", *[0.8, 0.8] * 9)

scene("auto-bet", "dice", *MARTINGALE)
scene("leaderboard", "dice", *ROUND * 2, "escape", company, "l")
scene("attract", None, attract)
scene("lobby", None)
scene("settings", None, "s")
scene("lobby-light", None, "s", "right", "escape")
scene("dice-before", "dice")
scene("dice-during", "dice", *TEN, *ROUND * 6, "space", 0.55)
scene("dice-after", "dice", *TEN, *ROUND * 7)
scene("limbo-before", "limbo")
scene("limbo-during", "limbo", *TEN, *ROUND * 5, a_long_flight, "space", 0.55)
scene("limbo-after", "limbo", *TEN, *ROUND * 6)
scene("plinko-before", "plinko")
scene("plinko-during", "plinko", *TEN, *SHOWER * 2)
scene("plinko-after", "plinko", *TEN, *SHOWER, 5)
scene("mines-before", "mines")
scene("mines-during", "mines", *THREE_GEMS, "left")
scene("mines-burst", "mines", *THREE_GEMS, "down", "left", "left", "space", 0.45)
scene("mines-after", "mines", *THREE_GEMS, "c", 5)
scene("verify", "plinko", *TEN, *ROUND, "v")
scene("verify-tampered", "dice", *TEN, *ROUND, "v", "t")
scene("verify-commands", "dice", *TEN, *ROUND, "v", "end")
scene("odds", "plinko", *TEN, "o")
scene("help", "mines", "?")
scene("own-seed", "dice", "y", *"lucky")
