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
from tui_casino.verify.files import Entry, entries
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
from tui_casino.verify.stake import Archived, archived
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


class Entangled(Exception):
    """A stretch of a file cannot be judged apart from the rest."""


def _unheard(links: int) -> None:
    pass


def _put_off(links: int) -> None:
    raise Entangled


class Survey:
    """`pairs` are the player's own: they fill in server seeds, and are tried on a mismatch.
    `on_links` hears of each stride of a long chain, and may raise to stop the work."""

    def __init__(
        self,
        pairs: Iterable[Pair] = (),
        most_links: int = MOST_LINKS,
        on_links: Callable[[int], object] = _unheard,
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
        self._waiting: deque[tuple[Finding, _Known, int]] = deque()
        self._held, self._effort = 0, EFFORT

    def read(self, file: BinaryIO) -> Iterator[Finding]:
        """In the file's order. The totals grow as the findings are taken."""
        yield from self.take(entries(file))
        yield from self.finish()

    def take(self, entries: Iterable[Entry]) -> Iterator[Finding]:
        """A file's next entries. A mismatch, and all after it, may wait for later ones."""
        waiting = self._waiting
        for finding, pair, size in self._judged(entries):
            waiting.append((finding, pair, size))
            self._held += size
            while waiting and (
                waiting[0][0].verdict.status != "mismatch"
                or len(waiting) > RECORDS_AHEAD
                or self._held > BYTES_AHEAD
            ):
                yield self._release()

    def finish(self) -> Iterator[Finding]:
        """At the end of a file."""
        while self._waiting:
            yield self._release()

    def skim(self, entries: Iterable[Entry]) -> Iterator[Finding]:
        """A stretch by itself, for another survey to `absorb`.

        Raises Entangled at a mismatch, whose causes turn on the records around it, and at a long
        chain, whose walk is remembered and reported by the other survey.
        """
        self._on_links = _put_off
        for finding, pair, _ in self._judged(entries):
            if finding.verdict.status == "mismatch":
                raise Entangled
            self._count(finding.verdict, pair)
            yield finding

    def absorb(self, skimmed: "Survey") -> bool:
        """Counts the next stretch as if it had been taken here, unless it bears on those before."""
        if self._waiting or not self._bets.isdisjoint(skimmed._bets):
            return False
        self.statuses.update(skimmed.statuses)
        self.nonces.absorb(skimmed.nonces)
        self.uncommitted += skimmed.uncommitted
        self.duplicates += skimmed.duplicates
        self._bets |= skimmed._bets
        for pair in skimmed._behind:
            self._pass(pair)
        return True

    def examine(self, raw: object) -> Finding:
        """One record, as a form or options give it."""
        return self._conclude(*self._checked("", raw))

    def _judged(self, entries: Iterable[Entry]) -> Iterator[tuple[Finding, _Known, int]]:
        for entry in entries:
            place, raw = entry.place, entry.raw
            try:
                judged = (
                    self._row(place, row) if (row := archived(raw)) else self._checked(place, raw)
                )
            except RecursionError:  # The parser can go a little deeper than a message can quote.
                judged = self._checked(place, Refusal("the record is nested too deeply"))
            if judged:
                yield judged[0], judged[1], entry.size

    def _row(self, place: str, row: Archived) -> tuple[Finding, _Known] | None:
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

    def _release(self) -> Finding:
        finding, pair, size = self._waiting.popleft()
        self._held -= size
        return self._conclude(finding, pair)

    def _conclude(self, finding: Finding, pair: _Known) -> Finding:
        if finding.verdict.status == "mismatch" and finding.record:
            finding = replace(finding, diagnosis=self._diagnose(finding.record, finding.verdict))
        self._count(finding.verdict, pair)
        return finding

    def _count(self, verdict: Verdict, pair: _Known) -> None:
        self.statuses[verdict.status] += 1
        if verdict.status == "ok" and "commitment" not in verdict.checks:
            self.uncommitted += 1
        self._pass(pair)

    def _pass(self, pair: _Known) -> None:
        behind = self._behind
        if pair in behind:
            behind.move_to_end(pair)
            return
        behind[pair] = None
        if len(behind) > NEAR_PAIRS:
            behind.popitem(False)

    def _diagnose(self, record: Record, verdict: Verdict) -> Diagnosis:
        ahead = (pair for _, pair, _ in self._waiting)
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
