"""Hash chains: each game's hash is the SHA-256 of the text of the next game's."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256

MOST_LINKS = 100_000_000
MOST_REMOTE_LINKS = 2_000_000
STRIDE = 100_000


def follow(start: str, links: int) -> str:
    return [start, *(reached for _, reached in strides(start, links))][-1]


def strides(start: str, links: int) -> Iterator[tuple[int, str]]:
    """The walk in parts, for those who show progress: each one's length, and where it ends."""
    for done in range(0, links, STRIDE):
        length = min(STRIDE, links - done)
        yield length, (start := _stride(start, length))


# It holds the longest chain, so that checking, showing and explaining one walk it only once.
@lru_cache(2 * MOST_LINKS // STRIDE)
def _stride(text: str, links: int) -> str:
    for _ in range(links):
        text = sha256(text.encode()).hexdigest()
    return text
