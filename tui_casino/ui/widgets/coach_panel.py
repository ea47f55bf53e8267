"""The coach: advice on the player's turn, and a review after the hand."""

from textwrap import wrap

from textual import work
from textual.content import Content

from tui_casino.games.cards import card_name
from tui_casino.games.poker.view import PokerView
from tui_casino.games.text import counted
from tui_casino.house.dealer import advice_on, review_of
from tui_casino.strategy.poker.coach import Advice, roughly
from tui_casino.strategy.poker.review import Remark, Verdict, summary
from tui_casino.ui.widgets.line import Line, clickable, spread

TITLE = "a program, and it sees only what you see"
WAITING = "On your turn it suggests a move, and after the hand it reviews your decisions."
MARKS = {
    Verdict.GOOD: ("✓", "$success"),
    Verdict.REASONABLE: ("~", "$primary"),
    Verdict.MISTAKE: ("✗", "$error"),
}


class CoachPanel(Line):
    def __init__(self) -> None:
        super().__init__()
        self._view: PokerView | None = None
        self._advice: Advice | None = None
        self._remarks: list[Remark] | None = None
        self._chosen = 0

    @property
    def steps(self) -> bool:
        """Whether there are several remarks to go through."""
        return len(self._remarks or ()) > 1

    def consider(self, view: PokerView | None) -> None:
        if view is not self._view:
            self._view, self._advice, self._remarks = view, None, None
            self.refresh()
            if view:
                self._think(view)

    def step(self, by: int) -> None:
        self.action_choose((self._chosen + by) % len(self._remarks or [None]))

    def action_choose(self, index: int) -> None:
        self._chosen = index
        self.refresh()

    @work
    async def _think(self, view: PokerView) -> None:
        advice = await advice_on(view) if view.legal else None
        remarks = None if view.payout is None else await review_of(view)
        if view is self._view:
            self._advice, self._remarks = advice, remarks
            order = [[*Verdict].index(remark.verdict) for remark in remarks or ()]
            self.action_choose(order.index(max(order)) if order else 0)  # The worst comes first.

    def render(self) -> Content:
        width = self.size.width
        figures, said, look = Content(), WAITING, "$muted"
        if self._advice:
            figures, said, look = _figures(self._advice, width), self._advice.reason, "bold"
        elif self._remarks is not None:
            figures, look = self._verdicts(self._remarks), "$foreground"
            said = self._remarks[self._chosen].text if self._remarks else ""
        title = Content.assemble(
            (" Coach ", "bold $on-bright on $primary"), (f" is {TITLE} ", "$muted")
        )
        rule = spread(title, Content.styled(" ←→ each decision" * self.steps, "$muted"), width, "─")
        lines = (Content.styled(line, look) for line in wrap(said, max(1, width)))
        return Content("\n").join([rule, figures, *lines])

    def _verdicts(self, remarks: list[Remark]) -> Content:
        marks = []
        for index, remark in enumerate(remarks):
            mark, colour = MARKS[remark.verdict]
            text = f"[{mark}]" if index == self._chosen else f" {mark} "
            marks.append(clickable(Content.styled(text, f"bold {colour}"), f"choose({index})"))
        return Content.assemble((f"{summary(remarks)} ", "bold"), *marks)


def _figures(advice: Advice, width: int) -> Content:
    outs = str(len(advice.outs) or "none")
    if advice.outs and width >= 76 + 4 * len(advice.outs):
        outs += f": {' '.join(card_name(out.card) for out in advice.outs)}"
    figures = {
        "Equity": f"{roughly(advice.equity)} against {counted(advice.rivals, 'hand')}",
        "Outs": outs,
        "Pot odds": f"{advice.pot_odds:.0%}" if advice.pot_odds else "nothing to call",
    }
    return Content("    ").join(
        Content.assemble((f"{name} ", "$muted"), (figure, "bold $primary"))
        for name, figure in figures.items()
    )
