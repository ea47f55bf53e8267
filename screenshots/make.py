"""Draws the pictures in this folder from the real app: `uv run python -m screenshots.make`.

Names after the command, such as `dice`, draw only those.
It needs the DejaVu Sans Mono font, which Debian calls fonts-dejavu-core.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support import known_house, known_seeds, pending_seed
from tests.ui.driving import LARGE, SMALL
from tests.ui.scenes import TEN, staged
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.registry import GAMES
from tui_casino.games.slots import SlotsParams, wins
from tui_casino.ledger.ledger import Ledger

PICTURES = {
    **{name: (f"{name}-during", SMALL) for name in GAMES},
    **{name: (name, SMALL) for name in ("verify-tampered", "statistics", "verifier-cause")},
    **{name: (name, LARGE) for name in ("lobby", "verify")},
    "roulette": ("roulette-after", LARGE),
}
"""Each file's name, with its scene and size."""
FILM, FRAME = "spin", 0.05
"""The animation's name, and the seconds between its frames."""
WIDTH, HEIGHT = 9, 18
FONTS = {
    bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)
}


def draw(strips, size):
    image = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
    pen = ImageDraw.Draw(image)
    for y, strip in enumerate(strips):
        cells = ((char, segment.style) for segment in strip for char in segment.text)
        for x, (char, style) in enumerate(cells):
            left, top = x * WIDTH, y * HEIGHT
            paper = style.bgcolor.get_truecolor()
            ink = style.color.get_truecolor() if style.color else paper
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), paper)
            if char == "▀":  # A font leaves seams between the pixels.
                pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT // 2 - 1), ink)
            else:
                pen.text((left, top), char, ink, FONTS[bool(style.bold)])
    return image


@asynccontextmanager
async def at_scene(name, size):
    with tempfile.TemporaryDirectory() as folder, closing(Ledger(Path(folder))) as ledger:
        house = known_house(ledger)
        with ledger.transaction():
            player = house.admit("player")
        driver, play = staged(name, house, player)
        async with driver.app.run_test(size=size) as pilot:
            await play(pilot)
            yield driver


async def picture(name, size):
    async with at_scene(name, size) as driver:
        return draw(driver.strips, size)


def choose_a_winning_seed(driver):
    """Only whoever holds the ledger can, as it takes the seed that is still secret."""
    slots, params = GAMES["slots"], SlotsParams()
    secret = pending_seed(driver.house, driver.player, slots.name)
    for seed in iter(known_seeds("film", 16), None):
        reels = slots.draw(Stream(Seeds(secret, seed, 0)), params)
        if {win.kind for win in wins(params, reels)} == {"seven", "cherry"}:
            driver.app.screen.sitting.own_seed = seed
            return


async def film():
    """A spin wins, is verified, and fails once its seed is changed. Each frame has its seconds."""
    async with at_scene("slots-before", SMALL) as driver:
        frames = []

        async def hold(seconds, *keys):
            await driver.press(*keys)
            frames.append((draw(driver.strips, SMALL), seconds))

        await hold(1, *TEN)
        choose_a_winning_seed(driver)
        await driver.press("space")
        while driver.app.screen.board.moving:
            await driver.wait(FRAME)
            await hold(FRAME)
        await hold(1.5)
        await hold(3.5, "v")
        await hold(2.5, "t")
        return frames


def save_film(frames, path):
    """With one palette and no dithering, a frame stores only what changed."""
    images, (width, height) = [image for image, _ in frames], frames[0][0].size
    reel = Image.new("RGB", (width, height * len(images)))
    for place, image in enumerate(images):
        reel.paste(image, (0, place * height))
    palette = reel.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [round(1000 * seconds) for _, seconds in frames]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"
    folder = Path(__file__).parent
    for name in sys.argv[1:] or [*PICTURES, FILM]:
        if name == FILM:
            save_film(asyncio.run(film()), folder / f"{name}.gif")
        else:
            asyncio.run(picture(*PICTURES[name])).save(folder / f"{name}.png", optimize=True)
