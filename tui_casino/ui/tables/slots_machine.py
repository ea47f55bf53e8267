"""The slot machine's parts: where they go, and the pictures of those that stand still."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tui_casino.games.credits import briefly, percent
from tui_casino.games.game import odds_of
from tui_casino.games.slots import (
    LINES,
    PAYS,
    ROWS,
    STRIPS,
    WILD,
    Reels,
    Slots,
    SlotsParams,
    Win,
    symbol_at,
    worth,
)
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import art_of

REELS = len(STRIPS)
NARROW_PAYTABLE, WIDE_PAYTABLE = 14, 28
SIGN_HEIGHT, SMALL_ICON = 4, 5


class Machine(NamedTuple):
    """In cells. `across` and `down` are the size of one symbol's place on a reel."""

    left: int
    top: int
    across: int
    down: int
    head: int
    """The rows above the reels."""

    @classmethod
    def fit(cls, width: int, height: int) -> "Machine":
        down = max(5, min((height - 2) // ROWS, (width - 30) // 6, 18))
        down -= down > 8 and height - ROWS * down <= SIGN_HEIGHT
        head = SIGN_HEIGHT if height - ROWS * down > SIGN_HEIGHT else 1
        across = max(11, min(2 * down + 4, (width - NARROW_PAYTABLE - 15) // REELS))
        machine = cls(0, (height - head - ROWS * down - 1) // 2, across, down, head)
        paytable = WIDE_PAYTABLE if machine.grade > 1 else NARROW_PAYTABLE
        return machine._replace(left=max(0, width - machine.reach - paytable) // 2)

    @property
    def grade(self) -> int:
        """Of the art: 1 is small, and 2 large."""
        return 1 if self.down < 8 else 2

    @property
    def side(self) -> int:
        return self.grade + 1

    @property
    def glass(self) -> tuple[int, int]:
        """The size of the window on all the reels."""
        return REELS * (self.across + 1) - 1, ROWS * self.down

    @property
    def corner(self) -> tuple[int, int]:
        """Of that window."""
        return self.left + self.side, self.top + self.head

    @property
    def width(self) -> int:
        return self.glass[0] + 2 * self.side

    @property
    def reach(self) -> int:
        """The width with the lever."""
        return self.width + 2 * self.grade + 1

    @property
    def foot(self) -> int:
        return self.corner[1] + self.glass[1]

    def height_of(self, line: int, x: float) -> int:
        """The pixel row of the window at which a line passes, at that column of it."""
        first, middle, _ = LINES[line]
        row = middle + (middle - first) * (x + 0.5 - self.glass[0] / 2) / (self.across + 1)
        return int((2 * row + 1) * self.down - 0.5)


def line_colour(line: int, palette: Palette) -> Colour:
    return (palette.fire, palette.gem, palette.win, palette.lose, palette.gold)[line]


def paintwork(palette: Palette) -> Colour:
    return blend(palette.lose, palette.black, 0.55)


@lru_cache(16)
def cabinet(
    machine: Machine, params: SlotsParams, size: tuple[int, int], palette: Palette
) -> Surface:
    """All but the reels, the lever and the lights."""
    lit = lamplit(palette)
    surface, left, top = Surface(*size, palette.felt), machine.left, machine.top
    surface.fill(left, top, machine.width, machine.foot + 1 - top, paintwork(lit))
    (x, y), (across, down), middle = machine.corner, machine.glass, left + machine.width // 2
    surface.fill(x, y, across, down, lit.black)
    surface.fill(x, machine.foot, across, 1, lit.black)
    for row in range(y, y + down):
        surface.text(x - 1, row, "▐", lit.gold)
        surface.text(x + across, row, "▌", lit.gold)
    if machine.head == SIGN_HEIGHT:
        sign = art_of("slots")["sign"]
        surface.box(middle - sign.width // 2 - 2, 2 * top, sign.width + 4, 7, lit.black)
        sign.draw(surface, middle - sign.width // 2, 2 * top + 1, inks(lit))
        surface.box(x, 2 * y - 1, across, 1, lit.gold)
    else:
        surface.label(middle, top, " S L O T S ", lit.on_bright, lit.gold, bold=True)
    for line in range(params.lines):
        mark_line(surface, machine, line, lit.white, lit.black)
    _paytable(surface, machine, params, palette)
    return surface


def mark_line(surface: Surface, machine: Machine, line: int, ink: Colour, paper: Colour) -> None:
    """Its number, at both of its ends."""
    (x, y), (across, down) = machine.corner, machine.glass
    first, last = (
        int(clamp(machine.height_of(line, end) // 2, 0, down - 1)) for end in (0, across - 1)
    )
    surface.text(machine.left, y + first, f"{line + 1}▸".rjust(machine.side), ink, paper, True)
    surface.text(x + across, y + last, f"◂{line + 1}".ljust(machine.side), ink, paper, True)


def mark_prize(surface: Surface, machine: Machine, kind: str, palette: Palette) -> None:
    _, _, x, y = _entry(surface, machine, kind)
    surface.text(x, y + 1, f"{kind}◂", palette.on_bright, palette.win, bold=True)


def _paytable(surface: Surface, machine: Machine, params: SlotsParams, palette: Palette) -> None:
    on_one_line = reversed(odds_of(Slots(), SlotsParams(1)).prizes)
    for kind, prize in zip(PAYS, on_one_line, strict=False):
        icon, left, x, y = _entry(surface, machine, kind)
        roomy = icon.width > SMALL_ICON
        icon.draw(surface, left, 2 * (y - roomy), inks(lamplit(palette)))
        surface.text(x, y, briefly(worth(params, kind)), palette.gold, bold=True)
        surface.text(x, y + 1, kind, palette.text)
        if roomy:
            surface.text(x, y + 2, f"{percent(prize.chance)} a line", palette.muted)


def _entry(surface: Surface, machine: Machine, kind: str) -> tuple[Sprite, int, int, int]:
    """A symbol's icon in the paytable, its column, and the corner of the words beside it."""
    left, pitch = (
        machine.left + machine.reach + machine.grade,
        min((surface.height + 1) // len(PAYS), 6),
    )
    roomy = pitch >= 5 and surface.width - left >= WIDE_PAYTABLE - 3
    icon = art_of("slots")[f"{kind}-{int(roomy)}"]
    top = (surface.height + 1 - pitch * len(PAYS)) // 2 + [*PAYS].index(kind) * pitch
    return icon, left, left + icon.width + 1 + roomy, top + roomy


@lru_cache(128)
def tile(machine: Machine, kind: str, blurred: bool, palette: Palette) -> Surface:
    """One place on a turning reel. In a blur it is pale and coarse, which is also less to send."""
    colours = _inks(palette, palette.white, 0.3 * blurred)
    surface = Surface(machine.across, machine.down, _backing(kind, colours))
    _symbol(surface, machine, 0, 0, kind, colours, blurred)
    return surface


@lru_cache(64)
def stopped(machine: Machine, reels: Reels, won: tuple[Win, ...], palette: Palette) -> Surface:
    """The window at rest. The winning lines are drawn, and what is on none of them is dimmed."""
    surface, places = Surface(*machine.glass, palette.black), []
    for reel, row in product(range(REELS), range(ROWS)):
        idle = bool(won) and all(LINES[win.line][reel] != row for win in won)
        x, y = reel * (machine.across + 1), row * machine.down
        kind = symbol_at(reel, reels.stops[reel], row)
        backing = _backing(kind, _inks(palette, palette.black, 0.6 * idle))
        surface.fill(x, y, machine.across, machine.down, backing)
        places.append((x, y, kind, _inks(palette, palette.black, 0.25 * idle)))
    for win, x in product(won, range(surface.width)):
        y = machine.height_of(win.line, x) - machine.grade // 2
        surface.box(x, y, 1, 2 * machine.grade - 1, line_colour(win.line, palette))
    for place in places:
        _symbol(surface, machine, *place)
    return surface


@lru_cache(16)
def _inks(palette: Palette, towards: Colour, share: float) -> dict[str, Colour]:
    return {letter: blend(ink, towards, share) for letter, ink in inks(palette).items()}


def _backing(kind: str, colours: dict[str, Colour]) -> Colour:
    return blend(colours["k"], colours["b"], 0.2) if kind == WILD else colours["w"]


def _symbol(
    surface: Surface,
    machine: Machine,
    x: int,
    y: int,
    kind: str,
    colours: dict[str, Colour],
    coarse: bool = False,
) -> None:
    sprite, scale = art_of("slots")[f"{kind}-{machine.grade}"], 1
    if machine.down >= 14:
        sprite, scale = (sprite, 2) if machine.down > 16 else (art_of("slots")[f"{kind}-1"], 3)
    rows = machine.down - (kind == WILD)
    left, top = (machine.across - sprite.width * scale) // 2, rows - sprite.height * scale // 2
    if coarse:
        sprite, top = Sprite(tuple(row for row in sprite.rows[::2] for _ in range(2))), top // 2 * 2
    elif kind == WILD:
        middle, backing = x + machine.across // 2, _backing(kind, colours)
        surface.label(middle, y + rows, "W I L D", colours["w"], backing, bold=True)
    sprite.draw(surface, x + left, 2 * y + top, colours, scale)
