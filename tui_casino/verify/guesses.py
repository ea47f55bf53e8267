"""The single changes that might make a record hold, each with what to tell the player."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any, Literal, NamedTuple, get_args

from msgspec.structs import asdict, fields, replace

from tui_casino.fair.chain import follow
from tui_casino.fair.seeds import Seeds, commit
from tui_casino.fair.stream import Stream, message
from tui_casino.games.cases import CASES
from tui_casino.games.draw import CHAIN, DECK
from tui_casino.games.game import Game
from tui_casino.games.poker.deck import PLAYERS
from tui_casino.games.refusal import Refusal
from tui_casino.games.schemes import namesakes
from tui_casino.games.text import LAST_NONCE, counted, quoted
from tui_casino.verify.record import Record

Code = Literal[
    "nonce-offset",
    "other-client-seed",
    "other-pair",
    "other-params",
    "other-scheme",
    "other-formula",
    "other-message",
    "seeds-swapped",
    "commitment-as-seed",
    "hash-of-bytes",
    "key-as-bytes",
    "broken-commitment",
]

OFFSETS = (1, -1, 2, -2, 3, -3)
NEAR_LINKS = 100
"""A wrong count of links is looked for up to here, and at the offsets from the one given."""
USUAL: dict[str, Sequence[object]] = {
    "rows": range(8, 17),
    "mines": range(1, 25),
    "segments": range(10, 51, 10),
    "case": tuple(CASES),
    "players": PLAYERS,
}
"""What else a param might have been, where its type does not say."""
MESSAGES = {
    "client:nonce": "{client}:{nonce}",
    "client-nonce": "{client}-{nonce}",
    "client and nonce, joined": "{client}{nonce}",
    "nonce:client": "{nonce}:{client}",
    "client-nonce-block": "{client}-{nonce}-{block}",
    "client:nonce:block, with blocks from 1": "{client}:{nonce}:{block_from_1}",
}


class Pair(NamedTuple):
    """As much as is known of a pair of seeds. The server seed is given only once revealed."""

    server: str | None = None
    client: str | None = None
    commitment: str | None = None


class Guess(NamedTuple):
    code: Code
    sentence: str
    record: Record
    stream: Callable[[Seeds], Stream] | None = None


class _OtherStream(Stream):
    def __init__(self, seeds: Seeds, key: bytes | None = None, form: str = "") -> None:
        super().__init__(seeds)
        self._key, self._form = key or seeds.server.encode(), form

    def block(self, number: int) -> bytes:
        text = self._form.format(**self.seeds._asdict(), block=number, block_from_1=number + 1)
        return self.sign(self._key, (text or message(self.seeds, number)).encode())


def for_the_hash(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    """Changes under which a broken commitment holds. None of these can fit by luck."""
    (server, client, _), commitment = record.seeds, record.commitment or ""
    if record.game.scheme == DECK:
        yield from _other_decks(record, pairs)
        return
    if record.game.scheme == CHAIN:
        yield from _other_links(record)
    for pair in pairs:
        if pair.server and pair.server != server and commit(pair.server) == commitment:
            said = f"The commitment is that of another server seed, {quoted(pair.server)}."
            yield Guess("other-pair", said, reseeded(record, server=pair.server))
    if commit(client) == commitment:
        said = "The commitment is the hash of what was given as the client seed."
        yield Guess("seeds-swapped", said, reseeded(record, server=client, client=server))
    if commit(commitment) == server.lower():
        said = "What was given as the server seed is the hash of what was given as the commitment."
        yield Guess("seeds-swapped", said, reseeded(record, server=commitment))
    if (data := _decoded(server)) and sha256(data).hexdigest() == commitment:
        said = "The commitment is the hash of the seed's hex decoded to bytes, not of its text."
        yield Guess("hash-of-bytes", said, record)


def _other_decks(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    for seed in (pair.server or "" for pair in pairs):
        if seed.isdecimal() and record.game.commit(seed, record.params) == record.commitment:
            said = f"The commitment is that of another server seed, {quoted(seed)}."
            yield Guess("other-pair", said, reseeded(record, server=seed))


def _other_links(record: Record) -> Iterator[Guess]:
    given = asdict(record.params)["links"]
    for first, last in (1, NEAR_LINKS), (max(1, given + min(OFFSETS)), given + max(OFFSETS)):
        reached = follow(record.seeds.server, first - 1)
        for links in range(first, last + 1):
            if (reached := commit(reached)) == record.commitment:
                said = f"The commitment is {counted(links, 'link')} away, not {given:,}."
                yield Guess("other-params", said, record)


def _nonces(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    for offset in OFFSETS if record.game.scheme != CHAIN else ():
        if 0 <= (nonce := record.seeds.nonce + offset) <= LAST_NONCE:
            said = f"The claim is the result of nonce {nonce}, not {record.seeds.nonce}."
            yield Guess("nonce-offset", said, reseeded(record, nonce=nonce))


def _client_seeds(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    given = record.seeds.client
    for client in dict.fromkeys([given.strip(), *(pair.client for pair in pairs)]):
        if client not in (None, given):
            said = (
                f"The claim is the result of the client seed {quoted(client)}, not {quoted(given)}."
            )
            yield Guess("other-client-seed", said, reseeded(record, client=client))


def _pairs(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    ours = record.seeds.client
    others = ((p.server, ours if p.client is None else p.client) for p in pairs)
    for server, client in dict.fromkeys(others):
        if server and server != record.seeds.server:
            said = (
                f"The claim is the result of another pair, {quoted(server)} and {quoted(client)}."
            )
            yield Guess("other-pair", said, reseeded(record, server=server, client=client))


def _params(record: Record, pairs: Sequence[Pair], code: Code) -> Iterator[Guess]:
    game, params = record.game, record.params
    drawn_with = {*game.drawn_with, *game.assumed, *game.named_by.values()}
    for field in fields(params):
        if field.name in drawn_with and (field.name == "formula") == (code == "other-formula"):
            given = getattr(params, field.name)
            for value in USUAL.get(field.name) or get_args(field.type) if given else ():
                if value != given:
                    said = f"The claim is the result with {field.name}={value}, not {given}."
                    other = replace(params, **{field.name: value})
                    yield Guess(code, said, replace(record, params=other))


def _schemes(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    for game in namesakes(record.game.name):
        if game.scheme != record.game.scheme:
            names = game.params_type.__struct_fields__
            shared = {name: value for name, value in asdict(record.params).items() if name in names}
            said = (
                f"The claim is the result under the scheme {game.scheme}, not {record.game.scheme}."
            )
            with suppress(Refusal):
                params = game.params_type(**{**game.implied(record.claim), **shared})
                play = record.play if isinstance(game, Game) else None
                yield Guess(
                    "other-scheme", said, replace(record, game=game, params=params, play=play)
                )


def _messages(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    for name, form in MESSAGES.items() if record.game.scheme != CHAIN else ():
        said = f"The claim is the result if the HMAC's message is {name}."
        yield Guess("other-message", said, record, partial(_OtherStream, form=form))


def _swapped(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    server, client, _ = record.seeds
    said = "The claim is the result with the server seed and the client seed exchanged."
    yield Guess("seeds-swapped", said, reseeded(record, server=client, client=server))


def _key_as_bytes(record: Record, pairs: Sequence[Pair]) -> Iterator[Guess]:
    if record.game.scheme != CHAIN and (key := _decoded(record.seeds.server)):
        said = "The claim is the result if the HMAC's key is the seed's hex decoded to bytes."
        yield Guess("key-as-bytes", said, record, partial(_OtherStream, key=key))


FOR_THE_OUTCOME: dict[Code, Callable[[Record, Sequence[Pair]], Iterator[Guess]]] = {
    "nonce-offset": _nonces,
    "other-client-seed": _client_seeds,
    "other-pair": _pairs,
    "other-params": partial(_params, code="other-params"),
    "other-scheme": _schemes,
    "other-formula": partial(_params, code="other-formula"),
    "other-message": _messages,
    "seeds-swapped": _swapped,
    "key-as-bytes": _key_as_bytes,
}


def reseeded(record: Record, **seeds: Any) -> Record:
    return replace(record, seeds=record.seeds._replace(**seeds))


def _decoded(seed: str) -> bytes:
    try:
        return bytes.fromhex(seed)
    except ValueError:
        return b""
