"""Totals and times as the pages put them: in a few characters, and in plain sentences."""

from typing import NamedTuple

from tui_casino.games.credits import shown, signed
from tui_casino.games.registry import GAMES
from tui_casino.games.text import counted
from tui_casino.games.totals import Totals
from tui_casino.ui.art.palette import Colour, Palette

UNITS = (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")


class Returns(NamedTuple):
    """In per cent of what was wagered."""

    actual: float
    expected: float
    low: float
    high: float

    @classmethod
    def of(cls, totals: Totals) -> "Returns":
        share = 100 / (totals.wagered or 1)  # A hand of Hold'em may be folded for nothing.
        expected, luck = 100 - totals.cost * share, totals.luck * share
        return cls(totals.payout * share, expected, max(0, expected - luck), expected + luck)


def title_of(table: str | None) -> str:
    return GAMES[table].title if table else "All tables"


def fitted(amount: int, width: int, sign: bool = False) -> str:
    """Exact if there is room, or else like `5.15T`."""
    exact = signed(amount) if sign else shown(amount)
    return exact if len(exact) <= width else _rounded(amount / 100, "+" * sign)


def per_cent(value: float) -> str:
    return f"{value:.2f}%" if value < 1000 else f"{_rounded(value)}%"


def tint(amount: int, palette: Palette) -> Colour:
    return palette.win if amount > 0 else palette.lose if amount else palette.muted


def standing(profit: int) -> str:
    return f"{shown(abs(profit))} {'up' if profit > 0 else 'down'}" if profit else "even"


def duration(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours:
        return f"{hours} h {minutes} min" if minutes else counted(hours, "hour")
    return counted(minutes, "minute") if minutes else "under a minute"


def luck_in_words(totals: Totals) -> str:
    cost, luck = round(totals.cost), round(totals.luck)
    surprise = totals.profit + totals.cost
    verdict = "within that"
    if abs(surprise) > totals.luck:
        verdict = f"{'luckier' if surprise > 0 else 'unluckier'} than that"
    return (
        f"The odds say you lose {fitted(cost, 13)}, give or take {fitted(luck, 13)} of luck, "
        f"19 times in 20. You are {standing(totals.profit)}: {verdict}."
    )


def _rounded(value: float, sign: str = "") -> str:
    size, letter = next((unit for unit in UNITS if abs(value) >= unit[0]), (1, ""))
    return f"{value / size:{sign},.2f}{letter}"
