"""A stream that takes notes while the real draw reads it. A plain stream pays nothing for this."""

from dataclasses import dataclass

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import MULTIPLIER_SCALE, WORD_VALUES, Stream, T, fair_limit


@dataclass
class Reading:
    word: int
    working: str = ""
    """What was done to the word, such as `mod 25 = 7`."""
    rejected: bool = False


class Trace(Stream):
    def __init__(self, seeds: Seeds) -> None:
        super().__init__(seeds)
        self.blocks: list[bytes] = []
        self.readings: list[Reading] = []
        self.could_reject = False

    def block(self, number: int) -> bytes:
        self.blocks.append(super().block(number))
        return self.blocks[-1]

    def word(self) -> int:
        self.readings.append(Reading(super().word()))
        return self.readings[-1].word

    def below(self, n: int) -> int:
        first = len(self.readings)
        value = super().below(n)
        self.could_reject |= fair_limit(n) < WORD_VALUES
        for reading in self.readings[first:-1]:
            reading.working, reading.rejected = f"is not under {fair_limit(n)}", True
        self.readings[-1].working = f"mod {n} = {value}"
        return value

    def happens(self, percent: int) -> bool:
        happened = super().happens(percent)
        reading = self.readings[-1]
        share = 10_000 * reading.word // WORD_VALUES / 100
        reading.working = f"is {share:.2f}% of 2³², {'' if happened else 'not '}under {percent}"
        return happened

    def swap(self, items: list[T], i: int, j: int) -> None:
        super().swap(items, i, j)
        self.readings[-1].working += f", swap places {i} and {j}"

    def hold(self, value: int, low: int, high: int) -> int:
        held = super().hold(value, low, high)
        reading = self.readings[-1]
        reading.working = f"\n{MULTIPLIER_SCALE} × 2³² // (({reading.word} + 1) × 100) = {value}"
        if held != value:
            reading.working += f", held at {held}"
        return held
