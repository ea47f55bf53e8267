"""The tables in the lobby. A table's own module is imported only when it is opened."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tui_casino.ui.art.sprite import Sprite, sprites

if TYPE_CHECKING:
    from tui_casino.ui.tables.table import Table


class Listing(NamedTuple):
    game: str
    group: str
    line: str


LISTINGS = (
    Listing("dice", "One step", "Set your odds, then roll"),
    Listing("limbo", "One step", "How high will it fly?"),
    Listing("plinko", "One step", "Bounce down to a prize"),
    Listing("keno", "One step", "Pick numbers, count the hits"),
    Listing("slots", "One step", "Three of a kind, on five lines"),
    Listing("cases", "One step", "Spin the reel for a rare find"),
    Listing("tnt", "One step", "Blast down to the diamonds"),
    Listing("mines", "Step by step", "Find gems, and stop in time"),
    Listing("pump", "Step by step", "One more puff before it pops?"),
    Listing("chicken", "Step by step", "Cross the road, mind the tanks"),
    Listing("tower", "Step by step", "Stack houses to the sky"),
    Listing("coinflip", "Step by step", "Call it, and ride the streak"),
    Listing("roulette", "Cards and cloth", "Lay your chips, watch the ball"),
    Listing("blackjack", "Cards and cloth", "Beat the dealer to 21"),
    Listing("hilo", "Cards and cloth", "Higher or lower?"),
    Listing("holdem", "Cards and cloth", "No limit, with a coach"),
    Listing("crash", "Shared", "Ride the curve, jump in time"),
    Listing("live-roulette", "Shared", "One wheel for the whole room"),
    Listing("live-blackjack", "Shared", "Seven seats, one shoe"),
)


def table_of(game: str) -> "Table":
    table: Table = import_module(f"{__package__}.{_stem(game)}").TABLE
    return table


@cache
def art_of(game: str) -> dict[str, Sprite]:
    return sprites(Path(__file__).with_name(f"{_stem(game)}.art"))


def help_of(game: str) -> str:
    return Path(__file__).with_name(f"{_stem(game)}.md").read_text("utf-8")


def _stem(game: str) -> str:
    return game.replace("-", "_")
