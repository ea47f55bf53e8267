"""Other sites' draws, and the deck, as one line of Python each, with what that line must print."""

import re
from typing import Any, TypeAlias

from msgspec.structs import asdict, astuple

from tui_casino.fair.curves import CRASH, LIMBO, Curve
from tui_casino.fair.deck import PREFIX
from tui_casino.fair.trace import Trace
from tui_casino.games.poker.deck import RANKS
from tui_casino.verify.record import Record

Script: TypeAlias = tuple[str, str]

_DECK = "deck=[r+s for r in '23456789TJQKA' for s in 'dhsc']; "
_TAKE = "print(*[left.pop(int(f * len(left))) for f in floats[:{count}]])"
_DEAL = _DECK + "print(*[deck[int(f * 52)] for f in floats[:{deal}]])"
_FROM_FLOATS = {
    "dice": "print(format(int(floats[0] * 10001) / 100, '.2f'))",
    "plinko": "print(''.join('LR'[int(f * 2)] for f in floats[:{rows}]))",
    "mines": "left=list(range(25)); " + _TAKE.format(count="{mines}"),
    "roulette": "print(int(floats[0] * 37))",
    "wheel": "print(int(floats[0] * {segments}))",
    "keno": "left=list(range(1, 41)); " + _TAKE.format(count=10),
    "hilo": _DEAL,
    "blackjack": _DEAL,
    "baccarat": _DEAL,
    "video-poker": _DECK + "left=deck; " + _TAKE.format(count=10),
}


def float_script(record: Record, words: str, outcome: Any) -> Script:
    """`words` is a script that leaves the stream's words under that name."""
    params = asdict(record.params)
    if "formula" in params:
        ending = _multiplier(LIMBO[params["formula"]], "floats[0]")
    else:
        ending = _FROM_FLOATS[record.game.name].format(**params)
    result = astuple(outcome)[0]
    prints = " ".join(map(str, result)) if isinstance(result, tuple) else str(result)
    return f"{words}; floats=[w / 2**32 for w in words]; {ending}", prints


def chain_scripts(record: Record, trace: Trace, outcome: Any) -> dict[str, Script]:
    params, game_hash = asdict(record.params), record.seeds.server
    ((key, message),) = trace.signed
    as_bytes = params["formula"] == "bustabit"
    signed = f"bytes.fromhex('{message.hex()}')" if as_bytes else literal(message)
    digits = f"hmac.digest({literal(key)}, {signed}, 'sha256').hex()[:{trace.bits // 4}]"
    result = _multiplier(CRASH[params["formula"]], f"int({digits}, 16) / 2**{trace.bits}")
    scripts = {"the command for the result": (f"import hmac; {result}", str(outcome.multiplier))}
    if record.commitment is None:
        return scripts
    walk = (
        "import functools,hashlib; print(functools.reduce(lambda text, _: "
        "hashlib.sha256(text).hexdigest().encode(), "
        f"range({params['links']}), {literal(game_hash.encode())}).decode())"
    )
    end = record.game.commit(game_hash, record.params)
    return {"the command for the chain": (walk, end), **scripts}


def deck_scripts(record: Record, trace: Trace, outcome: Any) -> dict[str, Script]:
    seed, count = int(record.seeds.server), len(trace.readings)
    sealed = literal(f"{PREFIX}{record.seeds.server}".encode())
    outputs = f"numpy.random.PCG64({seed}).random_raw({(count + 1) // 2})"
    halves = f"for n in {outputs} for w in divmod(int(n), 2**32)[::-1]"
    order = f"numpy.random.default_rng({seed}).permutation(52)"
    return {
        "the command for the hash": (
            f"import hashlib; print(hashlib.sha256({sealed}).hexdigest())",
            record.game.commit(record.seeds.server, record.params),
        ),
        "the command for the words": (
            f"import numpy; print(*[w {halves}][:{count}])",
            " ".join(str(reading.word) for reading in trace.readings),
        ),
        "the command for the deck": (
            f"import numpy; print(*['{RANKS}'[c // 4] + 'cdhs'[c % 4] for c in {order}])",
            " ".join(outcome.cards),
        ),
    }


def _multiplier(curve: Curve, f: str) -> str:
    hundredths = f"max(100, floor({curve.written}))"
    return f"from math import floor; f={f}; print(format({hundredths} / 100, '.2f'))"


def literal(data: bytes) -> str:
    """Python bytes, with everything escaped that any shell or terminal could act on."""
    escaped = re.sub(rb"[^\w:.-]", lambda match: b"\\x%02x" % match[0][0], data)
    return f"b'{escaped.decode()}'"
