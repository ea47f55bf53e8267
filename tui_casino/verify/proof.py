"""What a check proves, and commands that repeat it with nothing of ours."""

from typing import NamedTuple

from tui_casino.fair.seeds import commit
from tui_casino.fair.stream import fair_limit
from tui_casino.games.dice import ROLLS, Dice
from tui_casino.games.draw import CHAIN, DECK, FLOATS, AnyDraw
from tui_casino.verify.recipes import chain_scripts, deck_scripts, float_script, literal
from tui_casino.verify.record import Record
from tui_casino.verify.steps import traced

PROVES = (
    "The house was bound to its seed before the bet, the result follows from the two seeds, "
    "and on a receipt the moves give the payout."
)
DOES_NOT_PROVE = (
    "That the game favours you: the house edge remains. Nor that the seed was secret: "
    "whoever can read the ledger file can read unrevealed seeds, "
    "so on your own machine you are the house."
)
NOR_OVER_SSH = (
    "Over SSH you cannot, but the automatic client seed and the ticks on screen come from the "
    "house. For proof, note the commitment outside the casino, type your own seed, and verify "
    "the receipt on your own machine."
)
NOR_IN_A_ROOM = (
    "A shared round takes no seed from you, so this shows that nothing changed after the "
    "commitment, and not that the house did not choose its seed."
)
DECK_PROVES = (
    "The house was bound to its seed before the first card, all 52 cards follow from that seed, "
    "and on a receipt the moves give the payout."
)
NOR_OF_A_DECK = (
    "Hold'em takes no seed from you, so this shows that nothing changed after the commitment, "
    "and not that the house did not choose its seed, or that its opponents did not see your cards. "
    "Whoever can read the ledger file can read unrevealed seeds, "
    "so on your own machine you are the house."
)
NOR_A_DECK_OVER_SSH = (
    "Over SSH you cannot, but the ticks on screen come from the house. For proof, note the "
    "commitment outside the casino, and verify the receipt on your own machine."
)


def proves(game: AnyDraw) -> str:
    return DECK_PROVES if game.scheme == DECK else PROVES


def limits_over_ssh(game: AnyDraw) -> str:
    return NOR_A_DECK_OVER_SSH if game.scheme == DECK else NOR_OVER_SSH


def limits(game: AnyDraw) -> str:
    if game.scheme == DECK:
        return NOR_OF_A_DECK
    shared = game.scheme == CHAIN or game.room_seed
    return f"{DOES_NOT_PROVE} {NOR_IN_A_ROOM}" if shared else DOES_NOT_PROVE


class Command(NamedTuple):
    purpose: str
    text: str
    prints: str


def commands(record: Record) -> list[Command]:
    seeds, (trace, outcome) = record.seeds, traced(record)
    key, prefix = literal(seeds.server.encode()), literal(f"{seeds.client}:{seeds.nonce}:".encode())
    words = (
        f"import hmac,struct; words=[w for n in range({len(trace.blocks)}) for w in "
        f"struct.unpack('>8I', hmac.digest({key}, {prefix}+str(n).encode(), 'sha256'))]"
    )
    scripts = {
        "the command for the hash": (
            f"import hashlib; print(hashlib.sha256({key}).hexdigest())",
            commit(seeds.server),
        ),
        "the command for the words": (
            f"{words}; print(*words[:{len(trace.readings)}])",
            " ".join(str(reading.word) for reading in trace.readings),
        ),
    }
    if record.game.scheme == CHAIN:
        scripts = chain_scripts(record, trace, outcome)
    elif record.game.scheme == DECK:
        scripts = deck_scripts(record, trace, outcome)
    elif record.game.scheme == FLOATS:
        scripts["the command for the result"] = float_script(record, words, outcome)
    elif isinstance(record.game, Dice):
        roll = f"next(w % {ROLLS} for w in words if w < {fair_limit(ROLLS)})"
        scripts["the command for the roll"] = (
            f"{words}; print(format({roll} / 100, '.2f'))",
            str(outcome.roll),
        )
    return [
        Command(purpose, f'python3 -c "{script}"', prints)
        for purpose, (script, prints) in scripts.items()
    ]
