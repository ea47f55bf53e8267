"""Crash: one multiplier climbs for a whole room, and all who ride until it breaks lose."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import exp, log
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.stream import Stream
from tui_casino.games.credits import FAIR_SHARE, decimal, hundredths, pay, times
from tui_casino.games.game import ABANDON, Game, Odds, Outlook, Prize, Seat, State, View
from tui_casino.games.ladder import CASHOUT
from tui_casino.games.limbo import LOWEST_TARGET, Flight, Limbo, LimboParams, flight_chances
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.text import printable

START, CAP = 1_00, 1_000_00
GROWTH = 0.1
USUAL_TARGETS = "1.1", "1.5", "2", "3", "5", "10", "100", "1000"

_CASHOUT_AT = re.compile(rf"{CASHOUT}:([0-9]{{1,4}}\.[0-9]{{2}})")


def climbed(seconds: float) -> int:
    """The multiplier in hundredths, so long after the start."""
    return int(START * exp(GROWTH * seconds))


def seconds_to(multiplier: float) -> float:
    return log(multiplier / START) / GROWTH


def cashout_at(multiplier: int) -> str:
    return f"{CASHOUT}:{decimal(multiplier)}"


class CrashParams(Struct, frozen=True):
    auto: Decimal | None = None

    def __post_init__(self) -> None:
        if self.target is not None and not LOWEST_TARGET <= self.target <= CAP:
            raise Refusal("the auto target must be from 1.01 to 1,000")

    @property
    def target(self) -> int | None:
        return None if self.auto is None else hundredths(self.auto, "the auto target")


class Ride(Struct, frozen=True):
    """It is over from the start: a seat that makes no move has its target, or rides to the end.

    So while the room's clock runs, its views are secrets.
    """

    seats: Sequence[Seat[CrashParams]]
    point: int
    moves: Mapping[int, str] = {}
    over: bool = True

    def __repr__(self) -> str:
        return f"Ride({self.moves})"

    def exit_of(self, seat: int) -> int | None:
        """The multiplier that the seat is paid, if any."""
        move, target = self.moves.get(seat), self.seats[seat].params.target or CAP
        if move == ABANDON:
            return START if self.point > START else None
        if move:
            return int(move.partition(":")[2].replace(".", ""))
        return target if target <= self.point else None

    def view(self, seat: int) -> View[Any]:
        params, stake, exit = self.seats[seat].params, self.seats[seat].stake, self.exit_of(seat)
        moves, multiplier = (
            (self.moves[seat],) if seat in self.moves else (),
            Fraction(exit or 0, 100),
        )
        ridden = Fraction(exit or self.point, 100)
        return RideView(params, stake, stake, moves, {}, multiplier, pay(stake, multiplier), ridden)

    def after(self, seat: int, move: str) -> State:
        target = self.seats[seat].params.target
        if seat in self.moves:
            raise IllegalMove("that bet is out already")
        if match := _CASHOUT_AT.fullmatch(move):
            at = hundredths(Decimal(match[1]), "the cash-out")
            if self.point == START or not START <= at <= self.point:
                raise IllegalMove(f"the climb never reached ×{match[1]}")
            if at >= (target or CAP):
                raise IllegalMove("that bet was out already, by its target")
        elif move != ABANDON or target:
            raise IllegalMove(f"{printable(move[:24])} cannot be played here")
        return replace(self, moves={**self.moves, seat: move})


class RideView(View[CrashParams], frozen=True):
    ridden: Fraction
    """How far the bet was at risk."""


class Crash(Game[CrashParams, Flight]):
    name, title, room_seed = "crash", "Crash", "crash"
    params_type, outcome_type = CrashParams, Flight
    claim_chances = flight_chances(CAP)

    def draw(self, stream: Stream, params: CrashParams) -> Flight:
        return Flight(decimal(stream.multiplier(CAP)))

    def open(self, seats: Sequence[Seat[CrashParams]], outcome: Flight) -> State:
        return Ride(seats, hundredths(outcome.multiplier, "the crash point"))

    def odds(self, params: CrashParams) -> Odds:
        """A target is a Limbo bet."""
        if params.auto is not None:
            return Limbo().odds(LimboParams(params.auto))
        targets = (LimboParams(Decimal(target)) for target in USUAL_TARGETS)
        prizes = tuple(Prize(f"Reaches {times(t.prize)}", t.chance, t.prize) for t in targets)
        return Odds(prizes, FAIR_SHARE, note="The return is the same wherever you cash out.")

    def outlook(self, view: View[CrashParams]) -> Outlook:
        """Each moment of the ride is a fair bet of all that it is worth, and those add up so."""
        assert isinstance(view, RideView)
        if view.params.auto is not None and not view.moves:
            return super().outlook(view)
        edge = float(1 - FAIR_SHARE)
        return Outlook(edge, edge + float(view.ridden**2 - 1) / 2)

    def meanings(self, outcome: Flight) -> list[str]:
        return Limbo().meanings(outcome)

    def tell(self, view: View[CrashParams], outcome: Flight) -> str:
        if not view.multiplier:
            return f"It crashed at ×{outcome.multiplier:,}"
        if ABANDON in view.moves:
            return "The house stopped in mid-flight, and the bet had no target"
        return f"Out in time, and it went on to ×{outcome.multiplier:,}"
