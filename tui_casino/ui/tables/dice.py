"""Dice: a die tumbles along the bar of winning and losing rolls."""

from decimal import Decimal
from itertools import islice
from math import pi, sin

from textual import events

from tui_casino.games.credits import FAIR_SHARE, percent, times
from tui_casino.games.dice import MOST_WINNING_ROLLS, DiceParams, Roll, Side, target_for
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_number
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.sprite import inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import Setting, Table

FLIGHT = 0.75
TRAIL = 12


class DiceBoard(Board[DiceParams, Roll]):
    linger = 0.35

    def flight(self, play: Play[DiceParams, Roll]) -> float:
        return FLIGHT

    def paint(self, surface: Surface) -> None:
        play, palette = self.stage.latest, self.palette
        roll, progress = self._roll(play)
        ink = palette.text if play else blend(palette.felt, palette.muted, 0.5)
        if play and not self.stage.flying:
            flash = 1 - (self.now() - play.lands) / self.linger
            ink = blend(self._tint(play), palette.text, max(flash, 0))

        bar = self._bar_line
        die_top = 2 * bar - 1 - 9 * self._scale
        scale = font.scale_to_fit("00.00", surface.width - 4, min(die_top - 4, 21))
        top = (die_top - font.HEIGHT * scale) // 4 * 2
        font.write(surface, top, f"{roll:05.2f}", scale, ink, blend(ink, palette.felt, 0.2))
        self._bar(surface, bar)
        self._die(surface, self._column(roll), die_top, progress, int(roll * 100), ink)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseMove | events.MouseDown) -> None:
        if event.button == 1 and event.y >= self._bar_line - 1:
            left, right = self._column(0), self._column(100)
            target = round(100 * (event.x - left) / (right - left))
            self.post_message(self.Adjusted(_nearest(self.stage.params, Decimal(target))))

    @property
    def _scale(self) -> int:
        return 2 if self.size.height >= 28 and self.size.width >= 80 else 1

    @property
    def _bar_line(self) -> int:
        return self.size.height - (3 if self.size.height < 20 else 3 * self._scale + 1)

    def _column(self, roll: float | Decimal) -> int:
        margin = 4 * self._scale
        return margin + round(float(roll) / 100 * (self.size.width - 1 - 2 * margin))

    def _tint(self, play: Play[DiceParams, Roll]) -> Colour:
        return self.palette.win if play.view.multiplier else self.palette.lose

    def _roll(self, play: Play[DiceParams, Roll] | None) -> tuple[float, float]:
        """Where the die is, and how far through its throw."""
        if play is None or play.outcome is None:
            return 0.0, 1.0
        end = float(play.outcome.roll)
        if not self.stage.flying:
            return end, 1.0
        before = self.stage.shown
        start = float(before.outcome.roll) if before and before.outcome else 0.0
        progress = clamp(1 - (play.lands - self.now()) / FLIGHT)
        # It swings out towards the far end first, so where it is heading stays in doubt.
        swing = (45 if start < 50 else -45) * sin(2 * pi * progress) * (1 - progress)
        return clamp(start + (end - start) * ease_out(progress) + swing, 0, 99.99), progress

    def _bar(self, surface: Surface, line: int) -> None:
        params, palette, scale = self.stage.params, self.palette, self._scale
        left, split, right = self._column(0), self._column(params.target), self._column(100)
        sides = [
            (palette.win, f"WIN {percent(params.chance)}"),
            (blend(palette.lose, palette.felt, 0.15), "LOSE"),
        ]
        if params.side == "over":
            sides.reverse()
        top, height = 2 * line - scale, 2 + 2 * scale
        for (start, end), (colour, label) in zip(
            ((left, split), (split, right)), sides, strict=True
        ):
            surface.box(start, top, end - start + 1, height, colour)
            surface.box(
                start, top + height - 1, end - start + 1, 1, blend(colour, palette.black, 0.3)
            )
            for text in (label, label.split()[0]):
                if len(text) + 2 < end - start:
                    surface.label((start + end) // 2 + 1, line, text, palette.on_bright, bold=True)
                    break
        surface.box(split, top - 1, 1, height + 2, palette.text)

        under = line + scale + 1
        target = f"▲ {params.side} {params.target:.2f}"
        if split + len(target) > surface.width:
            target = f"{target[2:]} ▲"
        start = split - target.index("▲")
        for mark in range(0, 101, 25 if scale == 1 else 10):
            if not start - 3 < self._column(mark) < start + len(target) + 2:
                surface.label(self._column(mark), under, str(mark), palette.muted)
        surface.text(start, under, target, palette.gold, bold=True)
        for age, play in reversed(list(enumerate(islice(reversed(self.stage.landed), TRAIL)))):
            if play.outcome:
                faded = blend(self._tint(play), palette.felt, 0.7 * age / TRAIL)
                mark_char = "●" if play.view.multiplier else "○"
                surface.text(self._column(play.outcome.roll), under + 1, mark_char, faded)

    def _die(
        self, surface: Surface, x: int, top: int, progress: float, number: int, ink: Colour
    ) -> None:
        scale = self._scale
        hop = round(3 * scale * abs(sin(3 * pi * progress)) * (1 - progress))
        face = number % 6 if progress == 1 else int(14 * ease_out(progress)) * 5 % 6
        die = art_of("dice")[f"die-{scale}-{face + 1}"]
        die.draw(surface, x - die.width // 2, top - hop, inks(self.palette))
        for line in range(scale + 1):
            reach = scale - line
            surface.box(x - reach, top + die.height + line, 2 * reach + 1, 1, ink)


def _with_rolls(params: DiceParams, side: Side, winning_rolls: int) -> DiceParams:
    """Of the same type, since a seed pair has one roll more."""
    return type(params)(side, target_for(side, winning_rolls, params.rolls))


def _nearest(params: DiceParams, target: Decimal) -> DiceParams:
    low, high = sorted(target_for(params.side, n, params.rolls) for n in (1, MOST_WINNING_ROLLS))
    return type(params)(params.side, max(low, min(target, high)))


def _step_target(params: DiceParams, direction: int) -> DiceParams:
    whole = params.target.to_integral("ROUND_FLOOR" if direction > 0 else "ROUND_CEILING")
    return _nearest(params, whole + direction)


def _flip(params: DiceParams, direction: int) -> DiceParams:
    """The same chance, from the other end."""
    return _with_rolls(params, "over" if params.side == "under" else "under", params.winning_rolls)


def _read_chance(params: DiceParams, text: str) -> DiceParams:
    rolls = int(read_number(text.replace("%", ""), "the chance") * params.rolls / 100)
    if not 1 <= rolls <= MOST_WINNING_ROLLS:
        raise Refusal("the chance must be from 0.01% to 98%")
    return _with_rolls(params, params.side, rolls)


def _read_multiplier(params: DiceParams, text: str) -> DiceParams:
    multiplier, top = read_number(text, "the multiplier"), int(FAIR_SHARE * params.rolls)
    if not Decimal("1.01") <= multiplier <= top:
        raise Refusal(f"the multiplier must be from 1.01 to {top:,}")
    return _with_rolls(params, params.side, min(int(top / multiplier), MOST_WINNING_ROLLS))


TABLE = Table(
    DiceBoard,
    (
        Setting[DiceParams](
            "Target",
            lambda params: f"{params.target:.2f}",
            lambda params, text: type(params)(params.side, read_number(text, "the target")),
            _step_target,
        ),
        Setting[DiceParams]("Side", lambda params: params.side, step=_flip),
        Setting[DiceParams]("Chance", lambda params: percent(params.chance), _read_chance),
        Setting[DiceParams](
            "Pays",
            lambda params: times(params.prize, 4 if params.prize < 100 else 2),
            _read_multiplier,
        ),
    ),
    verb="Roll",
    invitation=lambda params: (
        f"Roll {params.side} {params.target:.2f} to win {times(params.prize)}. "
        "Drag the bar to change the odds."
    ),
)
