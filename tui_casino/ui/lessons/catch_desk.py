"""The evidence against one house: a mark for each round, and the wins beside the odds."""

from pathlib import Path

from tui_casino.games.text import counted
from tui_casino.lab.crooked import USUAL_SEED
from tui_casino.lab.crooked_evidence import FALSE_ALARMS, ROUNDS, Dossier, Luck
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.sprite import inks, sprites
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import Spread
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.widgets.canvas import Canvas

HOUSE = sprites(Path(__file__).with_name("catch.art"))["house"]
BRIEF = (
    "This house may be honest, or may play one of five tricks. *Play* it, *verify* what looks "
    "wrong, weigh your *luck*, and then *accuse*."
)
LEGEND = "● won  ○ lost  V void  ✗ at fault"
BESIDE_THE_BAR = 54


class Desk(Canvas):
    DEFAULT_CSS = "Desk { height: 1fr; }"

    def __init__(self, houses: int) -> None:
        super().__init__()
        self.houses, self.dossier, self.fresh = houses, Dossier(), False
        self.judged: list[bool] = []
        """Whether each earlier house was judged rightly."""

    def paint(self, surface: Surface) -> None:
        palette, at, spread = self.palette, len(self.judged), Spread.on(self.size)
        x, y, width, zoom = spread
        surface.text(x, y, f"House {at + 1} of {self.houses}", palette.gold, bold=True)
        marks = ["✓" if right else "✗" for right in self.judged] + ["●"]
        dots = " ".join([*marks, *"○" * (self.houses - at - 1), "?"])
        surface.text(x + width - len(dots), y, dots, palette.muted)
        draw_prose(surface, x, y + 1, min(width, 80), BRIEF, palette)

        band = 8 * zoom + 2
        surface.fill(0, y + 4, surface.width, band, palette.felt)
        HOUSE.draw(surface, x + 1, 2 * (y + 5), inks(palette), zoom)
        self._rounds(surface, x + width, y + 4 + zoom, zoom, palette)

        y += 5 + band
        surface.text(x, y, "Full wins, by client seed", palette.gold, bold=True)
        rate = f"│ the odds · false alarms: at most 1 in {FALSE_ALARMS:,}"
        surface.text(x + width - len(rate), y, rate, palette.muted)
        _luck(surface, spread._replace(y=y + zoom), "Reused", self.dossier.reused, palette)
        _luck(surface, spread._replace(y=y + 2 * zoom), "Fresh", self.dossier.fresh, palette)
        seed = f'always *"{USUAL_SEED}"*. Press *f* for a fresh one at each bet'
        if self.fresh:
            seed = f'*fresh* at each bet. Press *f* to go back to "{USUAL_SEED}"'
        draw_prose(surface, x, y + 2 + 2 * zoom, width, f"Your client seed is {seed}.", palette)

    def _rounds(self, surface: Surface, right: int, y: int, zoom: int, palette: Palette) -> None:
        marks, failed = self.dossier.marks, len(self.dossier.failures)
        looks = {
            "won": ("●", palette.win, None),
            "lost": ("○", palette.muted, None),
            "void": ("V", palette.on_bright, palette.gold),
            "": ("·", palette.line, None),
        }
        in_a_row, pitch = (50, 1) if zoom == 1 else (25, 3)
        x = right - in_a_row * pitch
        surface.text(x, y, counted(len(marks), "round"), palette.text, bold=True)
        surface.text(right - len(LEGEND), y, LEGEND, palette.muted)
        for index, mark in enumerate([*marks[-ROUNDS:], *[""] * (ROUNDS - len(marks))]):
            down, across = divmod(index, in_a_row)
            sign, ink, paper = looks.get(mark, ("✗", palette.on_bright, palette.lose))
            surface.text(x + across * pitch, y + 1 + zoom + down, sign.center(pitch), ink, paper)
        if failed:
            found = f"✗ {counted(failed, 'round')} failed a check. Press *v* to see why."
        elif marks:
            found = "✓ Every round passes every check."
        else:
            found = f"Press *d* to play Dice, or *b* for {ROUNDS} quick bets."
        draw_prose(surface, x, y + 1 + 6 * zoom, surface.width, found, palette)


def _luck(surface: Surface, spread: Spread, name: str, luck: Luck, palette: Palette) -> None:
    x, y, width, _ = spread
    bar = width - BESIDE_THE_BAR
    surface.text(x, y, name, palette.text)
    surface.text(x + 8, y, "░" * bar, palette.line)
    if not luck.rounds:
        surface.text(x + bar + 10, y, "no rounds yet", palette.muted)
        return
    ink = palette.lose if luck.alarm else palette.win
    surface.text(x + 8, y, "█" * round(bar * luck.wins / luck.rounds), ink)
    odds = min(bar - 1, round(bar * luck.expected / luck.rounds))
    surface.text(x + 8 + odds, y, "│", palette.text, bold=True)
    figures = f"{luck.wins:,} of {luck.rounds:,}; the odds say {luck.expected:,.0f}"
    surface.text(x + bar + 10, y, figures, palette.text)
    said, ink = ("✗ too few", ink) if luck.alarm else ("no alarm", palette.muted)
    surface.text(x + width - len(said), y, said, ink, bold=luck.alarm)
