"""The paytable for the bet as it stands, and its exact return."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tui_casino.games.credits import one_in, pay, percent, shown, times
from tui_casino.games.fields import settings
from tui_casino.games.game import Odds, odds_of
from tui_casino.ui.screens.base import Page
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.widgets.line import Hint
from tui_casino.ui.widgets.scroller import Scroller

EIGHTHS = " ▏▎▍▌▋▊▉"


class Paytable(Widget):
    def __init__(self, odds: Odds, stake: int) -> None:
        super().__init__()
        self._prizes, self._stake = odds.prizes, stake
        self.styles.height = len(odds.prizes) + 1

    def render(self) -> Content:
        rows = [("Result", "Chance", "Odds", "Pays", f"On {shown(self._stake)}")]
        for prize in self._prizes:
            chance, multiplier = prize.chance, prize.multiplier
            payout = shown(pay(self._stake, multiplier))
            rows.append((prize.event, percent(chance), one_in(chance), times(multiplier), payout))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        gap = " " * max(1, min(4, (self.size.width - sum(widths)) // 10))
        heading, *lines = (
            gap.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
            for first, *rest in rows
        )
        room = max(0, self.size.width - len(heading) - len(gap))
        likeliest = max(prize.chance for prize in self._prizes)
        drawn = [Content.styled(heading, "bold $muted")]
        for line, prize in zip(lines, self._prizes, strict=True):
            whole, part = divmod(max(1, int(8 * room * prize.chance / likeliest)), 8)
            bar = ("█" * whole + EIGHTHS[part])[:room]
            drawn.append(
                Content.assemble(
                    line, gap, (bar, "$success" if prize.multiplier >= 1 else "$error")
                )
            )
        return Content("\n").join(drawn)


class OddsPage(Page):
    AUTO_FOCUS = "#odds"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(f"{sitting.game.title} · Odds")
        self._game, self._params = sitting.game, sitting.stage.params
        self._stake = sitting.stake or sitting.stage.stake

    def body(self) -> ComposeResult:
        odds, params = odds_of(self._game, self._params), settings(self._params)
        cost = shown(round(1_000_00 * (1 - odds.rtp)))
        with Scroller(id="odds"):
            yield Static(
                Content.assemble(
                    (f"Returns {percent(odds.rtp, 3 if odds.exact else 2)}", "bold $primary"),
                    f" with {params}.\n" if params else ".\n",
                    (f"In the long run, each 1,000.00 that you stake costs you {cost}.", "$muted"),
                    (f"\n{odds.note}" if odds.note else "", "$muted"),
                ),
                id="return",
            )
            yield Paytable(odds, self._stake)

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "Scroll"), self.BACK]
