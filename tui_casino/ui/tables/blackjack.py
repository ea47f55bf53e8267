"""Blackjack: the dealer draws from the shoe one card at a time, and then pays or takes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from textual import events
from textual.geometry import Region

from tui_casino.games.blackjack import SHOE
from tui_casino.games.cards import Card, Cards, card_name
from tui_casino.games.credits import pay, percent, shown, signed
from tui_casino.games.deal import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURANCE_RETURNS,
    INSURE,
    SPLIT,
    STAND,
    BlackjackView,
)
from tui_casino.games.game import NoParams
from tui_casino.games.hands import BEST, RETURNS, Hand, Result, count, is_blackjack, total
from tui_casino.strategy.basic import basic
from tui_casino.ui.art.cards import draw_place
from tui_casino.ui.art.fan import Laid, draw_cards, draw_total, fan
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Colour, lamplit
from tui_casino.ui.art.stacks import draw_stacks
from tui_casino.ui.art.surface import Surface, middle_of
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.blackjack_beats import Beat, at_rest, beats, under_way
from tui_casino.ui.tables.blackjack_felt import Layout, felt, layout
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.offers import NONE, Decision, Quotes
from tui_casino.ui.tables.table import Key, Table

OPENING_BEAT, BEAT = 0.3, 0.45

Dealt: TypeAlias = Play[NoParams, Cards]


class BlackjackBoard(Board[NoParams, Cards]):
    linger = 0.7

    def flight(self, play: Dealt) -> float:
        return (len(self._beats(play)) - 1) * (BEAT if play.view.moves else OPENING_BEAT)

    def main_move(self, funds: int) -> str:
        assert self.stage.shown
        return basic(self.stage.shown.view, 0, funds)

    def on_click(self, event: events.Click) -> None:
        for box, move in self._spots().items():
            if box.contains(event.x, event.y):
                self.post_message(self.Moved(move))

    def _spots(self) -> dict[Region, str]:
        """The move that a click makes in each."""
        places = layout(*self.size)
        if self.stage.shown and DECLINE in self.stage.shown.view.legal:
            return {places.insurance: INSURE, places.dealer: DECLINE}
        return {places.shoe: HIT, places.seats: HIT, places.dealer: STAND}

    def paint(self, surface: Surface) -> None:
        places, stage = layout(*self.size), self.stage
        surface.paste(0, 0, felt(places, self.size.height, self.palette))
        if stage.flying:
            self._dealing(surface, places, stage.flying[0])
        elif stage.shown:
            self._waiting(surface, places, stage.shown)
        else:
            seat = places.seat(0, 1)
            for box in places.dealer, seat:
                for laid in fan((None, None), box):
                    draw_place(surface, laid.x, laid.y, laid.size, self.palette.line)
            self._stake(surface, places, seat, stage.stake)

    def _beats(self, play: Dealt) -> list[Beat]:
        last = self.stage.shown
        follows = last and last.seal == play.seal and last.view.moves == play.view.moves[:-1]
        return _beats(last if follows and play.view.moves else None, play)

    def _moment(self, play: Dealt) -> tuple[Beat, Beat, float]:
        """The beats that a flying play is between, and how far it has come."""
        steps, flight = self._beats(play), play.lands - play.starts
        done = (clamp((self.now() - play.starts) / flight) if flight > 0 else 0) * (len(steps) - 1)
        index = min(int(done), len(steps) - 2)
        return steps[index], steps[index + 1], done - index

    def _dealing(self, surface: Surface, places: Layout, play: Dealt) -> None:
        view, (before, after, progress) = _view(play), self._moment(play)
        shoe = Laid(*places.shoe[:2], None, places.card)
        cards = under_way(_laid(before, places), _laid(after, places), shoe, after, progress)
        arrived = before if len(before.hands) == len(after.hands) else after
        # It is still at stake only while the dealer peeks. If play went on, it was lost.
        insured = view.insurance if view.moves[-1:] == (INSURE,) else -view.insurance
        self._insurance(surface, places.insurance, "Insurance", insured)
        for number, hand in enumerate(arrived.hands):
            self._stake(surface, places, places.seat(number, len(arrived.hands)), hand.stake)
        self._totals(surface, places, arrived._replace(turn=after.turn))
        draw_cards(surface, cards, self.palette)

    def _waiting(self, surface: Surface, places: Layout, play: Dealt) -> None:
        view, palette = _view(play), self.palette
        beat, over = at_rest(view), view.turn is None
        paid = ease_out(min(self.now() - play.lands, self.linger) / self.linger)
        if INSURE in view.legal:
            self._insurance(surface, places.insurance, "Insure? (i)", view.legal[INSURE], False)
        elif is_blackjack(view.dealer):
            won = view.insurance * INSURANCE_RETURNS
            self._insurance(surface, places.insurance, "Insurance ✓", won)
        else:
            self._insurance(surface, places.insurance, "Insurance", -view.insurance)
        results = [hand.against(view.dealer) for hand in view.hands] if over else []
        for number, hand in enumerate(view.hands):
            seat = places.seat(number, len(view.hands))
            self._stake(surface, places, seat, hand.stake, results[number] if over else None, paid)
        self._totals(surface, places, beat, results)
        draw_cards(surface, _laid(beat, places), palette)
        if (view.payout or 0) > view.wagered:
            x, y, lit = surface.width / 2, 2 * places.chips.y, lamplit(palette)
            burst = (self.now() - play.lands) / self.linger
            sparks(surface, x, y, 2 * places.card.width, burst, (lit.gold, lit.win))

    def _totals(
        self, surface: Surface, places: Layout, beat: Beat, results: Sequence[Result] = ()
    ) -> None:
        if said := dealer_badge(beat):
            line = places.dealer.y + places.dealer.height
            draw_total(surface, middle_of(places.dealer), line, said, self.palette)
        for number, hand in enumerate(beat.hands):
            if hand.cards:
                seat = places.seat(number, len(beat.hands))
                said, tint = self._badge(beat, number, results)
                draw_total(surface, middle_of(seat), seat.y - 1, said, self.palette, tint)

    def _badge(
        self, beat: Beat, number: int, results: Sequence[Result]
    ) -> tuple[str, Colour | None]:
        hand = beat.hands[number]
        if results or hand.bust:
            result = results[number] if results else "bust"
            said = f"{total(hand.cards)} " * (result != "blackjack") + result.upper()
            return said, self._tint(result)
        if number == beat.turn:
            return f"▸ {_held(hand)} ◂", self.palette.gold
        return _held(hand), None

    def _tint(self, result: Result) -> Colour:
        tints = {"blackjack": self.palette.gold, "win": self.palette.win, "push": self.palette.text}
        return tints.get(result, self.palette.lose)

    def _stake(
        self,
        surface: Surface,
        places: Layout,
        seat: Region,
        stake: int,
        result: Result | None = None,
        paid: float = 0,
    ) -> None:
        """A hand's chips and their figure. As it is paid, winnings come down and losses go up."""
        palette, chips, figure = self.palette, places.chips, shown(stake)
        payout = pay(stake, RETURNS[result]) if result else stake
        if result:
            figure = shown(payout) if payout else signed(-stake)
            figure = f"pays {figure}" if payout and len(figure) + 5 <= seat.width else figure
        figure = f" {figure} " if len(figure) + 2 <= seat.width else figure
        foot, ink = chips.y + chips.height - 1, self._tint(result) if result else palette.text
        width, won = min(seat.width, 2 * places.card.width + 3), payout - stake
        room, aside = (width, chips.height - 1), 0
        if won > 0 and width > 2 * places.card.width:
            room, aside = (width // 2, room[1]), width // 4
        if paid >= 1 and not aside:
            draw_stacks(surface, middle_of(seat), foot - 1, payout, room, palette)
        else:
            x = middle_of(seat) - round(aside * paid)
            draw_stacks(surface, x, foot - 1, min(stake, payout), room, palette)
            away = 1 - paid if payout else paid
            x = round((middle_of(seat) + aside) * (1 - away) + middle_of(places.insurance) * away)
            draw_stacks(surface, x, round((foot - 1) * (1 - away)), abs(won), room, palette)
        surface.label(middle_of(seat), foot, figure, ink, palette.background, bold=True)

    def _insurance(
        self, surface: Surface, spot: Region, words: str, amount: int, put_up: bool = True
    ) -> None:
        palette, foot = self.palette, spot.y + spot.height - 1
        if amount > 0 and put_up:
            room = spot.width, spot.height - 3
            draw_stacks(surface, middle_of(spot), foot - 2, amount, room, palette)
        ink = palette.gold if amount > 0 else palette.lose
        for line, text in enumerate((words, shown(amount)) if amount else (), foot - 1):
            surface.text(spot.x, line, text.center(spot.width), ink, palette.background, bold=True)


def _view(play: Dealt) -> BlackjackView:
    assert isinstance(play.view, BlackjackView)
    return play.view


@lru_cache(256)  # A server has many deals at once.
def _beats(last: Dealt | None, play: Dealt) -> list[Beat]:
    return list(beats(_view(last) if last else None, _view(play)))


def _laid(beat: Beat, places: Layout) -> list[Laid]:
    seats = (fan(h.cards, places.seat(n, len(beat.hands))) for n, h in enumerate(beat.hands))
    return [laid for cards in (*seats, fan(beat.dealer, places.dealer)) for laid in cards]


def dealer_badge(beat: Beat) -> str:
    cards = [card for card in beat.dealer if card]
    said = "BLACKJACK" if is_blackjack(cards) else str(total(cards))
    return f"Dealer {said}{' BUST' * (total(cards) > BEST)}" if cards else ""


def _held(hand: Hand) -> str:
    points, soft = count(hand.cards)
    return f"soft {points}" if soft and points < BEST else str(points)


def _chance(view: BlackjackView, wanted: Callable[[Card], bool]) -> Fraction:
    """That a card which the player has not seen is such a one."""
    seen = [*view.dealer, *(card for hand in view.hands for card in hand.cards)]
    return Fraction(sum(map(wanted, SHOE)) - sum(map(wanted, seen)), len(SHOE) - len(seen))


def _prompt(decision: Decision) -> str:
    view, hint = decision.view, f"Basic strategy: {decision.main_move} (space)."
    assert isinstance(view, BlackjackView)
    if INSURE in view.legal:
        chance = _chance(view, lambda card: is_blackjack((*view.dealer, card)))
        return f"Insurance wins {percent(chance)} of the time. {hint}"
    hand = view.hands[view.turn or 0]
    busts = _chance(view, lambda card: total((*hand.cards, card)) > BEST)
    risk = f"busts {percent(busts)}" if busts else "cannot bust"
    return f"{_held(hand).capitalize()} against {card_name(view.dealer[0])}: a hit {risk}. {hint}"


def _quotes(decision: Decision) -> Quotes:
    view, stake = decision.view, decision.stake
    blackjack = shown(pay(stake, RETURNS["blackjack"]))
    if isinstance(view, BlackjackView):
        stake = sum(hand.stake for hand in view.own if not hand.bust)
        blackjack = blackjack if view.own[0].blackjack else NONE
    figures = shown(pay(stake, RETURNS["win"])), blackjack
    labels = ("Win       ", "Blackjack ") if max(map(len, figures)) <= 10 else ("Win", "BJ")
    return list(zip(labels, figures, strict=True))


TABLE = Table(
    BlackjackBoard,
    (),
    verb="Deal",
    invitation=lambda params: (
        "Come nearer to 21 than the dealer, and not over. Press space to deal."
    ),
    quotes=_quotes,
    moves=(
        Key("h", HIT, "Hit"),
        Key("s", STAND, "Stand"),
        Key("d", DOUBLE, "Double"),
        Key("p", SPLIT, "Split"),
        Key("i", INSURE, "Insure"),
        Key("n", DECLINE, "Decline"),
    ),
    prompt=_prompt,
    informed=True,
    tactic=lambda plan, params: basic,
)
