"""Draws the pictures in this folder from the real app: `uv run python -m screenshots.make`.

It needs the DejaVu Sans Mono font, which Debian calls fonts-dejavu-core.
"""

import asyncio
import os
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support import known_house
from tests.ui.driving import LARGE, SMALL
from tests.ui.scenes import staged
from tui_casino.games.registry import GAMES
from tui_casino.ledger.ledger import Ledger

PICTURES = {
    **{name: (f"{name}-during", SMALL) for name in GAMES},
    **{name: (name, SMALL) for name in ("verify-tampered", "statistics", "verifier-cause")},
    **{name: (name, LARGE) for name in ("lobby", "verify")},
    "roulette": ("roulette-after", LARGE),
}
"""Each file's name, with its scene and size."""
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


async def picture(name, size):
    with tempfile.TemporaryDirectory() as folder, closing(Ledger(Path(folder))) as ledger:
        house = known_house(ledger)
        with ledger.transaction():
            player = house.admit("player")
        driver, play = staged(name, house, player)
        async with driver.app.run_test(size=size) as pilot:
            await play(pilot)
            return draw(driver.strips, size)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"
    for name, (scene, size) in PICTURES.items():
        image = asyncio.run(picture(scene, size))
        image.save(Path(__file__).with_name(f"{name}.png"), optimize=True)
