"""A check, step by step. The verify view and the `verify` command both show these."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, zip_longest
from math import ceil
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, astuple

from tui_casino.fair.deck import PREFIX, DeckTrace
from tui_casino.fair.seeds import commit
from tui_casino.fair.stream import WORDS_IN_BLOCK, message
from tui_casino.fair.trace import Reading, Trace
from tui_casino.games.credits import shown, times
from tui_casino.games.draw import CHAIN, DECK, FLOATS, WORDS
from tui_casino.games.fields import spelled, spelled_bet
from tui_casino.games.poker.deck import BOARD, Dealt
from tui_casino.games.round import happened
from tui_casino.games.text import counted, printable
from tui_casino.verify.check import Verdict, as_far_as_claimed, outcome_fault
from tui_casino.verify.record import Play, Record

Tone = Literal["plain", "quiet", "lit", "result", "good", "bad"]
Line: TypeAlias = list[tuple[str, Tone]]

LABEL_WIDTH = 11
MOST_BLOCKS_UNFOLDED = 4
TITLES = {
    WORDS: (
        "Both seeds go into HMAC-SHA256",
        "Each four bytes make a word",
        "The words give the result",
    ),
    FLOATS: (
        "Both seeds go into HMAC-SHA256",
        "Each four bytes make a word, and each word a float",
        "The floats give the result",
    ),
    DECK: (
        "The seed starts the generator PCG64",
        "Each word settles one card, from the bottom of the deck up",
        "The deck is dealt from the top",
    ),
    CHAIN: (
        "The hash and the salt go into HMAC-SHA256",
        "The first bits make a float",
        "The float gives the result",
    ),
}
_UNCOMMITTED: Line = [("No commitment was given, so none was checked.", "quiet")]


class Step(NamedTuple):
    title: str
    lines: list[Line]
    holds: bool | None = None
    """None if this step checks nothing."""


def walk(record: Record, verdict: Verdict, whole: bool = True) -> list[Step]:
    """Unless `whole`, a long draw shows only its first block, its last, and any rejection."""
    trace, outcome = traced(record)
    fault = outcome_fault(record, outcome)
    result = [_labelled("Drawn", drawn_text(record, outcome), "result")]
    if isinstance(outcome, Dealt):
        result = [*_dealt(outcome), *_deck_claim(record, fault)]
    elif record.claim:
        claim = described(record.claim)
        result.append(_labelled("Claimed", claim, "bad" if fault else "good"))
    blocks = range(block_count(trace))
    wanted = (
        {*blocks}
        if whole or len(blocks) <= MOST_BLOCKS_UNFOLDED
        else {0, blocks[-1], *(() if isinstance(trace, DeckTrace) else _rejecting(trace))}
    )
    meanings = record.game.meanings(outcome)
    mixing, reading, giving = TITLES[record.game.scheme]
    chained = record.game.scheme == CHAIN
    if isinstance(trace, DeckTrace):
        prefix, mixed = PREFIX, _outputs(trace, wanted)
    else:
        prefix, mixed = "", _signed(trace) if chained else _blocks(trace, wanted)
    steps = [
        _chain_step(record)
        if chained
        else commitment_step(record.seeds.server, record.commitment, prefix),
        Step(mixing, list(mixed)),
        Step(reading, list(_words(trace, wanted, meanings))),
        Step(giving, result, verdict.checks.get("outcome")),
    ]
    if record.play:
        lines = list(_payout(record, record.play, verdict))
        steps.append(Step("The rules give the payout", lines, verdict.checks["payout"]))
    return steps


def traced(record: Record) -> tuple[Trace, Any]:
    """The notes on a record's draw, and its outcome."""
    return (trace := record.game.trace(record.seeds)), record.game.draw(trace, record.params)


def block_count(trace: Trace) -> int:
    """A deck has no blocks, but its words are folded by eights all the same."""
    return len(trace.blocks) or ceil(len(trace.readings) / WORDS_IN_BLOCK)


def drawn_text(record: Record, outcome: Struct) -> str:
    drawn = asdict(outcome).items()
    return described({key: as_far_as_claimed(record, key, value) for key, value in drawn})


def commitment_step(server_seed: str, commitment: str | None, prefix: str = "") -> Step:
    title, digest = "The house was bound to its seed", commit(prefix + server_seed)
    lines = [_labelled("Revealed", printable(server_seed))]
    if prefix:
        lines.append(_labelled("Hashed as", printable(prefix + server_seed)))
    said = (
        "is the commitment from before the bet" if digest == commitment else "is not the commitment"
    )
    return _compared(title, lines, digest, commitment, f"The hash of the revealed seed {said}.")


def _chain_step(record: Record) -> Step:
    game_hash, links = record.seeds.server, asdict(record.params)["links"]
    lines: list[Line] = [
        [("You gave no seed, so this shows only that nothing changed afterwards.", "quiet")],
        _labelled("Game hash", printable(game_hash)),
    ]
    if record.commitment is None:  # A long walk would lead to nothing that could be compared.
        return Step("The game was fixed by the chain", [*lines, _UNCOMMITTED])
    lines.append(_labelled("Links", f"{links:,}, each the SHA-256 of the text before"))
    end = record.game.commit(game_hash, record.params)
    said = (
        f"The chain {'leads' if end == record.commitment else 'does not lead'} to the commitment."
    )
    return _compared("The game was fixed by the chain", lines, end, record.commitment, said)


def _compared(
    title: str, lines: list[Line], digest: str, commitment: str | None, said: str
) -> Step:
    if commitment is None:
        lines.append(_labelled("SHA-256", digest))
        lines.append(_UNCOMMITTED)
        return Step(title, lines)
    holds = digest == commitment
    compared: Line = [
        (ours, "good" if holds else "plain" if ours == theirs else "bad")
        for ours, theirs in zip_longest(digest, commitment[: len(digest)])
    ]
    lines.append([*_labelled("SHA-256", ""), *compared])
    lines.append(_labelled("Committed", commitment, "good" if holds else "plain"))
    lines.append([(said, "quiet")])
    return Step(title, lines, holds)


def _labelled(label: str, text: str, tone: Tone = "plain") -> Line:
    return [(label.ljust(LABEL_WIDTH), "quiet"), (text, tone)]


def described(outcome: Mapping[str, object]) -> str:
    """Lists of objects are too long as JSON, so each object is cut to its values."""
    cut = {
        key: tuple(map(_values, value)) if isinstance(value, tuple) else value
        for key, value in outcome.items()
    }
    return printable(spelled(cut))


def _values(item: object) -> object:
    return ":".join(map(str, astuple(item))) if isinstance(item, Struct) else item


def _rejecting(trace: Trace) -> Iterator[int]:
    return (index // WORDS_IN_BLOCK for index, each in enumerate(trace.readings) if each.rejected)


def _blocks(trace: Trace, wanted: set[int]) -> Iterator[Line]:
    yield [("The key is the revealed seed. The message is client seed:nonce:block.", "quiet")]
    for is_wanted, numbers in groupby(range(len(trace.blocks)), wanted.__contains__):
        if is_wanted:
            for number in numbers:
                yield from _block(trace, number)
        else:
            yield _more(numbers, "block")


def _block(trace: Trace, number: int) -> Iterator[Line]:
    yield _labelled("Message", printable(message(trace.seeds, number)))
    first = number * WORDS_IN_BLOCK
    used = range(first, min(first + WORDS_IN_BLOCK, len(trace.readings)))
    line: Line = []
    for index, digits in enumerate(trace.blocks[number].hex(" ", 4).split(), first):
        line += [(" ", "plain"), (digits, "lit" if index in used else "quiet")]
    yield line[1:]
    yield [(" ".join(f"word {index}".ljust(8) for index in used).rstrip(), "quiet")]


def _signed(trace: Trace) -> Iterator[Line]:
    texts = trace.seeds.server, trace.seeds.client
    for label, data in zip(("Key", "Message"), *trace.signed, strict=True):
        if (text := next((text for text in texts if text.encode() == data), None)) is None:
            yield _labelled(label, data.hex())
            yield _labelled("", "as the bytes that this hex stands for", "quiet")
        else:
            yield _labelled(label, printable(text))
    digits, used = trace.blocks[0].hex(), trace.bits // 4
    yield [*_labelled("HMAC", digits[:used], "lit"), (digits[used:], "quiet")]


def _outputs(trace: DeckTrace, wanted: set[int]) -> Iterator[Line]:
    yield [("Each 64-bit output gives two words, the low half first.", "quiet")]
    for is_wanted, numbers in groupby(range(block_count(trace)), wanted.__contains__):
        rows = [trace.outputs[first * 4 :][:4] for first in numbers]
        if is_wanted:
            for row in rows:
                yield [("  ".join(f"{each:016x}" for each in row), "plain")]
        else:
            yield _more((each for row in rows for each in row), "output")


def _dealt(dealt: Dealt) -> Iterator[Line]:
    yield [("Seats count from the left of the button, and nothing is burnt.", "quiet")]
    for seat, cards in enumerate(dealt.hands):
        yield _labelled(f"Seat {seat}", " ".join(cards), "result")
    yield _labelled("Board", " ".join(dealt.board), "result")
    rest = dealt.cards[2 * len(dealt.hands) + BOARD :]
    for first in range(0, len(rest), 18):
        yield _labelled("" if first else "Undealt", " ".join(rest[first : first + 18]))


def _deck_claim(record: Record, fault: str) -> Iterator[Line]:
    if record.claim:
        said = fault or f"the same {' and '.join(record.claim)}"
        yield _labelled("Claimed", said, "bad" if fault else "good")


def _more(folded: Iterable[object], what: str) -> Line:
    return [(f"   … {counted(len([*folded]), f'more {what}')}", "quiet")]


def _words(trace: Trace, wanted: set[int], meanings: Iterable[str]) -> Iterator[Line]:
    unsaid = iter(meanings)
    words = [
        (index, reading, "rejected" if reading.rejected else next(unsaid))
        for index, reading in enumerate(trace.readings)
    ]
    for is_wanted, run in groupby(words, lambda word: word[0] // WORDS_IN_BLOCK in wanted):
        if is_wanted:
            for word in run:
                yield from _word(*word)
        else:
            yield _more(run, "word")
    if trace.could_reject:
        rejected = any(reading.rejected for reading in trace.readings)
        said = "is rejected" if rejected else "would be rejected; none is here"
        yield [(f"A word so high that it would bias the draw {said}.", "quiet")]


def _word(index: int, reading: Reading, meaning: str) -> Iterator[Line]:
    beside, *below = reading.working.split("\n")
    line: Line = [
        (f"{index:>2} ", "quiet"),
        (f"{reading.word:08x}", "lit"),
        (f" = {reading.word:>10}{' ' if beside else ''}{beside}", "plain"),
    ]
    for working in below:
        yield line
        line = [(f"   {working}", "plain")]
    yield [*line, (" → ", "quiet"), (meaning, "bad" if reading.rejected else "result")]


def _payout(record: Record, play: Play, verdict: Verdict) -> Iterator[Line]:
    yield _labelled("Bet", spelled_bet(play.stake, record.params))
    if play.company and record.game.scheme == DECK:
        yield _labelled("Stacks", "  ".join(map(shown, play.company.stakes)))
        moves = " ".join(f"{seat}:{name}" for seat, name in play.company.moves)
        yield _labelled("Moves", f"{printable(moves)} (you are seat {play.company.seat})")
    elif play.moves:
        yield _labelled("Moves", printable(" ".join(play.moves)))
    view = verdict.view
    if view is None or view.payout is None or verdict.outcome is None:
        yield _labelled("Replay", "these moves do not make a whole round on this draw", "bad")
    else:
        yield _labelled("Replay", happened(record.table, view, verdict.outcome))
        exact = times(view.multiplier, 6).rstrip("0").rstrip(".").replace("×", "× ")
        more = "" if (view.multiplier * 10**6).denominator == 1 else "…"
        rounded = "" if view.stake * view.multiplier == view.payout else ", rounded down"
        working = f"{shown(view.stake)} {exact}{more} = {shown(view.payout)}{rounded}"
        if record.game.scheme == DECK:
            working = f"{shown(view.payout)} from the pot, having put in {shown(view.wagered)}"
        yield _labelled("Due", working, "result")
    yield _labelled("Paid", shown(play.payout), "good" if verdict.checks["payout"] else "bad")
