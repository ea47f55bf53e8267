"""Mines: turn over tiles of a five by five field, and stop before one of them is a mine."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import View
from tui_casino.games.ladder import CASHOUT, FixedLadder, LadderView, chances_among
from tui_casino.games.refusal import Refusal

TILES = tuple(row + column for row in "ABCDE" for column in "12345")
_UNTURNED = dict.fromkeys(TILES)


class MinesParams(Struct, frozen=True):
    mines: int = 3

    def __post_init__(self) -> None:
        if not 1 <= self.mines < len(TILES):
            raise Refusal("mines must be from 1 to 24")

    @property
    def gems(self) -> int:
        return len(TILES) - self.mines


class Field(Struct, frozen=True):
    mines: tuple[int, ...]


def turned(view: View[MinesParams]) -> list[str]:
    return [move for move in view.moves if move in TILES]


class Mines(FixedLadder[MinesParams, Field]):
    name, title, rung = "mines", "Mines", "gem"
    params_type, outcome_type = MinesParams, Field
    claim_chances = {
        "mines": lambda mines, params: (len(mines) == params.mines) / comb(len(TILES), params.mines)
    }
    drawn_with = unordered = ("mines",)
    moves, moves_in_brief = (*TILES, CASHOUT), "use A1 to E5, or cashout"

    def draw(self, stream: Stream, params: MinesParams) -> Field:
        return Field(tuple(stream.place(params.mines)))

    def chances(self, params: MinesParams) -> Sequence[Fraction]:
        return chances_among(params.mines)

    def ways_up(self, taken: Sequence[str]) -> Iterable[str]:
        left = _UNTURNED.copy()
        for tile in taken:
            del left[tile]
        return left

    def why_not(self, taken: Sequence[str], step: str) -> str:
        return "has been turned already" if step in taken else "is not a tile"

    def is_safe(self, outcome: Field, taken: Sequence[str], step: str) -> bool:
        return TILES.index(step) not in outcome.mines

    def meanings(self, outcome: Field) -> list[str]:
        return [f"mine {tile} is {TILES[tile]}" for tile in outcome.mines]

    def tell_fall(self, view: LadderView[MinesParams]) -> str:
        return f"{view.moves[-1]} is a mine"
