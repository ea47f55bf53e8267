"""Other sites' games, which are verified here but never played."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tui_casino.fair.chain import MOST_LINKS, follow
from tui_casino.fair.curves import CRASH
from tui_casino.fair.stream import Stream
from tui_casino.games.cards import CARD_CHANCES, Cards, card_name
from tui_casino.games.credits import decimal
from tui_casino.games.draw import CHAIN, FLOATS, Draw
from tui_casino.games.game import NoParams
from tui_casino.games.keno import DRAWN, NUMBERS, Balls, Keno
from tui_casino.games.limbo import Flight, Limbo, flight_chances
from tui_casino.games.refusal import Refusal
from tui_casino.games.roulette import POCKETS, Roulette, RouletteParams, Spin

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "dhsc"]
POKER_CARDS = 10
MOST_SEGMENTS = MOST_CARDS = 10_000


class ForeignRoulette(Draw[RouletteParams, Spin]):
    name, title, scheme = Roulette.name, Roulette.title, FLOATS
    params_type, outcome_type = RouletteParams, Spin
    claim_chances = Roulette.claim_chances

    def draw(self, stream: Stream, params: RouletteParams) -> Spin:
        return Spin(stream.pick(POCKETS))

    def meanings(self, outcome: Spin) -> list[str]:
        return Roulette().meanings(outcome)


class WheelParams(Struct, frozen=True):
    segments: int = 10

    def __post_init__(self) -> None:
        if not 1 <= self.segments <= MOST_SEGMENTS:
            raise Refusal(f"segments must be from 1 to {MOST_SEGMENTS:,}")


class Turn(Struct, frozen=True):
    segment: int


class Wheel(Draw[WheelParams, Turn]):
    name, title, scheme = "wheel", "Wheel", FLOATS
    params_type, outcome_type = WheelParams, Turn
    claim_chances = {
        "segment": lambda segment, params: (segment < params.segments) / params.segments
    }
    drawn_with = ("segments",)

    def draw(self, stream: Stream, params: WheelParams) -> Turn:
        return Turn(stream.pick(params.segments))

    def meanings(self, outcome: Turn) -> list[str]:
        return [f"segment {outcome.segment}"]


class ForeignKeno(Draw[NoParams, Balls]):
    name, title, scheme = Keno.name, Keno.title, FLOATS
    params_type, outcome_type = NoParams, Balls
    unordered, claim_chances = Keno.unordered, Keno.claim_chances

    def draw(self, stream: Stream, params: NoParams) -> Balls:
        return Balls(stream.take(NUMBERS, DRAWN))

    def meanings(self, outcome: Balls) -> list[str]:
        return Keno().meanings(outcome)


class DealParams(Struct, frozen=True):
    deal: int = len(DECK)
    """How many cards to draw."""

    def __post_init__(self) -> None:
        if not 1 <= self.deal <= MOST_CARDS:
            raise Refusal(f"a deal is from 1 to {MOST_CARDS:,} cards")


class EndlessDeck(Draw[DealParams, Cards]):
    """Every card comes from a whole deck, for as long as the round asks."""

    scheme, params_type, outcome_type = FLOATS, DealParams, Cards
    claim_chances = CARD_CHANCES
    endless = ("cards",)

    def __init__(self, name: str, title: str, usual_deal: int = len(DECK)) -> None:
        self.name, self.title, self._usual_deal = name, title, usual_deal

    def draw(self, stream: Stream, params: DealParams) -> Cards:
        return Cards(tuple([DECK[stream.pick(len(DECK))] for _ in range(params.deal)]))

    def implied(self, claim: Mapping[str, Any]) -> Mapping[str, object]:
        return {"deal": len(claim.get("cards") or ()) or self._usual_deal}

    def meanings(self, outcome: Cards) -> list[str]:
        return [card_name(card) for card in outcome.cards]


class VideoPoker(Draw[NoParams, Cards]):
    name, title, scheme = "video-poker", "Video poker", FLOATS
    params_type, outcome_type = NoParams, Cards
    claim_chances = CARD_CHANCES
    endless = ("cards",)

    def draw(self, stream: Stream, params: NoParams) -> Cards:
        return Cards(stream.take(DECK, POKER_CARDS))

    def meanings(self, outcome: Cards) -> list[str]:
        return [card_name(card) for card in outcome.cards]


class ChainParams(Struct, frozen=True):
    formula: Literal["stake", "bustabit"] = "stake"
    links: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.links <= MOST_LINKS:
            raise Refusal(f"links must be from 1 to {MOST_LINKS:,}")


class ChainCrash(Draw[ChainParams, Flight]):
    """The server seed is the game's hash, and the client seed is the site's salt."""

    name, title, scheme = "crash", "Crash", CHAIN
    params_type, outcome_type = ChainParams, Flight
    claim_chances = flight_chances()
    drawn_with = ("formula",)

    def draw(self, stream: Stream, params: ChainParams) -> Flight:
        game_hash, salt, _ = stream.seeds
        if params.formula == "stake":
            f = stream.leading(32, game_hash.encode(), salt.encode())
        else:
            f = stream.leading(52, salt.encode(), _bytes_of(game_hash))
        return Flight(decimal(stream.along(CRASH[params.formula], f)))

    def commit(self, server_seed: str, params: ChainParams) -> str:
        return follow(server_seed, params.links)

    def meanings(self, outcome: Flight) -> list[str]:
        return Limbo().meanings(outcome)


def _bytes_of(game_hash: str) -> bytes:
    try:
        return bytes.fromhex(game_hash)
    except ValueError:
        raise Refusal("under bustabit the server seed is the game's hash, in hex") from None
