"""How likely seeds that have nothing to do with a claim are to give it all the same."""

from collections.abc import Iterable
from math import expm1, log1p

from tui_casino.verify.record import Record


def luck(tried: Iterable[Record]) -> float:
    """The chance that at least one of them fits. Their claim must be one that can be drawn."""
    return -expm1(sum(log1p(-chance(record)) for record in tried))


def chance(record: Record) -> float:
    """Of several keys the rarest counts, which never understates the luck."""
    chances = record.game.claim_chances
    return min(chances[key](value, record.params) for key, value in record.claim.items())
