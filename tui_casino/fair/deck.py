"""The `deck` scheme: NumPy's `default_rng(seed).permutation`, rebuilt from PCG64's raw stream.

NumPy promises only that stream across its versions, and stored hands must replay for ever.
"""

import secrets

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.fair.stream import WORD_VALUES, Stream
from tui_casino.fair.trace import Trace

PREFIX = "selfpoker:"


def new_deck_seed() -> str:
    return str(secrets.randbits(63))


def commit_deck(server_seed: str) -> str:
    return commit(PREFIX + server_seed)


def mask(n: int) -> int:
    """The fewest low bits that can hold every one of `n` results."""
    return (1 << (n - 1).bit_length()) - 1


class DeckStream(Stream):
    """Only the server seed counts, and it is a whole number in decimal."""

    def __init__(self, seeds: Seeds) -> None:
        from numpy.random import PCG64

        super().__init__(seeds)
        self._generator = PCG64(int(seeds.server))
        self._halves: list[int] = []

    def output(self) -> int:
        return int(self._generator.random_raw())

    def word(self) -> int:
        if not self._halves:
            self._halves = [*divmod(self.output(), WORD_VALUES)]  # The low half is popped first.
        return self._halves.pop()

    def below(self, n: int) -> int:
        bits = mask(n)
        while (value := self.masked(bits)) >= n:
            pass
        return value

    def masked(self, bits: int) -> int:
        return self.word() & bits


class DeckTrace(Trace, DeckStream):
    """Takes the same notes as any trace. It has 64-bit `outputs` in place of blocks."""

    def __init__(self, seeds: Seeds) -> None:
        super().__init__(seeds)
        self.outputs: list[int] = []

    def output(self) -> int:
        self.outputs.append(super().output())
        return self.outputs[-1]

    def below(self, n: int) -> int:
        first = len(self.readings)
        value = DeckStream.below(self, n)
        self.could_reject |= mask(n) >= n
        for reading in self.readings[first:-1]:
            reading.working, reading.rejected = f"{reading.working} is over {n - 1}", True
        return value

    def masked(self, bits: int) -> int:
        value = super().masked(bits)
        self.readings[-1].working = f"& {bits} = {value}"
        return value
