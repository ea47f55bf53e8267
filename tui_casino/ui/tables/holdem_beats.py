"""One play of Hold'em in time: the deal or a move, and all that follows from it."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from tui_casino.games.poker.moves import FOLD, Action
from tui_casino.games.poker.view import Player, PokerView
from tui_casino.ui.art.motion import clamp

DEAL, LOOK, THINK, ACT, SWEEP, SHOW, BOARD, AWARD = range(8)
CARD_FLIGHT, BETWEEN_CARDS = 0.24, 0.08

Beat = tuple[int, int]
"""Its kind, and which card or seat it is about."""


class Moment:
    """What the table shows so many seconds into the play that leads from one view to the next."""

    def __init__(self, before: PokerView | None, view: PokerView, elapsed: float = inf) -> None:
        self.view, self._before, self._elapsed = view, before, elapsed
        self._spans: dict[Beat, tuple[float, float]] = {}
        self.length = 0.0
        for beat, seconds, until_the_next in self._beats():
            self._spans[beat] = self.length, seconds
            self.length += until_the_next

    def done(self, kind: int, which: int = 0) -> float:
        """From 0 to 1. Whatever is not part of this play was done before it."""
        start, seconds = self._spans.get((kind, which), (-inf, 1))
        return clamp((self._elapsed - start) / seconds)

    @property
    def over(self) -> bool:
        return self.view.payout is not None and self._elapsed >= self.length

    @property
    def turn(self) -> int | None:
        if self._before and self.done(THINK) < 1:
            return self._before.turn
        return self.view.turn if self._elapsed >= self.length else None

    @property
    def settled(self) -> PokerView:
        """The view whose pots are on the table."""
        return self._before if self._before and self.done(SWEEP) < 1 else self.view

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those of this street that have been seen."""
        view = self._before if self._before and self.done(THINK) < 1 else self.view
        if self.settled is self.view and self.view.payout is not None:
            return ()
        return view.streets[self.settled.street]

    @property
    def players(self) -> list[Player]:
        if self.settled is self.view:
            paid = self.done(AWARD) == 1
            return [each if paid else replace(each, won=0) for each in self.view.players]
        players = list(self.settled.players)
        for action in self._new if self.done(THINK) == 1 else ():
            was = players[action.seat]
            players[action.seat] = replace(
                was, wagered=was.wagered + action.paid, bet=action.to, folded=action.kind == FOLD
            )
        return players

    @property
    def _new(self) -> tuple[Action, ...]:
        return self.view.actions[len(self._before.actions) :] if self._before else ()

    def _beats(self) -> Iterator[tuple[Beat, float, float]]:
        before, view = self._before, self.view
        if before is None:
            for number in range(2 * len(view.players)):
                yield (DEAL, number), CARD_FLIGHT, BETWEEN_CARDS
            yield (ACT, 0), CARD_FLIGHT, CARD_FLIGHT
            yield from (((LOOK, card), 0.22, 0.22) for card in (0, 1))
        else:
            if before.turn != view.seat:
                seconds = 0.2 if view.own.folded else 0.45
                yield (THINK, 0), seconds, seconds
            yield (ACT, 0), 0.25, 0.25
        over, dealt = view.payout is not None, len(before.board) if before else 0
        if over or len(view.board) > dealt:
            yield (ACT, 1), 0.25, 0.25  # The last move of a street stays long enough to be read.
            yield (SWEEP, 0), 0.3, 0.3
        for each in view.shown:
            if each.seat != view.seat:
                yield (SHOW, each.seat), 0.25, 0.4
        for card in range(dealt, len(view.board)):
            yield (BOARD, card), 0.3, 0.8 if over and card >= 2 else 0.3
        if over:
            yield (AWARD, 0), 0.5, 0.5
