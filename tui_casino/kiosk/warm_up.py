"""Loads all that any player will need, so that nobody's first key stalls the others."""

from tui_casino.games.game import odds_of
from tui_casino.games.registry import GAMES
from tui_casino.house.dealer import rehearse
from tui_casino.ui.internals.sharing import share_the_process
from tui_casino.ui.preload import preload
from tui_casino.ui.tables.registry import art_of


def warm_up() -> None:
    share_the_process()
    list(preload())
    for name, game in GAMES.items():
        art_of(name)
        if game.has_odds:
            odds_of(game, game.params_type())
    rehearse()
