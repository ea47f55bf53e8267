"""The sentence under the board: what is on offer, what happened, or why something was refused."""

from typing import Any

from textual.content import Content

from tui_casino.games.credits import pay, percent, shown, times
from tui_casino.games.game import AnyGame
from tui_casino.games.ladder import CASHOUT, LadderView
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import story
from tui_casino.ui.stage import Play
from tui_casino.ui.widgets.line import Line, sentence


class Caption(Line):
    def say(self, text: str, look: str = "$foreground") -> None:
        self.show(Content.styled(text, look))

    def refuse(self, refusal: Refusal) -> None:
        self.say(f"✗ {sentence(str(refusal))}", "bold $error")

    def tell(self, game: AnyGame, play: Play[Any, Any]) -> None:
        view = play.view
        if play.outcome is not None:
            won = (view.payout or 0) > view.wagered
            look = "bold $success" if won else "$foreground" if view.payout else "$error"
            self.say(story(game, view, play.outcome), look)
        elif isinstance(view, LadderView):
            step = next(iter(view.steps.values()))
            offer = f"{percent(step.chance)} to reach {times(step.multiplier)}"
            if CASHOUT in view.legal:
                self.say(f"Cash out {shown(pay(view.stake, view.multiplier))}, or go on: {offer}.")
            else:
                self.say(f"Take your first step: {offer}.")
