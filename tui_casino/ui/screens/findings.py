"""The Verifier's lists: what a file came to, and what a range of nonces gives."""

from collections.abc import Sequence
from itertools import islice
from typing import get_args

from msgspec.structs import asdict
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui_casino.games.fields import spelled
from tui_casino.games.text import printable, quoted
from tui_casino.ui.art.palette import Colour, Palette
from tui_casino.ui.art.plaques import Plaque, draw_plaques
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.inquiry import MOST_FAILURES_KEPT, Inquiry
from tui_casino.ui.screens.busy import ListPage
from tui_casino.ui.screens.verify import Specimen, VerifyPage
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.caption import Caption
from tui_casino.ui.widgets.line import Hint, sentence
from tui_casino.ui.widgets.record_form import params_of
from tui_casino.ui.widgets.rows import Cells, Column, Rows, narrow
from tui_casino.verify.check import Status
from tui_casino.verify.guesses import Pair, reseeded
from tui_casino.verify.nonces import results, total
from tui_casino.verify.record import Record
from tui_casino.verify.report import explanation
from tui_casino.verify.steps import described
from tui_casino.verify.summary import remarks, summary
from tui_casino.verify.survey import Finding, Survey

STATUSES = [status for status in get_args(Status) if status != "computed"]
NO_FAILURES = "✓ Every record holds, and no pair skips or repeats a nonce."


def _ink(status: str, palette: Palette) -> Colour:
    return {"ok": palette.win, "mismatch": palette.lose}.get(status, palette.gold)


class Scores(Canvas):
    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self._survey = survey

    def paint(self, surface: Surface) -> None:
        palette, counts = self.palette, self._survey.statuses
        plaques = [
            Plaque(
                each, f"{counts[each]:,}", _ink(each, palette) if counts[each] else palette.muted
            )
            for each in STATUSES
        ]
        draw_plaques(surface, 1, 0, plaques, palette)


class Failures(Rows):
    wheel = 3

    def __init__(self, items: Sequence[Finding | str]) -> None:
        """A string is a remark on a pair's nonces."""
        super().__init__()
        self.items, self.count = items, len(items)

    def columns(self, width: int) -> Sequence[Column]:
        return Column("Where", 14, "<"), Column("Status", 9, "<"), Column("Why", width - 26, "<")

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        item, palette = self.items[index], self.palette
        if isinstance(item, str):
            return ("all", palette.muted), ("nonces", palette.gold), (narrow(item), palette.text)
        verdict, causes = item.verdict, item.diagnosis.causes if item.diagnosis else ()
        why = "".join(f"{cause.code}: " for cause in causes[:1]) + verdict.reason
        status = verdict.status, _ink(verdict.status, palette)
        return (item.place, palette.muted), status, (narrow(why), palette.text)


class FindingsPage(ListPage):
    def __init__(self, name: str, inquiry: Inquiry) -> None:
        gravest = sorted(inquiry.failures, key=lambda each: STATUSES.index(each.verdict.status))
        self._items: list[Finding | str] = [
            *islice(remarks(inquiry.survey), MOST_FAILURES_KEPT),
            *gravest,
        ]
        super().__init__(f"Verifier · {name[:20]}", Failures(self._items))
        self._survey, self._pairs = inquiry.survey, inquiry.pairs
        self._exhibits = {
            index: Specimen(each.record, each.place, each.diagnosis)
            for index, each in enumerate(self._items)
            if isinstance(each, Finding) and each.record
        }

    def body(self) -> ComposeResult:
        said = " ".join(summary(self._survey))
        if any(self._survey.statuses[each] > MOST_FAILURES_KEPT for each in STATUSES[1:]):
            said += f" The first {MOST_FAILURES_KEPT:,} of each kind are listed."
        yield Scores(self._survey)
        yield Static(said, id="summary", markup=False)
        if self._items:
            yield self._rows
            yield self._slip
        else:
            yield Static(NO_FAILURES, id="all-well")

    def hints(self) -> list[Hint]:
        steps = Hint("enter", "Every step", "open", self._rows.chosen in self._exhibits)
        return [*[Hint("↑↓", "Choose", "move(1)"), steps] * bool(self._items), self.BACK]

    def on_mount(self) -> None:
        self.action_choose(0)

    def describe(self, index: int) -> None:
        item, place = self._items[index], f"{index + 1:,} of {len(self._items):,}"
        if isinstance(item, str):
            self._slip.tell("Gaps and repeats", place, Content(item))
            return
        reason = Content.styled(sentence(item.verdict.reason), "bold")
        causes = map(Content, explanation(item.diagnosis) if item.diagnosis else ())
        title = f"{item.place.capitalize()}: {item.verdict.status}"
        self._slip.tell(title, place, Content("\n").join([reason, *causes]))

    def action_open(self) -> None:
        if self._rows.chosen in self._exhibits and self.is_active:
            index = [*self._exhibits].index(self._rows.chosen)
            self.app.push_screen(VerifyPage([*self._exhibits.values()], index, self._pairs))


class Results(Rows):
    wheel = 3

    def __init__(self, record: Record, nonces: range) -> None:
        super().__init__()
        self._record, self._nonces, self.count = record, nonces, total([nonces])

    def columns(self, width: int) -> Sequence[Column]:
        digits = max(len("Nonce"), len(str(self._nonces.stop - 1)))
        return Column("Nonce", digits), Column("  Result", width - digits - 2, "<")

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        nonce, outcome = next(results(self._record, self._nonces[index:]))
        result = f"  {described(asdict(outcome))}"
        return (str(nonce), self.palette.muted), (result, self.palette.text)


class ResultsPage(ListPage):
    def __init__(self, record: Record, nonces: range, pairs: Sequence[Pair]) -> None:
        super().__init__(f"{record.game.title} · Results", Results(record, nonces))
        self._record, self._nonces, self._pairs, self._banner = record, nonces, pairs, Caption()

    def body(self) -> ComposeResult:
        yield self._banner
        yield self._rows

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "Choose", "move(1)"), Hint("enter", "Every step", "open"), self.BACK]

    def on_mount(self) -> None:
        record = self._record
        params = spelled({name: getattr(record.params, name) for name in params_of(record.game)})
        client = f"client seed {quoted(record.seeds.client)}"
        terms = filter(None, [record.game.scheme, printable(params), client])
        bound = ("✓ seed matches its commitment", "$success")
        self._banner.show(
            Content.assemble(
                bound if record.commitment else "No commitment was checked",
                (f"   {' · '.join(terms)}", "$muted"),
            )
        )

    def action_open(self) -> None:
        if self.is_active:
            record = reseeded(self._record, nonce=self._nonces[self._rows.chosen])
            self.app.push_screen(VerifyPage([Specimen(record)], 0, self._pairs))
