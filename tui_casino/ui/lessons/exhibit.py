"""The thing to do in one step of a lesson: keys go in, and a picture comes out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import ClassVar, NamedTuple

from textual.geometry import Size

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.fair.stream import Stream
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface

PLAIN, ROOMY = (80, 16), (136, 31)
"""The room that an exhibit is given, in a small terminal and in a large one."""
LONGEST_TEXT = 32
FIXED_SEED = commit("a seed for demonstration")


def fixed_stream(purpose: str, nonce: int = 0) -> Stream:
    return Stream(Seeds(FIXED_SEED, purpose, nonce))


def zoom_of(room: Surface | Size) -> int:
    return 1 + (room.width >= ROOMY[0] and room.height >= ROOMY[1])


class Spread(NamedTuple):
    """The middle of a page, where its text and figures stand."""

    x: int
    y: int
    width: int
    zoom: int

    @classmethod
    def on(cls, size: Size) -> "Spread":
        zoom = zoom_of(size)
        width, height = (76, 20) if zoom == 1 else (126, 32)
        return cls((size.width - width) // 2, max(0, size.height - height) // 2, width, zoom)


@dataclass
class Notebook:
    """What the steps of one lesson share."""

    fresh_seed: Callable[[], str]
    text: str = ""
    """What the student has typed."""
    found: int | None = None
    """The seed that a search has come to."""

    def type(self, key: str) -> None:
        self.text = self.text[:-1] if key == "backspace" else (self.text + key)[:LONGEST_TEXT]


class Exhibit:
    keys: ClassVar[Mapping[str, str]] = {}
    """Each key, and its label."""
    takes_text = False
    """Then `press` is also given every character typed, and `backspace`."""
    stretches = False
    """Whether it takes all the room that there is."""
    lasts = 0.0
    """For how many seconds the picture moves after a key."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook, self.age = notebook, inf
        self.job: Iterator[None] | None = None
        """Long work, in slices of about two milliseconds: one for each frame."""

    @property
    def progress(self) -> float:
        return clamp(self.age / self.lasts)

    @property
    def moving(self) -> bool:
        return self.job is not None or self.age < self.lasts

    @property
    def done(self) -> bool:
        """Whether the student has done what the step asks."""
        raise NotImplementedError

    @property
    def caption(self) -> str:
        raise NotImplementedError

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        if self.stretches:
            return max(width, PLAIN[0]), max(height, PLAIN[1])
        return ROOMY if zoom_of(Size(width, height)) > 1 else PLAIN

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paint(self, surface: Surface, palette: Palette) -> None:
        raise NotImplementedError

    def work(self) -> None:
        if self.job and next(self.job, StopIteration):
            self.job = None
