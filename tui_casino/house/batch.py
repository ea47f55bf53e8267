"""Plays rounds with no screen, many to a commit."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from tui_casino.fair.seeds import new_client_seed
from tui_casino.games.game import AnyGame
from tui_casino.games.refusal import Refusal
from tui_casino.house.house import House
from tui_casino.house.slips import Bet, Turn
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.database import LedgerError

# Enough to spread the cost of a sync, and few enough that other terminals get their turn.
ROUNDS_PER_COMMIT = 250


class Plan(Struct, frozen=True):
    game: AnyGame
    stake: int
    params: Struct
    moves: tuple[str, ...] = ()
    rounds: int = 1
    refill: bool = False
    client_seed: str = ""
    """For the first round only, like `commitment`."""
    commitment: str = ""


def play(
    house: House, player: Player, plan: Plan, may_resume: Callable[[Turn], None]
) -> Iterator[list[Turn]]:
    """Yields each commit's rounds once they are stored, and stops at one that stays open.

    A round that was open before is the first to be played, unless `may_resume` refuses it.
    """
    for first in range(0, plan.rounds, ROUNDS_PER_COMMIT):
        turns: list[Turn] = []
        refusal = None
        with house.ledger.transaction():
            try:
                # Looked for at each commit, as another terminal may have opened one meanwhile.
                if turn := house.standing(player, plan.game).open:
                    may_resume(turn)
                for number in range(first, min(first + ROUNDS_PER_COMMIT, plan.rounds)):
                    turns.append(turn or _bet(house, player, plan, number == 0))
                    turn = None
                    for move in plan.moves:
                        if (latest := turns[-1]).receipt:
                            break
                        step = len(latest.view.moves)
                        turns[-1] = house.move(player, plan.game, latest.seal, step, move)
                    if not turns[-1].receipt:
                        break
            except LedgerError:
                raise
            except Refusal as error:
                # It may tell of the draw, so all that came before it is stored first.
                refusal = error
        yield turns
        if refusal:
            raise refusal
        if not turns[-1].receipt:
            return


def _bet(house: House, player: Player, plan: Plan, first: bool) -> Turn:
    if plan.refill and house.purse(player).refill:
        house.refill(player)
    commitment = (first and plan.commitment) or house.next_seal(player, plan.game).commitment
    client_seed = (first and plan.client_seed) or new_client_seed()
    return house.bet(player, plan.game, Bet(commitment, client_seed, plan.stake, plan.params))
