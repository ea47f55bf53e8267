from tests.ui.scenes import scene
from tui_casino.ui.lessons import catch


def against(*tricks):
    """Opens the lesson with these houses first."""

    async def step(driver):
        page = catch.CatchPage()
        page._line_up.sort(key=lambda trick: (*tricks, trick).index(trick))
        await driver.app.push_screen(page)
        await driver.settle()

    return step


async def until_a_round_fails(driver):
    for _ in range(60):
        await driver.press("space")
        await driver.wait()
        if "✗" in driver.text:
            return
    raise AssertionError(driver.text)


scene("catch", None, against("swap"))
scene("catch-table", None, against("swap"), "d", until_a_round_fails)
scene("catch-evidence", None, against("void"), "b")
scene("catch-verify", None, against("void"), "b", "v")
scene("catch-luck", None, against("predict"), "b", "f", "b")
scene("catch-accuse", None, against("short"), "b", "a", "4")
scene("catch-verdict", None, against("predict"), "b", "a", "6", "enter")
