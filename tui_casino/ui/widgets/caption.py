"""The sentence under the board: what is on offer, what happened, or why something was refused."""

from collections.abc import Sequence
from typing import Any

from textual.content import Content

from tui_casino.games.credits import shown
from tui_casino.games.game import AnyGame
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import story
from tui_casino.ui.stage import Play
from tui_casino.ui.widgets.line import Line, sentence


class Caption(Line):
    def say(self, text: str, look: str = "$foreground") -> None:
        self.show(Content.styled(text, look))

    def refuse(self, refusal: Refusal) -> None:
        self.say(f"✗ {sentence(str(refusal))}", "bold $error")

    def tell(self, game: AnyGame, plays: Sequence[Play[Any, Any]]) -> None:
        """How a round ended, or a salvo."""
        wagered = sum(play.view.wagered for play in plays)
        payout = sum(play.view.payout or 0 for play in plays)
        best = max(plays, key=lambda play: play.view.multiplier)
        assert best.outcome is not None
        told = story(game, best.view, best.outcome)
        if len(plays) > 1:
            told = f"A salvo of {len(plays)} pays {shown(payout)} on {shown(wagered)}."
        lost = "$error" if wagered and not payout else "$foreground"
        self.say(told, "bold $success" if payout > wagered else lost)
