"""Dice: a die is thrown for each digit, and a marker slides along the bar until they rest."""

from decimal import Decimal
from itertools import islice
from math import pi, sin, tau

from textual import events

from tui_casino.games.credits import FAIR_SHARE, percent, times
from tui_casino.games.dice import MOST_WINNING_ROLLS, DiceParams, Roll, Side, target_for
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_number
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, ease_in_out, scatter
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.sprite import TURNS, rotated
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.dice_tub import Tub, backdrop
from tui_casino.ui.tables.table import Setting, Table
from tui_casino.ui.tables.verdicts import draw_recent, draw_verdict

FLIGHT = 0.75
RESTS = 1.0, 0.6, 0.45, 0.35
"""The share of the flight for which each die rolls. The tens, which matter most, come last."""
TRAIL = 12


class DiceBoard(Board[DiceParams, Roll]):
    linger = 0.7

    def flight(self, play: Play[DiceParams, Roll]) -> float:
        return FLIGHT

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseMove | events.MouseDown) -> None:
        tub = Tub.fit(*self.size)
        if event.button == 1 and event.y >= tub.bar - 1:
            left, right = tub.column(0), tub.column(100)
            target = round(100 * (event.x - left) / max(1, right - left))
            self.post_message(self.Adjusted(_nearest(self.stage.params, Decimal(target))))

    def paint(self, surface: Surface) -> None:
        tub, play, palette = Tub.fit(*self.size), self.stage.latest, self.palette
        surface.paste(0, 0, backdrop(tub, self.stage.params, palette))
        draw_recent(surface, reversed(self.stage.landed), lambda o: f"{o.roll:05.2f}", palette)
        self._trail(surface, tub)
        if play is None or play.outcome is None:
            _dice(surface, tub, (0, 0, 0, 0), 1, palette.steel, palette)
            return
        tens, rest = divmod(int(play.outcome.roll * 100), 1000)
        digits, since = (tens, *map(int, f"{rest:03}")), self.now() - play.lands
        if self.stage.flying:
            progress = clamp(1 + since / FLIGHT)
            place = self._sweep(float(play.outcome.roll), progress)
            _dice(surface, tub, (int(place / 10), *digits[1:]), progress, palette.black, palette)
            _marker(surface, tub, tub.column(place), palette.text)
            return
        x, won = tub.column(play.outcome.roll), bool(play.view.multiplier)
        tint, lit = palette.win if won else palette.lose, lamplit(palette)
        ink = blend(lit.win, lit.black, 0.45) if won else blend(lit.lose, lit.black, 0.25)
        ink = lit.black if lit.stark else ink
        _dice(surface, tub, digits, 1, ink, palette)
        for die in range(len(digits)) if won else ():
            left, top = tub.die_at(die)
            colours, burst = (lit.gold, lit.win), since / self.linger
            sparks(surface, left + 5 * tub.scale, top, 7 * tub.scale, burst, colours, die)
        _marker(surface, tub, x, tint)
        draw_verdict(surface, x, tub.bar - tub.scale - 1, play.view, palette)

    def _sweep(self, end: float, progress: float) -> float:
        """The marker swings from end to end whatever the roll, and only then makes for it."""
        before = self.stage.shown
        start = float(before.outcome.roll) if before and before.outcome else 0.0
        swing = 50 + (44 if start < 50 else -44) * sin(1.2 * tau * progress)
        swing += (start - 50) * (1 - ease_in_out(5 * progress))
        return clamp(swing + (end - swing) * ease_in_out(2.2 * progress - 1.2), 0, 99.99)

    def _trail(self, surface: Surface, tub: Tub) -> None:
        """Where the last rolls fell."""
        palette, line = self.palette, tub.bar + tub.scale + 2
        for play in islice(reversed(self.stage.landed), TRAIL):
            if play.outcome:
                mark, ink = ("●", palette.win) if play.view.multiplier else ("○", palette.lose)
                surface.text(tub.column(play.outcome.roll), line, mark, ink)


def _dice(
    surface: Surface,
    tub: Tub,
    digits: tuple[int, ...],
    progress: float,
    ink: Colour,
    palette: Palette,
) -> None:
    white, scale = palette.white, tub.scale
    ivory = {
        "f": white,
        "m": blend(white, palette.steel, 0.3),
        "t": blend(white, palette.steel, 0.5),
    }
    ivory["s"] = blend(white, palette.black, 0.5)
    for index, (digit, rests) in enumerate(zip(digits, RESTS, strict=True)):
        (x, y), die, rolled = tub.die_at(index), tub.die, progress / rests
        if rolled < 1:
            # The last to rest bounces a second time.
            y -= 2 * scale * round(3.4 * abs(sin(pi * rolled * (1 if index else 2))) * (1 - rolled))
            turns = (
                round((1.4 if index else 3) * (1 - rolled) ** 1.5)
                * TURNS
                // 8
                * (-1) ** index
                % TURNS
            )
            die = rotated(die, turns) if turns else die
            digit = int(10 * scatter(int(4 * rolled), index)) if index else digit
        inset = (die.width - tub.die.width) // 2
        die.draw(surface, x - inset, y - inset, ivory)
        middle, top = x + 9 * scale // 2, y + 3 * scale
        if die is not tub.die:
            middle, top = middle + scale, top - scale
        # Only a seed pair rolls 100.00, whose first die must hold two digits.
        font.write(surface, top, str(digit), scale, ink, ink, middle, small=digit > 9)


def _marker(surface: Surface, tub: Tub, x: int, colour: Colour) -> None:
    for line in range(2 * tub.scale):
        surface.box(x - line, 2 * tub.bar - 1 - line, 2 * line + 1, 1, colour)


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
