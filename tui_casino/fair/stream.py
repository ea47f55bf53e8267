"""The stream of 32-bit words behind every draw, and the ways in which games read it."""

import hmac
import struct
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, TypeVar

from tui_casino.fair.curves import Curve
from tui_casino.fair.seeds import Seeds

WORD_VALUES = 2**32
WORDS_IN_BLOCK = 8
KEY_BYTES = 64
PLACES = 25
MULTIPLIER_SCALE = 9900

T = TypeVar("T")

_words_in = struct.Struct(">I").iter_unpack
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))
_NO_WORDS: Iterator[tuple[int]] = iter(())


def message(seeds: Seeds, block: int) -> str:
    return f"{seeds.client}:{seeds.nonce}:{block}"


@cache
def fair_limit(n: int) -> int:
    """Words from here up are rejected: they would favour the lowest of `n` results."""
    return WORD_VALUES - WORD_VALUES % n


@lru_cache(1)
def _keyed(server_seed: str) -> tuple[Any, Any]:
    """HMAC's inner and outer hashes with the key in them, which RFC 2104 suggests keeping.

    Copying these takes well under half the time of `hmac.digest`.
    """
    key = server_seed.encode()
    key = (key if len(key) <= KEY_BYTES else sha256(key).digest()).ljust(KEY_BYTES, b"\0")
    return sha256(key.translate(_INNER_PAD)), sha256(key.translate(_OUTER_PAD))


class Stream:
    def __init__(self, seeds: Seeds) -> None:
        self.seeds = seeds
        self.blocks_read = 0
        self._unread = _NO_WORDS

    def block(self, number: int) -> bytes:
        inner, outer = _keyed(self.seeds.server)
        inner, outer = inner.copy(), outer.copy()
        inner.update(message(self.seeds, number).encode())
        outer.update(inner.digest())
        digest: bytes = outer.digest()
        return digest

    def word(self) -> int:
        while True:
            for (word,) in self._unread:
                return word
            self._unread = _words_in(self.block(self.blocks_read))
            self.blocks_read += 1

    def below(self, n: int) -> int:
        """One of 0 to n - 1, each exactly as likely."""
        limit = fair_limit(n)
        while (word := self.word()) >= limit:
            pass
        return word % n

    def happens(self, percent: int) -> bool:
        """True with that chance, by one word that is never rejected."""
        return 100 * self.word() < percent * WORD_VALUES

    def shuffle(self, items: list[T]) -> None:
        """Fisher–Yates, from the last place down."""
        for i in range(len(items) - 1, 0, -1):
            self.swap(items, i, self.below(i + 1))

    def place(self, count: int) -> list[int]:
        """The first `count` places of a shuffle of 0 to 24."""
        places = list(range(PLACES))
        for i in range(count):
            self.swap(places, i, i + self.below(PLACES - i))
        return places[:count]

    def multiplier(self, cap: int) -> int:
        """Hundredths that reach x with the chance 0.99 / x, held between 1.00 and `cap`."""
        return self.hold(MULTIPLIER_SCALE * WORD_VALUES // ((self.word() + 1) * 100), 100, cap)

    def fraction(self) -> float:
        """The float of the scheme `floats`: from 0 up to 1, and exact."""
        return self.word() / WORD_VALUES

    def pick(self, n: int) -> int:
        return int(self.fraction() * n)

    def take(self, items: Iterable[T], count: int) -> tuple[T, ...]:
        """Each is picked from those left, which close up and keep their order."""
        left = list(items)
        return tuple([self.remove(left, self.pick(len(left))) for _ in range(count)])

    def leading(self, bits: int, key: bytes, message: bytes) -> float:
        """The first bits of one HMAC, as a float. A hash chain's games read nothing else."""
        return (int.from_bytes(self.sign(key, message)) >> (256 - bits)) / (1 << bits)

    # These are methods so that a trace sees their numbers.

    def sign(self, key: bytes, message: bytes) -> bytes:
        return hmac.digest(key, message, "sha256")

    def remove(self, items: list[T], index: int) -> T:
        return items.pop(index)

    def along(self, curve: Curve, f: float) -> int:
        return curve.hundredths(f)

    def swap(self, items: list[T], i: int, j: int) -> None:
        items[i], items[j] = items[j], items[i]

    def hold(self, value: int, low: int, high: int) -> int:
        return low if value < low else high if value > high else value
