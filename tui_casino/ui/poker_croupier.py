"""Turns what the player asks for at Hold'em into deals and moves. Space never calls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tui_casino.games.credits import read_amount, shown
from tui_casino.games.poker.holdem import LEAST_BUY_IN, MOST_BUY_IN, check_buy_in
from tui_casino.games.poker.moves import CALL, CHECK, RAISE, raise_to
from tui_casino.games.poker.view import PokerView
from tui_casino.games.refusal import Refusal
from tui_casino.strategy.poker.spot import Spot
from tui_casino.ui.croupier import Croupier
from tui_casino.ui.keys import Press
from tui_casino.ui.poker_sitting import PokerSitting
from tui_casino.ui.sitting import Plays
from tui_casino.ui.tables.offers import Decision

if TYPE_CHECKING:
    from tui_casino.ui.app import Casino

SIZES = {"Min": 0, "½ pot": 0.5, "Pot": 1, "All in": 10**9}
"""The quick raises, in pots."""
REACTION = 0.25
"""Seconds. A key that comes sooner after a bet was pressed before that could be seen."""


class PokerCroupier(Croupier):
    _sitting: PokerSitting

    def __init__(self, casino: "Casino", sitting: PokerSitting, show: Callable[[], None]) -> None:
        """`show` brings the screen up to date in the middle of a deed."""
        super().__init__(casino, sitting)
        self._show = show
        self._sized: tuple[PokerView | None, int] = None, 0

    @property
    def turn(self) -> PokerView | None:
        """The view on the table, if it waits for the player."""
        view = self._sitting.view
        return view if view and view.legal else None

    @property
    def amount(self) -> int | None:
        """What the player would raise to, if a raise is legal."""
        if not ((view := self.turn) and view.least_raise):
            return None
        return self._sized[1] if self._sized[0] is view else _held(view, view.pot_raise(0.5))

    def size(self, amount: Callable[[PokerView, int], int]) -> None:
        """`amount` is given the view and the amount so far."""
        if (view := self.turn) and (now := self.amount) is not None:
            self._sized = view, _held(view, amount(view, now))
            self._tell()

    def type_size(self, text: str) -> None:
        """An illegal amount stays, so that no other is raised in its place."""
        self._sized = self.turn, 0
        self._sized = self.turn, max(0, read_amount(text, "a raise"))
        if (view := self.turn) and view.least_raise and view.most_raise:
            if self.amount != _held(view, self._sized[1]):
                least, most = shown(view.least_raise), shown(view.most_raise)
                raise Refusal(f"the amount must be from {least} to {most}")
            self._tell()

    def verb(self, decision: Decision) -> str:
        if self._stage.flying:
            return "Skip"
        if self._sitting.open:
            return "Check" if self.turn else "Go on"
        if self._sitting.chair:
            return "Deal"
        return "Buy in again" if self._stage.shown else self.table.verb

    @property
    def ready(self) -> bool:
        return not self.turn or CHECK in self.turn.legal

    async def main(self, press: Press | None, take_edits: Callable[[], None]) -> None:
        sitting = self._sitting
        if not self._is_meant(press):
            return
        if view := self.turn:
            if CHECK not in view.legal:
                raise Refusal(f"space never calls: c calls {shown(view.to_call)}, and f folds")
            await self._played(await sitting.move(CHECK))
        elif sitting.open:
            await self.resume()
        elif self._stage.shown and not sitting.chair:
            await self.stand_up()
        else:
            take_edits()
            await self._played(await sitting.deal())

    async def act(self, name: str, press: Press | None, seen: PokerView | None) -> None:
        """`seen` is the turn that was on the screen when the key was pressed."""
        if not self._is_meant(press) or seen is None or seen is not self.turn:
            return
        if self._stage.shown and self._casino.clock.now() < self._stage.shown.lands + REACTION:
            return
        if name == CALL and CHECK in seen.legal:
            name = CHECK
        elif name == RAISE:
            if self.amount is None:
                raise Refusal("there is no raising now")
            name = raise_to(self.amount)
        await self._played(await self._sitting.move(name))

    async def resume(self) -> None:
        if self._sitting.waits_for_opponents:
            self._launch(await self._sitting.replies())

    async def stand_up(self) -> None:
        if self.skip():
            return
        if self._sitting.open:
            raise Refusal("you can stand up when this hand is over")
        await self._sitting.stand_up()
        self.invite()

    def set_up(self, stake: int, params: Any) -> None:
        if self._stage.latest:
            raise Refusal("the table cannot change while you sit at it: s stands up")
        super().set_up(check_buy_in(stake), params)

    def restake(self, stake: int, params: Any) -> None:
        self.set_up(max(LEAST_BUY_IN, min(stake, self._sitting.funds, MOST_BUY_IN)), params)

    def invite(self) -> None:
        self._tell() if self._stage.latest else super().invite()

    def _is_meant(self, press: Press | None) -> bool:
        """Not if the key is held, or if it only skips ahead."""
        held, skipped = press is not None and self.is_held(press), self.skip()
        if not held:
            self._last_step = press or Press()
        return not (held or skipped)

    async def _played(self, plays: Plays) -> None:
        """The player's own move is on its way to the screen while the opponents think."""
        self._launch(plays)
        self._show()
        await self.resume()

    def _launch(self, plays: Plays) -> None:
        super()._launch(plays)
        self._tell()

    def _tell(self) -> None:
        if view := self.turn:
            self.caption.say(_prompt(view, self.amount))
        elif self._stage.flying or self._sitting.open:
            self.caption.say("Any key skips ahead." * bool(self._stage.flying), "$muted")
        else:
            super()._tell()


def _held(view: PokerView, amount: int) -> int:
    return max(view.least_raise or 0, min(amount, view.most_raise or 0))


def _prompt(view: PokerView, amount: int | None) -> str:
    if view.to_call:
        odds = Spot(view, 0, 0).pot_odds
        return (
            f"{shown(view.to_call)} to call, which pays if you win {odds:.0%} of the time or more."
        )
    if amount is None:
        return "You can check for free."
    return f"Check for free, or {'raise to' if view.high else 'bet'} {shown(amount)}."
