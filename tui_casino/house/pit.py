"""One room's rules: bets open, bets close, play, settlement, reveal. It is told the time.

Use it inside a transaction. A method that refuses has changed nothing, and no field is ever changed
in place, so a shallow copy is a point to go back to if the commit fails.
"""

from collections.abc import Collection
from math import inf

from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import check_funds, check_stake
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.round import Move, Round
from tui_casino.house.cashier import Played
from tui_casino.house.house import House
from tui_casino.house.paces import KILLED, PACES, plain_view
from tui_casino.house.scene import WITHDRAW, BetsClosed, Punter, Result, Scene
from tui_casino.house.slips import STALE, Bet, Seal
from tui_casino.ledger.accounts import HOUSE, Cause, Player
from tui_casino.ledger.rooms import HeldBet, StoredRoom

RESULTS_KEPT = 16


class Pit:
    def __init__(self, house: House, room: StoredRoom, void: bool = False) -> None:
        """The caller holds the room's lock. What a killed process left in it is settled now."""
        self._ledger, self._cashier, self._room = house.ledger, house.cashier, room
        self._game, self._pace = GAMES[room.game], PACES[room.game]
        self._screens: dict[object, Player] = {}
        """Those that are here. A player may have several."""
        self._ready: frozenset[int] = frozenset()
        self._bets = tuple(self._ledger.rooms.bets(room))
        self._playing: Played | None = None
        self._closes, self._began, self._since, self._settled = inf, 0.0, 0.0, -inf
        self.now = 0.0
        self.touched: frozenset[Player] = frozenset()
        """Those whose credits have moved, since the caller last emptied this."""
        self._results: tuple[Result, ...] = ()
        self._recover(void)
        self._settled = -inf
        latest = self._ledger.rounds.latest_in(room.id, RESULTS_KEPT)
        self._results = tuple(_result(self._cashier.recall(stored)) for stored in latest)

    @property
    def scene(self) -> Scene:
        crowd = tuple(player.name for player in self._present)
        if (playing := self._playing) is None:
            punters = (Punter(p.id, p.name, plain_view(seat, WITHDRAW)) for p, seat in self._bets)
            deadline = None if self.due == inf else self.due
            return Scene(self._seal, tuple(punters), None, deadline, crowd, self._results)
        punters = (
            Punter(player.id, player.name, self._pace.view(playing.state, seat, self._elapsed))
            for seat, player in enumerate(self._seated)
        )
        deadline = self._since + self._pace.turn if self._pace.turn else None
        return Scene(playing.seal, tuple(punters), self._began, deadline, crowd, self._results)

    @property
    def due(self) -> float:
        """When to `advance` next, if nobody asks for anything before. It may be a secret."""
        if self._playing:
            return self._since + self._pace.next_event(self._playing.state, self._elapsed)
        here = {player.id for player in self._present}
        if self._bets and here <= self._ready | {bet.player.id for bet in self._bets}:
            rested = self._settled + self._pace.rest if len(here) > 1 else -inf
            return min(self._closes, max(self.now, rested))
        return self._closes

    def advance(self, now: float) -> None:
        """Does whatever has come due. Call it before and after anything else."""
        self.now = now
        if not self._playing and now >= self.due:
            self._close()
        if self._playing:
            self._play_on()

    def enter(self, screen: object, player: Player) -> None:
        self._screens = {**self._screens, screen: player}
        self.touched |= {player}

    def leave(self, screen: object, player: Player) -> None:
        """Its entry may have been lost with a failed commit."""
        self._screens = {each: who for each, who in self._screens.items() if each is not screen}
        if player not in self._present:
            self._ready -= {player.id}
            self._release(*(bet for bet in self._bets if bet.player == player))

    def ready(self, player: Player, seal: Seal) -> None:
        """The room need not wait for this player: to bet, or to watch the rest of the round."""
        if seal == (self._playing.seal if self._playing else self._seal):
            self._ready |= {player.id}

    def bet(self, player: Player, bet: Bet) -> None:
        game, ledger = self._game, self._ledger
        if self._playing or bet.commitment != self._room.commitment:
            raise BetsClosed("bets are closed: they open again when this round ends")
        if (
            ledger.rooms.holds_a_bet(player, game.name)
            or ledger.spots.get(player, game.name).open_round
        ):
            raise Refusal(f"you have a bet at {game.title} already")
        if len(self._bets) == game.most_seats:
            raise Refusal(f"all {game.most_seats} seats are taken: you can watch this round")
        held = HeldBet(player, game.seat(bet.seat.stake, bet.seat.params))
        check_funds(check_stake(held.seat.stake), ledger.accounts.balance(player))
        ledger.accounts.move(player.id, HOUSE, held.seat.stake, Cause.HOLD)
        ledger.rooms.add_bet(self._room, held)
        self._bets += (held,)
        self._closes = min(self._closes, self.now + self._pace.betting)
        self.touched |= {player}

    def move(self, player: Player, seal: Seal, step: int, name: str) -> None:
        """`seal` and `step` name the moment that the player saw, so a stale move is refused."""
        if name == WITHDRAW:
            if self._playing or seal != self._seal:
                raise Refusal("bets are closed, so that one stands")
            return self._release(*(bet for bet in self._bets if bet.player == player))
        playing = self._playing
        if playing is None or playing.seal != seal or player not in self._seated:
            raise Refusal("too late: that round is over")
        seat = self._seated.index(player)
        view = self._pace.view(playing.state, seat, self._elapsed)
        if step != len(view.moves):
            raise Refusal(STALE)
        if name not in view.legal:
            raise IllegalMove(
                f"{name} cannot be played now" if view.legal else "it is not your turn"
            )
        return self._make(playing, Move(seat, self._pace.timed(playing.state, name, self._elapsed)))

    @property
    def _seal(self) -> Seal:
        return Seal(self._room.commitment, self._room.nonce)

    @property
    def _present(self) -> Collection[Player]:
        return dict.fromkeys(self._screens.values())

    @property
    def _seated(self) -> list[Player]:
        return (
            [booking.player for booking in self._playing.stored.bookings] if self._playing else []
        )

    @property
    def _elapsed(self) -> float:
        return max(self.now - self._since, 0)

    def _release(self, *bets: HeldBet) -> None:
        for player, seat in bets:
            self._ledger.rooms.remove_bet(self._room, player)
            self._ledger.accounts.move(HOUSE, player.id, seat.stake, Cause.RELEASE)
        gone = {bet.player for bet in bets}
        self.touched |= gone
        self._bets = tuple(bet for bet in self._bets if bet.player not in gone)
        if not self._bets:
            self._closes = inf

    def _close(self) -> Played:
        room, (players, seats) = self._room, zip(*self._bets, strict=True)
        self._release(*self._bets)
        round = Round(self._game, Seeds(room.server_seed, self._game.room_seed, room.nonce), seats)
        self._playing = self._cashier.open(round, room.commitment, [*players], room.id)
        for player in players:
            self._ledger.spots.seat(player, room.game, self._playing.stored.id)
        self._ledger.rooms.open(room, self._playing.stored.id, *self._cashier.sealed_seed())
        self._room, self._ready = self._ledger.rooms.get(room.id), frozenset()
        self._began = self._since = self.now
        return self._playing

    def _play_on(self) -> None:
        present = self._present
        gone = [seat for seat, player in enumerate(self._seated) if player not in present]
        while (playing := self._playing) is not None:
            if move := self._pace.forced(playing.state, gone, self._elapsed):
                self._make(playing, move)
            elif self._pace.is_over(playing.state, self._elapsed) or self._nobody_waits(playing):
                self._settle(playing)
            else:
                return

    def _nobody_waits(self, playing: Played) -> bool:
        """Whoever is still here has asked to go on, and has no move left to make."""
        present = self._present
        return all(player.id in self._ready for player in present) and not any(
            self._pace.view(playing.state, seat, self._elapsed).legal
            for seat, player in enumerate(self._seated)
            if player in present
        )

    def _make(self, playing: Played, move: Move) -> None:
        self._playing = self._cashier.move(playing, move)
        self.touched |= {self._seated[move.seat]}
        if self._pace.turn and self._elapsed != KILLED:
            self._since = self.now

    def _settle(self, playing: Played) -> None:
        self.touched |= {*self._seated}
        self._results = (*self._results[1 - RESULTS_KEPT :], _result(self._cashier.settle(playing)))
        self._ledger.rooms.close(self._room)
        self._playing, self._settled, self._ready = None, self.now, frozenset()

    def _recover(self, void: bool) -> None:
        if self._room.open_round:
            stored = self._ledger.rounds.get(self._room.open_round)
            if stored.outcome is not None:
                raise self._ledger.damage(f"a room would pay round {stored.id} again")
            self._playing, self._since = self._cashier.recall(stored), -KILLED
            self._settle(self._cashier.void(self._playing)) if void else self._play_on()
        elif self._bets:
            self._settle(self._cashier.void(self._close()))


def _result(played: Played) -> Result:
    stored = played.stored
    assert stored.outcome is not None
    punters = (
        Punter(
            booking.player.id, booking.player.name, played.state.view(seat), stored.receipt(seat)
        )
        for seat, booking in enumerate(stored.bookings)
    )
    return Result(played.seal, stored.outcome, tuple(punters))
