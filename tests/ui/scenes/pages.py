from tests.support import bet, hidden_mines, move
from tests.ui.scenes import ROUND, TEN, scene


async def an_evening(driver):
    house, player = driver.house, driver.player
    for _ in range(12):
        for table in "dice", "plinko", "limbo", "plinko":
            bet(house, player, table, 10_00)
    turn = bet(house, player, "mines", 25_00)
    for step in *hidden_mines(house, player)[1][::6], "cashout":
        turn = move(house, player, turn, step)


async def an_open_round(driver):
    bet(driver.house, driver.player, "mines")


scene("lobby-open-round", None, an_open_round, "s", "escape", "down")
scene("history-empty", None, "h")
scene("history", None, an_evening, "h")
scene("history-export", None, an_evening, "h", "right", "x")
scene("replay", None, an_evening, "h", "p", *["right"] * 4, 5)
scene("statistics", None, an_evening, "t")
scene("care", "dice", *TEN, *ROUND * 5, "escape", 600, "p", *["right"] * 4)
