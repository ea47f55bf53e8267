import json

from textual import events

from tests.support import sha256
from tests.ui.scenes import ROUND, TEN, scene
from tests.verify.samples import SEED, dice, load

ON_A_PAIR = ("f", "s", "escape", "1", *TEN, *ROUND * 3)


def paste(*records):
    async def step(driver):
        text = (each if isinstance(each, str) else json.dumps(each) for each in records)
        driver.app.post_message(events.Paste("\n".join(text)))
        await driver.settle()

    return step


A_FILE = [*map(dice, range(5)), *load("mismatches")[:6], "{", *map(dice, range(8, 12))]
NOTED = ("n", paste(sha256(SEED)), "tab", paste("my-client-seed"), "tab", paste("stake"), "enter")

scene("pair-sealed", None, *ON_A_PAIR)
scene("fairness", None, *ON_A_PAIR, "v", "r", "enter")
scene("verifier", None, "v", "down", "down", "right", "right", "down", paste(SEED))
scene("verifier-cause", None, "v", paste(dice(4) | {"nonce": 5}))
scene("verifier-file", None, "v", paste(*A_FILE), "down", "down")
scene("verifier-range", None, "v", *["down"] * 3, paste(SEED), *["down"] * 3, *"0-99", "enter")
scene("journal", None, "f", "r", "enter", "j", *NOTED, "r", paste(SEED[:-1]), "enter")
