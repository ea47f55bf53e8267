"""European Roulette: each chip that covers the pocket pays 36 ÷ the numbers that it covers."""

from collections import defaultdict
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from tui_casino.fair.stream import Stream
from tui_casino.games.cloth import NUMBERS, SPOTS, colour_of, laid, read_chips, written
from tui_casino.games.credits import pay, shown
from tui_casino.games.game import Odds, Prize, Seat, View
from tui_casino.games.one_step import OneStep, odds_from
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import counted

POCKETS = 37
MOST_POCKETS_NAMED = 4


class RouletteParams(Struct, frozen=True):
    chips: Annotated[str, read_chips] = "red"


class Spin(Struct, frozen=True):
    pocket: int


class Roulette(OneStep[RouletteParams, Spin]):
    name, title = "roulette", "Roulette"
    params_type, outcome_type = RouletteParams, Spin
    claim_chances = {"pocket": lambda pocket, params: 1 / POCKETS}

    def draw(self, stream: Stream, params: RouletteParams) -> Spin:
        return Spin(stream.below(POCKETS))

    def stake_of(self, params: RouletteParams) -> int | None:
        return None if params.chips in SPOTS else sum(laid(params.chips).values())

    def seat(self, stake: int, params: RouletteParams) -> Seat[RouletteParams]:
        total = self.stake_of(params)
        if total is None:
            return Seat(stake, RouletteParams(written({params.chips: stake})))
        if not total:
            raise Refusal("there are no chips on the cloth")
        if total != stake:
            raise Refusal(f"the chips come to {shown(total)}, but the stake is {shown(stake)}")
        return Seat(stake, params)

    def raised(self, seat: Seat[RouletteParams], factor: Fraction) -> Seat[RouletteParams]:
        chips = {spot: pay(amount, factor) for spot, amount in laid(seat.params.chips).items()}
        return Seat(sum(chips.values()), RouletteParams(written(chips)))

    def multiplier(self, params: RouletteParams, outcome: Spin) -> Fraction:
        # Without amounts, any one will do: a multiplier is the same for all.
        chips = laid(params.chips) or {params.chips or "red": 1}
        won = (
            amount * len(NUMBERS) // len(SPOTS[spot])
            for spot, amount in chips.items()
            if outcome.pocket in SPOTS[spot]
        )
        return Fraction(sum(won), sum(chips.values()))

    def odds(self, params: RouletteParams) -> Odds:
        paying: defaultdict[Fraction, list[int]] = defaultdict(list)
        for pocket in range(POCKETS):
            paying[self.multiplier(params, Spin(pocket))].append(pocket)
        return odds_from(
            Prize(_named(pockets), Fraction(len(pockets), POCKETS), multiplier)
            for multiplier, pockets in sorted(paying.items(), reverse=True)
        )

    def meanings(self, outcome: Spin) -> list[str]:
        return [f"pocket {outcome.pocket}, {colour_of(outcome.pocket)}"]

    def tell(self, view: View[RouletteParams], outcome: Spin) -> str:
        return f"The ball stops on {outcome.pocket} {colour_of(outcome.pocket)}"


class LiveRoulette(Roulette):
    name, title, room_seed = "live-roulette", "Live Roulette", "roulette-live"


def _named(pockets: list[int]) -> str:
    if len(pockets) > MOST_POCKETS_NAMED:
        return counted(len(pockets), "pocket")
    return f"Pocket {', '.join(map(str, pockets))}"
