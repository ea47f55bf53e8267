"""The audit's part on seed pairs."""

from collections import Counter
from collections.abc import Iterator

from tui_casino.fair.seeds import commit
from tui_casino.games.draw import FLOATS
from tui_casino.ledger.inspection import Inspection
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.pairs import StoredPair
from tui_casino.ledger.rounds import StoredRound


class PairAudit:
    """It is shown every round in order, and then asked about the pairs themselves."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._pairs = {pair.id: (pair, sealed) for pair, sealed in ledger.pairs.all()}
        self._nonces: Counter[int] = Counter()

    def problems_of(self, stored: StoredRound) -> Iterator[str]:
        if stored.pair is None and stored.round.game.scheme != FLOATS:
            return
        if stored.pair not in self._pairs or stored.round.game.scheme != FLOATS:
            yield "its scheme and its seed pair disagree"
            return
        (pair, sealed), (server, client, nonce) = self._pairs[stored.pair], stored.round.seeds
        if (server, stored.commitment, client, stored.bookings[0].player.id) != (
            (pair.server_seed, pair.commitment, pair.client_seed, pair.player)
        ):
            yield "its seeds are not those of the player's pair"
        if nonce != self._nonces[pair.id]:
            yield f"its pair's run of nonces is broken, as {self._nonces[pair.id]} was due"
        if stored.outcome is None and not sealed:
            yield "it is open, but its seed has been revealed"
        self._nonces[pair.id] = nonce + 1

    def problems(self) -> Iterator[str]:
        inspection, latest = Inspection(self._ledger), dict[int, StoredPair]()
        for pair, _ in self._pairs.values():
            where, before = f"seed pair {pair.id}", latest.get(pair.player)
            hashes = commit(pair.server_seed), commit(pair.next_seed)
            if hashes != (pair.commitment, pair.next_commitment):
                yield f"{where}: a seed does not hash to its commitment"
            if before and before.next_commitment != pair.commitment:
                yield f"{where}: its seed is not the one that the pair before it committed to"
            if pair.nonce != self._nonces[pair.id]:
                yield f"{where}: the next nonce is {pair.nonce}, not {self._nonces[pair.id]}"
            latest[pair.player] = pair
        for pair, sealed in self._pairs.values():
            if sealed != (pair is latest[pair.player]):
                yield f"seed pair {pair.id}: only a player's latest is in play, and that one always"
        for number in inspection.pairs_with_a_reused_seed():
            yield f"seed pair {number}: a server seed is used twice"
        for number in inspection.misjournalled_pairs():
            yield f"seed pair {number}: the journal disagrees with it"
