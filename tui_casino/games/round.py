"""A round is a replay: playing, resuming, verifying and auditing all go through its `states`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import shown, times
from tui_casino.games.game import VOID, AnyGame, Seat, State, View
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.void import TOLD, LateVoid, Voided


class Move(NamedTuple):
    seat: int
    name: str


class Round(Struct, frozen=True):
    game: AnyGame
    seeds: Seeds
    seats: tuple[Seat[Any], ...]
    moves: tuple[Move, ...] = ()


class Replay(NamedTuple):
    outcome: Struct
    state: State


def replay(round: Round) -> Replay:
    game = round.game
    outcome = game.draw(game.stream(round.seeds), round.seats[0].params)
    return Replay(outcome, last_state(round, outcome))


def last_state(round: Round, outcome: Struct) -> State:
    return [*states(round, outcome)][-1] if round.moves else round.game.open(round.seats, outcome)


def states(round: Round, outcome: Struct) -> Iterator[State]:
    """The round as it opens, and after each move."""
    yield (state := round.game.open(round.seats, outcome))
    voided = False
    for number, move in enumerate(round.moves, 1):
        if move.name == VOID and move.seat == 0 and not voided:
            # A room's clock, and not the moves, says when its round is over.
            if state.over and not round.game.room_seed:
                raise LateVoid(state)
            state, voided = Voided([state.view(seat) for seat in range(len(round.seats))]), True
        try:
            yield (state := state.after(move.seat, move.name))
        except IllegalMove as error:
            raise IllegalMove(f"move {number} is illegal: {error}") from None


def happened(game: AnyGame, view: View[Any], outcome: Struct) -> str:
    return TOLD if VOID in view.moves else game.tell(view, outcome)


def story(game: AnyGame, view: View[Any], outcome: Struct) -> str:
    """A finished round in one sentence."""
    told = happened(game, view, outcome)
    if not view.wagered:
        return f"{told}."
    if not view.payout:
        return f"{told}: {shown(view.wagered)} is lost."
    if view.wagered != view.stake:
        return f"{told}: {shown(view.payout)} is paid on {shown(view.wagered)}."
    return f"{told}: {times(view.multiplier)} pays {shown(view.payout)}."
