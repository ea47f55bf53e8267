from tests.poker import seat_with, stack_the_deck
from tests.ui.scenes import scene

LARGEST = 1_000_000_00, 999_999_99, 888_888_88, 777_777_77, 666_666_66, 555_555_55


def dealing(wanted):
    async def step(driver):
        stack_the_deck(driver.house, driver.player, wanted)
        await driver.app.screen.sitting.catch_up()

    return step


async def to_the_end(driver):
    while driver.app.screen.sitting.open:
        await driver.press("c")
        await driver.wait(60)


async def six_all_ins(driver):
    seat_with(driver.house, driver.player, LARGEST, "allin " * 5 + "call")
    await driver.app.action_open_table("holdem")
    await driver.settle()


SUITED = dealing(lambda d: d.hands[5] in (("Ah", "Kh"), ("Ah", "Qh")) and d.board[0][0] == "A")
FLOP = SUITED, "space", 60, "c", 60

scene("holdem-before", "holdem")
scene("holdem-during", "holdem", *FLOP, "h")
scene("holdem-after", "holdem", *FLOP, to_the_end)
scene("holdem-worst", None, six_all_ins)
scene("holdem-odds", "holdem", "o")
scene("holdem-verify", "holdem", *FLOP, to_the_end, "v")
