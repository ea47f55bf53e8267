"""What beats what at Hold'em. It stands in for the odds, as that table has no paytable."""

from fractions import Fraction
from math import comb

from textual.app import ComposeResult

from tui_casino.games.cards import card_name
from tui_casino.games.credits import one_in, percent
from tui_casino.games.poker.deck import DECK
from tui_casino.games.poker.holdem import HOLDEM, NO_RETURN
from tui_casino.games.poker.ranking import Kind
from tui_casino.ui.art.cards import TINY, draw_card, ink_of
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.screens.base import Page
from tui_casino.ui.widgets.canvas import Canvas

HANDS = {
    Kind.STRAIGHT_FLUSH: ("9h 8h 7h 6h 5h", 41_584),
    Kind.FOUR_OF_A_KIND: ("Qs Qh Qd Qc 4s", 224_848),
    Kind.FULL_HOUSE: ("Ks Kh Kd 6c 6h", 3_473_184),
    Kind.FLUSH: ("Ac Jc 8c 5c 2c", 4_047_644),
    Kind.STRAIGHT: ("Td 9s 8h 7c 6d", 6_180_020),
    Kind.THREE_OF_A_KIND: ("7s 7h 7d Kc 3s", 6_461_620),
    Kind.TWO_PAIR: ("Jh Jc 4s 4d Ah", 31_433_400),
    Kind.PAIR: ("As Ad 9c 6h 3s", 58_627_800),
    Kind.HIGH_CARD: ("Kd Ts 8c 5h 2s", 23_294_460),
}
"""An example of each kind, and how many sets of seven cards have that as their best five."""


class Rankings(Canvas):
    def paint(self, surface: Surface) -> None:
        palette = self.palette
        large = surface.height >= 3 * len(HANDS) + 4
        pitch, words, step = 5, 46, 3 if large else 2
        left = (surface.width - 5 * pitch - words) // 2
        top = max(0, surface.height - len(HANDS) * step - 3) // 2
        surface.label(surface.width // 2, top, f"{NO_RETURN}.", palette.gold, bold=True)
        heading = f"{'From the best down':20}{'Chance by the river':>23}"
        surface.text(left + 5 * pitch + 2, top + 2, heading, palette.muted)
        for row, (kind, (example, count)) in enumerate(HANDS.items()):
            y, chance = top + 3 + row * step, Fraction(count, comb(len(DECK), 7))
            for column, card in enumerate(example.split()):
                x, name = left + column * pitch, card_name(card).center(pitch - 1)
                if large:
                    draw_card(surface, x, y, card, TINY, palette)
                else:
                    surface.text(x, y, name, ink_of(card, palette), palette.white, bold=True)
            figures = f"{kind.label.capitalize():20}{percent(chance):>8}{one_in(chance):>15}"
            surface.text(left + 5 * pitch + 2, y, figures, palette.text)


class RankingsPage(Page):
    def __init__(self) -> None:
        super().__init__(f"{HOLDEM.title} · Odds")

    def body(self) -> ComposeResult:
        yield Rankings()
