"""Spoils good input at random. For a longer run: SEED=7 TRIALS=50 pytest tests/faults -k mangled"""

import os
import re
from random import Random

SEED, TRIALS = int(os.environ.get("SEED", 0)), int(os.environ.get("TRIALS", 1))
ODD_WORDS = [
    *(b"", b"0", b"-1", b"1", b"7", b"99", b"0.001", b"1e400", b"1e-400", b"NaN", b"9" * 30),
    *(b"9" * 5000, b"9223372036854775807", b"null", b"true", b"[]", b"{}", b"[[1]]", b"[null]"),
    *(b'""', b'"x"', b'"\\ud800"', b'"\\u0000"', b'"\\u001b[2J"', b'{"a":1}', b"[" * 2000),
    *(b"\xe9", b"\x00", b"\x1b[2J", b"\r", b"\n", b'"', b",", "²٣字".encode(), b"void", b"9:hit"),
]
WORD = re.compile(rb'"[^"\n]{0,80}"|[\w.:-]+|\[[^][]*\]|\{[^{}]*\}')


def trials(name, count):
    """Each has a chance of its own, so that one can be run again alone."""
    return (Random(f"{name} {SEED} {number}") for number in range(count * TRIALS))


def mangled(chance, data):
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        words, at = [*WORD.finditer(data)], chance.randrange(len(data) + 1)
        end, new = at, b""
        match chance.randrange(10):
            case 0:
                end = len(data)
            case 1:
                end, new = at + 1, chance.randbytes(1)
            case 2:
                end, new = at + chance.randrange(40), chance.randbytes(chance.randrange(40))
            case 3:
                new = data[chance.randrange(at + 1) : at]
            case kind if words:
                at, end = chance.choice(words).span()
                new = chance.choice(words)[0] if kind < 6 else chance.choice(ODD_WORDS)
        data = data[:at] + new + data[end:]
    return data
