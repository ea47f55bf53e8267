"""The evidence against one house: a mark for each round, and the wins beside the odds."""

from pathlib import Path

from tui_casino.games.text import counted
from tui_casino.lab.crooked import USUAL_SEED
from tui_casino.lab.crooked_evidence import FALSE_ALARMS, ROUNDS, Dossier, Luck
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.sprite import inks, sprites
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.prose import draw_prose
from tui_casino.ui.widgets.canvas import Canvas

HOUSE = sprites(Path(__file__).with_name("catch.art"))["house"]
WIDTH, HEIGHT = 76, 20
MARKS_ACROSS, BAR = 50, 22
BRIEF = (
    "This house may be honest, or may play one of five tricks. *Play* it, *verify* what looks "
    "wrong, weigh your *luck*, and then *accuse*."
)


class Desk(Canvas):
    DEFAULT_CSS = "Desk { height: 1fr; }"

    def __init__(self, houses: int) -> None:
        super().__init__()
        self.houses, self.dossier, self.fresh = houses, Dossier(), False
        self.judged: list[bool] = []
        """Whether each earlier house was judged rightly."""

    def paint(self, surface: Surface) -> None:
        palette, at = self.palette, len(self.judged)
        x, y = (surface.width - WIDTH) // 2, max(0, (surface.height - HEIGHT) // 2)
        surface.text(x, y, f"House {at + 1} of {self.houses}", palette.gold, bold=True)
        marks = ["✓" if right else "✗" for right in self.judged] + ["●"]
        dots = " ".join([*marks, *"○" * (self.houses - at - 1), "?"])
        surface.text(x + WIDTH - len(dots), y, dots, palette.muted)
        draw_prose(surface, x, y + 1, WIDTH, BRIEF, palette)

        surface.fill(0, y + 4, surface.width, 10, palette.felt)
        HOUSE.draw(surface, x + 1, 2 * (y + 5), inks(palette))
        self._rounds(surface, x + WIDTH - MARKS_ACROSS, y + 5, palette)

        surface.text(x, y + 15, "Wins, by client seed", palette.gold, bold=True)
        rate = f"│ the odds · each false alarm: at most 1 in {FALSE_ALARMS:,}"
        surface.text(x + WIDTH - len(rate), y + 15, rate, palette.muted)
        _luck(surface, x, y + 16, "Reused", self.dossier.reused, palette)
        _luck(surface, x, y + 17, "Fresh", self.dossier.fresh, palette)
        seed = f'always *"{USUAL_SEED}"*. Press *f* for a fresh one at each bet'
        if self.fresh:
            seed = f'*fresh* at each bet. Press *f* to go back to "{USUAL_SEED}"'
        draw_prose(surface, x, y + 19, WIDTH, f"Your client seed is {seed}.", palette)

    def _rounds(self, surface: Surface, x: int, y: int, palette: Palette) -> None:
        marks, failed = self.dossier.marks, len(self.dossier.exhibits)
        looks = {
            "won": ("●", palette.win, None),
            "lost": ("○", palette.muted, None),
            "void": ("V", palette.on_bright, palette.gold),
            "": ("·", palette.line, None),
        }
        surface.text(x, y, counted(len(marks), "round"), palette.text, bold=True)
        legend = "● won  ○ lost  V void  ✗ at fault"
        surface.text(x + MARKS_ACROSS - len(legend), y, legend, palette.muted)
        for index, mark in enumerate([*marks[-ROUNDS:], *[""] * (ROUNDS - len(marks))]):
            down, across = divmod(index, MARKS_ACROSS)
            sign, ink, paper = looks.get(mark, ("✗", palette.on_bright, palette.lose))
            surface.text(x + across, y + 2 + down, sign, ink, paper)
        if failed:
            found = f"✗ {counted(failed, 'round')} failed a check. Press *v* to see why."
        elif marks:
            found = "✓ Every round passes every check."
        else:
            found = f"Press *d* to play Dice, or *b* for {ROUNDS} quick bets."
        draw_prose(surface, x, y + 7, WIDTH, found, palette)


def _luck(surface: Surface, x: int, y: int, name: str, luck: Luck, palette: Palette) -> None:
    surface.text(x, y, name, palette.text)
    surface.text(x + 8, y, "░" * BAR, palette.line)
    if not luck.rounds:
        surface.text(x + BAR + 10, y, "no rounds yet", palette.muted)
        return
    ink = palette.lose if luck.alarm else palette.win
    surface.text(x + 8, y, "█" * round(BAR * luck.wins / luck.rounds), ink)
    odds = min(BAR - 1, round(BAR * luck.expected / luck.rounds))
    surface.text(x + 8 + odds, y, "│", palette.text, bold=True)
    figures = f"{luck.wins:,} of {luck.rounds:,}; the odds say {luck.expected:,.0f}"
    surface.text(x + BAR + 10, y, figures, palette.text)
    said = "✗ too few" if luck.alarm else "no alarm"
    surface.text(
        x + WIDTH - len(said), y, said, ink if luck.alarm else palette.muted, bold=luck.alarm
    )
