"""The nearest of a terminal's 256 colours, which is all that most SSH clients admit to."""

from functools import lru_cache
from math import dist

_LEVELS = 0, 95, 135, 175, 215, 255
_GREYS = range(8, 248, 10)
_FIRST_OF_CUBE, _FIRST_GREY = 16, 232


@lru_cache(8192)
def nearest_of_256(red: int, green: int, blue: int) -> int:
    """The cube has no dark shades, so for those a grey is usually nearer."""
    channels = red, green, blue
    r, g, b = (min(range(6), key=lambda n: abs(_LEVELS[n] - value)) for value in channels)
    grey = min(range(len(_GREYS)), key=lambda n: abs(3 * _GREYS[n] - sum(channels)))
    choices = {
        _FIRST_OF_CUBE + 36 * r + 6 * g + b: (_LEVELS[r], _LEVELS[g], _LEVELS[b]),
        _FIRST_GREY + grey: (_GREYS[grey],) * 3,
    }
    return min(choices, key=lambda n: dist(choices[n], channels))
