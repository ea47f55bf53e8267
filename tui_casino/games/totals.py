"""What a run of rounds came to, beside what the odds said that it would."""

from math import sqrt
from operator import add
from typing import Any, NamedTuple

from tui_casino.games.game import VOID, AnyGame, View

STANDARD_ERRORS = 1.96
"""Luck stays within so many, nineteen times in twenty."""


class Totals(NamedTuple):
    rounds: int = 0
    wagered: int = 0
    payout: int = 0
    cost: float = 0
    """The loss that was to be expected, in hundredths."""
    variance: float = 0
    """Of the profit."""

    @classmethod
    def of(cls, game: AnyGame, view: View[Any]) -> "Totals":
        """Of one finished round."""
        cost, variance = (0.0, 0.0) if VOID in view.moves else game.outlook(view)
        stake = view.stake
        return cls(1, view.wagered, view.payout or 0, cost * stake, variance * stake**2)

    def plus(self, *others: "Totals") -> "Totals":
        total = self
        for other in others:
            total = Totals._make(map(add, total, other))
        return total

    def minus(self, other: "Totals") -> "Totals":
        return Totals._make(own - theirs for own, theirs in zip(self, other, strict=True))

    @property
    def profit(self) -> int:
        return self.payout - self.wagered

    @property
    def luck(self) -> float:
        """How far either way of its expectation luck may well have taken the profit."""
        return STANDARD_ERRORS * sqrt(self.variance)
