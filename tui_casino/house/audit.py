"""Checks a whole ledger against its own seeds, the rules, and double entry."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from math import isclose
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.seeds import commit
from tui_casino.games.game import RULES, View
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import SOLO
from tui_casino.games.round import replay
from tui_casino.games.totals import Totals
from tui_casino.house.books import problems_in_the_books
from tui_casino.house.pair_audit import PairAudit
from tui_casino.house.poker import OPPONENT
from tui_casino.house.poker_audit import PokerAudit
from tui_casino.ledger.inspection import Inspection
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.marks import is_due
from tui_casino.ledger.rounds import Booking, StoredRound, Unreadable
from tui_casino.verify.check import BROKEN_COMMITMENT, check
from tui_casino.verify.record import Record

REUSED = "its server seed is used twice"


class Fault(Struct, frozen=True):
    round: int | None
    problem: str


@dataclass
class _Tally:
    """What the rounds so far say that one player's spot at one table should hold."""

    nonce: int = 0
    open_round: int | None = None
    last_round: int | None = None
    totals: Totals = field(default_factory=Totals)
    marks: list[Totals] = field(default_factory=list)


class Audit:
    """Use inside a snapshot of the ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._inspection = ledger, Inspection(ledger)
        self._tallies: defaultdict[tuple[int, str], _Tally] = defaultdict(_Tally)
        self._poker = PokerAudit(ledger)
        self.rounds = self._inspection.round_count()

    def faults(self, advance: Callable[[int], None] = lambda rounds: None) -> Iterator[Fault]:
        if damage := self._inspection.damage():
            yield from (Fault(None, f"the file is damaged: {said}") for said in damage)
            return
        self._pairs = PairAudit(self._ledger)
        for _, under_one_seed in groupby(self._ledger.rounds.all(), _seed_of):
            yield from self._bet(under_one_seed, advance)
        yield from (Fault(None, problem) for problem in self._poker.problems())
        for number in self._inspection.missing_rounds():
            yield Fault(number, "it has been deleted, in whole or in part")
        for number in self._inspection.misbooked_rounds():
            yield Fault(number, "the credits that moved are not its stake and its payout")
        for number in self._inspection.misfiled_rounds():
            yield Fault(number, "it is filed under another table")
        for number in self._inspection.rounds_with_a_reused_seed():
            yield Fault(number, REUSED)
        for number in self._inspection.stranded_rounds():
            yield Fault(number, "its room disagrees on whether it is open")
        for problem in chain(
            self._spots(),
            self._rooms(),
            self._pairs.problems(),
            problems_in_the_books(self._ledger),
        ):
            yield Fault(None, problem)

    def _bet(
        self, rounds: Iterable[StoredRound | Unreadable], advance: Callable[[int], None]
    ) -> Iterator[Fault]:
        """Neighbours under one seed: they must be one round, or one whole salvo."""
        first, left = None, 0
        for stored in rounds:
            advance(1)
            if isinstance(stored, Unreadable):
                yield Fault(stored.id, stored.reason)
                continue
            if first is None:
                first, left = stored, stored.round.game.salvo(stored.round.seats[0].params)
            elif left <= 0 or _terms(stored) != _terms(first):
                yield Fault(stored.id, REUSED)
            left -= 1
            for problem in self._replayed(stored):
                yield Fault(stored.id, f"{_described(stored)}: {problem}")
        if first and left > 0:
            yield Fault(first.id, f"{_described(first)}: its salvo is cut short")

    def _replayed(self, stored: StoredRound) -> Iterator[str]:
        if stored.rules != RULES:
            yield "it names rules that this release does not know"
        yield from self._pairs.problems_of(stored)
        if stored.sealed:  # An audit reads the seeds that are in play too, and shows none.
            stored = replace(stored, sealed=False)
        if stored.round.game.room_seed not in ("", stored.round.seeds.client):
            yield "its client seed is not the room's"
        yield from self._poker.problems_of(stored)
        for seat, booking in enumerate(stored.bookings):
            view = None
            if receipt := stored.receipt(seat):
                if (verdict := check(Record.of(receipt))).status != "ok":
                    yield verdict.reason
                view = verdict.view
            elif stored.outcome is not None or booking.payout is not None:
                yield "it is only half settled"
            elif _commitment_of(stored) != stored.commitment:
                yield BROKEN_COMMITMENT
            elif not _is_open(stored, seat):
                yield "it is marked as open, but does not replay so"
            if booking.player != OPPONENT:
                yield from self._tallied(stored, booking, view)

    def _tallied(
        self, stored: StoredRound, booking: Booking, view: View[Any] | None
    ) -> Iterator[str]:
        game, nonce = stored.round.game, stored.round.seeds.nonce
        tally = self._tallies[booking.player.id, game.name]
        if game.room_seed:
            nonce = -1  # A spot's own stays 0: the rounds are numbered by the room.
        elif stored.pair is not None:
            nonce = tally.nonce - 1  # Nor does a pair's round move it.
        elif nonce != tally.nonce:
            yield f"the run of nonces is broken, as {tally.nonce} was due"
        if tally.open_round:
            yield f"round {tally.open_round} was still open"
        tally.nonce, tally.open_round = nonce + 1, stored.id
        if booking.payout is not None:
            tally.open_round, tally.last_round = None, stored.id
            tally.totals = tally.totals.plus(Totals.of(game, view) if view else Totals(1))
            if is_due(tally.totals.rounds):
                tally.marks.append(tally.totals)

    def _rooms(self) -> Iterator[str]:
        for room in self._ledger.rooms.all():
            self._ledger.rooms.bets(room)  # Raises Damage if they cannot be read.
            if commit(room.server_seed) != room.commitment:
                yield f"a room of {room.game}: the pending seed does not hash to its commitment"
        for game in self._inspection.misnumbered_tables():
            yield f"{game}: the run of round numbers is broken"

    def _spots(self) -> Iterator[str]:
        for player in self._inspection.players():
            for spot in self._ledger.spots.of(player):
                where = f"{player.name} at {spot.game}"
                tally = self._tallies.pop((player.id, spot.game), _Tally())
                marks = [mark.totals for mark in self._ledger.marks.of(player, spot.game)]
                if spot.game in SOLO and commit(spot.server_seed) != spot.commitment:
                    yield f"{where}: the pending seed does not hash to its commitment"
                if spot.nonce != tally.nonce:
                    yield f"{where}: the next nonce is {spot.nonce}, not {tally.nonce}"
                elif (
                    (spot.open_round, spot.last_round) != (tally.open_round, tally.last_round)
                    or len(marks) != len(tally.marks)
                    or not all(map(_agree, [spot.totals, *marks], [tally.totals, *tally.marks]))
                ):
                    yield f"{where}: the running totals disagree with the rounds"
        for account, game in self._tallies:
            yield f"account {account} has rounds at {game}, but no pending seed"


def _seed_of(stored: StoredRound | Unreadable) -> object:
    """A pair's rounds rightly share their seed, so each stands alone."""
    if isinstance(stored, Unreadable):
        return None
    return stored.commitment if stored.pair is None else stored.id


def _terms(stored: StoredRound) -> object:
    players = [booking.player for booking in stored.bookings]
    return stored.round.game, stored.round.seats, stored.round.seeds.client, players


def _agree(stored: Totals, due: Totals) -> bool:
    """Counts and credits agree exactly, and statistics but for their rounding."""
    return stored[:3] == due[:3] and all(map(isclose, stored[3:], due[3:]))


def _described(stored: StoredRound) -> str:
    names = ", ".join(each.player.name for each in stored.bookings if each.player != OPPONENT)
    return f"{names} at {stored.round.game.name}, nonce {stored.round.seeds.nonce}"


def _commitment_of(stored: StoredRound) -> str:
    return stored.round.game.commit(stored.round.seeds.server, stored.round.seats[0].params)


def _is_open(stored: StoredRound, seat: int) -> bool:
    try:
        state = replay(stored.round).state
    except Refusal:
        return False
    if stored.round.game is HOLDEM:  # Until a hand ends, the player's whole stack is only held.
        booking = stored.bookings[seat]
        return not state.over and (booking.player == OPPONENT or not booking.wagered)
    # A room's clock, and not the moves, says when its round is over.
    waiting = bool(stored.round.game.room_seed) or not state.over
    return waiting and state.view(seat).wagered == stored.bookings[seat].wagered
