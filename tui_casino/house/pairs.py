"""Seed pairs: one server seed and one client seed serve many bets, until they are rotated."""

from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.text import read_own_seed
from tui_casino.house.cashier import Cashier
from tui_casino.house.slips import PairSlip, Rotation, Seal
from tui_casino.ledger.accounts import Player
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.pairs import StoredPair

OUR_SITE = "tui-casino"


class SeedPairs:
    """Use it inside a transaction: a player's first pair is made when it is first asked for."""

    def __init__(self, ledger: Ledger, cashier: Cashier) -> None:
        self._pairs, self._journal, self._cashier = ledger.pairs, ledger.journal, cashier

    def in_play(self, player: Player) -> StoredPair:
        """Secrets and all."""
        return self._pairs.in_play(player) or self._begin(player, self._cashier.sealed_seed(), "")

    def shown(self, player: Player) -> PairSlip:
        return _slip(self.in_play(player))

    def seal(self, player: Player) -> Seal:
        pair = self.in_play(player)
        return Seal(pair.commitment, pair.nonce, pair.client_seed)

    def rotate(self, player: Player, next_commitment: str, client_seed: str) -> Rotation:
        """`next_commitment` is the one that the player knew on choosing the client seed."""
        read_own_seed(client_seed)
        pair = self.in_play(player)
        if next_commitment != pair.next_commitment:
            raise Refusal("that is no longer the next commitment, so the pair was not rotated")
        for table in self._pairs.open_tables(pair):
            title = GAMES[table].title
            raise Refusal(f"finish your round of {title} first: the seed would give it away")
        self._pairs.unseal(pair)
        self._journal.reveal(player, pair.commitment, pair.server_seed)
        begun = self._begin(player, (pair.next_seed, pair.next_commitment), client_seed)
        return Rotation(_slip(pair), pair.server_seed, _slip(begun))

    def retire(self, player: Player) -> None:
        """Puts both server seeds out of use, where the player may have seen them."""
        if pair := self._pairs.in_play(player):
            seed, commitment = self._cashier.sealed_seed()
            self._pairs.reseal_next(pair, seed, commitment)
            self.rotate(player, commitment, "")

    def _begin(self, player: Player, sealed: tuple[str, str], client_seed: str) -> StoredPair:
        client_seed = client_seed or self._cashier.client_seed()
        pair = self._pairs.add(player, sealed, client_seed, self._cashier.sealed_seed())
        self._journal.add(
            player, pair.commitment, self._cashier.time(), OUR_SITE, client_seed, pair.id
        )
        return pair


def _slip(pair: StoredPair) -> PairSlip:
    return PairSlip(pair.commitment, pair.client_seed, pair.nonce, pair.next_commitment)
