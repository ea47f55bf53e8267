"""A stream that takes notes while the real draw reads it. A plain stream pays nothing for this."""

from dataclasses import dataclass

from tui_casino.fair.curves import Curve
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import MULTIPLIER_SCALE, WORD_VALUES, Stream, T, fair_limit

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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
        self.signed: list[tuple[bytes, bytes]] = []
        """The key and the message of each block that is not of the stream."""
        self.bits = 32
        """How many bits make a word."""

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

    def fraction(self) -> float:
        f = super().fraction()
        self.readings[-1].working = f"÷ 2³² gives f = {f}"
        return f

    def pick(self, n: int) -> int:
        value = super().pick(n)
        self.readings[-1].working += f"\npick: floor(f × {n}) = {value}"
        return value

    def leading(self, bits: int, key: bytes, message: bytes) -> float:
        f = super().leading(bits, key, message)
        self.bits = bits
        power = str(bits).translate(_SUPERSCRIPT)
        self.readings.append(Reading(int(f * (1 << bits)), f"÷ 2{power} gives f = {f}"))
        return f

    def sign(self, key: bytes, message: bytes) -> bytes:
        self.signed.append((key, message))
        self.blocks.append(super().sign(key, message))
        return self.blocks[-1]

    def remove(self, items: list[T], index: int) -> T:
        self.readings[-1].working += f", take item {index} of the {len(items)} left"
        return super().remove(items, index)

    def along(self, curve: Curve, f: float) -> int:
        held, value = super().along(curve, f), curve.of(f)
        ending = f"held at {held}" if value < held else f"rounded down to {held}"
        formula = curve.written.replace(" * ", " × ").replace("2**-32", "2⁻³²")
        self.readings[-1].working += f"\n{formula}\n= {value}, {ending}"
        return held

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
