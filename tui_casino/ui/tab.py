"""What this visit has come to at all the tables, and the limit that the player has set on it."""

from collections import defaultdict
from dataclasses import dataclass, field

from tui_casino.games.credits import shown
from tui_casino.games.refusal import Refusal
from tui_casino.games.totals import Totals


@dataclass
class Tab:
    opened: float
    """On the frame clock."""
    loss_limit: int | None = None
    tables: defaultdict[str, Totals] = field(default_factory=lambda: defaultdict(Totals))

    @property
    def totals(self) -> Totals:
        return Totals().plus(*self.tables.values())

    def room(self, in_play: int) -> int | None:
        """How much more could be lost within the limit, if all that is in play were lost too."""
        if self.loss_limit is None:
            return None
        return max(0, self.loss_limit + self.totals.profit - in_play)

    def check(self, cost: int, in_play: int) -> None:
        if (room := self.room(in_play)) is not None and cost > room:
            raise Refusal(f"your loss limit leaves {shown(room)} to bet in this visit")
