"""Goes through whole files: a finding for each record, and what only the whole can show."""

from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from tui_casino.fair.chain import MOST_LINKS, STRIDE, strides
from tui_casino.fair.deck import commit_deck
from tui_casino.fair.seeds import commit
from tui_casino.games.draw import CHAIN, FLOATS
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_commitment, read_nonce, read_seed
from tui_casino.verify.causes import CODES, Diagnosis, diagnose
from tui_casino.verify.check import Status, Verdict, check, unread
from tui_casino.verify.files import entries
from tui_casino.verify.guesses import Code, Pair
from tui_casino.verify.nonces import NonceBook
from tui_casino.verify.record import (
    Record,
    Uncheckable,
    known_keys,
    read_record,
    read_server_seed,
    scheme_of,
)
from tui_casino.verify.report import report
from tui_casino.verify.stake import archived
from tui_casino.verify.steps import traced

NEAR_PAIRS = 32
"""How many of the file's pairs are tried, from each side of a mismatch."""
RECORDS_AHEAD, BYTES_AHEAD = 1000, 2**21
"""How far a mismatch waits for the pairs that follow it."""
EFFORT, LEAST_EFFORT = 200_000, 100
"""In HMAC blocks. Once it is spent, only the commonest cause so far is looked for."""

_Known: TypeAlias = tuple[str | None, str | None, str | None]
"""A Pair as a plain tuple, which is quicker to make for every record."""


class Finding(Struct, frozen=True):
    place: str
    verdict: Verdict
    record: Record | None = None
    """None if it could not be read, or its seed is not known."""
    diagnosis: Diagnosis | None = None
    """Of a mismatch."""

    @property
    def report(self) -> str:
        """To keep, if this is a mismatch that nothing explains. Otherwise empty."""
        if self.record and self.diagnosis and not self.diagnosis.explained:
            return report(self.record, self.verdict, self.diagnosis)
        return ""


class Survey:
    """`pairs` are the player's own: they fill in server seeds, and are tried on a mismatch.
    `on_links` hears of each stretch of a long chain, and may raise to stop the work."""

    def __init__(
        self,
        pairs: Iterable[Pair] = (),
        most_links: int = MOST_LINKS,
        on_links: Callable[[int], object] = lambda links: None,
    ) -> None:
        self._given, self._most_links, self._on_links = list(pairs), most_links, on_links
        self._revealed = {
            seal(pair.server): pair.server
            for pair in self._given
            for seal in (commit, commit_deck)
            if pair.server
        }
        self.statuses: Counter[Status] = Counter()
        self.causes: Counter[Code] = Counter()
        self.nonces = NonceBook()
        self.uncommitted = 0
        """Records that are ok, but had no commitment."""
        self.duplicates = 0
        """Rows of Stake's archive that were passed over, as copies of an earlier one."""
        self._bets: set[bytes] = set()
        self._behind: OrderedDict[_Known, None] = OrderedDict()
        self._effort = EFFORT

    def read(self, file: BinaryIO) -> Iterator[Finding]:
        """In the file's order. The totals grow as the findings are taken."""
        waiting: deque[tuple[Finding, _Known, int]] = deque()
        held = 0
        for place, raw, size in entries(file):
            try:
                judged = self._judge(place, raw)
            except RecursionError:  # The parser can go a little deeper than a message can quote.
                judged = self._checked(place, Refusal("the record is nested too deeply"))
            if not judged:
                continue
            if not waiting and judged[0].verdict.status != "mismatch":
                yield self._conclude(*judged, ())
                continue
            waiting.append((*judged, size))
            held += size
            while waiting and (
                waiting[0][0].verdict.status != "mismatch"
                or len(waiting) > RECORDS_AHEAD
                or held > BYTES_AHEAD
            ):
                finding, pair, size = waiting.popleft()
                held -= size
                yield self._conclude(finding, pair, (later[1] for later in waiting))
        while waiting:
            finding, pair, _ = waiting.popleft()
            yield self._conclude(finding, pair, (later[1] for later in waiting))

    def examine(self, raw: object) -> Finding:
        """One record, as a form or options give it."""
        return self._conclude(*self._checked("", raw), ())

    def _judge(self, place: str, raw: object) -> tuple[Finding, _Known] | None:
        if not (row := archived(raw)):
            return self._checked(place, raw)
        if row.identity in self._bets:
            self.duplicates += 1
            return None
        if row.identity:
            self._bets.add(row.identity)
        if row.obstacle:
            return Finding(place, unread(row.obstacle)), self._note_loosely(row.record)
        return self._checked(place, row.record)

    def _checked(self, place: str, raw: object) -> tuple[Finding, _Known]:
        record: Record | None
        try:
            if isinstance(raw, Refusal):
                raise raw
            record = read_record(raw, self._revealed, self._most_links)
            if record.game.scheme == CHAIN and record.commitment:
                self._walk(record.seeds.server, asdict(record.params)["links"])
            verdict, pair = check(record), self._note(record)
        except (Refusal, Uncheckable) as error:
            record, verdict, pair = None, unread(error), self._note_loosely(raw)
        if verdict.status in ("mismatch", "invalid"):
            from tui_casino.verify.damage import damage  # Its patterns take a while to compile.

            if ruin := damage(raw, record, verdict):
                record, verdict = None, Verdict("invalid", ruin)
        return Finding(place, verdict, record), pair

    def _walk(self, start: str, links: int) -> None:
        """Ahead of the check, which then finds the way remembered."""
        for length, _ in strides(start, links) if links > STRIDE else ():
            self._on_links(length)

    def _note(self, record: Record) -> _Known:
        server, client, nonce = record.seeds
        if record.game.scheme == FLOATS:
            self.nonces.note(record.commitment or commit(server), client, nonce)
        # In a chain, one game's hash is rightly the next one's commitment.
        return (
            (None, client, None)
            if record.game.scheme == CHAIN
            else (server, client, record.commitment)
        )

    def _note_loosely(self, raw: object) -> _Known:
        """A bet that cannot be checked has still used its nonce."""
        with suppress(Refusal):
            given = known_keys(raw)
            client = read_seed(given.get("client_seed"), "the client seed")
            if scheme_of(given) != FLOATS:
                return None, client, None
            hashed = given.get("commitment") or commit(read_server_seed(given.get("server_seed")))
            commitment = read_commitment(hashed)
            self.nonces.note(commitment, client, read_nonce(given.get("nonce")))
            return self._revealed.get(commitment), client, commitment
        return None, None, None

    def _conclude(self, finding: Finding, pair: _Known, ahead: Iterable[_Known]) -> Finding:
        verdict = finding.verdict
        self.statuses[verdict.status] += 1
        if verdict.status == "ok":
            self.uncommitted += "commitment" not in verdict.checks
        elif verdict.status == "mismatch" and finding.record:
            finding = replace(finding, diagnosis=self._diagnose(finding.record, verdict, ahead))
        self._behind[pair] = None
        self._behind.move_to_end(pair)
        if len(self._behind) > NEAR_PAIRS:
            self._behind.popitem(last=False)
        return finding

    def _diagnose(self, record: Record, verdict: Verdict, ahead: Iterable[_Known]) -> Diagnosis:
        if self._effort > 0:
            near = [*reversed(self._behind), *islice(dict.fromkeys(ahead), NEAR_PAIRS)]
            pairs = [*self._given, *map(Pair._make, near)]
            diagnosis = diagnose(record, verdict, pairs, CODES)
            self._effort -= max(LEAST_EFFORT, diagnosis.tried * len(traced(record)[0].blocks))
        else:
            near = [*islice(reversed(self._behind), 2), *islice(ahead, 1)]
            pairs = [*self._given[:NEAR_PAIRS], *map(Pair._make, near)]
            diagnosis = diagnose(record, verdict, pairs, dict(self.causes.most_common(1)))
        self.causes.update(cause.code for cause in diagnosis.causes)
        return diagnosis
