"""Roulette's cloth: where each spot is on the screen, and the picture of it with its chips."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from textual.geometry import Region

from tui_casino.games.cloth import OUTSIDE, SPOTS, colour_of
from tui_casino.games.credits import decimal
from tui_casino.ui.art.cards import draw_frame
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.spots import COLUMNS, DOZENS, EVEN_CHANCES, STREETS, place_of

LABELS = {
    **dict(zip(DOZENS, ("1st 12", "2nd 12", "3rd 12"), strict=True)),
    **dict(zip(EVEN_CHANCES, ("1-18", "EVEN", "RED", "BLACK", "ODD", "19-36"), strict=True)),
    **dict.fromkeys(COLUMNS, "2:1"),
}
SHORT_LABELS = {"black": "BLK", "high": "19+"}
JOINTS = dict(zip((3, 12, 10, 9, 6, 5, 11, 7, 14, 13, 15), "─│╭╮╰╯┬┴├┤┼", strict=True))
"""By the ways in which lines leave a cell."""
LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8


class Cloth(NamedTuple):
    """Its measures, in cells. Places are counted from its own top left corner."""

    across: int
    """From one street's line to the next."""
    down: int
    """The height of a number's field."""
    ends: int
    """What the zero and the columns share."""

    @classmethod
    def fit(cls, width: int, height: int) -> "Cloth":
        across = max(4, min((width + 2) // 14, 12))
        ends = max(5, min(width - STREETS * across - 3, 2 * across - 2))
        return cls(across, max(1, min((height - 8) // 3, 3)), ends)

    @property
    def width(self) -> int:
        return STREETS * self.across + self.ends + 3

    @property
    def height(self) -> int:
        return 3 * self.down + 8

    def spot_at(self, x: int, y: int) -> str | None:
        return next((spot for spot, box in boxes(self).items() if box.contains(x, y)), None)


class Chips(NamedTuple):
    """What lies on the cloth: an amount for each spot."""

    own: Mapping[str, int]
    others: Mapping[str, int] = {}


@lru_cache(8)
def fields(cloth: Cloth) -> dict[str, Region]:
    """The spots that have a space of their own between the lines."""
    across, down, zero = cloth.across, cloth.down, cloth.ends // 2
    found = {"0": Region(1, 1, zero, 3 * down + 2)}
    for row, column in enumerate(COLUMNS):
        y = 1 + row * (down + 1)
        for street, number in enumerate(SPOTS[column]):
            found[str(number)] = Region(zero + 2 + street * across, y, across - 1, down)
        found[column] = Region(zero + 2 + STREETS * across, y, cloth.ends - zero, down)
    for y, spots in (3 * down + 4, DOZENS), (3 * down + 6, EVEN_CHANCES):
        span = STREETS * across // len(spots)
        found |= {s: Region(zero + 2 + n * span, y, span - 1, 1) for n, s in enumerate(spots)}
    return found


@lru_cache(8)
def boxes(cloth: Cloth) -> dict[str, Region]:
    """Where a chip on each spot may be drawn, and so where a click means that spot."""
    overhang = int(cloth.across >= 7)
    found = {spot: field for spot, field in fields(cloth).items() if spot in OUTSIDE}
    for spot in SPOTS.keys() - OUTSIDE.keys() - {"0"}:
        across, down = place_of(spot)
        line = cloth.ends // 2 + 1 + (across - 1) // 2 * cloth.across
        x, width = (
            (line - overhang, 1 + 2 * overhang)
            if across % 2
            else (line + 1 + overhang, cloth.across - 1 - 2 * overhang)
        )
        y = (down + 1) // 2 * (cloth.down + 1)
        found[spot] = Region(x, y, width, 1) if down % 2 else Region(x, y + 1, width, cloth.down)
    return found | {"0": fields(cloth)["0"].grow((0, -overhang, 0, 0))}


@cache
def paint_of(colour: str, palette: Palette) -> Colour:
    """Red, black or green, dark enough for white figures."""
    palette = lamplit(palette)
    # Merely darkened, the red would turn brown in sixteen colours.
    crimson = blend(palette.lose, palette.lose & 0xFF0000, 0.5)
    return {
        "red": blend(crimson, palette.black, 0.25),
        "green": blend(palette.win, palette.black, 0.45),
    }.get(colour, palette.black)


def picture(
    cloth: Cloth,
    palette: Palette,
    chips: Chips,
    cursor: str | None = None,
    pocket: int | None = None,
) -> Surface:
    """The cursor lights the numbers that it covers, and the pocket tells the chips that won."""
    surface = Surface(cloth.width, cloth.height, palette.felt)
    surface.paste(0, 0, _bare(cloth, palette))
    for number in SPOTS[cursor] if cursor else ():
        lit = blend(paint_of(colour_of(number), palette), palette.white, 0.18)
        _number(surface, fields(cloth)[str(number)], f"{number:>2}•", palette.white, lit)
    if pocket is not None:
        field, ink = fields(cloth)[str(pocket)], paint_of(colour_of(pocket), palette)
        _number(surface, field, f"{pocket:>2}", ink, palette.white)
        _frame(surface, field, "┏━┓┃┗┛", palette.gold)
    if cursor in fields(cloth):
        _frame(surface, fields(cloth)[cursor], "╔═╗║╚╝", palette.gem)
    elif cursor:
        _lay(surface, cloth, cursor, ["[+]", "+"], palette.on_bright, palette.gem)

    quiet = blend(palette.felt, palette.steel, 0.35)
    for spot in chips.others.keys() - chips.own.keys():
        mark = "○✓" if pocket in SPOTS[spot] else "○"
        faces = [mark + figure_of(chips.others[spot]), mark, "○"]
        paper = blend(quiet, palette.gem, 0.5) if spot == cursor else quiet
        _lay(surface, cloth, spot, faces, palette.text, paper)
    for spot, amount in chips.own.items():
        won, paper = pocket in SPOTS[spot], palette.gold
        if spot == cursor and spot not in fields(cloth):
            paper = palette.gem
        elif pocket is not None:
            paper = palette.win if won else blend(palette.gold, palette.felt, 0.3)
        if place_of(spot)[0] % 2 and spot not in fields(cloth):
            paper = blend(paper, palette.text, 0.3)  # So that chips side by side stay apart.
        faces = _faces(amount, won, spot in chips.others)
        _lay(surface, cloth, spot, faces, palette.on_bright, paper)
    return surface


def figure_of(amount: int) -> str:
    """Exact, and as short as can be: `1.5`, `25k`."""
    credits = decimal(amount)
    units = ((0, ""), (3, "k"), (6, "M"))
    scaled = ((credits.scaleb(-power).normalize(), unit) for power, unit in units)
    return min((f"{figure:f}{unit}" for figure, unit in scaled), key=len)


@lru_cache(1024)
def _faces(amount: int, won: bool, shared: bool) -> list[str]:
    """What a chip may say, from the most to the least."""
    figure = figure_of(amount)
    faces = [f"(✓{figure})", f"✓{figure}", "✓"] if won else [f"({figure})", figure, "(●)", "●"]
    return [f"{faces[0]}○", f"{faces[1]}○", *faces] if shared else faces


def _lay(
    surface: Surface, cloth: Cloth, spot: str, faces: list[str], ink: Colour, paper: Colour
) -> None:
    """One chip, with the first of its faces that fits."""
    box = boxes(cloth)[spot]
    if spot in DOZENS or spot in EVEN_CHANCES:
        short = SHORT_LABELS.get(spot, LABELS[spot])
        face = next(face for face in faces if len(short + face) <= box.width)
        labels = f"{LABELS[spot]} ", LABELS[spot], short
        label = next(label for label in labels if len(label + face) <= box.width)
        x, y = box.x + (box.width - len(label + face)) // 2 + len(label), box.y
        _outside(surface, box, label + " " * len(face))
    else:
        face = next(face for face in faces if len(face) <= box.width)
        face = face.rjust(box.width) if box.width <= 3 and spot in fields(cloth) else face
        x = box.x + (box.width - len(face)) // 2
        y = box.y + min((box.height + 1) // 2, box.height - 1)
    surface.text(x, y, face, ink, paper, bold=True)


def _outside(surface: Surface, field: Region, label: str) -> None:
    """Letters a field afresh, in the colours that it has."""
    _, ink, paper, _ = surface.rows[field.y][field.x]
    text = (" " * ((field.width - len(label)) // 2) + label).ljust(field.width)
    surface.text(field.x, field.y, text, ink, paper, bold=True)


def _number(surface: Surface, field: Region, text: str, ink: Colour, paper: Colour) -> None:
    surface.fill(*field, paper)
    x, y = field.x + (field.width - 2) // 2, field.y + (field.height - 1) // 2
    surface.text(x, y, text if field.width > 2 else text.strip().center(2), ink, bold=True)


def _frame(surface: Surface, field: Region, pieces: str, ink: Colour) -> None:
    draw_frame(surface, *field.grow((1, 1, 1, 1)), ink, pieces)


@lru_cache(8)
def _bare(cloth: Cloth, palette: Palette) -> Surface:
    surface = Surface(cloth.width, cloth.height, palette.felt)
    ways: defaultdict[tuple[int, int], int] = defaultdict(int)
    for spot, field in fields(cloth).items():
        for y in field.y - 1, field.bottom:
            for x in range(field.x - 1, field.right):
                ways[x, y] |= RIGHT
                ways[x + 1, y] |= LEFT
        for x in field.x - 1, field.right:
            for y in range(field.y - 1, field.bottom):
                ways[x, y] |= DOWN
                ways[x, y + 1] |= UP
        if spot not in OUTSIDE:
            paper = paint_of(colour_of(int(spot)), palette)
            _number(surface, field, f"{spot:>2}", palette.white, paper)
            continue
        painted = spot in ("red", "black")
        surface.fill(*field, paint_of(spot, palette) if painted else palette.felt)
        y, ink = field.y + (field.height - 1) // 2, palette.white if painted else palette.text
        surface.text(field.x, y, LABELS[spot].center(field.width), ink, bold=True)
    for (x, y), way in ways.items():
        surface.text(x, y, JOINTS[way], blend(palette.line, palette.muted, 0.5))
    return surface
