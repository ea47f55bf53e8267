"""Checks of our own receipts, which on a seed pair lack their seed until it is rotated."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tui_casino.fair.seeds import commit
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import last_state
from tui_casino.games.text import counted
from tui_casino.verify.check import Verdict, check
from tui_casino.verify.nonces import NonceSet, spelled_runs, total
from tui_casino.verify.record import Record, round_of

SEALED = "sealed until its seed pair is rotated"
MOST_FAULTS_KEPT = 10


def check_receipt(receipt: Receipt) -> Verdict:
    """A sealed one is unchecked. Its view then follows from the outcome that the house states."""
    record = Record.of(receipt)
    if not receipt.sealed:
        return check(record)
    assert record.play
    try:
        round, seat = round_of(record, record.play)
        state = last_state(round, receipt.outcome)
    except Refusal as error:
        return Verdict("mismatch", str(error), {"payout": False})
    return Verdict("unchecked", SEALED, {}, receipt.outcome, state.view(seat))


class Reckoning:
    """All the bets of a rotated pair, against what the player was shown of it before."""

    def __init__(self, commitment: str, client_seed: str, bets: int, server_seed: str) -> None:
        self.commitment, self.bets = commitment, bets
        self._pair = {
            "commitment": commitment,
            "client_seed": client_seed,
            "server_seed": server_seed,
        }
        self._bound = commit(server_seed) == commitment
        self.seen, self.held = 0, NonceSet()
        self._failed, self._faults, self._nonces = 0, list[str](), NonceSet()

    def add(self, receipts: Iterable[Receipt]) -> None:
        for receipt in receipts:
            self.seen += 1
            self._nonces.add(receipt.nonce)
            verdict = check_receipt(replace(receipt, **self._pair))
            if verdict.status == "ok":
                self.held.add(receipt.nonce)
                continue
            self._failed += 1
            if self._failed <= MOST_FAULTS_KEPT:
                self._faults.append(f"At nonce {receipt.nonce:,}, {verdict.reason}.")

    def problems(self) -> Iterator[str]:
        """Once all have been added."""
        if not self._bound:
            yield "The revealed seed does not hash to the commitment that was shown."
        used = self._nonces.runs()
        if used != [range(self.bets)] * (self.bets > 0) or total(used) != self.seen:
            nonces = spelled_runs(used[:MOST_FAULTS_KEPT]) or "none"
            yield f"It should have {counted(self.bets, 'bet')} from nonce 0, but has {nonces}."
        if self._failed:
            yield f"{self._failed:,} of {counted(self.seen, 'bet')} failed the check."
            yield from self._faults

    @property
    def holds(self) -> bool:
        return not any(self.problems())

    @property
    def summary(self) -> str:
        if not self.holds:
            return f"✗ {' '.join(self.problems())}"
        if not self.seen:
            return "✓ The revealed seed matches its commitment. No bet was made on it."
        return (
            f"✓ The revealed seed matches its commitment. {counted(self.seen, 'bet')} checked: "
            "every result and payout holds, and no nonce is skipped."
        )
