"""Tells a fresh key press from a held key's repeats. Terminals report both in the same way."""

from math import inf
from typing import NamedTuple

REPEAT_GAP = 0.12
"""Held keys repeat faster than this, and fingers do not."""
FIRST_REPEAT = 0.7
"""The longest that keyboards commonly wait before the first repeat."""


class Press(NamedTuple):
    key: str = ""
    time: float = -inf
    after: float = -inf
    """The time of the press before, if that was of the same key."""

    def then(self, key: str, time: float) -> "Press":
        return Press(key, time, self.time if key == self.key else -inf)

    def could_be_held(self, risky: "Press") -> bool:
        """A first repeat looks like a fresh press, so it is suspected only right after `risky`."""
        return self.time - self.after < (FIRST_REPEAT if self.after == risky.time else REPEAT_GAP)
