"""A table as the lobby shows it: a picture, a line and its return, under its group's heading."""

from textwrap import wrap

from tui_casino.games.credits import percent
from tui_casino.games.registry import GAMES
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.registry import LISTINGS, art_of
from tui_casino.ui.widgets.canvas import Canvas

RESTING, CHOSEN = tuple("╭─╮│╰╯"), tuple("┏━┓┃┗┛")


class Tile(Canvas, can_focus=True):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index, self.listing, self._open = index, LISTINGS[index], False

    def mark(self, has_open_round: bool) -> None:
        self._open = has_open_round
        self.redraw()

    def watch_has_focus(self, has_focus: bool) -> None:
        self.redraw()

    async def on_click(self) -> None:
        await self.run_action(f"app.open_table({self.listing.game!r})")

    def paint(self, surface: Surface) -> None:
        palette, game, middle = self.palette, GAMES[self.listing.game], surface.width // 2
        if self.index == 0 or LISTINGS[self.index - 1].group != self.listing.group:
            surface.text(1, 0, self.listing.group, palette.muted, bold=True)

        inside, foot = surface.width - 2, surface.height - 1
        lines = wrap(self.listing.line, inside - 2)
        stage = foot - 2 - (2 if inside < 30 else 1)
        surface.fill(1, 2, inside, stage, palette.felt)
        picture = art_of(game.name)["lobby"]
        scale = max(1, min(inside // picture.width, 2 * stage // picture.height))
        x, y = middle - picture.width * scale // 2, 4 + stage - picture.height * scale // 2
        picture.draw(surface, x, y, inks(palette), scale)
        for y, line in enumerate(lines, 2 + stage):
            surface.label(middle, y, line, palette.text if self.has_focus else palette.muted)

        self._frame(surface)
        title = f" {self.index + 1} {game.title} "
        if self.has_focus:
            surface.label(middle, 1, title, palette.on_bright, palette.gold, bold=True)
        else:
            surface.label(middle, 1, title, palette.text, bold=True)
        if self._open:
            surface.label(middle, foot, " ● Round open ", palette.on_bright, palette.win, bold=True)
        else:
            rtp = percent(game.odds(game.params_type()).rtp)
            surface.label(middle, foot, f" Returns {rtp} ", palette.muted)

    def _frame(self, surface: Surface) -> None:
        ink = self.palette.gold if self.has_focus else self.palette.line
        top_left, across, top_right, side, foot_left, foot_right = (
            CHOSEN if self.has_focus else RESTING
        )
        rule = across * (surface.width - 2)
        surface.text(0, 1, top_left + rule + top_right, ink)
        surface.text(0, surface.height - 1, foot_left + rule + foot_right, ink)
        for y in range(2, surface.height - 1):
            surface.text(0, y, side, ink)
            surface.text(surface.width - 1, y, side, ink)
