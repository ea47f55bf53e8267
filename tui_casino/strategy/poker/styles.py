"""The three levels of opponent. They reason alike, and differ only in these figures."""

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    insight: float
    """How much it learns from its rivals' moves, from 0 to 1."""
    opens: float
    """Times the share of hands that its position calls for raising."""
    limps: float
    """The same, for only calling the big blind."""
    bets: float
    """The edge that it needs to bet for value."""
    raises: float
    """The same, to raise a bet."""
    caution: float
    """The equity that it wants over the pot odds. Below zero, it pays too much to stay in."""
    size: float
    """Its usual bet, as a share of the pot."""
    greed: float = 0
    """How much of the pot it adds to that with a hand that can hardly lose."""
    semibluffs: float = 0
    """How often it bets a strong draw."""
    bluffs: float = 0
    """How often it bets a weak hand, where the spot suits that."""


LEVELS = {
    "easy": Style(insight=0.3, opens=0.3, limps=2, bets=0.76, raises=0.9, caution=-0.1, size=0.4),
    "medium": Style(insight=1, opens=0.7, limps=0, bets=0.7, raises=0.84, caution=0.05, size=0.6),
    "hard": Style(
        insight=1,
        opens=1.1,
        limps=0,
        bets=0.6,
        raises=0.78,
        caution=0,
        size=0.6,
        greed=0.4,
        semibluffs=0.7,
        bluffs=0.45,
    ),
}
