"""Games by scheme and name. Those of `words` and `deck` are the registry's."""

from tui_casino.games.draw import FLOATS, AnyDraw
from tui_casino.games.foreign import (
    ChainCrash,
    EndlessDeck,
    ForeignKeno,
    ForeignRoulette,
    VideoPoker,
    Wheel,
)
from tui_casino.games.game import AnyGame
from tui_casino.games.paired import PairedDice, PairedLimbo, PairedMines, PairedPlinko
from tui_casino.games.registry import GAMES, find_game
from tui_casino.games.text import folded

PAIRED: tuple[AnyGame, ...] = PairedDice(), PairedLimbo(), PairedPlinko(), PairedMines()
_FOREIGN: tuple[AnyDraw, ...] = (
    ForeignRoulette(),
    Wheel(),
    ForeignKeno(),
    EndlessDeck("hilo", "Hi-Lo"),
    EndlessDeck("blackjack", "Blackjack"),
    EndlessDeck("baccarat", "Baccarat", usual_deal=6),
    VideoPoker(),
    ChainCrash(),
)
PLAYABLE = {(game.scheme, game.name): game for game in (*GAMES.values(), *PAIRED)}
DRAWS: dict[tuple[str, str], AnyDraw] = {**PLAYABLE, **{(g.scheme, g.name): g for g in _FOREIGN}}
_BY_FOLDED_NAME = {(scheme, folded(name)): game for (scheme, name), game in DRAWS.items()}


def find_draw(scheme: str, name: str) -> AnyDraw | None:
    ours = find_game(name)
    return ours if ours and ours.scheme == scheme else _BY_FOLDED_NAME.get((scheme, folded(name)))


def on_a_pair(game: AnyGame) -> AnyGame | None:
    """The same table under `floats`, if it can be played so."""
    return PLAYABLE.get((FLOATS, game.name))


def namesakes(name: str) -> list[AnyDraw]:
    """The games of that name, under every scheme."""
    return [game for (_, known), game in _BY_FOLDED_NAME.items() if known == folded(name)]
