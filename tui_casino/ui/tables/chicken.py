"""Chicken: a hen hops from lane to lane, and a barrier stops the tank, or does not."""

from functools import lru_cache, partial
from math import pi, sin
from typing import NamedTuple

from tui_casino.games.chicken import ROADS, Chicken, ChickenParams, Traffic
from tui_casino.ui.art.figures import debris, oval
from tui_casino.ui.art.motion import clamp, ease_in_out, ease_out, scatter
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.sprite import Sprite, inks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.tables.climb import RISK, ClimbBoard, Moment, rungs
from tui_casino.ui.tables.offers import climb_or_cash_out
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import LadderTable, steps_setting

GAME = Chicken()


class Street(NamedTuple):
    """The measures of the road, in pixels. The near kerb counts as lane 0."""

    rows: int
    size: int
    """Which set of sprites."""
    scale: int

    @classmethod
    def fit(cls, width: int, height: int) -> "Street":
        scale = min(width // 76, height // 26)
        return cls(height, 2 if scale else 1, max(scale, 1))

    def sprite(self, name: str) -> Sprite:
        return art_of("chicken")[f"{name}-{self.size}"]

    def tall(self, name: str) -> int:
        return self.sprite(name).height * self.scale

    def stand(self, surface: Surface, name: str, x: int, foot: int, ink: dict[str, Colour]) -> None:
        sprite = self.sprite(name)
        left = x - sprite.width // 2 * self.scale
        sprite.draw(surface, left, foot - self.tall(name), ink, self.scale)

    @property
    def unit(self) -> int:
        return self.size * self.scale

    @property
    def lane(self) -> int:
        return (self.sprite("tank").width + 3) * self.scale

    @property
    def feet(self) -> int:
        return 2 * (self.rows - 1 - max(0, self.rows - 17) // 6) - 1

    @property
    def barrier(self) -> int:
        """Its top, where a tank stops."""
        return self.feet - self.tall("hen") - self.tall("barrier") - self.unit


class ChickenBoard(ClimbBoard[ChickenParams, Traffic]):
    step_time, linger = 0.55, 1.0

    def main_move(self, funds: int) -> str:
        return "step"

    def on_click(self) -> None:
        self.post_message(self.Moved("step"))

    def paint(self, surface: Surface) -> None:
        street, moment, palette = Street.fit(*self.size), self.moment, self.lit
        ladder = rungs(GAME, self.stage.params)
        far = len(ladder) + 1
        across = moment.height == len(ladder)
        hop = clamp(2 * moment.settled - 0.5 if across else (moment.stride or 0) / 0.7)
        place = moment.taken + hop
        furthest = (far + 1) * street.lane - surface.width
        # She crosses most of the view before it follows her, since a scroll redraws everything.
        page = max(1, surface.width // street.lane - 2)
        pages, within = divmod(place - 1, page)
        passed = page * (pages + ease_in_out(within + 1 - page))
        scroll = round(clamp(passed * street.lane, 0, furthest))
        middle = (street.lane - 1) // 2 - scroll

        for lane in range(scroll // street.lane, (scroll + surface.width) // street.lane + 1):
            left, x = lane * street.lane - scroll, lane * street.lane + middle
            if 0 < lane < far:
                surface.paste(left, 0, _lane(street, lane < far - 1, palette))
                self._traffic(surface, street, moment, lane, x)
                self._plate(surface, street, moment, lane, x, ladder[lane - 1])
            else:
                surface.paste(left, 0, _verge(street, lane, far, palette))
        self._hen(surface, street, moment, round(place * street.lane) + middle, hop)
        self._map(surface, moment, far)
        self._cheer(surface, moment, street.barrier // 4 + 1)

    def _traffic(
        self, surface: Surface, street: Street, moment: Moment[Traffic], lane: int, x: int
    ) -> None:
        """Every lane has a tank that waits, and each one charges as she steps out before it."""
        tall, stride = street.tall("tank"), moment.stride or 0
        waiting = street.barrier - street.unit * (3 + 5 * scatter(lane, moment.salt))
        fatal = moment.outcome is not None and lane == moment.outcome.fatal_lane
        if fatal:
            start, haste = (street.barrier, 8) if moment.state == "fell" else (waiting, 2)
            nose = start + (street.feet - start) * ease_out(haste * moment.settled)
        elif lane <= moment.height:
            nose = street.barrier
        elif lane == moment.height + 1:
            nose = waiting + (street.barrier - waiting) * stride**3
        else:
            # A whole lap, so that the next tank waits where this one did.
            passes, lap = lane == moment.height + 2, 2 * street.rows + tall
            nose = (waiting + passes * lap * ease_in_out(stride)) % lap
        top = round(nose) - tall
        tank = _tank(street, top % 2, fatal, self.lit)
        surface.paste(x - street.sprite("tank").width // 2 * street.scale, top // 2, tank)
        if lane <= moment.height:
            fresh = moment.stepped and lane == moment.taken
            drop = 4 * street.unit * (1 - ease_out(6 * moment.settled)) * fresh
            foot = street.barrier + street.tall("barrier") - round(drop)
            street.stand(surface, "barrier", x, foot, inks(self.lit))

    def _plate(
        self,
        surface: Surface,
        street: Street,
        moment: Moment[Traffic],
        lane: int,
        x: int,
        text: str,
    ) -> None:
        palette = self.lit
        mark, ink, paper = "", palette.white, blend(_asphalt(palette), palette.steel, 0.25)
        if moment.outcome and lane == moment.outcome.fatal_lane:
            mark, ink, paper = "✗ ", palette.on_bright, palette.lose
        elif lane == moment.height and moment.state != "fell":
            mark, ink, paper = "✓ ", palette.on_bright, palette.win
        elif lane <= moment.height:
            mark = "✓ "
        elif lane == moment.height + 1 and not moment.outcome:
            mark, ink, paper = "► ", palette.on_bright, palette.gold
        text = (mark + text).center(street.lane - 3)
        surface.text(x - len(text) // 2, (street.feet + 1) // 2, text, ink, paper, bold=True)

    def _hen(
        self, surface: Surface, street: Street, moment: Moment[Traffic], x: int, hop: float
    ) -> None:
        palette, unit, settled = self.lit, street.unit, moment.settled
        ink, y = inks(palette), street.feet - street.tall("hen") // 2
        if moment.state == "fell":
            self._feathers(surface, street, moment, x, y)
            return
        cheer = abs(sin(3 * pi * settled)) * (1 - settled) if moment.state == "paid" else 0
        lift = round(5 * unit * max(sin(pi * hop), cheer))
        street.stand(surface, "flap" if lift else "hen", x, street.feet - lift, ink)

    def _feathers(
        self, surface: Surface, street: Street, moment: Moment[Traffic], x: int, y: int
    ) -> None:
        """A cloud of them, out of which her ghost rises."""
        palette, unit, settled = self.lit, street.unit, moment.settled
        ink = inks(palette)
        if settled > 0.25:
            pale = blend(_asphalt(palette), ink["c"], settled - 0.15)
            ghost = {**dict.fromkeys("wrgo", pale), "s": blend(pale, palette.black, 0.25)}
            foot = round(y - (y - street.feet + street.tall("tank") + 1) * ease_out(settled))
            street.stand(surface, "flap", x, foot, ink | ghost)
            halo = foot - street.tall("flap") - 2 * street.scale
            surface.box(x, halo, 3 * unit, street.scale, palette.gold)
        if settled < 0.4:
            puff = 3 * unit * (1 - settled / 0.4)
            for left, top in debris(9, x, y - 2 * unit, unit * (6 + 24 * settled), 0, moment.salt):
                oval(surface, left + 1, top + 1, puff, puff, palette.steel)
                oval(surface, left, top, puff, puff, palette.white)
        reach = 19 * unit * ease_out(settled)
        feathers = debris(20 + 14 * unit, x, y - 3 * unit, reach, 3 * unit * settled, moment.salt)
        for feather, (left, top) in enumerate(feathers):
            slant = 1 if sin(feather + 9 * settled) > 0 else -1
            for barb in range(1 + unit) if top < street.feet else ():
                surface.pixel(left + slant * barb, top - barb, ink["w" if barb else "s"])

    def _map(self, surface: Surface, moment: Moment[Traffic], far: int) -> None:
        """The whole road in a line, since most of it is out of sight."""
        palette, traffic = self.palette, moment.outcome
        note, ink = f"Lane {moment.height}/{far - 1}", palette.text
        if traffic:
            fatal = traffic.fatal_lane
            note, ink = (f"✗ Lane {fatal}", palette.lose) if fatal else ("All clear", palette.win)
        surface.fill(0, 0, surface.width, 1, palette.background)
        surface.text(1, 0, note, ink, bold=True)
        pitch = max(1, (surface.width - 14) // far)
        left = surface.width - 2 - far * pitch
        surface.text(left, 0, "─" * far * pitch, palette.line)
        for lane in range(far + 1):
            mark, ink = "·", palette.muted
            if traffic and lane == traffic.fatal_lane:
                mark, ink = "✗", palette.lose
            elif lane == moment.taken:
                mark, ink = "◆", palette.text
            elif lane == far:
                mark, ink = "★", palette.gold
            elif lane == 0:
                mark, ink = "├", palette.line
            elif lane < moment.taken:
                mark, ink = "●", palette.win
            elif traffic and lane < (traffic.fatal_lane or far):
                mark, ink = "○", palette.win
            surface.text(left + lane * pitch, 0, mark, ink, bold=True)


def _asphalt(palette: Palette) -> Colour:
    return blend(palette.black, palette.steel, 0.15)


@lru_cache(8)
def _lane(street: Street, lined: bool, palette: Palette) -> Surface:
    surface, unit = Surface(street.lane, street.rows, _asphalt(palette)), street.unit
    paint = blend(_asphalt(palette), palette.white, 0.45)
    for y in range(4, 2 * street.rows, 8 * unit) if lined else ():
        surface.box(street.lane - street.scale, y, street.scale, 4 * unit, paint)
    return surface


@lru_cache(32)
def _verge(street: Street, lane: int, far: int, palette: Palette) -> Surface:
    """Grass and flowers, with a kerb where it meets the road and the prize beyond that."""
    ink, unit = inks(palette), street.unit
    surface = Surface(
        street.lane, street.rows, blend(palette.win, palette.black, 0.9 if palette.stark else 0.6)
    )
    for tuft in range(street.rows):
        x, y = int(scatter(tuft, 4) * street.lane), int(scatter(tuft, 5) * street.barrier)
        surface.box(x, y, 1, 1 + bool(tuft % 5), ink["E" if tuft % 5 else "gw"[tuft % 2]])
    if lane <= far:
        edge = 0 if lane else street.lane - unit
        for count, y in enumerate(range(0, 2 * street.rows, 4 * unit)):
            surface.box(edge, y, unit, 4 * unit, ink["sw"[count % 2]])
    if lane == far:
        foot = street.feet - street.tall("hen") - unit
        street.stand(surface, "prize", street.lane // 2, foot, ink)
    return surface


@lru_cache(16)
def _tank(street: Street, lowered: int, fatal: bool, palette: Palette) -> Surface:
    """On its patch of road, which is `lowered` by a pixel to fall between two rows of cells."""
    sprite, scale = street.sprite("tank"), street.scale
    surface = Surface(sprite.width * scale, street.tall("tank") // 2 + 1, _asphalt(palette))
    hull = palette.lose if fatal else blend(palette.win, palette.fire, 0.4)
    paint = {
        "l": blend(hull, palette.white, 0.3),
        "t": blend(hull, palette.black, 0.25),
        "T": blend(hull, palette.black, 0.5),
        "x": blend(palette.steel, palette.black, 0.65),
    }
    sprite.draw(surface, 0, lowered, inks(palette) | paint, scale)
    return surface


TABLE = LadderTable(
    ChickenBoard,
    (RISK,),
    verb="Start",
    step_verb="Hop",
    prompt=partial(climb_or_cash_out, first="Hop into the first lane"),
    plan=(steps_setting("Lanes", max(road.lanes for road in ROADS.values())),),
    invitation=lambda params: (
        f"{params.road.lanes} lanes, and a {params.road.danger}% chance of a hit in each. "
        "Press space to start."
    ),
)
