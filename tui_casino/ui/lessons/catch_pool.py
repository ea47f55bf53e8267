"""What a whole class has had from each kind of practice house, for the projector."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from tui_casino.lab.crooked_evidence import Dossier


@dataclass
class Pooled:
    rolls: Counter[int] = field(default_factory=Counter)
    """At Dice, by their whole part."""
    marks: Counter[str] = field(default_factory=Counter)

    def add(self, dossier: Dossier) -> None:
        self.rolls.update(dossier.rolls)
        self.marks.update(dossier.marks)


_POOLS: WeakKeyDictionary[asyncio.AbstractEventLoop, defaultdict[str, Pooled]] = WeakKeyDictionary()


def practice_pool() -> defaultdict[str, Pooled]:
    """By trick. Everyone on one server shares it, and like those houses it is only in memory."""
    return _POOLS.setdefault(asyncio.get_running_loop(), defaultdict(Pooled))
