from msgspec.structs import replace

from tests.ui.scenes import scene


async def briefly(driver):
    page = driver.app.screen
    page._draft = replace(page._draft, rounds=2000, players=40, seed="class")


scene("lab", None, "b")
scene("lab-return", None, "b", briefly, "space")
scene("lab-frequencies", None, "b", "right", "right", briefly, "space", "2")
scene("lab-ruin", None, "b", "left", briefly, "space", "3")
