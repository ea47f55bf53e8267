"""Lesson 3: 256 words do not share out evenly among 68 results, unless some are rejected."""

from collections.abc import Iterator

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import WORD_VALUES, Stream
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Exhibit, Notebook, zoom_of
from tui_casino.ui.lessons.figures import draw_bars, draw_level, striped

WORDS, RESULTS = 256, 68
LAPS, SPARE = divmod(WORDS, RESULTS)
SLICES, MOST_AT_ONCE = 150, 1500
FAIR_HEIGHT = 0.72


class ByteStream(Stream):
    """Its words have 8 bits, and are the top 256 of the real ones.

    RESULTS divides the number of words below those, so the real `below` keeps and rejects exactly
    what it would if there were no others.
    """

    words = 0

    def word(self) -> int:
        self.words += 1
        return WORD_VALUES - WORDS + super().word() % WORDS


def _columns(surface: Surface) -> tuple[int, int]:
    """Where the first result's column starts, and how wide each is."""
    width = max(1, surface.width // RESULTS)
    return (surface.width - width * RESULTS) // 2, width


def _axis(surface: Surface, y: int, palette: Palette) -> None:
    left, width = _columns(surface)
    for result in (*range(0, RESULTS, 10), RESULTS - 1):
        surface.label(left + result * width + width // 2, y, str(result), palette.muted)


class Pigeonholes(Exhibit):
    keys, lasts, laps = {"space": "Deal words"}, 0.9, 0

    @property
    def done(self) -> bool:
        return self.laps > LAPS

    @property
    def caption(self) -> str:
        if self.done:
            return f"Results 0 to {SPARE - 1} have {LAPS + 1} words each. The rest have {LAPS}."
        return f"{WORDS - self.laps * RESULTS} words are left. Press space to deal."

    def press(self, key: str) -> None:
        self.laps = (self.laps + 1) % (LAPS + 2)

    def paint(self, surface: Surface, palette: Palette) -> None:
        (left, width), zoom = _columns(surface), zoom_of(surface)
        surface.fill(left, 7 * zoom, RESULTS * width, 8 * zoom, palette.background)
        for word in range(WORDS):
            lap, result = divmod(word, RESULTS)
            fallen = float(lap < self.laps)
            if lap == self.laps - 1:
                fallen = clamp(2 * self.progress - result / RESULTS) ** 2
            start, end = 7 - 2 * lap, 26 - 4 * lap
            ink = striped(palette.fire if lap == LAPS else palette.gem, result, palette)
            y, height = (end + 1, 3) if fallen == 1 else (start + (end - start) * fallen, 1)
            surface.box(left + result * width, round(y * zoom), width, height * zoom, ink)
        for lap in range(self.laps - self.moving):
            last = min(WORDS, (lap + 1) * RESULTS) - 1
            paper = palette.fire if lap == LAPS else palette.gem
            text = f" words {lap * RESULTS} to {last} "
            surface.text(left, (14 - 2 * lap) * zoom, text, palette.on_bright, paper)
        _axis(surface, 15 * zoom, palette)


class Leaning(Exhibit):
    keys, stretches = {"space": "Draw"}, True

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.stream = ByteStream(Seeds(FIXED_SEED, "bias", 0))
        self.counts = [0] * RESULTS

    @property
    def done(self) -> bool:
        return any(self.counts) and not self.job

    @property
    def caption(self) -> str:
        if not self.done:
            return f"{sum(self.counts):,} draws…" if self.job else "Press space to draw."
        low, high = sum(self.counts[:SPARE]) / SPARE, sum(self.counts[SPARE:]) / (RESULTS - SPARE)
        return (
            f"After {sum(self.counts):,} draws, a low result is {low / high:.2f} times as likely."
        )

    @property
    def method(self) -> str:
        return f"word mod {RESULTS}"

    def draw(self) -> int:
        return self.stream.word() % RESULTS

    def press(self, key: str) -> None:
        self.job = self._drawing()

    def _drawing(self) -> Iterator[None]:
        for part in range(1, SLICES + 1):
            for _ in range(1 + MOST_AT_ONCE * part**2 // SLICES**2):
                self.counts[self.draw()] += 1
            yield

    def paint(self, surface: Surface, palette: Palette) -> None:
        (left, width), rows = _columns(surface), surface.height - 2
        each = max(sum(self.counts) / RESULTS, 8)
        surface.text(left, 0, self.method, palette.gold, bold=True)
        y = rows - int(rows * FAIR_HEIGHT)
        surface.text(left + RESULTS * width - 6, 0, "╌ fair", palette.text)
        inks = [
            striped(palette.fire if result < SPARE else palette.gem, result, palette)
            for result in range(RESULTS)
        ]
        fair = (int(rows * FAIR_HEIGHT) + 0.5) / rows
        draw_bars(surface, left, rows, rows, [n / each * fair for n in self.counts], inks, width)
        draw_level(surface, y, palette)
        _axis(surface, rows + 1, palette)


class Levelled(Leaning):
    @property
    def method(self) -> str:
        rejected = self.stream.words - sum(self.counts)
        return f"word mod {RESULTS}, if the word is under {WORDS - SPARE}: {rejected:,} rejected"

    def draw(self) -> int:
        return self.stream.below(RESULTS)


EXHIBITS = Pigeonholes, Leaning, Levelled
