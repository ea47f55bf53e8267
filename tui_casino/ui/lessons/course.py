"""The lessons, and what each one says and asks, which is in the `.toml` file of its name."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, toml

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded, quoted
from tui_casino.ui.lessons import LEARN


class Lesson(NamedTuple):
    name: str
    title: str
    blurb: str


LESSONS = (
    Lesson("commit", "Commit and reveal", "Call a coin, then crack a seed"),
    Lesson("roll", "From two seeds to a roll", "Follow your own seed to the dice"),
    Lesson("bias", "Modulo bias", "Watch a histogram lean, and level it"),
    Lesson("shuffle", "Shuffles", "Two loops, and only one is fair"),
    Lesson("edge", "Fair is not favourable", "A thousand players, and a martingale"),
    Lesson("trust", "Seed pairs and hash chains", "A rigged hand that verifies"),
    Lesson("catch", "Catch the house", "Play, gather evidence, accuse"),
)


class Step(Struct, frozen=True):
    title: str
    text: str
    """At most three lines. Words between asterisks stand out."""
    banner: str = ""
    """Wherever seeds are fixed or the house is crooked."""


class Question(Struct, frozen=True):
    ask: str
    choices: tuple[str, ...]
    answer: int
    """The right choice, counting from 1."""
    why: str


class Script(Struct, frozen=True):
    questions: tuple[Question, ...]
    steps: tuple[Step, ...] = ()


@cache
def script_of(name: str) -> Script:
    return toml.decode(Path(__file__).with_name(f"{name}.toml").read_bytes(), type=Script)


def heading_of(name: str) -> str:
    return next(f"{n} · {it.title}" for n, it in enumerate(LESSONS, 1) if it.name == name)


def read_lesson(text: str) -> Lesson:
    for number, lesson in enumerate(LESSONS, 1):
        if folded(text) in (str(number), lesson.name):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise Refusal(f"there is no lesson {quoted(text)}: use 1 to {len(LESSONS)}, or one of {names}")


def way_to(lesson: str | None) -> str:
    """What the app is told in place of a first table: a lesson, or the list of them."""
    return LEARN + ("" if lesson is None else read_lesson(lesson).name)
