"""Hold'em in the ledger. Call each method inside a transaction; one that refuses changes nothing.

The house holds a player's stack from the buy-in until the player stands up. A hand moves credits
when it ends: the stack is released, the player's part of the pot is staked, what it won is paid,
and the new stack is held. The opponents' seats are the house's own, so they move nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, cast

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.deck import commit_deck
from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import check_funds
from tui_casino.games.game import ABANDON, Seat
from tui_casino.games.poker.holdem import (
    HOLDEM,
    HoldemParams,
    check_buy_in,
    first_stacks,
    next_stacks,
)
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import Move, Round
from tui_casino.house.archive import Archive
from tui_casino.house.cashier import Cashier, Played
from tui_casino.house.slips import STALE, Purse, Seal, Standing, Turn
from tui_casino.ledger.accounts import HOUSE, Cause, Player
from tui_casino.ledger.chairs import Chair as Chair
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import Booking, StoredRound

if TYPE_CHECKING:
    from tui_casino.games.poker.hand import Hand

OPPONENT = Player(HOUSE, "house")


class PokerStanding(Standing, frozen=True):
    chair: Chair | None


class Deal(Struct, frozen=True):
    """A request for the next hand. It is refused if the table is no longer as the player saw it."""

    commitment: str
    seat: Seat[HoldemParams]
    """Its stake is the stack."""
    buys_in: bool


class Poker:
    def __init__(
        self, ledger: Ledger, cashier: Cashier, new_seed: Callable[[], str], chance: Random
    ) -> None:
        """`chance` is the opponents', and must owe nothing to `new_seed`."""
        self._ledger, self._cashier = ledger, cashier
        self._new_seed, self._chance = new_seed, chance

    def sealed_seed(self) -> tuple[str, str]:
        seed = self._new_seed()
        return seed, commit_deck(seed)

    def standing(self, player: Player) -> PokerStanding:
        accounts, spot = self._ledger.accounts, self._ledger.spots.get(player, HOLDEM.name)
        open, last = map(self._cashier.find, (spot.open_round, spot.last_round))
        return PokerStanding(
            Purse(accounts.balance(player), accounts.in_play(player)),
            Seal(spot.commitment, spot.nonce),
            _turn(open) if open else None,
            _turn(last) if last else None,
            self._ledger.chairs.get(player),
        )

    def deal(self, player: Player, deal: Deal) -> Turn:
        ledger, (stack, params) = self._ledger, (deal.seat.stake, deal.seat.params)
        spot, chair = ledger.spots.get(player, HOLDEM.name), ledger.chairs.get(player)
        if spot.open_round:
            raise Refusal("a hand is still open: finish it first")
        seen = None if deal.buys_in else deal.seat
        if (deal.commitment, seen) != (
            spot.commitment,
            chair and Seat(chair.stacks[0], chair.params),
        ):
            raise Refusal("the table has changed on another terminal, so no hand was dealt")
        if chair is None:
            check_funds(check_buy_in(stack), ledger.accounts.balance(player))
            chair = Chair(params, first_stacks(stack, params.players))
            self._sit(player, chair)

        own = params.own_seat(spot.nonce)
        chairs = [params.chair_of(seat, own) for seat in range(params.players)]
        seats = tuple(Seat(chair.stacks[at], params) for at in chairs)
        stored = ledger.rounds.add(
            Round(HOLDEM, Seeds(spot.server_seed, "", spot.nonce), seats),
            spot.commitment,
            self._cashier.time(),
            [OPPONENT if at else player for at in chairs],
            None,
        )
        ledger.rounds.book(stored.id, own, 0, None)  # Until the end, all of the stack is held.
        ledger.spots.open(player, HOLDEM.name, stored.id, *self.sealed_seed())
        return _turn(self._cashier.recall(stored))

    def at(self, player: Player, seen: Turn) -> Played:
        """The open hand, unless it has moved on since that turn."""
        played = self._open(player)
        if played is None or _turn(played) != seen:
            raise Refusal(STALE)
        return played

    def move(self, player: Player, seen: Turn, name: str) -> Turn:
        played = self.at(player, seen)
        return _turn(self._made(played, Move(own_seat(played.stored), HOLDEM.read_move(name))))

    def replies(self, played: Played) -> Iterator[Move]:
        """The opponents' moves, up to the player's turn. It needs no transaction, and is slow."""
        from tui_casino.strategy.poker.opponents import decide

        hand, own = cast("Hand", played.state), own_seat(played.stored)
        while (seat := hand.mover) is not None and seat != own:
            view = hand.view(seat)
            level = view.params.level_at(view.params.chair_of(seat, own))
            yield (move := Move(seat, decide(level, view, self._chance)))
            hand = hand.after(*move)

    def reply(self, player: Player, seen: Turn, moves: Iterable[Move]) -> list[Turn]:
        played = self.at(player, seen)
        return [_turn(played := self._made(played, move)) for move in moves]

    def leave(self, player: Player) -> None:
        """Between hands, the stack goes back to the balance. In mid-hand, everything waits."""
        ledger = self._ledger
        chair = ledger.chairs.get(player)
        if chair and not ledger.spots.get(player, HOLDEM.name).open_round:
            ledger.accounts.move(HOUSE, player.id, chair.stacks[0], Cause.RELEASE)
            ledger.chairs.remove(player)

    def abandon(self, player: Player) -> None:
        played = self._open(player)
        while played and not played.state.over:
            for move in [*self.replies(played)] or [Move(own_seat(played.stored), ABANDON)]:
                played = self._made(played, move)
        self.leave(player)

    def retire(self, player: Player) -> None:
        """A backup's seeds have been seen, so an open hand is void. The stack goes back."""
        if played := self._open(player):
            self._settle(self._cashier.void(played))
        self.leave(player)
        self._ledger.spots.reseal(player, HOLDEM.name, *self.sealed_seed())

    def _sit(self, player: Player, chair: Chair) -> None:
        self._ledger.accounts.move(player.id, HOUSE, chair.stacks[0], Cause.HOLD)
        self._ledger.chairs.put(player, chair)

    def _open(self, player: Player) -> Played | None:
        return self._cashier.find(self._ledger.spots.get(player, HOLDEM.name).open_round)

    def _made(self, played: Played, move: Move) -> Played:
        played = self._cashier.record(played, move, played.state.after(*move))
        return self._settle(played) if played.state.over else played

    def _settle(self, played: Played) -> Played:
        (stored, outcome, state), ledger, own = played, self._ledger, own_seat(played.stored)
        bookings = []
        for seat, booking in enumerate(stored.bookings):
            view = state.view(seat)
            ledger.rounds.book(stored.id, seat, view.wagered, view.payout)
            bookings.append(Booking(booking.player, view.wagered, view.payout))
        ledger.rounds.settle(stored.id, outcome)
        stored = replace(stored, bookings=tuple(bookings), outcome=outcome)

        player, view = bookings[own].player, state.view(own)
        ledger.chairs.remove(player)
        ledger.accounts.move(HOUSE, player.id, view.stake, Cause.RELEASE)
        ledger.accounts.move(player.id, HOUSE, view.wagered, Cause.STAKE, stored.id)
        ledger.accounts.move(HOUSE, player.id, view.payout or 0, Cause.PAYOUT, stored.id)
        Archive(ledger).count(player, HOLDEM, view)
        if chair := chair_after(stored):
            self._sit(player, chair)
        return Played(stored, outcome, state)


def own_seat(stored: StoredRound) -> int:
    return next((n for n, each in enumerate(stored.bookings) if each.player != OPPONENT), 0)


def chair_before(stored: StoredRound) -> Chair:
    seats, own = stored.round.seats, own_seat(stored)
    return Chair(seats[own].params, tuple(seat.stake for seat in seats[own:] + seats[:own]))


def chair_after(stored: StoredRound) -> Chair | None:
    """None if the player has too little left to go on."""
    (params, before), own = chair_before(stored), own_seat(stored)
    bookings = zip(before, stored.bookings[own:] + stored.bookings[:own], strict=True)
    stacks = tuple(next_stacks(was - each.wagered + (each.payout or 0) for was, each in bookings))
    return Chair(params, stacks) if stacks[0] else None


def _turn(played: Played) -> Turn:
    return played.turn(own_seat(played.stored))
