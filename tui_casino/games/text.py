"""Text as people type it. Forms, options and files all read it here, so they agree."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache

from tui_casino.games.refusal import Refusal

LONGEST_SEED = 1024
LONGEST_NAME = 20
LONGEST_NUMBER = 40
LAST_NONCE = 2**63 - 1

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_HASH = re.compile("[0-9a-f]{64}")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_PLAIN = re.compile(r"(?P<whole>[0-9]+|(?=[.,][0-9]))(?:[.,](?P<decimals>[0-9]*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[\s,.'’])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<decimals>[0-9]+))?"
)


def printable(text: str) -> str:
    """The text with whatever a terminal would obey spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """Someone's text, made short and harmless enough for a message."""
    text = str(value)
    return f"'{printable(text[:24])}{'…' if len(text) > 24 else ''}'"


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


@lru_cache(1024)
def folded(name: str) -> str:
    """One spelling for `Server Seed`, `server_seed` and `serverSeed`."""
    return re.sub(r"[\s_-]", "", name).casefold()


def read_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise Refusal(f"{what} must be text, not {quoted(value)}")
    return value.strip()


def read_choice(value: object, choices: Collection[str], what: str) -> str:
    if isinstance(value, str):
        if value in choices:
            return value
        for choice in choices:
            if folded(choice) == folded(value):
                return choice
    raise Refusal(f"{what} must be one of {', '.join(choices)}, not {quoted(value)}")


def read_number(value: object, what: str) -> Decimal:
    """Read `12.5`, `12,50`, `1 000`, `1,000.50`, `x2` or `2.00×`, or a number from JSON."""
    if type(value) is Decimal or type(value) is int:
        number = Decimal(value)
        if abs(number.adjusted()) > LONGEST_NUMBER:
            raise Refusal(f"{what} {quoted(value)} is out of range")
        return number
    text = value.strip().strip("xX×").strip() if isinstance(value, str) else ""
    digits = text.removeprefix("-")
    if _AMBIGUOUS.fullmatch(digits):
        whole, decimal = text.replace(",", ""), text.replace(",", ".").rstrip("0").rstrip(".")
        raise Refusal(f"{what} {quoted(text)} is ambiguous: write {whole} or {decimal}")
    match = len(text) <= LONGEST_NUMBER and (_PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits))
    if not match:
        raise Refusal(f"{what} must be a plain number, not {quoted(value)}")
    sign, whole = "-" * (digits != text), re.sub(r"\D", "", match["whole"])
    return Decimal(f"{sign}0{whole}.{match['decimals'] or ''}")


def read_whole(value: object, what: str) -> int:
    if type(value) is int:
        return value
    number = read_number(value, what)
    if number != int(number):
        raise Refusal(f"{what} must be a whole number, not {quoted(value)}")
    if isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,2}\.000", value.strip()):
        raise Refusal(f"{what} {quoted(value)} is ambiguous: write it without the point")
    return int(number)


def read_nonce(value: object) -> int:
    nonce = read_whole(value, "the nonce")
    if not 0 <= nonce <= LAST_NONCE:
        raise Refusal(f"the nonce must be from 0 to 2^63 - 1, not {quoted(value)}")
    return nonce


def read_seed(value: object, what: str) -> str:
    """Anyone's seed, exactly as given."""
    if not isinstance(value, str):
        if type(value) is not int:
            raise Refusal(f"{what} must be text, not {quoted(value)}")
        value = str(value)
    if len(value) > LONGEST_SEED:
        raise Refusal(f"{what} is longer than {LONGEST_SEED:,} characters")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise Refusal(f"{what} is not UTF-8 text") from None
    return value


def read_own_seed(text: str) -> str:
    """A client seed to play with."""
    if _CONTROL.search(read_seed(text, "the client seed")):
        raise Refusal("the client seed must have no control characters")
    return text


def read_commitment(value: object) -> str:
    text = value.strip().lower() if isinstance(value, str) else ""
    if not _HASH.fullmatch(text):
        raise Refusal(f"the commitment must be 64 hex characters, not {quoted(value)}")
    return text


def read_player_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(f"a player's name is 1 to {LONGEST_NAME} printable characters")
    return name
