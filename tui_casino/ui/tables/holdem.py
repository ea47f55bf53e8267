"""Hold'em: an oval table, with the player at its foot and the house's programs around it."""

from dataclasses import dataclass
from itertools import product
from textwrap import wrap
from typing import TypeAlias, cast

from msgspec.structs import replace

from tui_casino.games.cards import Card
from tui_casino.games.credits import shown
from tui_casino.games.poker.deck import PLAYERS, Dealt
from tui_casino.games.poker.holdem import LEVELS, MIXED, NAMES, HoldemParams, first_stacks
from tui_casino.games.poker.moves import BIG_BLIND, BOARD_ON, CHECK, POST, SMALL_BLIND
from tui_casino.games.poker.ranking import hand_name, kind
from tui_casino.games.poker.view import Player, PokerView
from tui_casino.ui.art.cards import TINY, fade
from tui_casino.ui.art.fan import Laid, draw_cards
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Colour
from tui_casino.ui.art.stacks import draw_stacks
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.figures import fitted
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.holdem_beats import AWARD, BOARD, DEAL, LOOK, SHOW, SWEEP, Moment
from tui_casino.ui.tables.holdem_felt import (
    CHIPS,
    PLATE,
    Layout,
    Place,
    Point,
    felt,
    layout,
    name_plate,
    tiny_back,
)
from tui_casino.ui.tables.table import Setting, Table, choice, cycled

BADGE = " ♦ Verifiable deal "
WARNINGS = "Revealing the seed shows every folded hand", "The seed reveals folded hands"
PokerPlay: TypeAlias = Play[HoldemParams, Dealt]


@dataclass
class PokerStage(Stage[HoldemParams, Dealt]):
    """At the table itself, where `stake` is the buy-in."""

    sealed: str = ""
    """The commitment of the next hand."""


class HoldemBoard(Board[HoldemParams, Dealt]):
    def on_click(self) -> None:
        self.post_message(self.Used("main"))

    def main_move(self, funds: int) -> str:
        return CHECK

    def launch(self, plays: list[PokerPlay]) -> None:
        """One after another."""
        for play in plays:
            before = self._before(play)
            play.starts = max(self.now(), before.lands) if before else self.now()
            play.lands = play.starts + self._moment(play).length

    def _before(self, play: PokerPlay) -> PokerPlay | None:
        plays = [self.stage.shown, *self.stage.flying]
        before = plays[plays.index(play) - 1] if play is not plays[0] else None
        return before if before and before.seal == play.seal else None

    def _moment(self, play: PokerPlay) -> Moment:
        view, before = cast(PokerView, play.view), self._before(play)
        if play is self.stage.shown:
            return Moment(view, view)
        earlier = cast(PokerView, before.view) if before else None
        return Moment(earlier, view, self.now() - play.starts)

    def paint(self, surface: Surface) -> None:
        stage = self.stage
        play = stage.flying[0] if stage.flying else stage.shown
        params = play.view.params if play else stage.params
        places = layout(surface.width, surface.height, params.players)
        surface.paste(0, 0, felt(places, self.palette))
        if isinstance(stage, PokerStage) and not stage.flying and (not play or play.outcome):
            self._badge(surface, places, stage.sealed, "next " * bool(play))
        else:
            self._badge(surface, places, play.seal.commitment if play else "")
        if play:
            self._hand(surface, places, self._moment(play), None if stage.flying else play.outcome)
            return
        for chair, stack in enumerate(first_stacks(stage.stake, params.players)):
            self._plate(surface, places.places[chair], params, chair, stack)
            for card in places.places[chair].cards:
                self._card(surface, card, False)

    def _hand(self, surface: Surface, places: Layout, moment: Moment, dealt: Dealt | None) -> None:
        """`dealt` is there once the seed has been revealed."""
        view, players = moment.view, moment.players
        chairs = [view.params.chair_of(seat, view.seat) for seat in range(len(players))]
        seats = [places.places[chair] for chair in chairs]
        self._pots(surface, places, moment)
        for seat, (chair, place, player) in enumerate(zip(chairs, seats, players, strict=True)):
            self._plate(surface, place, view.params, chair, player.stack, moment.turn == seat)
            if seat == view.button:
                x, y = place.plate
                surface.text(x, y + 1, " D ", self.palette.black, self.palette.white, bold=True)
            self._deeds(surface, place.plate, moment, seat, player)
        self._own_hand(surface, seats[view.seat], moment)

        # The cards that took the main pot stay bright, and the rest fade.
        winners = {share.seat for share in view.pots[0].shares} if moment.over else set()
        best = {card for each in view.shown if each.seat in winners for card in each.best}
        for index, laid in enumerate(places.board):
            if index < len(view.board) and (turned := moment.done(BOARD, index)):
                card = view.board[index]
                faded = bool(best) and card not in best
                self._card(surface, laid._replace(card=card, turned=turned), faded)
            elif dealt:
                self._card(surface, laid._replace(card=dealt.board[index]), True)
        for index, seat in product((0, 1), range(len(players))):
            face, turned = _face(moment, dealt, seat, index)
            laid, folded = seats[seat].cards[index], players[seat].folded
            if (flown := moment.done(DEAL, index * len(players) + seat)) and (face or not folded):
                laid = places.board[2].towards(laid, ease_out(flown), 1)
                faded = folded or (bool(best) and face not in best)
                self._card(surface, laid._replace(card=face, turned=turned), faded)
        self._chips(surface, places, seats, moment)

    def _card(self, surface: Surface, laid: Laid, faded: bool) -> None:
        palette = self.palette
        if laid.size == TINY and not (laid.card and laid.turned):
            surface.paste(laid.x, laid.y, tiny_back(palette))
        else:
            draw_cards(surface, [laid], palette)
        if faded:
            fade(surface, laid.x, laid.y, *laid.size[:2], palette.felt, 0.4)

    def _plate(
        self,
        surface: Surface,
        place: Place,
        params: HoldemParams,
        chair: int,
        stack: int,
        lit: bool = False,
    ) -> None:
        (x, y), (first, _) = place.plate, place.cards
        left = first.x if chair and first.y == y else x  # Small cards lie on their plate.
        level = params.level_at(chair) if chair else None
        surface.paste(left, y, name_plate(NAMES[chair], level, stack, x - left, lit, self.palette))

    def _deeds(
        self, surface: Surface, plate: Point, moment: Moment, seat: int, player: Player
    ) -> None:
        """Under the plate: what the seat has done, and what it showed."""
        palette, view = self.palette, moment.view
        action = next((each for each in reversed(moment.actions) if each.seat == seat), None)
        verb, amount, ink = "", player.bet, palette.text
        if player.won:
            verb, amount, ink = "wins", player.won, palette.win
        elif moment.turn == seat:
            verb, amount, ink = "▲ your turn" if seat == view.seat else "▲ thinks", 0, palette.gold
        elif player.folded:
            verb, amount, ink = "fold", 0, palette.muted
        elif player.all_in:
            verb, ink = "all in", palette.fire
        elif action:
            verb = "blind" if action.kind == POST else action.kind
            ink = palette.gold if action.aggressive else ink
        lines = [f"{verb} {fitted(amount, PLATE - len(verb) - 1)}" if amount else verb]
        if seat != view.seat and moment.done(AWARD):
            lines += [kind(each.best).label for each in view.shown if each.seat == seat]
        for y, line in enumerate(filter(None, lines), plate.y + 2):
            self._pill(surface, plate.x + PLATE // 2, y, line, ink, PLATE)

    def _pill(
        self, surface: Surface, x: int, y: int, text: str, ink: Colour, width: int = 999
    ) -> None:
        padded = f" {text} " if len(text) + 2 <= width else text
        surface.label(x, y, padded, ink, self.palette.background, bold=True)

    def _own_hand(self, surface: Surface, place: Place, moment: Moment) -> None:
        view = moment.view
        if moment.done(LOOK, 1) < 1:
            return
        turned = sum(moment.done(BOARD, card) == 1 for card in range(len(view.board)))
        name = hand_name(view.cards + view.board[: max(n for n in BOARD_ON if n <= turned)])
        right, folded = place.cards[0].x - 1, moment.players[view.seat].folded
        ink = self.palette.muted if folded else self.palette.gold
        for y, line in enumerate(
            wrap(name.capitalize(), max(1, min(22, right - 2))), place.plate.y
        ):
            surface.text(right - len(line) - 2, y, f" {line} ", ink, self.palette.background, True)

    def _pots(self, surface: Surface, places: Layout, moment: Moment) -> None:
        palette, pots = self.palette, moment.settled.pots
        total = sum(player.wagered for player in moment.players)
        self._pill(surface, *places.pot, f"Pot {fitted(total, 12)}", palette.gold)
        if len(pots) > 1:
            room = (surface.width - 16) // len(pots) - 3
            main, *sides = (fitted(pot.amount, room) for pot in pots)
            said = f"Main {main} · Side {' · '.join(sides)}"
            self._pill(surface, places.pot.x, places.board[0].y - 1, said, palette.text)

    def _chips(self, surface: Surface, places: Layout, seats: list[Place], moment: Moment) -> None:
        def draw(amount: int, start: Point, end: Point, moved: float) -> None:
            x, y = (round(a + (b - a) * ease_out(moved)) for a, b in zip(start, end, strict=True))
            draw_stacks(surface, x, y, amount, (CHIPS, 2), self.palette)

        pot, swept = places.pot_chips, moment.done(SWEEP)
        awarded = moment.done(AWARD) if moment.view.payout is not None else 0
        if not awarded:
            draw(sum(each.amount for each in moment.settled.pots), pot, pot, 0)
        for place, now, finally_ in zip(seats, moment.players, moment.view.players, strict=True):
            draw(now.bet, place.chips, pot, swept % 1)
            if awarded:
                draw(finally_.won, pot, place.chips, awarded)

    def _badge(self, surface: Surface, places: Layout, commitment: str, which: str = "") -> None:
        """Along the foot, on both sides of the player's cards if those reach it."""
        palette, y, own = self.palette, surface.height - 1, places.places[0].cards[0]
        crowded = own.y + own.size.height > y
        warning = WARNINGS[crowded] if surface.width >= len(BADGE + WARNINGS[0]) + 15 else ""
        room = (own.x - 1 if crowded else surface.width - len(warning) - 4) - len(BADGE + which) - 1
        if commitment and room < len(commitment):
            commitment = f"{commitment[: max(1, min(16, room - 1))]}…"
        surface.text(0, y, BADGE, palette.on_bright, palette.gold, bold=True)
        surface.text(len(BADGE), y, f" {which}{commitment} ", palette.gold)
        surface.text(surface.width - len(warning) - 1, y, warning, palette.muted)


def _face(moment: Moment, dealt: Dealt | None, seat: int, index: int) -> tuple[Card | None, float]:
    """A hole card, if it may be seen, and how far it has turned."""
    view = moment.view
    if dealt:
        return dealt.hands[seat][index], 1
    if seat == view.seat:
        return view.cards[index], moment.done(LOOK, index)
    showing = ((e.cards[index], moment.done(SHOW, seat)) for e in view.shown if e.seat == seat)
    return next(showing, (None, 1))


def _invitation(params: HoldemParams) -> str:
    blinds = f"{shown(SMALL_BLIND)} and {shown(BIG_BLIND)}"
    return f"No limit, blinds of {blinds}, no rake. Every opponent is a program."


TABLE = Table(
    HoldemBoard,
    (
        Setting[HoldemParams](
            "Seats",
            lambda params: str(params.players),
            step=lambda params, by: replace(params, players=cycled(PLAYERS, params.players, by)),
        ),
        choice("Level", "level", (MIXED, *LEVELS)),
    ),
    "Sit down",
    _invitation,
    quotes=lambda decision: [],
    stake_label="Buy-in",
    auto=False,
    informed=True,
)
