"""A pair's nonces: which ones a file skips or repeats, and what a range of them gives."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, quoted, read_nonce
from tui_casino.verify.record import Record

PAGE = 1024
MOST_RUNS_SAID = 10

_RANGE = re.compile(r"([^-–]+?)(?:[-–]|\.\.)(.+)")


class NonceSet:
    """A bit for each nonce, in pages, so that neither their order nor their spread costs much."""

    __slots__ = ("_pages",)

    def __init__(self) -> None:
        self._pages: dict[int, int] = {}

    def add(self, nonce: int) -> bool:
        """Whether it is new."""
        page, bit = divmod(nonce, PAGE)
        before = self._pages.get(page, 0)
        self._pages[page] = after = before | 1 << bit
        return after != before

    def absorb(self, other: "NonceSet") -> "NonceSet":
        """Adds the other's nonces, and gives those that were here already."""
        shared = NonceSet()
        for page, bits in other._pages.items():
            before = self._pages.get(page, 0)
            self._pages[page] = before | bits
            if before & bits:
                shared._pages[page] = before & bits
        return shared

    def __bool__(self) -> bool:
        return bool(self._pages)

    def runs(self) -> list[range]:
        runs: list[range] = []
        for page in sorted(self._pages):
            for ones in re.finditer("1+", f"{self._pages[page]:b}"[::-1]):
                start, stop = (page * PAGE + at for at in ones.span())
                runs.append(
                    range(runs.pop().start if runs and runs[-1].stop == start else start, stop)
                )
        return runs


class Usage(NamedTuple):
    """Of one pair's nonces. Nothing is known of those before the first or after the last."""

    commitment: str
    client_seed: str
    used: list[range]
    repeats: list[range]

    @property
    def gaps(self) -> list[range]:
        return [range(before.stop, after.start) for before, after in pairwise(self.used)]

    def remarks(self) -> Iterator[str]:
        pair = f"The pair {self.commitment[:12]}… with {quoted(self.client_seed)}"
        if gaps := self.gaps:
            yield f"{pair} skips {_said(gaps)}. Bets are missing here, or draws were thrown away."
        if self.repeats:
            yield f"{pair} repeats {_said(self.repeats)}. A nonce should serve one bet."


class NonceBook:
    def __init__(self) -> None:
        self._used: defaultdict[tuple[str, str], NonceSet] = defaultdict(NonceSet)
        self._repeats: defaultdict[tuple[str, str], NonceSet] = defaultdict(NonceSet)

    def note(self, commitment: str, client_seed: str, nonce: int) -> None:
        if not self._used[commitment, client_seed].add(nonce):
            self._repeats[commitment, client_seed].add(nonce)

    def absorb(self, later: "NonceBook") -> None:
        for pair, used in later._used.items():
            if shared := self._used[pair].absorb(used):
                self._repeats[pair].absorb(shared)
        for pair, repeats in later._repeats.items():
            self._repeats[pair].absorb(repeats)

    def __iter__(self) -> Iterator[Usage]:
        for pair, used in self._used.items():
            yield Usage(*pair, used.runs(), self._repeats.get(pair, NonceSet()).runs())


def _said(runs: list[range]) -> str:
    more = ", …" * (len(runs) > MOST_RUNS_SAID)
    return f"{counted(total(runs), 'nonce')}: {spelled_runs(runs[:MOST_RUNS_SAID])}{more}"


def total(runs: Iterable[range]) -> int:
    return sum(run.stop - run.start for run in runs)


def merged(*runs: range) -> list[range]:
    """The same nonces, in order and in the fewest runs."""
    joined: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        last = joined.pop() if joined and run.start <= joined[-1].stop else run
        joined.append(range(last.start, max(last.stop, run.stop)))
    return joined


def spelled_runs(runs: Iterable[range]) -> str:
    return ", ".join(str(run[0]) if run[0] == run[-1] else f"{run[0]}-{run[-1]}" for run in runs)


def read_nonces(text: str) -> range | None:
    """Such as `0-99` or `0..99`, with both ends. None if the text is no range."""
    if not (match := _RANGE.fullmatch(text.strip())):
        return None
    first, last = map(read_nonce, match.groups())
    if last < first:
        raise Refusal(f"a range of nonces goes from low to high, not {quoted(text)}")
    return range(first, last + 1)


def results(record: Record, nonces: range) -> Iterator[tuple[int, Struct]]:
    """What the record's seeds and params give at each nonce, as it is asked for."""
    if record.game.scheme == CHAIN:
        raise Refusal("a hash chain has no nonces")
    if record.game.scheme == DECK:
        raise Refusal("a deck has no nonces")
    streams = (Stream(record.seeds._replace(nonce=nonce)) for nonce in nonces)
    return ((stream.seeds.nonce, record.game.draw(stream, record.params)) for stream in streams)
