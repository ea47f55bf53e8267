"""A table as the lobby shows it: a card with a picture, a line and its return, or just a chip."""

from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import Listing, art_of

PICTURE = 16
"""Pixels each way."""
RESTING, CHOSEN = tuple("╭─╮│╰╯"), tuple("┏━┓┃┗┛")


@dataclass
class Tile:
    listing: Listing
    title: str
    returns: str = ""
    mark: str = ""
    """A few words on what is going on there, such as `Round open`."""

    def card(self, width: int, scale: int, lines: int, palette: Palette, chosen: bool) -> Surface:
        card = Surface(width, PICTURE * scale // 2 + lines + 2, palette.background)
        middle, foot = width // 2, card.height - 1
        card.paste(1, 1, _picture(art_of(self.listing.game)["lobby"], width - 2, scale, palette))
        for y, line in enumerate(_wrapped(self.listing.line, width - 2, lines), foot - lines):
            card.label(middle, y, line, palette.text if chosen else palette.muted)

        _frame(card, palette, chosen)
        if chosen:
            card.label(middle, 0, f" {self.title} ", palette.on_bright, palette.gold, bold=True)
        else:
            card.label(middle, 0, f" {self.title} ", palette.text, bold=True)
        if self.mark:
            card.label(middle, foot, f" ● {self.mark} ", palette.on_bright, palette.win, bold=True)
        elif self.returns:
            card.label(middle, foot, f" Returns {self.returns} ", palette.muted)
        return card

    def chip(self, width: int, palette: Palette, chosen: bool) -> Surface:
        chip = Surface(width, 1, palette.gold if chosen else palette.surface)
        ink = palette.on_bright if chosen else palette.text
        chip.text(0, 0, f"{'▸' if chosen else ' '}{self.title}", ink, bold=chosen)
        if self.mark:
            mark_ink = ink if chosen else palette.win
            chip.text(0, 0, "●", mark_ink)
            if len(self.title) + len(self.mark) + 2 < width:
                chip.text(width - len(self.mark) - 1, 0, self.mark, mark_ink)
        return chip


@lru_cache(64)
def _wrapped(text: str, width: int, lines: int) -> list[str]:
    """In lines of about the same length."""
    tries = (wrap(text, narrow) for narrow in range(len(text) // max(1, lines), width))
    return next((each for each in tries if len(each) <= lines), wrap(text, max(1, width))[:lines])


@lru_cache(64)
def _picture(sprite: Sprite, width: int, scale: int, palette: Palette) -> Surface:
    surface = Surface(width, PICTURE * scale // 2, palette.felt)
    sprite.draw(surface, (width - PICTURE * scale) // 2, 0, inks(palette), scale)
    return surface


def _frame(card: Surface, palette: Palette, chosen: bool) -> None:
    ink = palette.gold if chosen else palette.line
    top_left, across, top_right, side, foot_left, foot_right = CHOSEN if chosen else RESTING
    rule = across * (card.width - 2)
    card.text(0, 0, top_left + rule + top_right, ink)
    card.text(0, card.height - 1, foot_left + rule + foot_right, ink)
    for y in range(1, card.height - 1):
        card.text(0, y, side, ink)
        card.text(card.width - 1, y, side, ink)
