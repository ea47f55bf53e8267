"""Lesson 4: Fisher–Yates beside the naive shuffle, swap by swap and then by the thousand."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from math import pi, sin

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream, T
from tui_casino.games.credits import percent
from tui_casino.ui.art.cards import LARGE, MEDIUM, draw_card
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Exhibit, Notebook, fixed_stream, zoom_of
from tui_casino.ui.lessons.figures import draw_bars, draw_level

CARDS = ("As", "2h", "3c", "4d", "5s", "6h")
ORDERS = tuple(permutations("ABC"))
SLICES, MOST_AT_ONCE = 150, 250


def naive_shuffle(stream: Stream, items: list[T]) -> None:
    """Each place swaps with any place at all."""
    for i in reversed(range(len(items))):
        stream.swap(items, i, stream.below(len(items)))


METHODS = {"Fisher–Yates": Stream.shuffle, "Naive": naive_shuffle}


class SwapRecorder(Stream):
    def __init__(self, seeds: Seeds) -> None:
        super().__init__(seeds)
        self.swaps: list[tuple[int, int]] = []

    def swap(self, items: list[T], i: int, j: int) -> None:
        super().swap(items, i, j)
        self.swaps.append((i, j))


class Swapping(Exhibit):
    keys, lasts, presses = {"space": "Swap"}, 0.8, 0

    @property
    def step(self) -> int:
        return self.presses % (len(CARDS) + 1)

    @property
    def done(self) -> bool:
        return self.presses >= len(CARDS)

    @property
    def caption(self) -> str:
        if self.step == len(CARDS):
            return "Both look shuffled. No single deal shows which one is biased."
        return "Press space for the next swap."

    def press(self, key: str) -> None:
        self.presses += 1

    def paint(self, surface: Surface, palette: Palette) -> None:
        for top, (name, method) in zip((0, surface.height // 2), METHODS.items(), strict=True):
            stream = SwapRecorder(Seeds(FIXED_SEED, "swaps", self.presses // (len(CARDS) + 1)))
            method(stream, list(CARDS))
            surface.text(2, top + 2, name, palette.gold, bold=True)
            self._row(surface, top, stream.swaps, method is Stream.shuffle, palette)

    def _row(
        self, surface: Surface, top: int, swaps: list[tuple[int, int]], fair: bool, palette: Palette
    ) -> None:
        cards, i, j = list(CARDS), -1, -1
        for i, j in swaps[: self.step]:
            cards[i], cards[j] = cards[j], cards[i]
        size, left, pitch = (LARGE, 26, 18) if zoom_of(surface) > 1 else (MEDIUM, 21, 10)
        top += zoom_of(surface) - 1
        foot = top + size.height + zoom_of(surface)
        swapping = 0 < self.step <= len(swaps)
        settled = len(CARDS) - self.step if self.step < len(swaps) else 0
        if swapping:
            reach = i + 1 if fair else len(CARDS)
            surface.text(left, foot, "─" * (pitch * (reach - 1) + size.width), palette.muted)
            surface.text(2, top + 4, f"Place {i + 1} picks", palette.text)
            surface.text(2, top + 5, f"from 1 to {reach}: {j + 1}", palette.text)
        for place in sorted(range(len(CARDS)), key=lambda place: place in (i, j)):
            x, y, picked = float(place), top + 1, swapping and place in (i, j)
            if picked:
                x += (i + j - 2 * place) * (1 - ease_out(self.progress))
                y += round(sin(pi * ease_out(self.progress))) * (1 if place == j else -1)
            final = fair and place >= settled and not (picked and self.moving)
            mark = f" {'✓' if final else '▲' if picked else ''}{place + 1} "
            ink = palette.gold if picked else palette.win if final else palette.muted
            surface.label(left + pitch * place + size.width // 2, foot, mark, ink, bold=picked)
            draw_card(surface, left + round(pitch * x), y, cards[place], size, palette)


class Tallying(Exhibit):
    keys, stretches = {"space": "Shuffle"}, True

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.stream, self.shuffles = fixed_stream("orders"), 0
        self.counts = {name: Counter[tuple[str, ...]]() for name in METHODS}

    @property
    def done(self) -> bool:
        return self.shuffles > 0 and not self.job

    @property
    def caption(self) -> str:
        if self.done:
            return f"{self.shuffles:,} shuffles each: 27 paths cannot share out among 6 orders."
        return f"{self.shuffles:,} shuffles each…" if self.job else "Press space to shuffle."

    def press(self, key: str) -> None:
        self.job = self._shuffling()

    def _shuffling(self) -> Iterator[None]:
        for part in range(1, SLICES + 1):
            for _ in range(1 + MOST_AT_ONCE * part // SLICES):
                self.shuffles += 1
                for name, method in METHODS.items():
                    method(self.stream, cards := list(ORDERS[0]))
                    self.counts[name][tuple(cards)] += 1
            yield

    def paint(self, surface: Surface, palette: Palette) -> None:
        half, rows = surface.width // 2, surface.height - 3
        pitch, level = (half - 2) // len(ORDERS), rows * 3 // 4
        each = max(self.shuffles / len(ORDERS), 8) * rows / (level + 0.5)
        for side, (name, counts) in enumerate(self.counts.items()):
            left = side * half + (half - pitch * len(ORDERS)) // 2
            surface.label(side * half + half // 2, 0, name, palette.gold, bold=True)
            inks = [palette.fire if side else palette.gem] * len(ORDERS)
            shares = [counts[order] / each for order in ORDERS]
            draw_bars(surface, left, rows, rows, shares, inks, pitch - 1, gap=1)
            for at, order in enumerate(ORDERS):
                x, share = (
                    left + at * pitch + (pitch - 1) // 2,
                    counts[order] / (self.shuffles or 1),
                )
                surface.label(x, rows + 1, "".join(order), palette.text, bold=True)
                surface.label(x, rows + 2, percent(share, 1), palette.muted)
        draw_level(surface, rows - level, palette)


EXHIBITS = Swapping, Tallying
