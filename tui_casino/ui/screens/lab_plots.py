"""The lab's four plots, each with what it shows in words below it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size

from tui_casino.lab import report
from tui_casino.lab.study import Point, Study
from tui_casino.ui.art.chart import Band, Chart, Curve, Level
from tui_casino.ui.art.palette import Colour, Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.widgets.canvas import Canvas

TEXT_LINES = 4
COUNT_WIDTH = 10
ROOM_FOR_ALL = Size(94, 35)


def _chart(title: str, points: Sequence[Point], colour: Colour, band: str) -> Chart:
    observed, low, high = ([(p.at, 100 * (p[n] or 0)) for p in points] for n in (1, 3, 4))
    expected = points[-1].expected
    level = None if expected is None else Level(100 * expected, "odds")
    settled = points[-1].at / 12 if level else 0
    curves = [Curve(observed, colour, "seen")]
    return Chart(title, curves, Band(low, high, band), level, unit="%", settled=settled)


def _return(study: Study, width: int, height: int, palette: Palette) -> Surface:
    chart = _chart("Return at a level stake", study.course, palette.gold, "luck")
    return chart.draw(width, height, palette)


def _plan(study: Study, width: int, height: int, palette: Palette) -> Surface:
    chart = _chart("Return under the plan", study.plan_course, palette.gem, "luck")
    return chart.draw(width, height, palette)


def _ruin(study: Study, width: int, height: int, palette: Palette) -> Surface:
    chart = _chart("Players ruined so far", study.ruin, palette.lose, "interval")
    return chart.draw(width, height, palette)


def _frequencies(study: Study, width: int, height: int, palette: Palette) -> Surface:
    """A pair of bars to a cell: what was seen, above what was expected."""
    surface, cells = Surface(width, height, palette.background), study.cells
    shown = cells if len(cells) < height else cells[: max(0, height - 2)]
    left = max(len(cell.name) for cell in cells) + 1
    room = max(1, width - left - 2 * COUNT_WIDTH)
    scale = room / max(max(cell.observed, cell.expected) for cell in cells)
    each = max(1, min(3, height // len(cells)))
    surface.text(0, 0, study.tally.title, palette.gold, bold=True)
    for column, (name, colour) in enumerate([("▀ seen", palette.win), ("▄ exact", palette.muted)]):
        surface.text(left + room + column * COUNT_WIDTH, 0, name.rjust(COUNT_WIDTH), colour)
    for number, (name, observed, expected) in enumerate(shown):
        y = 1 + number * each
        surface.text(0, y, name.rjust(left - 1), palette.muted)
        thickness = 1 + (each > 2)
        surface.box(left, 2 * y, ceil(observed * scale), thickness, palette.win)
        surface.box(left, 2 * y + thickness, ceil(expected * scale), thickness, palette.muted)
        counts = f"{observed:>{COUNT_WIDTH - 1},}{expected:>{COUNT_WIDTH},.1f}"
        surface.text(left + room + 1, y, counts, palette.text)
    if hidden := len(cells) - len(shown):
        surface.text(left, height - 1, f"and {hidden} more, all in the test", palette.muted)
    return surface


class Subject(NamedTuple):
    name: str
    promise: str
    draw: Callable[[Study, int, int, Palette], Surface]
    finding: Callable[[Study], str]
    doubt: Callable[[Study], str]
    of_players: bool = False


SUBJECTS = (
    Subject(
        "Return",
        "Watch the return of many rounds close in on what the odds say, as luck's band narrows.",
        _return,
        report.on_return,
        lambda study: report.doubt(study) or report.unfinished(study),
    ),
    Subject(
        "Frequencies",
        "Count each result, and test the counts against the exact chances.",
        _frequencies,
        report.on_fit,
        report.fit_doubt,
    ),
    Subject(
        "Ruin",
        "Send in a crowd, each with the same balance and plan, and see how many run out.",
        _ruin,
        report.on_ruin,
        lambda study: "",
        of_players=True,
    ),
    Subject(
        "Plan",
        "Can a plan beat the edge? Set On loss to +100% for a martingale, and find out.",
        _plan,
        report.on_plan,
        report.plan_doubt,
        of_players=True,
    ),
)


TABS = [f" {number} {subject.name} " for number, subject in enumerate(SUBJECTS, 1)]
_TAB_EDGES = [*accumulate((len(tab) + 1 for tab in TABS), initial=1)]


def _draw(subject: Subject, study: Study | None, size: Size, palette: Palette) -> Surface:
    surface, (width, height) = Surface(*size, palette.background), size
    if not (study and (study.players if subject.of_players else study.sample.rounds)):
        surface.label(width // 2, height // 2 - 2, subject.name, palette.gold, bold=True)
        for y, line in enumerate(wrap(subject.promise, min(44, width)), height // 2):
            surface.label(width // 2, y, line, palette.muted)
        return surface
    doubt = subject.doubt(study)
    lines = [(line, palette.text) for line in wrap(subject.finding(study), width)]
    lines += [(line, palette.gold) for line in wrap(doubt and f"! {doubt}", width)]
    height = max(1, height - max(TEXT_LINES, len(lines)))
    surface.paste(0, 0, subject.draw(study, width, height, palette))
    for y, (line, colour) in enumerate(lines, height + (len(lines) < TEXT_LINES)):
        surface.text(0, y, line, colour)
    return surface


class Plots(Canvas):
    """All four where there is room, and otherwise the chosen one, under their tabs."""

    def __init__(self) -> None:
        super().__init__()
        self._study: Study | None = None
        self._pictures: dict[tuple[Subject, Size, Palette], Surface] = {}
        self.chosen = 0

    @property
    def has_tabs(self) -> bool:
        return self.size.width < ROOM_FOR_ALL.width or self.size.height < ROOM_FOR_ALL.height

    def choose(self, index: int) -> None:
        self.chosen = index % len(SUBJECTS)
        self.redraw()

    def begin(self, study: Study | None) -> None:
        self._study, self._pictures = study, {}
        self.redraw()

    def catch_up(self) -> Iterator[None]:
        """With the study, one plot at each step."""
        self._pictures = {}
        for subject, place in self._places():
            self._picture(subject, place.size)
            yield
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        index = sum(edge <= event.x for edge in _TAB_EDGES) - 1
        if self.has_tabs and event.y == 0 and 0 <= index < len(SUBJECTS):
            self.choose(index)

    def paint(self, surface: Surface) -> None:
        palette = self.palette
        for subject, place in self._places():
            surface.paste(place.x, place.y, self._picture(subject, place.size))
        for index, tab in enumerate(TABS if self.has_tabs else ()):
            chosen = index == self.chosen
            ink, paper = (palette.on_bright, palette.gold) if chosen else (palette.muted, None)
            surface.text(_TAB_EDGES[index], 0, tab, ink, paper, bold=chosen)

    def _places(self) -> list[tuple[Subject, Region]]:
        width, height = self.size
        if self.has_tabs:
            return [(SUBJECTS[self.chosen], Region(1, 2, max(1, width - 2), max(1, height - 2)))]
        width, height = (width - 5) // 2, (height - 2) // 2
        return [
            (subject, Region(1 + at % 2 * (width + 3), 1 + at // 2 * (height + 1), width, height))
            for at, subject in enumerate(SUBJECTS)
        ]

    def _picture(self, subject: Subject, size: Size) -> Surface:
        if (key := (subject, size, self.palette)) not in self._pictures:
            self._pictures[key] = _draw(subject, self._study, size, self.palette)
        return self._pictures[key]
