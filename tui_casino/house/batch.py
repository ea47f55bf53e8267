"""Plays automatic rounds, many to a commit."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tui_casino.fair.seeds import new_client_seed
from tui_casino.games.credits import REFILL_UNDER
from tui_casino.games.refusal import Refusal
from tui_casino.house.house import WHICHEVER, House
from tui_casino.house.slips import Bet, Turn
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import LedgerError
from tui_casino.strategy.staking import Run

# Enough to spread the cost of a sync, and few enough that other terminals get their turn.
ROUNDS_PER_COMMIT = 250


@dataclass
class Batch:
    """One commit's share of a run. Play it inside a transaction, and read it after the commit."""

    run: Run
    refill: bool = False
    client_seed: str = ""
    """For the first bet only, like `commitment`."""
    commitment: str = ""
    new_client_seed: Callable[[], str] = new_client_seed
    most: int = ROUNDS_PER_COMMIT
    turns: list[Turn] = field(default_factory=list)
    refusal: Refusal | None = None
    """What stopped it. That may tell of a draw, so it waits until what came before is stored."""

    @property
    def is_last(self) -> bool:
        return bool(self.refusal or self.run.ending or not self.turns[-1].receipt)

    def play(self, house: House, player: Player, resumed: Turn | None = None) -> "Batch":
        """Stops at a round that stays open. `resumed` is one that was open before."""
        try:
            while len(self.turns) < self.most and not self.run.ending:
                turns = [resumed] if resumed else self._bet(house, player)
                self.turns += turns
                resumed = None
                if not self._play_out(house, player):
                    break
                self.run = self.run.after([turn.view for turn in self.turns[-len(turns) :]])
        except LedgerError:
            raise
        except Refusal as refusal:
            self.refusal = refusal
        return self

    def _bet(self, house: House, player: Player) -> list[Turn]:
        balance = house.ledger.accounts.balance
        if self.refill and balance(player) < REFILL_UNDER and house.purse(player).refill:
            house.refill(player)
        game = self.run.game
        if self.turns:
            commitment, client_seed = WHICHEVER, self.turns[-1].seal.pair_seed
        else:
            seal = house.next_seal(player, game)
            commitment = self.commitment or seal.commitment
            client_seed = seal.pair_seed or self.client_seed
        slip = Bet(commitment, client_seed or self.new_client_seed(), self.run.seat)
        return house.bet(player, game, slip)

    def _play_out(self, house: House, player: Player) -> bool:
        """Whether the round came to its end."""
        made = 0
        while not (turn := self.turns[-1]).receipt:
            funds = self.run.funds(house.ledger.accounts.balance(player), turn.view.wagered)
            if (move := self.run.tactic(turn.view, made, funds)) is None:
                return False
            self.turns[-1] = house.move(
                player, self.run.game, turn.seal, len(turn.view.moves), move
            )
            made += 1
        return True
