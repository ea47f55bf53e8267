"""Reads the other seats that a shared round's receipt carries."""

from collections.abc import Mapping

from tui_casino.games.credits import read_stake
from tui_casino.games.fields import read_list
from tui_casino.games.game import AnyGame
from tui_casino.games.receipt import Company
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import Move
from tui_casino.games.text import quoted, read_text, read_whole


def read_company(game: AnyGame, given: Mapping[str, object]) -> Company | None:
    if game.most_seats is None:
        return None
    stakes, moves = (_list(given.get(key), key) for key in ("stakes", "table_moves"))
    if not 1 <= len(stakes) <= game.most_seats:
        raise Refusal(f"stakes must list the stake of each seat, from 1 to {game.most_seats}")

    def read_seat(value: object) -> int:
        if not 0 <= (seat := read_whole(value, "a seat")) < len(stakes):
            raise Refusal(f"there is no seat {quoted(value)}")
        return seat

    pairs = (read_text(move, "a table move").partition(":") for move in moves)
    return Company(
        read_seat(given.get("seat")),
        tuple(map(read_stake, stakes)),
        tuple(Move(read_seat(seat), name) for seat, _, name in pairs),
    )


def _list(value: object, what: str) -> tuple[object, ...]:
    return read_list(value if value is not None else [], lambda item: item, what)
