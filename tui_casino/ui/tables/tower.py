"""Tower Rush: a crane drops house on house, and the view climbs with them until they topple."""

from collections.abc import Sequence
from itertools import accumulate
from math import sin
from typing import Any

from textual.geometry import Region

from tui_casino.games.credits import percent, times
from tui_casino.games.game import NoParams
from tui_casino.games.ladder import LadderView
from tui_casino.games.tower import FLOORS, KINDS, Floors, house_title
from tui_casino.ui.art import font
from tui_casino.ui.art.bitmap import Bitmap
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, ease_out, scatter
from tui_casino.ui.art.palette import Colour, blend, lamplit
from tui_casino.ui.art.sprite import TURNS, Sprite, inks, rotated, scale_for
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.offers import Decision, Quotes, climb_or_cash_out, next_rung
from tui_casino.ui.tables.table import LadderTable, steps_setting
from tui_casino.ui.tables.tower_gauge import gauge, gauge_width
from tui_casino.ui.tables.tower_site import Site

DROP = "drop"
FALL, FETCH, TOTTER, TOPPLE = 0.4, 0.45, 0.4, 1.0
"""Seconds for a house to drop and the next to come, and for a tower to lean and to come down."""
HEAP = 4
"""Houses side by side in the rubble."""


class TowerBoard(Board[NoParams, Floors]):
    linger = 3.0

    def flight(self, play: Play[NoParams, Floors]) -> float:
        return FALL if play.view.moves[-1:] == (DROP,) else 0

    def main_move(self, funds: int) -> str:
        return DROP

    def on_click(self) -> None:
        self.post_message(self.Moved(DROP))

    def paint(self, surface: Surface) -> None:
        scale = min(2, scale_for(surface.width, surface.height))
        site = Site(max(1, surface.width - gauge_width(scale)), 2 * surface.height, scale)
        # Only what has landed is drawn, so a drop cannot show whether it will hold.
        if (play := self.stage.shown) is None:
            self._yard(surface, site)
            surface.paste(site.width, 0, gauge(surface.height, scale, None, self.palette))
            return
        view, since = play.view, clamp(self.now() - play.lands, 0, self.linger)
        assert isinstance(view, LadderView)
        if view.fell:
            self._collapse(site, view, play.seal.nonce, since).show(surface, 0, 0)
        else:
            self._standing(site, view, play.seal.nonce, since).show(surface, 0, 0)
        self._signs(surface, site, view, play.outcome)
        surface.paste(site.width, 0, gauge(surface.height, scale, play, self.palette))

    def _yard(self, surface: Surface, site: Site) -> None:
        """Before the first bet, the four houses stand in a row over their chances."""
        palette, scene = self.palette, site.view(0, self.palette)
        sprites = [site.sprite(house) for house in KINDS]
        gap = (site.width - sum(sprite.width for sprite in sprites)) // (len(sprites) + 1)
        *lefts, _ = accumulate((sprite.width + gap for sprite in sprites), initial=gap)
        for left, sprite in zip(lefts, sprites, strict=True):
            scene.stamp(sprite, left, site.street - sprite.height, inks(lamplit(palette)))
        site.crane(scene, site.middle, site.middle, site.hook - 4 * site.scale, palette)
        scene.show(surface, 0, 0)
        for left, sprite, kind in zip(lefts, sprites, KINDS.values(), strict=True):
            x, text = left + sprite.width // 2, f"{kind.holds}%"
            surface.label(x, site.street // 2, text, palette.white, bold=True)
        self._sign(surface, site, ("Will it", "hold?"), palette.gold)

    def _standing(self, site: Site, view: LadderView[Any], nonce: int, since: float) -> Bitmap:
        palette, scale = self.palette, site.scale
        sprites = [site.sprite(house) for house in view.seen[: view.height]]
        altitudes = [*accumulate((sprite.height for sprite in sprites), initial=0)]
        dropped, calm = view.moves[-1:] == (DROP,), (1 - since / self.linger) ** 2
        top, risen = altitudes[-1], ease_out(since / FETCH)
        climbed = site.climb(top - sprites[-1].height * (1 - risen) if dropped else top)
        scene, street = site.view(climbed, palette), site.street + climbed
        sway = dropped * scale * min(1 + view.height / 3, 3) * calm * sin(since * 7)

        def column(floor: int) -> float:
            give = clamp(1 - (view.height - 1 - floor) / 4) if floor else 0
            return _perch(site, floor, nonce) + sway * give

        for floor, sprite in enumerate(sprites):
            self._house(scene, sprite, column(floor), street - altitudes[floor])
        if dropped:
            foot, dust = street - altitudes[-2], (palette.steel, palette.white)
            for side in -1, 1:
                x = site.middle + side * sprites[-1].width / 2
                sparks(scene, x, foot, 3 * scale, since / FETCH, dust, side)
        if view.steps:
            landing = column(view.height), street - top
            self._hang(scene, site, site.sprite(view.seen[-1]), since, landing)
        else:
            self._rest_crane(scene, site, since)
            if sprites:
                self._celebrate(scene, site, column(view.height - 1), street - top, since)
        return scene

    def _hang(
        self, scene: Bitmap, site: Site, sprite: Sprite, since: float, landing: tuple[float, int]
    ) -> None:
        """The next house: fetched along the jib, swinging, and at last let go."""
        trolley = site.middle - (site.middle + sprite.width) * (1 - ease_out(since / FETCH))
        x = trolley - 7 * site.scale * (1 - since / self.linger) * sin(since * 5.5)
        site.crane(scene, round(trolley), round(x), site.hook - sprite.height, self.palette)
        fallen = 0.0
        if self.stage.flying and self.flight(drop := self.stage.flying[0]):
            fallen = clamp(1 - (drop.lands - self.now()) / FALL)
        x, foot = x + (landing[0] - x) * fallen, site.hook + (landing[1] - site.hook) * fallen**2
        self._house(scene, sprite, x, round(foot))

    def _rest_crane(self, scene: Bitmap, site: Site, since: float) -> None:
        trolley = round(site.middle + (8 * site.scale - site.middle) * ease_out(since))
        site.crane(scene, trolley, trolley, site.jib + 3 * site.scale, self.palette)

    def _celebrate(self, scene: Bitmap, site: Site, x: float, roof: int, since: float) -> None:
        palette, flag = self.palette, site.sprite("flag")
        hoisted = round(flag.height * ease_out(since / FETCH))
        scene.stamp(Sprite(flag.rows[:hoisted]), round(x), roof - hoisted, inks(lamplit(palette)))
        for rocket, colour in enumerate((palette.gold, palette.win, palette.gem, palette.lose)):
            across = site.width * (0.2 + rocket * 0.42 % 0.7)
            down = site.hook * (0.7 + scatter(rocket))
            colours = colour, colour, palette.white
            sparks(scene, across, down, 9 * site.scale, since - 0.3 * rocket, colours, rocket)

    def _collapse(self, site: Site, view: LadderView[Any], nonce: int, since: float) -> Bitmap:
        palette, scale = self.palette, site.scale
        sprites = [site.sprite(house) for house in view.seen[: view.height + 1]]
        *altitudes, top = accumulate((sprite.height for sprite in sprites), initial=0)
        leaning, down = clamp(since / TOTTER) ** 2, clamp((since - TOTTER) / TOPPLE)
        climbed = site.climb(altitudes[-1] * (1 - down**2))
        scene, street = site.view(climbed, palette), site.street + climbed
        self._rest_crane(scene, site, since)
        for floor, sprite in enumerate(sprites):
            layer, place = divmod(floor, HEAP)
            give = clamp(1 - (top - altitudes[floor] - sprite.height) / (26 * scale)) ** 2
            x = _perch(site, floor, nonce) + 5 * scale * give * leaning
            aside = (4, -7, 15, -14)[place] * (1 - layer / 5) + 3 * scatter(floor, nonce)
            x += (site.middle + aside * scale - x) * down
            y = altitudes[floor] + sprite.height / 2
            y += ((3 + 3.5 * layer) * scale - y) * down**2
            spin = (5, -5, 11, -8, 3)[(floor + nonce) % 5]
            piece = rotated(sprite, round(give * leaning * (1 - down) + spin * down) % TURNS)
            self._house(scene, piece, x, int(street - y) + (piece.height + 1) // 2)
        scene.rows[street:] = site.view(climbed, palette).rows[street:]
        for brick in range(10 + 3 * len(sprites)) if down == 1 else ():
            x = site.middle + 40 * scale * (scatter(brick, nonce) - 0.4)
            scene.box(
                round(x),
                street - 1,
                1 + brick % scale,
                1,
                inks(lamplit(palette))["RsOW"[brick % 4]],
            )
        settling = since - TOTTER - TOPPLE
        for puff in range(9) if 0 < settling < 1 else ():
            x = site.middle + (puff - 4) * scale * (3 + 3 * ease_out(settling))
            size = scale * (3 + 3 * scatter(puff)) * sin(3.1 * settling**0.5)
            colour = blend(palette.steel, palette.white, scatter(puff, 1) / 2)
            scene.oval(x, street - scale * (1 + 5 * settling * scatter(puff)), size, size, colour)
        sparks(
            scene, site.middle, street, 20 * scale, settling, (palette.lose, palette.gold), nonce
        )
        return scene

    def _house(self, scene: Bitmap, sprite: Sprite, x: float, foot: int) -> None:
        scene.stamp(sprite, round(x) - sprite.width // 2, foot - sprite.height, inks(self.lit))

    def _signs(
        self, surface: Surface, site: Site, view: LadderView[Any], outcome: Floors | None
    ) -> None:
        palette = self.palette
        if step := view.steps.get(DROP):
            name = house_title(view.seen[-1]).capitalize()
            offer = f"{percent(step.chance, 0)} holds", times(step.multiplier)
            self._sign(surface, site, (name, *offer), palette.gold)
        elif view.fell:
            self._sign(surface, site, (f"Floor {view.height + 1}", "fell"), palette.lose)
        elif outcome and outcome.falls_on_floor:
            lines = f"Floor {outcome.falls_on_floor}", "would have", "fallen"
            self._sign(surface, site, lines, palette.muted)
        else:
            verdict = "held!" if view.height == FLOORS else "would hold"
            self._sign(surface, site, (f"All {FLOORS}", verdict), palette.win)
        if view.height and not view.fell:
            self._worth(surface, site, view)

    def _sign(self, surface: Surface, site: Site, lines: Sequence[str], colour: Colour) -> None:
        """It hangs from the end of the jib."""
        width, top = 7 + 6 * site.scale, site.jib // 2 + site.scale
        left = min(site.width - width - site.scale, site.middle + 20 * site.scale)
        for x in left + 1, left + width - 2:
            surface.box(x, site.jib, 1, 2 * top - site.jib, self.palette.steel)
        padded = ("", *lines, "") if site.scale > 1 else lines
        for y, line in enumerate(padded, top):
            surface.text(left, y, line.center(width), self.palette.on_bright, colour, bold=True)

    def _worth(self, surface: Surface, site: Site, view: LadderView[Any]) -> None:
        """What the tower is worth, beside its top floor."""
        palette, text = self.palette, times(view.multiplier)
        top = sum(site.sprite(house).height for house in view.seen[: view.height])
        left, y = site.middle + 10 * site.scale, (site.street + site.climb(top) - top) // 2 + 1
        if site.scale > 1 and (width := font.width_of(text) + 2) <= site.width - left:
            surface.fill(*(plate := Region(left, y, width, 5)), palette.background)
            font.write_within(surface, plate, text, palette.win)
        else:
            surface.text(left + 2, y, f" ◂ {text} ", palette.on_bright, palette.win, bold=True)


def _perch(site: Site, floor: int, nonce: int) -> float:
    """No house sits quite square on the last."""
    return site.middle + site.scale * (2.4 * scatter(floor, nonce) - 1.2)


def _quotes(decision: Decision) -> Quotes:
    quotes = next_rung(decision)
    if decision.view is None:
        chances = [kind.holds for kind in KINDS.values()]
        quotes[0] = "Chance", f"{min(chances)}% to {max(chances)}%"
    return quotes


def _prompt(decision: Decision) -> str:
    view = decision.view
    assert isinstance(view, LadderView)
    house = house_title(view.seen[-1])
    return climb_or_cash_out(decision, f"Drop the {house}", f"drop the {house}")


TABLE = LadderTable(
    TowerBoard,
    (),
    verb="Start",
    step_verb="Drop",
    quotes=_quotes,
    prompt=_prompt,
    informed=True,
    plan=(steps_setting("Floors", FLOORS),),
    invitation=lambda params: (
        f"Stack up to {FLOORS} houses. Each shows its chance. Press space to start."
    ),
)
