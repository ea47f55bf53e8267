"""Who sits where at live Blackjack, and what each has at stake."""

from typing import Any, NamedTuple

from tui_casino.games.credits import shown, signed
from tui_casino.games.deal import BlackjackView
from tui_casino.games.game import View
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.stacks import draw_stacks
from tui_casino.ui.art.surface import Surface, cells_of, middle_of
from tui_casino.ui.tables.blackjack_felt import Layout
from tui_casino.ui.tables.cloth import figure_of
from tui_casino.ui.tables.live_blackjack_seats import PLATE, seat_box

WIDEST, CHIPS = 21, 8


class Plate(NamedTuple):
    name: str
    own: bool
    stake: int
    insured: bool = False
    net: int | None = None

    @classmethod
    def of(cls, name: str, own: bool, view: View[Any], settled: bool) -> "Plate":
        insured = isinstance(view, BlackjackView) and view.insurance > 0
        net = view.payout - view.wagered if settled and view.payout is not None else None
        return cls(name, own, view.wagered, insured, net)

    def figure(self, width: int) -> str:
        """As much as fits. Only a figure that begins with `≈` is rounded."""
        amount, sign = self.stake, ""
        if self.net is None:
            forms = [f"{shown(amount)} insured", f"{figure_of(amount)} ins"] * self.insured
            forms.append(shown(amount))
        else:
            amount, sign = abs(self.net), signed(self.net).removesuffix(shown(abs(self.net)))
            forms = [f"{shown(self.stake)}  {signed(self.net)}", signed(self.net)]
        rough = figure_of(round(amount, 3 - len(str(amount))))
        exact = (form for form in (*forms, sign + figure_of(amount)) if len(form) <= width)
        return next(exact, f"≈{sign}{rough}")


def draw_plates(
    surface: Surface, places: Layout, plates: list[Plate], mover: int | None, palette: Palette
) -> None:
    y, above = surface.height - PLATE, places.chips.height + 1 - PLATE
    for seat, plate in enumerate(plates):
        box, chips = seat_box(places, seat, len(plates)), plate.stake + (plate.net or 0)
        width = min(box.width, WIDEST)
        x = box.x + (box.width - width) // 2
        if above:
            draw_stacks(surface, middle_of(box), y - 1, chips, (width, above), palette)
        elif box.width >= width + 2 * CHIPS:
            draw_stacks(surface, x - CHIPS // 2, y + 1, chips, (CHIPS - 1, PLATE + 1), palette)
        surface.fill(x, y, width, PLATE, palette.background)
        ink, paper = palette.gold if plate.own else palette.text, palette.surface
        if seat == mover:
            ink, paper = palette.on_bright, palette.gold
        surface.fill(x, y, width, 1, paper)
        inset = (width - len(cells_of(plate.name, width))) // 2
        surface.name(x + inset, y, plate.name, width - inset, ink, bold=True)
        tint = palette.text if not plate.net else palette.win if plate.net > 0 else palette.lose
        surface.text(x, y + 1, plate.figure(width).center(width), tint, bold=plate.own)
