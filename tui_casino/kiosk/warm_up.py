"""Loads all that any player will need, so that nobody's first key stalls the others."""

from importlib import import_module
from pkgutil import iter_modules

from tui_casino.games.game import odds_of
from tui_casino.games.registry import GAMES
from tui_casino.house.dealer import rehearse
from tui_casino.ui import lessons, screens
from tui_casino.ui.internals import share_the_process
from tui_casino.ui.tables.registry import art_of, table_of


def warm_up() -> None:
    share_the_process()
    for package in screens, lessons:
        for module in iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    for name, game in GAMES.items():
        table_of(name)
        art_of(name)
        if game.has_odds:
            odds_of(game, game.params_type())
    rehearse()
