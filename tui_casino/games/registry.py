"""Every game that the house offers."""

from tui_casino.games.blackjack import Blackjack, LiveBlackjack
from tui_casino.games.cases import Cases
from tui_casino.games.chicken import Chicken
from tui_casino.games.coinflip import CoinFlip
from tui_casino.games.crash import Crash
from tui_casino.games.dice import Dice
from tui_casino.games.game import AnyGame
from tui_casino.games.hilo import HiLo
from tui_casino.games.keno import Keno
from tui_casino.games.limbo import Limbo
from tui_casino.games.mines import Mines
from tui_casino.games.plinko import Plinko
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.pump import Pump
from tui_casino.games.roulette import LiveRoulette, Roulette
from tui_casino.games.slots import Slots
from tui_casino.games.text import folded, read_choice
from tui_casino.games.tnt import TntMiner
from tui_casino.games.tower import Tower

_ALL: tuple[AnyGame, ...] = (
    Dice(),
    Limbo(),
    Plinko(),
    Keno(),
    Slots(),
    Cases(),
    TntMiner(),
    Mines(),
    Pump(),
    Chicken(),
    Tower(),
    CoinFlip(),
    Roulette(),
    Blackjack(),
    HiLo(),
    HOLDEM,
    Crash(),
    LiveRoulette(),
    LiveBlackjack(),
)
GAMES = {game.name: game for game in _ALL}
SOLO = {name: game for name, game in GAMES.items() if not game.room_seed and game is not HOLDEM}
_BY_ANY_NAME = {folded(name): game for game in _ALL for name in (game.name, game.title)}


def find_game(name: object) -> AnyGame | None:
    return _BY_ANY_NAME.get(folded(name)) if isinstance(name, str) else None


def read_game(text: str) -> AnyGame:
    return find_game(text) or GAMES[read_choice(text, GAMES, "the table")]
