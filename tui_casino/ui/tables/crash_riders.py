"""What has become of each bet at Crash. It is worked out once for all the screens in a room."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from tui_casino.games.crash import START
from tui_casino.games.credits import decimal, pay
from tui_casino.games.game import VOID, View
from tui_casino.house.scene import Punter
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.tables.crowd import Row


class Moment(NamedTuple):
    punters: Sequence[Punter]
    seconds: float | None = None
    """Since the launch. None on the pad."""
    multiplier: int = START
    ended: float | None = None
    """How many seconds ago."""

    def exit_of(self, view: View[Any]) -> int | None:
        """Where that bet jumped, if the picture has come so far."""
        if view.payout is None:
            return pay(START, view.multiplier) if view.moves else None
        exit = pay(START, view.multiplier)
        return exit if 0 < exit <= self.multiplier and VOID not in view.moves else None


@dataclass(eq=False)
class Riders:
    rows: list[Row]
    views: dict[int, View[Any]]
    """By player."""
    jumpers: dict[int, Punter]
    """One for each multiplier at which anyone jumped."""
    exits: tuple[int, ...]
    """Those multipliers, from the highest."""


@dataclass(frozen=True)
class _Key:
    """The bets count by their identity, as to compare them is slower than to go through them."""

    bets: int
    reached: int
    ended: bool
    moment: Moment = field(compare=False)


def riders_at(moment: Moment, palette: Palette) -> Riders:
    punters, _, multiplier, ended = moment
    revealed = bool(punters) and punters[0].view.payout is not None
    return _riders(_Key(id(punters), multiplier * revealed, ended is not None, moment), palette)


@lru_cache(16)
def _riders(key: _Key, palette: Palette) -> Riders:
    moment, rows, jumpers = key.moment, [], dict[int, Punter]()
    for punter in moment.punters:
        if exit := moment.exit_of(punter.view):
            jumpers.setdefault(exit, punter)
            rows.append(Row(punter, f"✓ ×{decimal(exit):,}", palette.win))
        elif VOID in punter.view.moves:
            rows.append(Row(punter, "returned"))
        elif moment.ended is None:
            rows.append(Row(punter, "aboard "))
        else:
            rows.append(Row(punter, "✗ lost ", palette.lose))
    views = {punter.player: punter.view for punter in moment.punters}
    return Riders(rows, views, jumpers, tuple(sorted(jumpers, reverse=True)))
