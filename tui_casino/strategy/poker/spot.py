"""The figures behind a decision, all taken from one seat's view."""

from functools import cached_property

from tui_casino.games.poker.moves import POST
from tui_casino.games.poker.ranking import Kind
from tui_casino.games.poker.view import PokerView
from tui_casino.strategy.poker.outs import Out, outs
from tui_casino.strategy.poker.starting import standing


class Spot:
    def __init__(self, view: PokerView, deals: int, seed: int, insight: float = 1) -> None:
        """`insight` runs from 0, where rivals may hold anything, to 1, where every move tells."""
        self.view, self._deals, self._seed, self._insight = view, deals, seed, insight
        self.raises = sum(action.aggressive for action in view.streets[-1])
        self.standing = standing(view.cards)
        spoken = {action.seat for action in view.actions if action.kind != POST or action.all_in}
        self.entered = [seat for seat in view.rivals if seat in spoken]
        # Once there is a raise, most of those who have not spoken will fold.
        self.rivals = self.entered if self.raises else view.rivals

    @cached_property
    def equity(self) -> float:
        from tui_casino.strategy.poker.equity import equity
        from tui_casino.strategy.poker.ranges import likely

        ranges = [likely(self.view, rival) ** self._insight for rival in self.rivals]
        return equity(self.view.cards, self.view.board, ranges, self._deals, self._seed)

    @property
    def edge(self) -> float:
        """Roughly the chance of beating any one rival, so that one bar serves every table."""
        return float(self.equity ** (1 / len(self.rivals) ** 0.85))

    @cached_property
    def outs(self) -> tuple[Out, ...]:
        return tuple(outs(self.view.cards, self.view.board))

    @property
    def draw(self) -> int:
        """How many cards complete a straight or a flush."""
        return sum(out.makes in (Kind.STRAIGHT, Kind.FLUSH) for out in self.outs)

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even, counting only chips that it wins or risks."""
        view, own = self.view, self.view.own.wagered
        others = [player.wagered for n, player in enumerate(view.players) if n != view.seat]
        level = min(own + view.to_call, max(others)) if not self.can_bet_on else own + view.to_call
        return max(0, level - own) / (level + sum(min(each, level) for each in others))

    @property
    def depth(self) -> int:
        """The most that this seat's bet could come to and still be matched."""
        players = self.view.players
        return min(self.view.own.reach, max(players[seat].reach for seat in self.view.rivals))

    @property
    def can_bet_on(self) -> bool:
        """Whether chips would be left to bet with after a call."""
        return self.depth > self.view.high

    @property
    def in_position(self) -> bool:
        """Whether this seat acts last after the flop."""
        return self.view.seat > max(self.rivals)
