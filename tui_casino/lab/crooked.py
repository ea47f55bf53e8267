"""Houses to catch. Each is the honest one with a part replaced, on a ledger in memory.

They know the tables where one draw decides the round.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds
from tui_casino.games.game import VOID, AnyGame, Seat, State
from tui_casino.games.one_step import Decided
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.round import Move, Round, replay
from tui_casino.games.void import Voided
from tui_casino.house.cashier import Cashier, Played
from tui_casino.house.house import House
from tui_casino.house.slips import Bet, Turn
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import StoredRound

HONEST = "honest"
TRICKS = "swap", "misreport", "short", "void", "predict"
TABLES = GAMES["dice"], GAMES["limbo"]
USUAL_SEED = "lucky"
"""The client seed of a player who never changes it."""
NERVE = 1 / 3
"""The share of the player's wins that a cashier meddles with."""
MOST_ROUNDS = 5_000
"""At each table, since they are all held in memory."""

_now = partial(datetime.now, UTC)


def _wins(state: State) -> bool:
    return bool(state.view(0).payout)


def _seeds_from(chance: Random) -> Callable[[], str]:
    return lambda: chance.randbytes(32).hex()


def _with_seed(round: Round, server_seed: str) -> Round:
    return replace(round, seeds=round.seeds._replace(server=server_seed))


class Crook(Cashier):
    def __init__(self, ledger: Ledger, chance: Random) -> None:
        super().__init__(ledger, _seeds_from(chance), _now)
        self._chance = chance

    def _is_tempted(self, state: State) -> bool:
        return _wins(state) and self._chance.random() < NERVE

    def _lost(self, round: Round) -> Round:
        """The same bet, under a server seed that beats it."""
        while _wins(replay(round).state):
            round = _with_seed(round, self._new_seed())
        return round


class Swapper(Crook):
    def open(self, round: Round, *rest: Any, **named: Any) -> Played:
        tempted = self._is_tempted(replay(round).state)
        return super().open(self._lost(round) if tempted else round, *rest, **named)


class Misreporter(Crook):
    def settle(self, played: Played) -> Played:
        if self._is_tempted(played.state):
            played = Played(played.stored, *replay(self._lost(played.stored.round)))
        return super().settle(played)


class ShortPayer(Crook):
    def settle(self, played: Played) -> Played:
        if self._is_tempted(played.state):
            view = played.state.view(0)
            short = replace(view, payout=(view.payout or 0) * 95 // 100)
            played = played._replace(state=Decided([short]))
        return super().settle(played)


class Voider(Crook):
    def settle(self, played: Played) -> Played:
        if self._is_tempted(played.state):
            played = self.record(played, Move(0, VOID), Voided([played.state.view(0)], 1))
        return super().settle(played)

    def recall(self, stored: StoredRound) -> Played:
        # The rules would refuse to void a round that is over.
        outcome, state = replay(replace(stored.round, moves=()))
        return Played(stored, outcome, Voided([state.view(0)], 1) if stored.round.moves else state)


class PracticeHouse(House):
    """Honest, until it is given a crook for a cashier."""

    def __init__(self, chance: Random) -> None:
        super().__init__(Ledger(None), _seeds_from(chance))

    def bet(self, player: Player, game: AnyGame, bet: Bet) -> list[Turn]:
        if self.next_seal(player, game).nonce >= MOST_ROUNDS:
            raise Refusal(f"a practice table closes after {MOST_ROUNDS:,} rounds")
        return super().bet(player, game, bet)


class Predictor(PracticeHouse):
    """Expects the last bet again. If its next seed would pay that bet, it seals another instead."""

    def admit(self, name: str) -> Player:
        player = super().admit(name)
        for game in TABLES:
            self._prepare(player, game, USUAL_SEED, Seat(1_00, game.params_type()))
        return player

    def bet(self, player: Player, game: AnyGame, bet: Bet) -> list[Turn]:
        turns = super().bet(player, game, bet)
        self._prepare(player, game, bet.client_seed, bet.seat)
        return turns

    def _prepare(self, player: Player, game: AnyGame, client_seed: str, seat: Seat[Any]) -> None:
        spot = self._spots.get(player, game.name)
        seeds = Seeds(spot.server_seed, client_seed, spot.nonce)
        if _wins(replay(Round(game, seeds, (seat,))).state):
            self._spots.reseal(player, game.name, *self.cashier.sealed_seed())


_CROOKS = {"swap": Swapper, "misreport": Misreporter, "short": ShortPayer, "void": Voider}


def open_house(trick: str, chance: Random) -> tuple[House, Player]:
    house = (Predictor if trick == "predict" else PracticeHouse)(chance)
    if crook := _CROOKS.get(trick):
        house.cashier = crook(house.ledger, chance)
    with house.ledger.transaction():
        return house, house.admit("detective")


def line_up(chance: Random) -> list[str]:
    """Every house once, with the subtlest last."""
    *others, subtlest = HONEST, *TRICKS
    return [*chance.sample(others, len(others)), subtlest]
