"""The parts of the statistics: one table's figures and charts, and the list of those played."""

from collections.abc import Sequence
from textwrap import wrap

from tui_casino.games.poker.holdem import NO_RETURN
from tui_casino.games.registry import GAMES
from tui_casino.games.totals import Totals
from tui_casino.house.archive import Mark
from tui_casino.ui.art.chart import Band, Chart, Curve, Level
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.plaques import Plaque, draw_plaques
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import Returns, fitted, luck_in_words, per_cent, tint, title_of
from tui_casino.ui.widgets.canvas import Canvas
from tui_casino.ui.widgets.rows import Cells, Column, Rows

CAVEAT = "(Approximate for few rounds or rare prizes.)"
LONGEST_LINE = 108
NONE = "–"
SETTLED_AFTER = 0.1
"""Of the rounds. The first few returns swing so far that they would flatten all the rest."""


class Report(Canvas):
    _table: str | None = None
    _course: Sequence[Mark] = ()
    _rated: Totals | None = None

    def show(self, table: str | None, course: Sequence[Mark], rated: Totals | None = None) -> None:
        """`rated` is the part that has odds, where that is not the whole."""
        self._table, self._course, self._rated = table, course, rated
        self.redraw()

    def paint(self, surface: Surface) -> None:
        if len(self._course) < 2:
            return
        palette, totals, roomy = self.palette, self._course[-1].totals, surface.height > 18
        self._figures(surface, int(roomy), totals)
        words = f"{NO_RETURN}."
        if self._rated is None:
            words = f"{luck_in_words(totals)} {CAVEAT}"
        elif self._rated.rounds:
            words = (
                f"Hold'em has no exact return, so this leaves it out. {luck_in_words(self._rated)}"
            )
        said = wrap(words, max(1, min(surface.width - 2, LONGEST_LINE)))
        top = 4 if roomy else 2
        for y, line in enumerate(said, top):
            surface.text(1, y, line, palette.text)
        top += max(3, len(said))
        width, height = surface.width // 2 - 2, surface.height - top - roomy
        surface.paste(1, top, self._credits(palette).draw(width, height, palette))
        surface.paste(width + 3, top, self._returns(palette).draw(width, height, palette))

    def _figures(self, surface: Surface, top: int, totals: Totals) -> None:
        palette, returns, each = self.palette, Returns.of(totals), (surface.width - 1) // 6
        plaques = (
            Plaque("Table", title_of(self._table), palette.gold),
            Plaque("Rounds", f"{totals.rounds:,}", palette.text),
            Plaque("Wagered", fitted(totals.wagered, each - 1), palette.text),
            Plaque("Profit", fitted(totals.profit, each - 1, True), tint(totals.profit, palette)),
            Plaque("Return", per_cent(returns.actual), palette.text),
            Plaque("Expected", NONE if self._rated else per_cent(returns.expected), palette.text),
        )
        draw_plaques(surface, 1, top, plaques, palette)

    def _credits(self, palette: Palette) -> Chart:
        points = [
            (totals.rounds, (totals.profit if self._table else credits) / 100)
            for totals, credits in self._course
        ]
        title = "Profit" if self._table else "Balance, with refills"
        return Chart(title, [Curve(points, palette.gold)], level=Level(points[0][1], "start"))

    def _returns(self, palette: Palette) -> Chart:
        rounds = [mark.totals.rounds for mark in self._course[1:]]
        columns = zip(*(Returns.of(mark.totals) for mark in self._course[1:]), strict=True)
        actual, expected, low, high = ([*zip(rounds, each, strict=True)] for each in columns)
        if self._rated:
            curves, settled = [Curve(actual, palette.gem, "yours")], rounds[-1] * SETTLED_AFTER
            return Chart("Return", curves, level=Level(100, "even"), unit="%", settled=settled)
        return Chart(
            "Return",
            [Curve(actual, palette.gem, "yours")],
            Band(low, high, "luck"),
            Level(expected[-1][1], "expected"),
            unit="%",
            settled=rounds[-1] * SETTLED_AFTER,
        )


class Played(Rows):
    tables: Sequence[tuple[str | None, Totals]] = ()
    unrated = Totals()
    """Of the tables that have no odds."""

    def rated(self, index: int) -> Totals | None:
        """The part of a row that has odds, if that is not the whole."""
        table, totals = self.tables[index]
        has_odds = GAMES[table].has_odds if table else not self.unrated.rounds
        return None if has_odds else totals.minus(self.unrated)

    def columns(self, width: int) -> Sequence[Column]:
        amounts, more = 11 + max(0, width - 77) // 6, max(0, width - 77) // 20
        columns = [
            Column("Table", 14 + more, "<"),
            Column("Rounds", 9 + more),
            Column("Wagered", amounts),
            Column("Profit", amounts),
            Column("Return", 8 + more),
            Column("Expected", 8 + more),
            *[Column("Luck explains", 20)] * (width >= 120),
        ]
        rest = width - sum(column.width + 1 for column in columns)
        return [*columns, Column("Luck", max(1, rest), "^")]

    def cells(self, index: int, columns: Sequence[Column]) -> Cells:
        palette, (table, totals) = self.palette, self.tables[index]
        returns, rated = Returns.of(totals), self.rated(index)
        band = NONE if rated else f"{per_cent(returns.low)} to {per_cent(returns.high)}"
        return [
            (title_of(table), palette.text),
            (f"{totals.rounds:,}", palette.text),
            (fitted(totals.wagered, columns[2].width), palette.text),
            (fitted(totals.profit, columns[3].width, True), tint(totals.profit, palette)),
            (per_cent(returns.actual), palette.text),
            (NONE if rated else per_cent(returns.expected), palette.muted),
            *[(band, palette.muted)] * (len(columns) > 7),
            (NONE if rated else _gauge(totals, columns[-1].width), palette.muted),
        ]


def _gauge(totals: Totals, width: int) -> str:
    """Where the profit lies in the band, or beside it: ` [──+─●] `."""
    reach = max(1, (width - 3) // 2)
    scale = [*f" [{'─' * (reach - 1)}+{'─' * (reach - 1)}] "]
    surprise = (totals.profit + totals.cost) / (totals.luck or 1)
    place = round(clamp(surprise, -1, 1) * reach) + (surprise > 1) - (surprise < -1)
    scale[reach + 1 + place] = "●"
    return "".join(scale)
