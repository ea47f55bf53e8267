"""Roulette's spots as a player meets them: which lies beside which, and what each is called."""

from tui_casino.games.cloth import OUTSIDE, SPOTS, inside_name

STREETS = 12
DOZENS = "dozen1", "dozen2", "dozen3"
EVEN_CHANCES = "low", "even", "red", "black", "odd", "high"
COLUMNS = "column3", "column2", "column1"
EDGE = 5
"""The row of `GRID` that runs under the numbers, where streets and six lines are played."""

_KINDS = {1: "Straight", 2: "Split", 3: "Street", 4: "Corner", 6: "Six line"}
_KINDS_WITH_ZERO = _KINDS | {3: "Trio", 4: "First four"}


def _spot(across: int, down: int) -> str:
    if down > EDGE:
        row = DOZENS if down == EDGE + 1 else EVEN_CHANCES
        return row[max(0, min(across - 2, 2 * STREETS - 1)) * len(row) // (2 * STREETS)]
    if across > 2 * STREETS:
        return COLUMNS[down // 2]
    streets = {across // 2, (across + 1) // 2}
    rows = {0, 1, 2} if down == EDGE else {down // 2, (down + 1) // 2}
    return inside_name([*{3 * street - row if street else 0 for street in streets for row in rows}])


GRID = {(x, y): _spot(x, y) for y in range(EDGE + 3) for x in range(2 * STREETS + 2)}
"""The cloth in half steps: numbers are at even places, and the lines between them at odd ones."""
_PLACES = {spot: [place for place in GRID if GRID[place] == spot] for spot in SPOTS}


def place_of(spot: str) -> tuple[int, int]:
    return _PLACES[spot][(len(_PLACES[spot]) - 1) // 2]


def stepped(place: tuple[int, int], across: int, down: int) -> tuple[int, int]:
    """The next place that way with another spot on it. It wraps at the cloth's edges."""
    x, y = place
    while GRID[x, y] == GRID[place]:
        x, y = (x + across) % (2 * STREETS + 2), (y + down) % (EDGE + 3)
    return x, y


def title_of(spot: str) -> str:
    numbers = SPOTS[spot]
    span = f"{numbers[0]} to {numbers[-1]}"
    if spot in COLUMNS:
        return f"Column {numbers[0]}"
    if spot in DOZENS:
        return f"Dozen {span}"
    if spot in OUTSIDE:
        return f"{spot.title()} {span}" if spot in ("low", "high") else spot.title()
    kind = (_KINDS_WITH_ZERO if 0 in numbers else _KINDS)[len(numbers)]
    return f"{kind} {span if len(numbers) > 4 else spot}"
