"""Checks a whole ledger against its own seeds, the rules, and double entry."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from tui_casino.fair.seeds import commit
from tui_casino.games.credits import OPENING_BALANCE, refill_due, shown
from tui_casino.games.game import RULES
from tui_casino.games.refusal import IllegalMove
from tui_casino.games.round import SCHEME, replay
from tui_casino.ledger.accounts import HOUSE, MINT, Cause
from tui_casino.ledger.inspection import Inspection
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import StoredRound, Unreadable
from tui_casino.verify.check import BROKEN_COMMITMENT, check
from tui_casino.verify.record import Record


class Fault(Struct, frozen=True):
    round: int | None
    problem: str


@dataclass
class _Tally:
    """What the rounds so far say that one player's spot at one table should hold."""

    nonce: int = 0
    open_round: int | None = None
    last_round: int | None = None
    rounds: int = 0
    wagered: int = 0
    payout: int = 0


class Audit:
    """Use inside a snapshot of the ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._inspection = ledger, Inspection(ledger)
        self._tallies: defaultdict[tuple[int, str], _Tally] = defaultdict(_Tally)
        self.rounds = self._inspection.round_count()

    def faults(self, advance: Callable[[int], None] = lambda rounds: None) -> Iterator[Fault]:
        if damage := self._inspection.damage():
            yield from (Fault(None, f"the file is damaged: {said}") for said in damage)
            return
        for stored in self._ledger.rounds.all():
            if isinstance(stored, Unreadable):
                yield Fault(stored.id, stored.reason)
            else:
                for problem in (*_replayed(stored), *self._tallied(stored)):
                    yield Fault(stored.id, f"{_described(stored)}: {problem}")
            advance(1)
        for number in self._inspection.missing_rounds():
            yield Fault(number, "it has been deleted, in whole or in part")
        for number in self._inspection.misbooked_rounds():
            yield Fault(number, "the credits that moved are not its stake and its payout")
        for number in self._inspection.rounds_with_a_reused_seed():
            yield Fault(number, "its server seed is used twice")
        yield from (Fault(None, problem) for problem in self._spots())
        yield from (Fault(None, problem) for problem in self._books())

    def _tallied(self, stored: StoredRound) -> Iterator[str]:
        nonce = stored.round.seeds.nonce
        for booking in stored.bookings:
            tally = self._tallies[booking.player.id, stored.round.game.name]
            if nonce != tally.nonce:
                yield f"the run of nonces is broken, as {tally.nonce} was due"
            if tally.open_round:
                yield f"round {tally.open_round} was still open"
            tally.nonce, tally.open_round = nonce + 1, stored.id
            if booking.payout is not None:
                tally.open_round, tally.last_round = None, stored.id
                tally.rounds += 1
                tally.wagered += booking.wagered
                tally.payout += booking.payout

    def _spots(self) -> Iterator[str]:
        for player in self._inspection.players():
            for spot in self._ledger.spots.of(player):
                where = f"{player.name} at {spot.game}"
                tally = self._tallies.pop((player.id, spot.game), _Tally())
                if commit(spot.server_seed) != spot.commitment:
                    yield f"{where}: the pending seed does not hash to its commitment"
                if spot.nonce != tally.nonce:
                    yield f"{where}: the next nonce is {spot.nonce}, not {tally.nonce}"
                elif any(getattr(spot, name) != value for name, value in vars(tally).items()):
                    yield f"{where}: the running totals disagree with the rounds"
        for account, game in self._tallies:
            yield f"account {account} has rounds at {game}, but no pending seed"

    def _books(self) -> Iterator[str]:
        """Walks every movement in order, for a refill is lawful only at its moment."""
        balances: Counter[int] = Counter()
        in_play: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
        for number, source, target, amount, cause, round in self._inspection.movements():
            if cause == Cause.STAKE:
                lawful = target == HOUSE and round is not None and amount <= balances[source]
                in_play[source][round] += amount
            elif cause == Cause.PAYOUT:
                lawful = source == HOUSE and in_play[target].pop(round, None) is not None
            elif cause == Cause.GRANT:
                lawful = source == MINT and amount == OPENING_BALANCE and target not in balances
            else:
                due = refill_due(balances[target], in_play[target].total())
                lawful = cause == Cause.REFILL and source == MINT and amount == due
            if not lawful:
                yield f"movement {number}: the rules allow no such {cause} of {shown(amount)}"
            balances[source] -= amount
            balances[target] += amount
        for account, name, balance in self._inspection.balances():
            if balance != (moved := balances.pop(account, 0)):
                yield f"{name} holds {shown(balance)}, but the movements come to {shown(moved)}"
        for account in balances:
            yield f"account {account} has been deleted"


def _described(stored: StoredRound) -> str:
    names = ", ".join(booking.player.name for booking in stored.bookings)
    return f"{names} at {stored.round.game.name}, nonce {stored.round.seeds.nonce}"


def _replayed(stored: StoredRound) -> Iterator[str]:
    if (stored.scheme, stored.rules) != (SCHEME, RULES):
        yield "it names a scheme or rules that this release does not know"
    for seat, booking in enumerate(stored.bookings):
        if receipt := stored.receipt(seat):
            if (verdict := check(Record.of(receipt))).status != "ok":
                yield verdict.reason
        elif stored.outcome is not None or booking.payout is not None:
            yield "it is only half settled"
        elif commit(stored.round.seeds.server) != stored.commitment:
            yield BROKEN_COMMITMENT
        elif not _is_open(stored, seat):
            yield "it is marked as open, but does not replay so"


def _is_open(stored: StoredRound, seat: int) -> bool:
    try:
        state = replay(stored.round).state
    except IllegalMove:
        return False
    return not state.over and state.view(seat).wagered == stored.bookings[seat].wagered
