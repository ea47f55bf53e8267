"""Every game that the house offers."""

from tui_casino.games.dice import Dice
from tui_casino.games.game import AnyGame
from tui_casino.games.limbo import Limbo
from tui_casino.games.mines import Mines
from tui_casino.games.plinko import Plinko
from tui_casino.games.text import read_choice

_ALL: tuple[AnyGame, ...] = (Dice(), Limbo(), Plinko(), Mines())
GAMES = {game.name: game for game in _ALL}


def read_game(text: str) -> AnyGame:
    return GAMES[read_choice(text, GAMES, "the table")]
