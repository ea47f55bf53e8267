"""A run of automatic bets: what each one stakes, and when to stop."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.credits import read_amount, shown, signed
from tui_casino.games.game import AnyGame, Seat, View
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted, folded, read_whole
from tui_casino.strategy.tactics import Tactic

MOST_ROUNDS = 1_000_000
MOST_PERCENT = 10_000


class Staking(Struct, frozen=True):
    rounds: int = 100
    """A salvo counts as one."""
    on_win: int = 0
    """By how many percent to raise the stake, where 0 resets it. A push changes nothing."""
    on_loss: int = 0
    stop_profit: int | None = None
    stop_loss: int | None = None
    """Never passed: no bet or move is made that could lose more."""

    @property
    def blind(self) -> bool:
        """No bet depends on how the ones before it went."""
        return self == Staking(self.rounds)


class Run(Struct, frozen=True):
    game: AnyGame
    first: Seat[Any]
    staking: Staking
    tactic: Tactic
    played: int = 0
    profit: int = 0
    factor: Fraction | None = None
    """Of the first stake, while it is raised."""

    @property
    def seat(self) -> Seat[Any]:
        return self.game.raised(self.first, self.factor) if self.factor else self.first

    @property
    def ending(self) -> str:
        """Why it is over, if it is."""
        staking = self.staking
        if self.played >= staking.rounds:
            return f"all {counted(self.played, 'round')} are played"
        if staking.stop_profit is not None and self.profit >= staking.stop_profit:
            return f"the profit reached {signed(staking.stop_profit)}"
        if staking.stop_loss is not None:
            cost = self.seat.stake * self.game.salvo(self.first.params)
            if self.funds(cost, 0) < cost:
                return f"the next bet could lose more than {shown(staking.stop_loss)} in all"
        return ""

    def funds(self, balance: int, wagered: int) -> int:
        """What may be spent, with so much in the open round already."""
        stop = self.staking.stop_loss
        return balance if stop is None else min(balance, stop + self.profit - wagered)

    def after(self, views: Sequence[View[Any]]) -> "Run":
        """`views` are of one finished bet."""
        net, factor = sum((view.payout or 0) - view.wagered for view in views), self.factor
        if net:
            percent = self.staking.on_win if net > 0 else self.staking.on_loss
            factor = (factor or 1) * Fraction(100 + percent, 100) if percent else None
        return replace(self, played=self.played + 1, profit=self.profit + net, factor=factor)


def read_limit(text: str, what: str) -> int:
    """An amount, or 0 for none."""
    if folded(text) in ("", "off", "none"):
        return 0
    return abs(read_amount(text.strip().lstrip("+"), what))


def read_length(text: str) -> int:
    if not 1 <= (rounds := read_whole(text, "rounds")) <= MOST_ROUNDS:
        raise Refusal(f"rounds must be from 1 to {MOST_ROUNDS:,}")
    return rounds


def read_raise(text: str) -> int:
    if folded(text) in ("", "reset"):
        return 0
    if "x" in text.lower() or "×" in text:
        percent = read_amount(text, "the raise") - 100
    else:
        percent = read_whole(text.strip().strip("+%"), "the raise")
    if not 0 <= percent <= MOST_PERCENT:
        raise Refusal(f"a raise is from 1% to {MOST_PERCENT:,}%, or reset")
    return percent
