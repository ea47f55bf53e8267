"""The tables that can be played on a seed pair: the same rules, on the draws of `floats`."""

from bisect import bisect_left
from fractions import Fraction
from typing import ClassVar, Literal

from tui_casino.fair.curves import LIMBO
from tui_casino.fair.stream import PLACES, WORD_VALUES, Stream
from tui_casino.games.credits import decimal
from tui_casino.games.dice import Dice, DiceParams, Roll, rolled
from tui_casino.games.draw import FLOATS
from tui_casino.games.limbo import Flight, Limbo, LimboParams, flight_chances
from tui_casino.games.mines import Field, Mines, MinesParams
from tui_casino.games.plinko import Drop, Plinko, PlinkoParams, dropped


class PairedDiceParams(DiceParams, frozen=True):
    rolls: ClassVar[int] = 10_001


class PairedDice(Dice):
    scheme, params_type = FLOATS, PairedDiceParams

    def draw(self, stream: Stream, params: DiceParams) -> Roll:
        return rolled(stream.pick(PairedDiceParams.rolls))


class PairedLimboParams(LimboParams, frozen=True):
    formula: Literal["plain", "stake", "stake-2020"] = "plain"

    @property
    def chance(self) -> Fraction:
        # The multiplier never rises with the word, so the winners are all before the first loser.
        curve, target = LIMBO[self.formula], self.prize * 100
        winners = bisect_left(
            range(WORD_VALUES), True, key=lambda word: curve.hundredths(word / WORD_VALUES) < target
        )
        return Fraction(winners, WORD_VALUES)


class PairedLimbo(Limbo):
    scheme, params_type = FLOATS, PairedLimboParams
    claim_chances = flight_chances()
    assumed = ("formula",)

    def draw(self, stream: Stream, params: LimboParams) -> Flight:
        assert isinstance(params, PairedLimboParams)
        return Flight(decimal(stream.along(LIMBO[params.formula], stream.fraction())))


class PairedPlinko(Plinko):
    scheme = FLOATS

    def draw(self, stream: Stream, params: PlinkoParams) -> Drop:
        return dropped([stream.pick(2) for _ in range(params.rows)])


class PairedMines(Mines):
    scheme = FLOATS

    def draw(self, stream: Stream, params: MinesParams) -> Field:
        return Field(stream.take(range(PLACES), params.mines))
