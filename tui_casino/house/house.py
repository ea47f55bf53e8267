"""The house: it alone holds unrevealed seeds and moves credits."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from random import Random, SystemRandom

from tui_casino.fair.deck import new_deck_seed
from tui_casino.fair.seeds import Seeds, new_server_seed
from tui_casino.games.credits import (
    OPENING_BALANCE,
    REFILL_UNDER,
    check_funds,
    check_stake,
    shown,
)
from tui_casino.games.draw import FLOATS
from tui_casino.games.game import ABANDON, TIMEOUT, AnyGame
from tui_casino.games.poker.holdem import HOLDEM
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.games.round import Move, Round
from tui_casino.games.text import read_own_seed, read_player_name
from tui_casino.house.archive import Archive
from tui_casino.house.cashier import Cashier, Played
from tui_casino.house.pairs import SeedPairs
from tui_casino.house.poker import Poker
from tui_casino.house.slips import STALE, Bet, Purse, Seal, Standing, Summary, Turn
from tui_casino.ledger.accounts import MINT, Cause, Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.spots import Spot

WHICHEVER = "whichever waits"
"""For a commitment, where a run's next bet follows in the same transaction and nobody saw it."""


class House:
    """Call each method inside a transaction of the ledger, and show nothing until that commits.

    A method that refuses has changed nothing, so the transaction may go on.
    """

    def __init__(
        self,
        ledger: Ledger,
        new_seed: Callable[[], str] = new_server_seed,
        now: Callable[[], datetime] = partial(datetime.now, UTC),  # noqa: B008
        deck_seed: Callable[[], str] = new_deck_seed,
        chance: Random | None = None,
    ) -> None:
        self.ledger, self.cashier = ledger, Cashier(ledger, new_seed, now)
        self.poker = Poker(ledger, self.cashier, deck_seed, chance or SystemRandom())
        self._accounts, self._spots, self._rounds = ledger.accounts, ledger.spots, ledger.rounds
        self.archive, self.pairs = Archive(ledger), SeedPairs(ledger, self.cashier)

    def find(self, name: str) -> Player | None:
        return self._accounts.find(_local_identity(name))

    def admit(self, name: str) -> Player:
        return self.admit_as(_local_identity(name), read_player_name(name))

    def admit_as(self, identity: str, name: str) -> Player:
        """With an opening balance if new, and a seed waiting at every table."""
        if (player := self._accounts.find(identity)) is None:
            player = self._accounts.add(identity, name)
            self._accounts.move(MINT, player.id, OPENING_BALANCE, Cause.GRANT)
        seated = {spot.game for spot in self._spots.of(player)}
        for name in (name for name in GAMES if name not in seated):
            sealer = self.cashier if name in SOLO else self.poker if name == HOLDEM.name else None
            self._spots.add(player, name, *(sealer.sealed_seed() if sealer else ("", "")))
        return player

    def purse(self, player: Player) -> Purse:
        return Purse(self._accounts.balance(player), self._accounts.in_play(player))

    def refill(self, player: Player) -> Purse:
        if not (due := self.purse(player).refill):
            raise Refusal(f"a refill is for when you have under {shown(REFILL_UNDER)}")
        self._accounts.move(MINT, player.id, due, Cause.REFILL)
        return self.purse(player)

    def next_seal(self, player: Player, game: AnyGame) -> Seal:
        if game.scheme == FLOATS:
            return self.pairs.seal(player)
        spot = self._spots.get(player, check_solo(game))
        return Seal(spot.commitment, spot.nonce)

    def standing(self, player: Player, game: AnyGame) -> Standing:
        spot = self._spots.get(player, check_solo(game))
        open, last = map(self.cashier.find, (spot.open_round, spot.last_round))
        return Standing(
            self.purse(player),
            self.pairs.seal(player) if game.scheme == FLOATS else Seal(spot.commitment, spot.nonce),
            open.turn(0) if open else None,
            last.turn(0) if last else None,
        )

    def summaries(self, player: Player) -> list[Summary]:
        spots = {spot.game: spot for spot in self._spots.of(player)}
        return [
            Summary(
                spot.game,
                Seal(spot.commitment, spot.nonce) if spot.commitment else None,
                self._open_seal(spot),
                spot.totals,
                spot.game == HOLDEM.name and self.ledger.chairs.get(player) is not None,
            )
            for spot in (spots[game] for game in GAMES if game in spots)
        ]

    def bet(self, player: Player, game: AnyGame, bet: Bet) -> list[Turn]:
        """One round at a solo table, or each round of a salvo."""
        spot = self._spots.get(player, check_solo(game))
        if spot.open_round:
            raise Refusal(f"a round of {game.title} is still open: finish it first")
        pair = self.pairs.in_play(player) if game.scheme == FLOATS else None
        if bet.commitment not in (WHICHEVER, (pair or spot).commitment):
            raise Refusal("that commitment no longer waits at this table, so no bet was made")
        if not read_own_seed(bet.client_seed):
            raise Refusal("a bet needs a client seed")
        seat = game.seat(bet.seat.stake, bet.seat.params)
        salvo = game.salvo(seat.params)
        check_funds(salvo * check_stake(seat.stake), self._accounts.balance(player))

        if pair:
            if bet.client_seed != pair.client_seed:
                raise Refusal("a seed pair keeps its client seed until it is rotated")
            round = Round(game, Seeds(pair.server_seed, pair.client_seed, pair.nonce), (seat,))
            played = self.cashier.open(round, pair.commitment, [player], pair=pair.id)
            self._spots.seat(player, game.name, played.stored.id)
            self.ledger.pairs.advance(pair)
            return [self._concluded(played)]

        next_seed, turns = self.cashier.sealed_seed(), []
        for nonce in range(spot.nonce, spot.nonce + salvo):
            round = Round(game, Seeds(spot.server_seed, bet.client_seed, nonce), (seat,))
            played = self.cashier.open(round, spot.commitment, [player])
            self._spots.open(player, game.name, played.stored.id, *next_seed)
            turns.append(self._concluded(played))
        return turns

    def move(self, player: Player, game: AnyGame, seal: Seal, step: int, name: str) -> Turn:
        """`seal` and `step` name the moment that the player saw, so a stale move is refused."""
        played = self.cashier.find(self._spots.get(player, check_solo(game)).open_round)
        if played is None or (played.seal, len(played.stored.round.moves)) != (seal, step):
            raise Refusal(STALE)
        if name in (ABANDON, TIMEOUT):
            raise IllegalMove(f"{name} is not a player's move")
        return self._concluded(self.cashier.move(played, Move(0, name)))

    def _concluded(self, played: Played) -> Turn:
        return (self.cashier.settle(played) if played.state.over else played).turn(0)

    def _open_seal(self, spot: Spot) -> Seal | None:
        if spot.open_round and spot.game == HOLDEM.name:  # Its replay would load NumPy.
            return Seal(self._rounds.get(spot.open_round).commitment, spot.nonce - 1)
        return played.seal if (played := self.cashier.find(spot.open_round)) else None


def check_solo(game: AnyGame) -> str:
    if game.room_seed:
        raise Refusal(f"{game.title} is a shared table: join its room with `play {game.name}`")
    if game is HOLDEM:
        raise Refusal(f"{game.title} needs its screen: sit down with `play {game.name}`")
    return game.name


def _local_identity(name: str) -> str:
    return f"local:{read_player_name(name).casefold()}"
