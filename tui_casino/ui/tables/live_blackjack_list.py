"""A Blackjack table too crowded for card faces, written out: two lines to a seat."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tui_casino.games.cards import Card, card_name
from tui_casino.games.hands import Hand, Result, total
from tui_casino.ui.art.cards import ink_of
from tui_casino.ui.art.palette import Colour, Palette
from tui_casino.ui.art.surface import Surface

MARKS = {"blackjack": "BJ", "win": "✓", "push": "=", "lose": "✗", "bust": "✗"}


class Word(NamedTuple):
    """Something, and its note on the line below."""

    text: str
    note: str
    ink: Colour
    paper: Colour | None = None
    least: int = 0

    @property
    def width(self) -> int:
        return max(cell_len(self.text), len(self.note), self.least)


def card_word(card: Card | None, place: int, palette: Palette) -> Word:
    if card is None:
        return Word("▒▒", str(place), palette.gem, palette.white)
    return Word(card_name(card), str(place), ink_of(card, palette), palette.white)


def total_word(hand: Hand, result: Result | None, tint: Colour | None, palette: Palette) -> Word:
    """A tint with no result is that of the hand whose turn it is."""
    said, result = str(total(hand.cards)), "bust" if hand.bust else result
    if tint is None:
        return Word(said, "", palette.text)
    return (
        Word(said, MARKS[result], tint) if result else Word(f"{said}◂", "", palette.on_bright, tint)
    )


def draw_list(surface: Surface, top: int, lines: Sequence[list[Word]], palette: Palette) -> None:
    """A long line wraps. If that takes too much room, lines are shared, and then run on."""
    run_on = [[word._replace(least=0)] for line in lines for word in line]
    for each, shared in (lines, False), (lines, True), (run_on, True):
        placed = _flowed(each, surface.width, top, shared)
        if placed[-1][1] + 2 <= surface.height:
            break
    for x, y, word in placed:
        surface.name(x, y, word.text, word.width, word.ink, word.paper, bold=True)
        surface.text(x, y + 1, word.note, palette.muted)


def _flowed(
    lines: Sequence[list[Word]], width: int, top: int, shared: bool
) -> list[tuple[int, int, Word]]:
    placed, x, y = [], width, top - 2
    for line in lines:
        if not shared or x + sum(word.width + 1 for word in line) - 1 > width:
            x, y = 0, y + 2
        for word in line:
            if x + word.width > width:
                x, y = line[0].width + 1, y + 2
            placed.append((x, y, word))
            x += word.width + 1
    return placed
