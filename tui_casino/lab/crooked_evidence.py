"""What a player can hold against a house, from nothing but its receipts."""

from collections import Counter
from collections.abc import Iterable
from math import log
from typing import NamedTuple

from tui_casino.games.dice import Roll
from tui_casino.games.game import VOID, odds_of
from tui_casino.games.receipt import Receipt
from tui_casino.games.registry import GAMES
from tui_casino.lab.crooked import USUAL_SEED
from tui_casino.verify.check import check
from tui_casino.verify.record import Record

CHECKS = "commitment", "outcome", "payout", "void"
LUCK = "luck"
ROUNDS = 200
"""That the lesson plays at a time."""
FALSE_ALARMS = 1_000
"""Each test of luck accuses at most one honest house in so many."""


class Luck(NamedTuple):
    """A likelihood-ratio test, against a house that gets two tries at beating each bet.

    By Ville's inequality its rate of false alarms holds whatever is bet, and however often it is
    looked at. That is not so of a p-value, which a player could watch until it dips.
    """

    rounds: int = 0
    wins: int = 0
    expected: float = 0
    suspicion: float = 0
    """The logarithm of the ratio."""

    def after(self, chance: float, won: bool) -> "Luck":
        ratio = chance if won else 1 + chance  # p² to p, or 1 − p² to 1 − p.
        return Luck(
            self.rounds + 1, self.wins + won, self.expected + chance, self.suspicion + log(ratio)
        )

    @property
    def alarm(self) -> bool:
        return self.suspicion >= log(FALSE_ALARMS)


class Dossier:
    def __init__(self) -> None:
        self.marks: list[str] = []
        """For each round, the check that it failed, or else "won" or "lost"."""
        self.failures: list[Receipt] = []
        """The rounds that failed a check."""
        self.rolls = Counter[int]()
        """Those that the house reported at Dice, by their whole part."""
        self.reused = self.fresh = Luck()
        """By whether the client seed was that of the table's round before."""
        self._last_seeds: dict[str, str] = {}

    def add(self, receipts: Iterable[Receipt]) -> None:
        for receipt in receipts:
            verdict = check(Record.of(receipt))
            faults = [part for part, holds in verdict.checks.items() if not holds]
            fault = "void" if VOID in receipt.moves else next(iter(faults), "")
            self.marks.append(fault or ("won" if receipt.payout else "lost"))
            self.failures += [receipt] * bool(fault)
            self._weigh(receipt, won=self.marks[-1] == "won")
            if isinstance(receipt.outcome, Roll):
                self.rolls[int(receipt.outcome.roll)] += 1

    @property
    def tripped(self) -> set[str]:
        unlucky = self.reused.alarm or self.fresh.alarm
        return {*CHECKS}.intersection(self.marks) | ({LUCK} if unlucky else set())

    @property
    def suffices(self) -> bool:
        """Whether there is enough for a verdict."""
        return bool(self.failures) or len(self.marks) >= ROUNDS

    def _weigh(self, receipt: Receipt, won: bool) -> None:
        """A win that was voided or paid short is none."""
        prizes = odds_of(GAMES[receipt.game], receipt.params).prizes
        chance = float(sum(prize.chance for prize in prizes if prize.multiplier))
        if receipt.client_seed == self._last_seeds.get(receipt.game, USUAL_SEED):
            self.reused = self.reused.after(chance, won)
        else:
            self.fresh = self.fresh.after(chance, won)
        self._last_seeds[receipt.game] = receipt.client_seed
