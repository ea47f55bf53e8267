"""The colours that boards draw with, as 0xRRGGBB."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

Colour: TypeAlias = int


class Palette(NamedTuple):
    background: Colour
    surface: Colour
    felt: Colour
    sky: Colour
    line: Colour
    text: Colour
    muted: Colour
    gold: Colour
    win: Colour
    lose: Colour
    on_bright: Colour
    """For text on gold, win or lose."""
    tile: Colour
    gem: Colour
    fire: Colour
    steel: Colour
    white: Colour
    black: Colour

    @property
    def stark(self) -> bool:
        """It is for sixteen colours, among which there are no shades."""
        return self.felt == self.background

    @property
    def velvet(self) -> Colour:
        return self.sky if self.stark else blend(self.sky, self.lose, 0.2)

    def wood(self, light: float) -> Colour:
        return blend(self.black, lamplit(self).fire, light)


PALETTES = {
    name: Palette(**colours)
    for name, colours in tomllib.loads(
        Path(__file__).with_name("palettes.toml").read_text("utf-8")
    ).items()
}


@cache
def lamplit(palette: Palette) -> Palette:
    """For things, and for words on a dark ground. Inks made for white paper are dull there."""
    dark = palette.background < palette.text
    return palette if dark else PALETTES["felt"]._replace(sky=palette.sky, felt=palette.felt)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    # Sixteen shades are as many as the eye needs, and they keep every cache small.
    return _shade(start, end, max(0, min(16, round(share * 16))))


@lru_cache(8192)
def _shade(start: Colour, end: Colour, sixteenths: int) -> Colour:
    channels = zip(start.to_bytes(3), end.to_bytes(3), strict=True)
    return int.from_bytes(bytes(a + (b - a) * sixteenths // 16 for a, b in channels))


def css(colour: Colour) -> str:
    return f"#{colour:06x}"
