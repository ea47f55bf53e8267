"""Mines: turn over tiles of a five by five field, and stop before one of them is a mine."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.game import View
from tui_casino.games.ladder import CASHOUT, Ladder
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted

TILES = tuple(row + column for row in "ABCDE" for column in "12345")


class MinesParams(Struct, frozen=True):
    mines: int = 3

    def __post_init__(self) -> None:
        if not 1 <= self.mines < len(TILES):
            raise Refusal("mines must be from 1 to 24")

    @property
    def gems(self) -> int:
        return len(TILES) - self.mines

    def chance_after(self, found: int) -> Fraction:
        return Fraction(self.gems - found, len(TILES) - found)


class Field(Struct, frozen=True):
    mines: tuple[int, ...]


def turned(view: View[MinesParams]) -> list[str]:
    return [move for move in view.moves if move in TILES]


class Mines(Ladder[MinesParams, Field]):
    name, title = "mines", "Mines"
    params_type, outcome_type = MinesParams, Field
    drawn_with = unordered = ("mines",)
    moves, moves_in_brief = (*TILES, CASHOUT), "use A1 to E5, or cashout"

    def draw(self, stream: Stream, params: MinesParams) -> Field:
        return Field(tuple(stream.place(params.mines)))

    def steps(
        self, params: MinesParams, outcome: Field, taken: Sequence[str]
    ) -> dict[str, Fraction]:
        chance = params.chance_after(len(taken))
        return {tile: chance for tile in TILES if tile not in taken} if chance else {}

    def is_safe(self, outcome: Field, taken: Sequence[str], step: str) -> bool:
        return TILES.index(step) not in outcome.mines

    def rungs(self, params: MinesParams) -> Iterable[tuple[str, Fraction]]:
        for found in range(params.gems):
            yield counted(found + 1, "gem"), params.chance_after(found)

    def meanings(self, outcome: Field) -> list[str]:
        return [f"mine {tile} is {TILES[tile]}" for tile in outcome.mines]

    def tell(self, view: View[MinesParams], outcome: Field) -> str:
        if not view.multiplier:
            return f"{view.moves[-1]} is a mine"
        return f"Cashed out with {counted(len(turned(view)), 'gem')}"
