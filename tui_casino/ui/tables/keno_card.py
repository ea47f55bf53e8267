"""Keno's card and its pay ladder: where things go, and their pictures."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from tui_casino.games.credits import briefly, pay, percent
from tui_casino.games.game import odds_of
from tui_casino.games.keno import NUMBERS, Keno, KenoParams
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import fitted
from tui_casino.ui.tables.registry import art_of

GAME = Keno()
COLUMNS, ROWS = 8, 5
NARROW_LADDER, WIDE_LADDER, WIDEST_LADDER = 16, 28, 36
TUBES = {1: 2, 2: 6}
"""The height of the tube, by the grade of the art."""

Face = Literal["plain", "picked", "drawn", "hit", "flash"]
MARKS = {"picked": "•", "hit": "★"}


class Layout(NamedTuple):
    """In cells. The tube runs under the card, and the drum stands under the ladder."""

    left: int
    top: int
    across: int
    down: int
    """From one tile to the next."""
    ladder: int
    """Its width."""

    @classmethod
    def fit(cls, width: int, height: int) -> "Layout":
        down = max(3, min((height - TUBES[1]) // ROWS, 4), min((height - TUBES[2]) // ROWS, 8))
        across = max(5, min((width - NARROW_LADDER) // COLUMNS, 2 * down + 2))
        across -= across in (6, 8) or (across > 10 and across % 2)  # So that a number is centred.
        ladder = min(width - COLUMNS * across - 2, WIDEST_LADDER)
        ladder = ladder if ladder >= WIDE_LADDER else max(NARROW_LADDER, min(ladder, 19))
        layout = cls(max(0, width - COLUMNS * across - ladder) // 2, 0, across, down, ladder)
        return layout._replace(top=max(0, height - layout.height) // 2)

    @property
    def grade(self) -> int:
        """Of the art: 1 is small, and 2 large."""
        return 2 if self.across >= 10 and self.down >= 5 else 1

    @property
    def height(self) -> int:
        return ROWS * self.down + TUBES[self.grade]

    @property
    def right(self) -> int:
        """Where the card ends and the ladder begins."""
        return self.left + COLUMNS * self.across

    @property
    def foot(self) -> int:
        """Where the card ends and the tube begins."""
        return self.top + ROWS * self.down

    def corner(self, number: int) -> tuple[int, int]:
        row, column = divmod(number - 1, COLUMNS)
        return self.left + column * self.across, self.top + row * self.down

    def number_at(self, x: int, y: int) -> int | None:
        column, row = (x - self.left) // self.across, (y - self.top) // self.down
        return (
            NUMBERS[row * COLUMNS + column] if 0 <= column < COLUMNS and 0 <= row < ROWS else None
        )


@lru_cache(32)
def card(
    layout: Layout, picks: tuple[int, ...], drawn: tuple[int, ...], palette: Palette
) -> Surface:
    surface = Surface(COLUMNS * layout.across, ROWS * layout.down, palette.felt)
    for number in NUMBERS:
        x, y = layout.corner(number)
        face = tile(layout, number, face_of(number, picks, drawn), False, palette)
        surface.paste(x - layout.left, y - layout.top, face)
    return surface


def face_of(number: int, picks: tuple[int, ...], drawn: tuple[int, ...]) -> Face:
    if number in drawn:
        return "hit" if number in picks else "drawn"
    return "picked" if number in picks else "plain"


@lru_cache(1024)
def tile(layout: Layout, number: int, face: Face, pointed: bool, palette: Palette) -> Surface:
    """With the gap beside and below it. A drawn number that was not picked is punched out."""
    surface = Surface(layout.across, layout.down, palette.felt)
    width, height = layout.across - 1, 2 * layout.down - 1
    body, ink = {
        "plain": (blend(palette.felt, palette.tile, 0.6), palette.text),
        "picked": (palette.gold, palette.on_bright),
        "drawn": (palette.background, palette.lose),
        "hit": (palette.win, palette.on_bright),
        "flash": (palette.white, palette.black),
    }[face]
    surface.box(0, 0, width, height, body)
    if face != "drawn":
        surface.box(0, height - 1, width, 1, blend(body, palette.black, 0.35))
    middle = (layout.down - 1) // 2
    if layout.grade == 1:
        surface.text((width - 1) // 2, middle, f"{number:>2}", ink, bold=face != "plain")
        surface.text((width - 1) // 2, middle - 1, MARKS.get(face, "") * 2, ink)
    else:
        digits, scale = str(number), 2 if layout.down > 7 and width > 16 else 1
        for place, digit in enumerate(digits):
            x = (width - (4 * len(digits) - 1) * scale) // 2 + 4 * place * scale
            art_of("keno")[digit].draw(surface, x, (height - 5 * scale) // 2, {"w": ink}, scale)
        for x, y in product((0, width - 1), (0, height - 1)):
            surface.pixel(x, y, palette.felt)
        surface.text(width // 2, 0, MARKS.get(face, ""), ink, body)
    if pointed:
        edge = palette.gold if face in ("plain", "drawn") else ink
        surface.text(0, middle, "[", edge, body, bold=True)
        surface.text(width - 1, middle, "]", edge, body, bold=True)
    return surface


@lru_cache(64)
def ladder(
    layout: Layout, params: KenoParams, stake: int, hits: int | None, palette: Palette
) -> Surface:
    """A rung for each count of hits, with the most at the top. It is lit up to `hits`."""
    prizes = odds_of(GAME, params).prizes if params.picks else ()
    width, wide = layout.ladder, layout.ladder >= WIDE_LADDER
    step = 2 if 2 * len(prizes) + 3 * layout.grade + 5 < layout.height else 1
    surface = Surface(width, 1 + step * len(prizes), palette.felt)

    def columns(count: str, chance: str, pays: str, amount: str) -> str:
        if wide:
            return f"{count:>4}{chance:>8}{pays:>7}{amount:>{width - 20}} "
        return f"{count:>3}{f'{chance} {pays:>5}':>13}".center(width)

    surface.text(0, 0, columns("Hits" if wide else "Hit", "Chance", "Pays", "Win"), palette.muted)
    for count, prize in enumerate(prizes):
        y, paying = 1 + step * (len(prizes) - 1 - count), bool(prize.multiplier)
        text = columns(
            f"{'▸' * (count == hits)}{count}",
            _chance(prize.chance),
            briefly(prize.multiplier).replace(",", "") if paying else "–",
            fitted(pay(stake, prize.multiplier), width - 21) if paying else "–",
        )
        paper, ink = (
            blend(palette.felt, palette.background, 0.6),
            palette.text if paying else palette.muted,
        )
        if count == hits:
            paper, ink = palette.win if paying else palette.steel, palette.on_bright
        elif hits is not None and count < hits:
            paper = blend(paper, palette.win, 0.25)
        surface.text(0, y, text, ink, paper, bold=count == hits)
        if step > 1:
            surface.box(0, 2 * y + 2, width, 1, blend(paper, palette.black, 0.2))
    return surface


def _chance(chance: Fraction) -> str:
    """In six characters: `27.9%`, or for one in 65 thousand, `1/65k`."""
    if chance >= Fraction(1, 100):
        return percent(chance, 1)
    size, letter = next(
        unit for unit in ((10**6, "M"), (1000, "k"), (1, "")) if unit[0] * chance <= 1
    )
    return f"1/{float(1 / chance / size):.{3 if 1 / chance / size >= 99.5 else 2}g}{letter}"
