"""What an audit asks of Hold'em beyond each hand's replay: that no chip appears between hands."""

from collections.abc import Iterator

from tui_casino.fair.deck import commit_deck
from tui_casino.games.poker.holdem import HOLDEM, LEAST_BUY_IN, MOST_BUY_IN, first_stacks
from tui_casino.house.poker import OPPONENT, Chair, chair_after, chair_before, own_seat
from tui_casino.ledger.database import Damage
from tui_casino.ledger.inspection import Inspection
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.rounds import StoredRound


class PokerAudit:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._due: dict[int, Chair | None] = {}
        """How each player's table should stand, unless they have stood up since."""
        self._in_a_hand: set[int] = set()

    def problems_of(self, stored: StoredRound) -> Iterator[str]:
        """Of each round in turn."""
        if stored.round.game is not HOLDEM:
            return
        own, chair = own_seat(stored), chair_before(stored)
        player, people = (
            stored.bookings[own].player,
            [b.player != OPPONENT for b in stored.bookings],
        )
        if sum(people) != 1 or own != chair.params.own_seat(stored.round.seeds.nonce):
            yield "the player is not in the seat that the button gives"
        fresh = Chair(chair.params, first_stacks(chair.stacks[0], chair.params.players))
        bought_in = chair == fresh and LEAST_BUY_IN <= chair.stacks[0] <= MOST_BUY_IN
        if chair != self._due.get(player.id) and not bought_in:
            yield "its stacks are neither a buy-in nor what the hand before left"
        if stored.outcome is None:
            self._in_a_hand.add(player.id)
        self._due[player.id] = chair if stored.outcome is None else chair_after(stored)

    def problems(self) -> Iterator[str]:
        """After all the rounds."""
        for player in Inspection(self._ledger).players():
            where = f"{player.name} at {HOLDEM.name}"
            for spot in self._ledger.spots.of(player):
                if spot.game == HOLDEM.name and commit_deck(spot.server_seed) != spot.commitment:
                    yield f"{where}: the pending seed does not hash to its commitment"
            try:
                chair = self._ledger.chairs.get(player)
            except Damage:
                yield f"{where}: the chair makes no sense"
                continue
            if (chair or player.id in self._in_a_hand) and chair != self._due.get(player.id):
                yield f"{where}: the stacks disagree with the hands"
