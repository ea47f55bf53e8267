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
    repeated: bool = False

    def then(self, key: str, time: float) -> "Press":
        return Press(key, time, key == self.key and time - self.time < REPEAT_GAP)

    def could_repeat(self, earlier: "Press") -> bool:
        return self.repeated or (
            self.key == earlier.key and self.time - earlier.time < FIRST_REPEAT
        )
