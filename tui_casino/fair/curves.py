"""Other sites' ways from a random number to a multiplier. They work in doubles, so order counts."""

from collections.abc import Callable
from math import floor
from typing import NamedTuple


class Curve(NamedTuple):
    written: str
    """As Python, in the float `f`, for those who check by hand."""
    of: Callable[[float], float]
    """Hundredths, before they are rounded down."""

    def hundredths(self, f: float) -> int:
        return max(100, floor(self.of(f)))


def _stepped(steps: int) -> Curve:
    return Curve(
        f"{steps} / (floor(f * {steps}) + 1) * 0.99 * 100",
        lambda f: steps / (floor(f * steps) + 1) * 0.99 * 100,
    )


LIMBO = {
    "plain": Curve("0.99 / max(f, 2**-32) * 100", lambda f: 0.99 / max(f, 2**-32) * 100),
    "stake": _stepped(2**24),
    "stake-2020": _stepped(10**8),
}
CRASH = {
    "stake": _stepped(2**32),
    "bustabit": Curve("99 / (1 - f)", lambda f: 99 / (1 - f)),
}
