"""Limbo: the digits race upwards as a rocket skims the moon, making for the target's hoop."""

from decimal import Decimal
from fractions import Fraction
from math import log, sqrt

from textual.geometry import Region

from tui_casino.games.credits import FAIR_SHARE, decimal, pay, percent, times
from tui_casino.games.limbo import CAP, LOWEST_TARGET, Flight, LimboParams
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_number
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import oval, sparks
from tui_casino.ui.art.motion import clamp, ease_out, scatter
from tui_casino.ui.art.palette import Colour, blend
from tui_casino.ui.art.sprite import Sprite, inks, rotated
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.limbo_moon import Moon, backdrop
from tui_casino.ui.tables.table import Setting, Table
from tui_casino.ui.tables.verdicts import draw_recent, draw_verdict

IGNITION, APPROACH, BEYOND = 0.2, 0.65, 0.15
"""Seconds on the pad, from there to the hoop, and from the hoop to wherever the flight ends."""
STREAKS = 7
TARGETS = [
    Decimal(target)
    for target in "1.01 1.1 1.25 1.5 2 3 5 10 20 50 100 250 500 1000 5000 10000".split()  # noqa: SIM905
]


class LimboBoard(Board[LimboParams, Flight]):
    """Every flight keeps one pace, slowing as it nears the hoop, until its own fuel runs out."""

    linger = 0.9

    @property
    def paper(self) -> Colour:
        return self.palette.sky

    def flight(self, play: Play[LimboParams, Flight]) -> float:
        short = 1 - _share(play)
        return IGNITION + APPROACH + (-APPROACH * sqrt(short) if short > 0 else BEYOND)

    def paint(self, surface: Surface) -> None:
        moon, play, palette = Moon.fit(*self.size), self.stage.latest, self.palette
        surface.paste(0, 0, backdrop(moon, self.stage.params, palette))
        draw_recent(surface, reversed(self.stage.landed), lambda o: f"×{o.multiplier:,}", palette)
        if play is None or play.outcome is None:
            self._digits(surface, moon, "×1.00", palette.muted)
            self._rocket(surface, moon, 0)
        elif self.stage.flying:
            self._flying(surface, moon, play, self.now() - play.lands + self.flight(play))
        else:
            self._landed(surface, moon, play, play.outcome)

    def _flying(
        self, surface: Surface, moon: Moon, play: Play[LimboParams, Flight], seconds: float
    ) -> None:
        palette, end = self.palette, _share(play)
        share = min(end, 1 - (1 - clamp((seconds - IGNITION) / APPROACH)) ** 2)
        share += max(0, end - 1) * clamp((seconds - IGNITION - APPROACH) / BEYOND)
        for streak in range(STREAKS) if share else ():
            x = int((scatter(streak) - seconds * (1 + streak % 3)) % 1 * moon.width)
            y = 1 + int(scatter(streak, 1) * (moon.altitude / 2 - 3 * moon.scale))
            surface.text(x, y, "─" * 2 * moon.scale, palette.muted)
        value = float(play.view.params.target) ** share
        self._digits(surface, moon, times(Fraction(value)), palette.text)
        self._rocket(surface, moon, share, 1 + int(30 * seconds) % 3)

    def _landed(
        self, surface: Surface, moon: Moon, play: Play[LimboParams, Flight], outcome: Flight
    ) -> None:
        palette, lit, scale = self.palette, self.lit, moon.scale
        settled, won = clamp((self.now() - play.lands) / self.linger), bool(play.view.multiplier)
        self._digits(
            surface, moon, f"×{outcome.multiplier:.2f}", palette.win if won else palette.lose
        )
        if play.view.params != self.stage.params:  # The hoop has been moved since.
            self._rocket(surface, moon, 0)
            return
        if won:
            self._rocket(surface, moon, _share(play), 1, lit.win)
            colours = lit.gold, lit.win, lit.white
            for burst, (across, up) in enumerate(((0, 0), (-22, 6), (14, 9))):
                x, y = moon.column(1) + across * scale, moon.altitude - up * scale
                sparks(surface, x, y, 10 * scale, (settled - 0.15 * burst) / 0.7, colours, burst)
        else:
            self._wreck(surface, moon, moon.column(_share(play)), settled)
        x = moon.column(_share(play)) - 6 * scale
        draw_verdict(surface, x, moon.ground // 2 + scale - 1, play.view, palette)

    def _digits(self, surface: Surface, moon: Moon, figure: str, ink: Colour) -> None:
        lines = (moon.altitude - 6 * moon.scale) // 2
        font.write_within(surface, Region(1, 1, moon.width - 2, lines), figure, ink)

    def _rocket(
        self,
        surface: Surface,
        moon: Moon,
        share: float,
        thrust: int = 0,
        hoop: Colour | None = None,
    ) -> None:
        lit, rocket, flame = self.lit, moon.sprite("rocket"), moon.sprite("flame")
        tail, hoop = moon.column(share) + 1 - rocket.width, lit.gold if hoop is None else hoop
        moon.draw_hoop(surface, "b", blend(hoop, lit.black, 0.35))
        if thrust:
            x = tail - flame.width + (4 - thrust) * moon.scale
            flame.draw(surface, x, moon.altitude - flame.height // 2, inks(lit))
        rocket.draw(surface, tail, moon.altitude - rocket.height // 2, inks(lit))
        moon.draw_hoop(surface, "f", hoop)

    def _wreck(self, surface: Surface, moon: Moon, nose: int, settled: float) -> None:
        """It tips over, and buries its nose in the dust."""
        lit, scale, fallen = self.lit, moon.scale, clamp(3 * settled)
        moon.draw_hoop(surface, "b", blend(lit.gold, lit.black, 0.35))
        moon.draw_hoop(surface, "f", lit.gold)
        rocket = rotated(moon.sprite("rocket"), round(3 * fallen))
        x, y = (
            nose - round((6 - 3 * fallen) * scale),
            moon.altitude + round((moon.ground - 3 * scale - moon.altitude) * fallen**2),
        )
        for puff in range(3) if fallen == 1 else ():
            size, risen = scale * (1 + puff / 2), ease_out(1.5 * settled - 0.5) * (2 + 2.5 * puff)
            oval(
                surface, x - (4 + risen) * scale, y - (3 + risen / 2) * scale, size, size, lit.steel
            )
        top = y - rocket.height // 2
        Sprite(rocket.rows[: moon.ground - top]).draw(
            surface, x - rocket.width // 2, top, inks(lit)
        )
        sparks(surface, nose - 2 * scale, moon.ground, 7 * scale, 1.5 * settled - 0.5, [lit.steel])


def _share(play: Play[LimboParams, Flight]) -> float:
    """Of the way to the target, in ratios."""
    assert play.outcome
    return log(play.outcome.multiplier) / log(play.view.params.target)


def _step_target(params: LimboParams, direction: int) -> LimboParams:
    beyond = (t for t in TARGETS[::direction] if (t - params.target) * direction > 0)
    return type(params)(next(beyond, params.target))


def _read_chance(params: LimboParams, text: str) -> LimboParams:
    chance = Fraction(read_number(text.replace("%", ""), "the chance")) / 100
    if chance <= 0 or not LOWEST_TARGET <= (target := pay(100, FAIR_SHARE / chance)) <= CAP:
        raise Refusal("the chance must be from 0.0099% to 98%")
    return type(params)(decimal(target))


TABLE = Table(
    LimboBoard,
    (
        Setting[LimboParams](
            "Target",
            lambda params: f"{params.target:.2f}",
            lambda params, text: type(params)(read_number(text, "the target")),
            _step_target,
        ),
        Setting[LimboParams]("Chance", lambda params: percent(params.chance), _read_chance),
    ),
    verb="Launch",
    invitation=lambda params: (
        f"Fly through the hoop to win {times(params.prize)}: a chance of {percent(params.chance)}."
    ),
)
