"""Why a record fails. Most mismatches are slips, but a cause never turns one into a pass."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.fair.seeds import Seeds
from tui_casino.games.credits import percent
from tui_casino.games.draw import DECK
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES
from tui_casino.games.text import counted
from tui_casino.verify.check import Verdict, check
from tui_casino.verify.guesses import FOR_THE_OUTCOME, Code, Guess, Pair, for_the_hash
from tui_casino.verify.luck import luck
from tui_casino.verify.record import Record

CODES: tuple[Code, ...] = get_args(Code)
ADVICE: dict[Code, str] = {
    "nonce-offset": "Copy the nonce from the bet itself: sites count from 0 or from 1, and their "
    "settings show the next one.",
    "other-client-seed": "Use the client seed that was active at the bet, to the last space.",
    "other-pair": "Use the pair that was active at the bet, and the commitment noted for it.",
    "other-params": "Copy the game's settings from the bet itself.",
    "other-scheme": "Check it under that scheme. Most other sites use floats.",
    "other-formula": "Set that formula, if it is the one that the site publishes.",
    "other-message": "See whether the site publishes that message. If so, it follows a scheme of "
    "its own, which is not covered here.",
    "seeds-swapped": "Put each value in the other's place, and check again.",
    "commitment-as-seed": "Rotate the pair on the site, which reveals the seed, and use that.",
    "hash-of-bytes": "See whether the site says that it decodes the hex. If so, it was bound to "
    "this seed.",
    "key-as-bytes": "See whether the site says that it decodes the hex. If so, it follows a scheme "
    "of its own, which is not covered here.",
    "broken-commitment": "Copy both again, whole and from the same pair. If they still differ, "
    "keep the report and ask the site.",
}
NEGLIGIBLE = 1e-6


class Cause(Struct, frozen=True):
    code: Code
    sentence: str

    @property
    def advice(self) -> str:
        return ADVICE[self.code]


class Diagnosis(Struct, frozen=True):
    causes: tuple[Cause, ...] = ()
    explained: bool = False
    """Whether the causes account for the whole mismatch. If not, there is a report to keep."""
    tried: int = 0
    """How many other draws were compared with the claim."""
    luck: float | None = None
    """If one of them fits, the chance that one would have by luck alone."""
    thorough: bool = True
    """False if only some causes were looked for."""

    @property
    def caution(self) -> str:
        """What the luck means, in a sentence. Empty if no cause rests on a draw."""
        if self.luck is None:
            return ""
        tried = (
            f"With {counted(self.tried, 'change')} tried, the chance of a match by luck alone is"
        )
        if self.luck < NEGLIGIBLE:
            return f"{tried} under 1 in a million."
        if self.luck < 0.01:
            return f"{tried} about 1 in {1 / self.luck:,.0f}."
        return f"{tried} about {percent(self.luck, 0)}: try the same change on other bets."


_AS_SEED = Cause(
    "commitment-as-seed", "What was given as the server seed is a commitment: its hash."
)
_BROKEN = Cause(
    "broken-commitment", "Nothing explains the hash, so no result from this seed can be trusted."
)


def diagnose(
    record: Record, verdict: Verdict, pairs: Sequence[Pair] = (), among: Collection[Code] = CODES
) -> Diagnosis:
    """Of a mismatch. `among` narrows the search for the outcome's causes, to save time."""
    holds, thorough = verdict.checks.get("commitment"), set(among) >= set(CODES)
    commitments = {record.commitment, *(pair.commitment for pair in pairs)}
    if not holds and record.seeds.server.lower() in commitments:
        return Diagnosis((_AS_SEED,), explained=True)
    found: list[Guess] = []
    if holds is False:
        if not (mend := next(for_the_hash(record, pairs), None)):
            return Diagnosis((_BROKEN,))
        found, record, verdict = [mend], mend.record, _outcome_of(mend)
    # A wrong payout alone is never explained away: some other bet would always have paid it.
    if verdict.checks.get("outcome") is not False:
        return Diagnosis(_causes(found), explained=verdict.status not in ("mismatch", "invalid"))
    if record.game.scheme == DECK:  # It has no client seed, nonce or message to get wrong.
        among = {*among} & {"other-params"}
    makers = (make for code, make in FOR_THE_OUTCOME.items() if code in among)
    guesses = [guess for make in makers for guess in make(record, pairs)]
    fitting = [guess for guess in guesses if _outcome_of(guess).status == "ok"]
    by_luck = luck(guess.record for guess in guesses) if fitting else None
    return Diagnosis(_causes(found + fitting), bool(fitting), len(guesses), by_luck, thorough)


def diagnose_seed(server_seed: str, commitment: str) -> Diagnosis:
    """Of a seed that does not hash to its commitment, with no round to go by."""
    dice = GAMES["dice"]  # Any game will do, since nothing is claimed.
    record = Record(dice, Seeds(server_seed, "", 0), commitment, dice.params_type(), {})
    return diagnose(record, check(record))


def _outcome_of(guess: Guess) -> Verdict:
    # Without the commitment, which is settled by now and may be a long chain away.
    try:
        return check(replace(guess.record, commitment=None), guess.stream)
    except Refusal as error:
        return Verdict("invalid", str(error))


def _causes(guesses: list[Guess]) -> tuple[Cause, ...]:
    """The first of each kind, which is the nearest."""
    first = {guess.code: guess.sentence for guess in reversed(guesses)}
    return tuple(Cause(code, first[code]) for code in CODES if code in first)
