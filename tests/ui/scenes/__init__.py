"""Each screen at a telling moment. The snapshots and `screenshots/` are both taken from these.

Each module here adds its own to `SCENES`.
"""

from importlib import import_module
from pkgutil import iter_modules

from tests.ui.driving import Driver

SCENES = {}
ROUND = ("space", 15)
TEN = ("tab", "1", "0", "enter")


def scene(name, table, *script):
    """A script is keys to press, seconds to let pass, and functions of the driver to await."""
    SCENES[name] = table, script


def staged(name, house, player):
    """A driver for the scene, and what plays the scene once its app is running."""
    table, script = SCENES[name]
    driver = Driver(house, player, table)

    async def play(pilot):
        await driver.take(pilot)
        for step in script:
            if callable(step):
                await step(driver)
            else:
                await (driver.press(step) if isinstance(step, str) else driver.wait(step))

    return driver, play


for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
