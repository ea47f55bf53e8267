from tests.ui.driving import STILL, Driver
from tests.ui.scenes.catch import against
from tui_casino.ui.venue import Venue


async def click_through(driver, *steps):
    for text, shown in steps:
        await driver.click(text)
        await driver.wait()
        assert shown in driver.text, driver.text


async def test_a_lesson(at):
    async with at(None, STILL) as driver:
        await click_through(
            driver,
            ("e Learn", "0 of 7 done"),
            ("Shuffles", "Swap by swap"),
            ("Naive", "Place 6 picks"),
            ("→ Skip", "Count the orders"),
            ("→ Skip", "Question 1 of 2"),
            ("Its 27 paths", "Right."),
            ("enter Next", "Question 2 of 2"),
            ("Yes, or some orders", "Right."),
            ("enter Finish", "✓ 2 right"),
        )


async def test_an_accusation_takes_a_second_click(at):
    async with at(None, STILL) as driver:
        await against("short")(driver)
        await click_through(
            driver,
            ("b Bet 200", "failed a check"),
            ("a Accuse", "You have one try"),
            ("It pays short", "You have one try"),
            ("It pays short", "✓ CAUGHT"),
            ("enter Go on", "House 2 of 6"),
        )


async def test_the_settings_the_limits_and_a_rotation(at):
    async with at(None, STILL) as driver:
        await click_through(
            driver,
            ("s Settings", "new each round"),
            ("new each round", "a seed pair"),
            ("esc Back", "♠ Lobby"),
            ("p Limits", "Loss limit"),
            ("›", "Your limit leaves"),
            ("esc Back", "♠ Lobby"),
            ("f Fairness", "None has been rotated yet"),
            ("r Rotate", "Your client seed for the next pair"),
            ("enter Rotate", "Rotation"),
            ("j Journal", "✓ revealed"),
            ("n Note", "Note another site's pair"),
            ("esc Cancel", "n Note"),
        )


async def test_a_question_can_be_answered_or_left(house, player):
    async with Driver(house, player, venue=Venue(environ={})).running() as driver:
        asking = "n Choose a nickname", "Your nickname"
        await click_through(driver, ("l Leaders", "Here now"), asking, ("esc Cancel", "esc Back"))
        await click_through(driver, asking)
        await driver.press(*"Ada")
        await click_through(driver, ("enter Done", "Leaderboard  Ada"))
