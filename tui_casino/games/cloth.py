"""Roulette's cloth: the spots where a chip may lie, and chips as they are written."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

from tui_casino.games.credits import plain, read_amount
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, quoted, read_text

NUMBERS = range(1, 37)
RED = (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)
LONGEST_CHIPS = 4096


def inside_name(numbers: list[int] | tuple[int, ...]) -> str:
    return "-".join(map(str, sorted(numbers)))


def _inside() -> Iterator[tuple[int, ...]]:
    yield from [(0,), (0, 1), (0, 2), (0, 3), (0, 1, 2), (0, 2, 3), (0, 1, 2, 3)]
    for n in NUMBERS:
        # Every block of the grid with n in its corner. A row of three numbers is a street.
        for streets in (1, 2) if n <= 33 else (1,):
            for width in range(1, 4 - (n - 1) % 3):
                yield tuple(n + 3 * down + over for down in range(streets) for over in range(width))


OUTSIDE: dict[str, tuple[int, ...]] = {
    "red": RED,
    "black": tuple(n for n in NUMBERS if n not in RED),
    "odd": tuple(NUMBERS[::2]),
    "even": tuple(NUMBERS[1::2]),
    "low": tuple(NUMBERS[:18]),
    "high": tuple(NUMBERS[18:]),
    **{f"dozen{k + 1}": tuple(NUMBERS[12 * k : 12 * k + 12]) for k in range(3)},
    **{f"column{k + 1}": tuple(NUMBERS[k::3]) for k in range(3)},
}
SPOTS = OUTSIDE | {inside_name(numbers): numbers for numbers in _inside()}
"""Each spot by its name, with the numbers that it covers."""


def colour_of(pocket: int) -> str:
    return "green" if pocket == 0 else "red" if pocket in RED else "black"


def written(chips: Mapping[str, int]) -> str:
    """Such as `red:5,17:1.50`."""
    return ",".join(f"{spot}:{plain(amount).removesuffix('.00')}" for spot, amount in chips.items())


@lru_cache(256)
def laid(chips: str) -> Mapping[str, int]:
    """The amount on each spot. Text with no amounts has laid nothing yet."""
    amounts: Counter[str] = Counter()
    # Only a comma before a spot and its colon parts two chips, so `17:1,50` is one.
    for chip in re.split(r"[,;](?=[^,;:]*:)", chips.rstrip(",; ")) if ":" in chips else ():
        text, _, figure = chip.partition(":")
        spot = _read_spot(text)
        if (amount := read_amount(figure, f"the chip on {spot}")) <= 0:
            raise Refusal(f"the chip on {spot} must be more than nothing")
        amounts[spot] += amount
    return amounts


def read_chips(value: object, what: str) -> str:
    """In one spelling. A spot alone, such as `red`, stands for the whole stake on it."""
    text = read_text(str(value) if type(value) is int else value, what)
    if len(text) > LONGEST_CHIPS:
        raise Refusal(f"{what} is longer than {LONGEST_CHIPS:,} characters")
    return written(laid(text)) if ":" in text or not text else _read_spot(text)


def _read_spot(text: str) -> str:
    name = folded(text)
    if re.fullmatch(r"\s*[0-9]{1,2}(\s*-\s*[0-9]{1,2})*\s*", text):
        name = inside_name([int(number) for number in text.split("-")])
    elif name not in OUTSIDE:
        raise Refusal(f"{quoted(text)} is no spot on the cloth: write chips as red:5,17:1,1-2:2")
    if name not in SPOTS:
        raise Refusal(f"no chip can cover just {quoted(name)}: numbers must touch, from 0 to 36")
    return name
