from tests.ui.scenes import scene


async def to_the_end(driver):
    """Does the rest of the exhibit's work without drawing each frame of it."""
    exhibit = driver.app.screen.slate.exhibit
    while exhibit.job:
        exhibit.work()
    await driver.wait(5)


RUN = ("space", to_the_end)

scene("learn", "learn/commit", *["right"] * 5, "2", "enter", "1", "3", "enter")
scene("lesson-commit", "learn/commit", "right", "h", "t", 1)
scene("lesson-roll", "learn/roll", *"Ada", "enter", *["space"] * 4, 1)
scene("lesson-bias", "learn/bias", "right", *RUN)
scene("lesson-shuffle", "learn/shuffle", "space", "space", 1)
scene("lesson-edge", "learn/edge", *RUN)
scene("lesson-trust", "learn/trust", *["right"] * 3, "space", 5)
scene("lesson-question", "learn/shuffle", "right", "right", "1", "2")
scene("lesson-words", "learn/bias", *["space"] * 4, 1)
scene("lesson-pair", "learn/trust", *["space"] * 3, "r", 1)
scene("lesson-chain", "learn/trust", "right", "space", "space", 1)
