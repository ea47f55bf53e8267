"""The main pot and the side pots, and who takes them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple


class Share(NamedTuple):
    seat: int
    amount: int


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]
    """Those that can win it."""
    shares: tuple[Share, ...] = ()
    """Who won what, once the hand is over."""

    def awarded(self, ranks: Mapping[int, int]) -> "Pot":
        """Odd hundredths go one each, from the left of the button."""
        best = min(ranks[seat] for seat in self.seats)
        winners = [seat for seat in self.seats if ranks[seat] == best]
        each, odd = divmod(self.amount, len(winners))
        shares = (Share(seat, each + (place < odd)) for place, seat in enumerate(winners))
        return self._replace(shares=tuple(shares))


def pots(put_in: Sequence[int], live: Sequence[int]) -> Iterator[Pot]:
    """The main pot first. From each other seat, a seat can win only what it put in itself."""
    for low, high in pairwise(sorted({0, *(put_in[seat] for seat in live)})):
        amount = sum(min(each, high) - min(each, low) for each in put_in)
        yield Pot(amount, tuple(seat for seat in live if put_in[seat] >= high))


def uncalled(bets: Sequence[int]) -> Share:
    """The part of the highest bet that nobody matched."""
    *_, second, highest = sorted(bets)
    return Share(bets.index(highest), highest - second)
