"""A record: someone's claim about a round, read from the loose shapes in which it arrives."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import asdict

from tui_casino.fair.chain import MOST_LINKS
from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import read_amount, read_stake
from tui_casino.games.draw import CHAIN, DECK, SCHEMES, WORDS, AnyDraw
from tui_casino.games.fields import read_fields, read_params
from tui_casino.games.game import RULES, AnyGame, Game
from tui_casino.games.poker.deck import read_deck_seed
from tui_casino.games.receipt import AMOUNTS, COMPANY_KEYS, RECORD_KEYS, Company, Receipt
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.round import Move, Round
from tui_casino.games.schemes import PLAYABLE, find_draw, namesakes
from tui_casino.games.text import (
    folded,
    quoted,
    read_choice,
    read_commitment,
    read_nonce,
    read_seed,
    read_whole,
)
from tui_casino.verify.company import read_company
from tui_casino.verify.repeats import remembered

KEYS = {folded(key): key for key in RECORD_KEYS} | {
    "serverseedhash": "commitment",
    "hashedserverseed": "commitment",
}
_OUR_KEYS = frozenset(KEYS.values())
_TERMS = "scheme", "game", "params", "rules", "moves", *AMOUNTS, *COMPANY_KEYS
_own_move = lru_cache(256)(partial(Move, 0))


class Uncheckable(Exception):
    """The record may well be sound, but there is no way to tell here and now."""


class Play(Struct, frozen=True):
    """What a receipt claims beyond the draw."""

    stake: int
    moves: tuple[str, ...]
    wagered: int | None
    payout: int
    company: Company | None = None


class Record(Struct, frozen=True):
    game: AnyDraw
    seeds: Seeds
    commitment: str | None
    params: Struct
    claim: Mapping[str, object]
    play: Play | None = None

    @property
    def table(self) -> AnyGame:
        """The game of a receipt, which is always one that can be played."""
        return cast(AnyGame, self.game)

    @classmethod
    def of(cls, receipt: Receipt) -> "Record":
        """A sealed one's server seed is empty, so check it with `check_receipt`."""
        return cls(
            PLAYABLE[receipt.scheme, receipt.game],
            Seeds(receipt.server_seed or "", receipt.client_seed, receipt.nonce),
            receipt.commitment,
            receipt.params,
            asdict(receipt.outcome),
            Play(receipt.stake, receipt.moves, receipt.wagered, receipt.payout, receipt.company),
        )


def round_of(record: Record, play: Play) -> tuple[Round, int]:
    """The round that a receipt tells of, and which seat is its own. Raises a Refusal."""
    game, company = record.table, play.company
    if company is None:
        moves = tuple(map(_own_move, play.moves))
        return Round(game, record.seeds, (game.seat(play.stake, record.params),), moves), 0
    theirs = tuple(name for seat, name in company.moves if seat == company.seat)
    if (company.stakes[company.seat], theirs) != (play.stake, play.moves):
        raise Refusal("its own stake and moves are not those of its seat at the table")
    seats = tuple(game.seat(stake, record.params) for stake in company.stakes)
    return Round(game, record.seeds, seats, company.moves), company.seat


def read_server_seed(value: object) -> str:
    return read_seed(value.strip() if isinstance(value, str) else value, "the server seed")


def read_record(raw: object, revealed: Mapping[str, str], most_links: int = MOST_LINKS) -> Record:
    """Raises a Refusal if it is invalid. `revealed` holds server seeds by their commitments."""
    given = known_keys(raw)
    terms = _read_terms(*map(given.get, _TERMS))
    game, play = terms.game, terms.play
    commitment, server_seed = given.get("commitment"), given.get("server_seed")
    commitment = None if _is_blank(commitment) else read_commitment(commitment)
    is_deck = game.scheme == DECK
    client_seed = "" if is_deck else read_seed(_needed(given, "client_seed"), "the client seed")
    nonce = 0 if is_deck or game.scheme == CHAIN else read_nonce(_needed(given, "nonce"))
    if play and not client_seed and not is_deck:
        raise Refusal("client_seed is empty, which it never is on a receipt")
    claim = read_fields(game.outcome_type, _mapping(given.get("outcome"), "outcome"), "an outcome")
    if not all(claim.values()):  # An empty list is no claim, but null and 0 are.
        claim = {key: value for key, value in claim.items() if value != ()}
    params = terms.params_for(claim)
    if game.scheme == CHAIN and params.links > most_links:
        raise Refusal(f"links must be at most {most_links:,} here")
    if not _is_blank(server_seed):
        server_seed = read_server_seed(server_seed)
    elif commitment and commitment in revealed:
        server_seed = revealed[commitment]
    else:
        besides = ", and no seed that was given hashes to its commitment" if revealed else ""
        raise Uncheckable(f"the server seed is not revealed yet{besides}")
    if is_deck:
        server_seed = read_deck_seed(server_seed)
    return Record(game, Seeds(server_seed, client_seed, nonce), commitment, params, claim, play)


class Terms:
    """All of a record but its seeds and its claim. A file repeats these many times over."""

    def __init__(self, *values: object) -> None:
        given = dict(zip(_TERMS, values, strict=True))
        self.game, self._given = covered_game(given), given["params"]
        self.play = None if _is_blank(given["rules"]) else _read_play(self.game, given)
        self._params: dict[tuple[object, ...], Any] = {}

    def params_for(self, claim: Mapping[str, object]) -> Any:
        game = self.game
        implied = game.implied(claim)
        if (params := self._params.get(shape := (*claim, *implied.values()))) is None:
            # A receipt's payout turns on every param, and a default could cry fraud.
            required = game.params_type.__struct_fields__ if self.play else game.drawn_with
            required += tuple(param for key, param in game.named_by.items() if key in claim)
            needed = [param for param in required if param not in game.assumed]
            params = read_params(game, _mapping(self._given, "params"), needed, implied)
            self._params[shape] = params
        return params


_read_terms = remembered(Terms)


def known_keys(raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise Refusal("a record must be a JSON object")
    if _OUR_KEYS.issuperset(raw):  # Most records are our own, and respelling is a tenth of a check.
        return raw
    given: dict[str, Any] = {}
    for key, value in raw.items():
        if (name := KEYS.get(folded(key))) and given.setdefault(name, value) != value:
            raise Refusal(f"{name} is given twice")
    return given


def covered_game(given: Mapping[str, object]) -> AnyDraw:
    name = given.get("game")
    if not isinstance(name, str) or not name.strip():
        raise Refusal("game is missing")
    if (game := find_draw(scheme := scheme_of(given), name)) is None:
        others = " or ".join(other.scheme for other in namesakes(name))
        hint = f" under {scheme}: give the scheme {others}" if others else ""
        raise Uncheckable(f"the game {quoted(name)} is not covered{hint}")
    return game


def scheme_of(given: Mapping[str, object]) -> str:
    scheme = given.get("scheme")
    return WORDS if _is_blank(scheme) else read_choice(scheme, SCHEMES, "the scheme")


def _read_play(game: AnyDraw, given: Mapping[str, Any]) -> Play:
    if not isinstance(game, Game):
        raise Refusal(f"{game.title} is not played here under {game.scheme}, so it has no rules")
    rules = read_whole(given["rules"], "rules")
    if rules < 1:
        raise Refusal("rules must be a version from 1")
    if rules > RULES:
        raise Uncheckable(f"version {rules} of the rules is not covered: it needs a newer release")
    moves = [] if _is_blank(given["moves"]) else given["moves"]
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise Refusal("moves must be a list of strings")
    return Play(
        read_stake(_needed(given, "stake")),
        tuple(_respelled(game, move) for move in moves),
        None if _is_blank(given["wagered"]) else read_amount(given["wagered"], "wagered"),
        read_amount(_needed(given, "payout"), "the payout"),
        read_company(game, given),
    )


def _respelled(game: AnyGame, move: str) -> str:
    try:
        return game.read_move(move)
    except IllegalMove:
        return move  # The replay judges it, and it may be one of the house's own.


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _needed(given: Mapping[str, object], key: str) -> object:
    if (value := given.get(key)) is None:
        raise Refusal(f"{key} is missing")
    return value


def _mapping(value: object, key: str) -> dict[str, object]:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise Refusal(f"{key} must be a JSON object")
    return value
