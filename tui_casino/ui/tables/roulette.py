"""Roulette: chips go on the cloth, and the ball runs past the pockets until it drops."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from textual import events
from textual.geometry import Offset

from tui_casino.games.cloth import SPOTS, colour_of, laid, written
from tui_casino.games.credits import MIN_STAKE, check_stake, pay, percent, shown, times
from tui_casino.games.game import odds_of
from tui_casino.games.refusal import Refusal
from tui_casino.games.roulette import Roulette, RouletteParams, Spin
from tui_casino.games.text import counted
from tui_casino.ui.art import font
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables import wheel
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.cloth import Chips, Cloth, fields, paint_of, picture
from tui_casino.ui.tables.offers import Decision, Quotes, chance_and_top_prize
from tui_casino.ui.tables.spots import GRID, place_of, stepped, title_of
from tui_casino.ui.tables.table import Key, Table

GAME = Roulette()
UNDOS = 500
BADGE = 19
NARROWEST_WHEEL = 56
RIGHT_BUTTON = 3
TOOLS = (
    Key("enter", "place", "Place"),
    Key("backspace", "remove", "Remove"),
    Key("u", "undo", "Undo"),
    Key("x", "clear", "Clear"),
    Key("p", "repeat", "Repeat"),
)


def round_wheel_fits(width: int, height: int) -> bool:
    return height >= wheel.ROUND_HEIGHT and width >= NARROWEST_WHEEL + BADGE


class Floor(NamedTuple):
    """The wheel has the rows above the cloth, and a line of text has the one below it."""

    cloth: Cloth
    corner: Offset

    @classmethod
    def fit(cls, width: int, height: int) -> "Floor":
        cloth = Cloth.fit(width, height - wheel.ROUND_HEIGHT - 1)
        if not round_wheel_fits(width, height - cloth.height - 1):
            cloth = Cloth.fit(width, height - 8)
        return cls(cloth, Offset((width - cloth.width) // 2, max(0, height - cloth.height - 1)))


class RouletteBoard(Board[RouletteParams, Spin]):
    linger = 0.8
    _place = place_of("red")
    _looked_past: Play[RouletteParams, Spin] | None = None
    """The last spin that the player has turned from. Until then its result hides the cursor."""
    _before: tuple[RouletteParams, ...] = ()

    @property
    def cursor(self) -> str:
        return GRID[self._place]

    @property
    def steers(self) -> bool:
        return True

    def flight(self, play: Play[RouletteParams, Spin]) -> float:
        return wheel.THROW

    def steer(self, across: int, down: int) -> None:
        self._place, self._looked_past = stepped(self._place, across, down), self.stage.shown

    def use(self, tool: str) -> RouletteParams:
        """A click names its spot after the tool, as the mouse may have moved on by now."""
        name, _, spot = tool.partition(" ")
        self._looked_past = self.stage.shown
        if name == "undo":
            if not self._before:
                raise Refusal("there is nothing to undo")
            self._before, params = self._before[:-1], self._before[-1]
            return params
        params = RouletteParams(written(self._after(name, spot or self.cursor)))
        if params != self.stage.params:
            self._before = (*self._before[1 - UNDOS :], self.stage.params)
        return params

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (spot := self._spot_at(event.offset)) and (spot != self.cursor or not self._pointing):
            self._place, self._looked_past = place_of(spot), self.stage.shown
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if spot := self._spot_at(event.offset):
            self._place = place_of(spot)
            tool = "remove" if event.button == RIGHT_BUTTON else "place"
            self.post_message(self.Used(f"{tool} {spot}"))

    def paint(self, surface: Surface) -> None:
        cloth, corner = Floor.fit(surface.width, surface.height)
        chips, pocket = self._on_cloth
        cursor = self.cursor if self._pointing else None
        surface.paste(*corner, picture(cloth, self.palette, chips, cursor, pocket))
        self._above(surface, corner.y)
        self._legend(surface, chips.own)
        play, lit = self.stage.shown, self.lit
        if pocket is not None and play and self._staked(play) and play.view.multiplier > 1:
            x, y = fields(cloth)[str(pocket)].translate(corner).center
            burst = (self.now() - play.lands) / self.linger
            sparks(surface, x, 2 * y, 3 * cloth.across, burst, (lit.gold, lit.win, lit.white))

    @property
    def _on_cloth(self) -> tuple[Chips, int | None]:
        """The chips, and the pocket if they are to show how they did."""
        chips, pocket, play = self._chips, None, self.stage.latest
        if play and play.outcome:
            # Auto-bet may have staked more than the panel says.
            spun = self._staked(play)
            chips = spun if self.moving and not self._pointing else chips
            if not self.stage.flying and (spun == chips or not self._pointing):
                pocket = play.outcome.pocket
        return Chips(chips), pocket

    @property
    def _spinning(self) -> bool:
        return bool(self.stage.flying)

    @property
    def _last_bet(self) -> Play[RouletteParams, Spin] | None:
        return self.stage.shown

    @property
    def _pointing(self) -> bool:
        return self.stage.latest is self._looked_past

    @property
    def _chips(self) -> Mapping[str, int]:
        params = self.stage.params
        lone = GAME.stake_of(params) is None
        return laid((GAME.seat(self.stage.stake, params).params if lone else params).chips)

    @property
    def _ball(self) -> wheel.Ball | None:
        play, last = self.stage.latest, next(iter(self._recent(1)), 0)
        if play is None or play.outcome is None:
            return None
        progress = clamp(1 - (play.lands - self.now()) / wheel.THROW) if self.stage.flying else 1
        return wheel.Ball.thrown(last, play.outcome.pocket, progress)

    def _staked(self, play: Play[RouletteParams, Spin]) -> Mapping[str, int]:
        return laid(play.view.params.chips)

    def _recent(self, count: int) -> list[int]:
        plays = islice(reversed(self.stage.landed), max(count, 0))
        return [play.outcome.pocket for play in plays if play.outcome]

    def _spot_at(self, offset: Offset) -> str | None:
        cloth, corner = Floor.fit(*self.size)
        return cloth.spot_at(*offset - corner)

    def _after(self, tool: str, spot: str) -> Mapping[str, int]:
        chips, chip = dict(self._chips), self.stage.stake
        if tool == "place":
            check_stake(sum(chips.values()) + chip)
            return chips | {spot: chips.get(spot, 0) + chip}
        if tool == "remove":
            if spot not in chips:
                raise Refusal(f"you have no chip on {title_of(spot).lower()}")
            chips[spot] -= chip
            return {s: amount for s, amount in chips.items() if s != spot or amount >= MIN_STAKE}
        if tool == "repeat":
            if self._last_bet is None:
                raise Refusal("there is no spin to repeat yet")
            return laid(self._last_bet.view.params.chips)
        return {}

    def _above(self, surface: Surface, rows: int) -> None:
        if round_wheel_fits(surface.width, rows):
            self._whole_wheel(surface, rows)
        elif rows > 3:
            self._strip(surface, rows)

    def _strip(self, surface: Surface, rows: int) -> None:
        palette, height = self.palette, min(rows - 1, 7)
        top = 1 + (rows - 1 - height) // 2
        surface.paste(0, top, wheel.strip(surface.width, height, palette, self._ball))
        recent = self._recent((surface.width - 6) // 5)
        surface.text(1, 0, "Last" if recent else "No spins yet", palette.muted)
        for age, pocket in enumerate(recent):
            self._tag(surface, 6 + 5 * age, 0, pocket)

    def _whole_wheel(self, surface: Surface, rows: int) -> None:
        palette, ball = self.palette, self._ball
        width = min(4 * rows, max(surface.width - 2 * BADGE - 4, NARROWEST_WHEEL))
        side = (surface.width - width) // 2
        surface.paste(side, 0, wheel.whole(width, rows, palette, ball))
        if ball and side >= BADGE:
            self._badge(surface, side, rows, ball)
        self._marquee(surface, surface.width - max(side // 2, 6), rows)

    def _badge(self, surface: Surface, width: int, rows: int, ball: wheel.Ball) -> None:
        badge = _roundel(ball.pocket, not self._spinning, self.palette)
        surface.paste((width - BADGE + 1) // 2, (rows - badge.height) // 2, badge)

    def _marquee(self, surface: Surface, middle: int, rows: int) -> None:
        """As in a casino: the newest at the top, black to the left and red to the right."""
        recent = self._recent(rows - 4)
        surface.label(middle, 1, "Last spins" if recent else "No spins yet", self.palette.muted)
        for age, pocket in enumerate(recent):
            shift = {"black": -4, "green": -2, "red": 0}[colour_of(pocket)]
            self._tag(surface, middle + shift, 3 + age, pocket)

    def _tag(self, surface: Surface, x: int, y: int, pocket: int) -> None:
        paper = paint_of(colour_of(pocket), self.palette)
        surface.text(x, y, f" {pocket:>2} ", self.palette.white, paper, bold=True)

    def _said(self, chips: Mapping[str, int], room: int) -> tuple[str, str]:
        play = self.stage.shown
        if self._spinning:
            return "No more bets", ""
        if self._pointing or play is None or play.outcome is None:
            head, amount = title_of(self.cursor), chips.get(self.cursor, self.stage.stake)
            return head, _offer(self.cursor, amount, room - len(head) - 2)
        pocket, staked = play.outcome.pocket, self._staked(play)
        won = [spot for spot in staked if pocket in SPOTS[spot]]
        return f"{pocket} {colour_of(pocket)}", _winners(won) if staked else ""

    def _legend(self, surface: Surface, chips: Mapping[str, int]) -> None:
        head, rest = self._said(chips, surface.width)
        text = f"{head}  {rest}".rstrip()
        x, y = max(0, (surface.width - len(text)) // 2), surface.height - 1
        surface.text(x, y, text, self.palette.text)
        surface.text(x, y, head, self.palette.gold, bold=True)


def _offer(spot: str, amount: int, room: int) -> str:
    prize = odds_of(GAME, RouletteParams(spot)).prizes[0]
    chance, multiplier = percent(prize.chance), times(prize.multiplier, 0)
    payout = shown(pay(amount, prize.multiplier))
    full = f"{chance} for {multiplier}: {shown(amount)} pays {payout}"
    return full if len(full) <= room else f"{chance} for {multiplier}: {payout}"


def _winners(spots: list[str]) -> str:
    if len(spots) > 2:
        return f"✓ Chips win on {len(spots)} spots"
    return "  ".join(f"✓ {title_of(spot)}" for spot in spots) or "No chip wins"


@lru_cache(128)
def _roundel(pocket: int, settled: bool, palette: Palette) -> Surface:
    surface, middle = Surface(BADGE, BADGE // 2 + 1, palette.felt), BADGE // 2
    paint = paint_of(colour_of(pocket) if settled else "black", palette)
    ink = palette.white if settled else palette.steel
    surface.disc(middle, middle, BADGE / 2 - 0.3, palette.gold if settled else palette.line)
    surface.disc(middle, middle, BADGE / 2 - 1.5, paint)
    font.write(surface, middle - font.HEIGHT // 2, str(pocket), 1, ink, blend(ink, paint, 0.15))
    return surface


def _quotes(decision: Decision) -> Quotes:
    return [("Total", shown(decision.stake)), *chance_and_top_prize(decision)]


def invitation(params: RouletteParams, verb: str = "spin") -> str:
    if not params.chips:
        return "The cloth is empty. Click a number or a line, or use the arrows and enter."
    if params.chips in SPOTS:
        return f"One chip is down. Press space to {verb}, or click the cloth to lay more."
    return f"Chips on {counted(len(laid(params.chips)), 'spot')}. Press space to {verb}."


TABLE = Table(
    RouletteBoard,
    (),
    verb="Spin",
    invitation=invitation,
    quotes=_quotes,
    stake_label="Chip",
    tools=TOOLS,
)
