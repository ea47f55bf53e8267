"""Live Blackjack: up to seven seats at one shoe, and every card with its place in that shoe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from textual.geometry import Region

from tui_casino.games.cards import Cards
from tui_casino.games.deal import DECLINE, HIT, STAND, BlackjackView
from tui_casino.games.game import NoParams
from tui_casino.games.hands import BEST, Hand, Result, is_blackjack, total
from tui_casino.house.paces import Turns
from tui_casino.ui.art.cards import SLIM, SLIP, draw_place
from tui_casino.ui.art.fan import Laid, draw_cards, draw_total
from tui_casino.ui.art.palette import blend
from tui_casino.ui.art.surface import Surface, cells_of, middle_of
from tui_casino.ui.tables import blackjack, crowd
from tui_casino.ui.tables.blackjack import BEAT, OPENING_BEAT, BlackjackBoard, Dealt, dealer_badge
from tui_casino.ui.tables.blackjack_beats import Beat, at_rest, beats, under_way
from tui_casino.ui.tables.blackjack_felt import Layout, felt
from tui_casino.ui.tables.live import LiveBoard, results
from tui_casino.ui.tables.live_blackjack_list import Word, card_word, draw_list, total_word
from tui_casino.ui.tables.live_blackjack_plates import Plate, draw_plates
from tui_casino.ui.tables.live_blackjack_seats import Spread, fitted, seat_box, spread, table
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.table import WITHDRAWAL

LONGEST_OPENING = 2.4
"""The first seat's time is running while the cards go round."""
LISTED_NAME = 7


class LiveBlackjackBoard(LiveBoard[NoParams, Cards], BlackjackBoard):
    pace = Turns()

    def flight(self, play: Dealt) -> float:
        if not isinstance(play.view, BlackjackView):
            return 0
        opening = min(OPENING_BEAT, LONGEST_OPENING / (play.view.dealer_places[1] + 1))
        return (len(self._beats(play)) - 1) * (BEAT if self._before(play) else opening)

    def _spots(self) -> dict[Region, str]:
        play, plates = self.stage.shown, self._plates
        if not (play and play.view.legal and isinstance(play.view, BlackjackView)):
            return {}
        places = fitted(*self.size, len(plates), at_rest(play.view))
        if not (places and any(plate.own for plate in plates)):
            return {}
        if DECLINE in play.view.legal:
            return {places.dealer: DECLINE}
        seat = seat_box(places, play.view.seat, len(plates))
        return {places.shoe: HIT, seat: HIT, places.dealer: STAND}

    def paint(self, surface: Surface) -> None:
        play, plates, self._links = self._exhibit, self._plates, ()
        room = surface.width, surface.height, len(plates)
        if play is None or not isinstance(view := play.view, BlackjackView):
            return self._bare(surface, table(*room), plates)
        before = after = at_rest(view)
        progress, results = 1.0, list[Result]()
        if self.stage.flying and len(self._beats(play)) > 1:
            before, after, progress = self._moment(play)
        elif view.turn is None:
            results = [hand.against(view.dealer) for hand in view.hands]
        arrived = before if len(before.hands) == len(after.hands) else after
        beat = arrived._replace(turn=after.turn)
        places = fitted(*room, before, after)
        if not (places and (starts := spread(before, places)) and (ends := spread(after, places))):
            return self._listed(surface, view, beat, plates, results)

        self._furniture(surface, places, plates, _seat_of(beat))
        cards, tags = ends.cards, _places(after, view)
        if before is not after:
            shoe = Laid(*places.shoe[:2], None, places.card)
            cards = under_way(starts.cards, ends.cards, shoe, after, progress)
            if after.dealt is not None:
                tags.append(tags.pop(after.dealt))
        self._badges(surface, ends, beat, results)
        self._tagged(surface, cards, tags)
        return None

    def _before(self, play: Dealt) -> Dealt | None:
        last = self.stage.shown
        return last if last and last.seal == play.seal else None

    def _beats(self, play: Dealt) -> list[Beat]:
        return _beats(self._before(play), play)

    @property
    def _plates(self) -> list[Plate]:
        stage, play, settled = self.stage, self._exhibit, not self.stage.flying
        if punters := self._punters:
            return [
                Plate.of(crowd.called(p, stage.player), p.player == stage.player, p.view, settled)
                for p in punters
            ]
        if play is None:
            return [Plate("Free seat" if stage.scene else "", False, stage.stake)]
        if not isinstance(view := play.view, BlackjackView):
            return [Plate.of("Void", True, view, settled)]
        # A receipt names nobody.
        return [
            Plate.of(f"▸Seat {seat + 1}", True, view, settled)
            if seat == view.seat
            else Plate(
                f"Seat {seat + 1}", False, sum(h.stake for h in view.hands if h.seat == seat)
            )
            for seat in range(view.hands[-1].seat + 1)
        ]

    def _furniture(
        self, surface: Surface, places: Layout, plates: list[Plate], mover: int | None
    ) -> None:
        surface.paste(0, 0, felt(places, surface.height, self.palette))
        draw_plates(surface, places, plates, mover, self.palette)
        if self.stage.scene:
            area = Region(0, 0, places.dealer.x - 1, places.dealer.y + places.card.height)
            self._notice(surface, area, plates, mover)

    def _bare(self, surface: Surface, places: Layout, plates: list[Plate]) -> None:
        self._furniture(surface, places, plates, None)
        hands = tuple(Hand(seat, ("", ""), 0) for seat in range(len(plates)))
        empty = spread(Beat(hands, (None, None), None), places)
        for x, y, _, size, _ in empty.cards if empty else ():
            surface.fill(x, y, size.width, size.height, self.palette.felt)
            draw_place(surface, x, y, size, self.palette.line)

    def _tagged(self, surface: Surface, cards: list[Laid], tags: list[int]) -> None:
        palette = self.palette
        for laid, place in zip(cards, tags, strict=True):
            draw_cards(surface, [laid], palette)
            x, y, _, size, turned = laid
            if turned < 1:
                continue
            if size in (SLIM, SLIP):
                grey = blend(palette.white, palette.black, 0.6)
                surface.text(x + size.width - len(f"#{place}"), y, f"#{place}", grey, palette.white)
            else:
                surface.text(x, y + size.height, f"#{place}", palette.muted, palette.felt)

    def _badges(
        self, surface: Surface, laid: Spread, beat: Beat, results: Sequence[Result]
    ) -> None:
        palette = self.palette
        for number, box in enumerate(laid.badges):
            if beat.hands[number].cards:
                said, tint = self._badge(beat, number, results)
                short = said.replace("BLACKJACK", "21 BJ").replace("▸ soft ", "▸ s")
                text = next((form for form in (f" {said} ", said) if len(form) <= box.width), short)
                draw_total(surface, middle_of(box), box.y, text, palette, tint, padding=0)
        if said := dealer_badge(beat):
            x, y, _, size, _ = laid.cards[-1]
            text = f" {said} "
            surface.text(x + 5, y + size.height, text, palette.text, palette.background, bold=True)

    def _listed(
        self,
        surface: Surface,
        view: BlackjackView,
        beat: Beat,
        plates: list[Plate],
        results: Sequence[Result],
    ) -> None:
        palette = self.palette
        lines = [[Word("Dealer", "shoe #", palette.text, least=LISTED_NAME)]]
        for plate in plates:
            ink = palette.gold if plate.own else palette.text
            name = "".join(cells_of(plate.name, LISTED_NAME))
            lines.append([Word(name, plate.figure(LISTED_NAME), ink, least=LISTED_NAME)])
        for card, place in zip(beat.dealer, view.dealer_places, strict=False):
            lines[0].append(card_word(card, place, palette))
        lines[0].append(Word(dealer_badge(beat).removeprefix("Dealer "), "", palette.text))
        for number, hand in enumerate(beat.hands):
            line = lines[1 + hand.seat]
            line += (card_word(*c, palette) for c in zip(hand.cards, hand.places, strict=False))
            result, tint = (
                results[number] if results else None,
                self._badge(beat, number, results)[1],
            )
            line.append(total_word(hand, result, tint, palette))
        if self.stage.scene:
            area = Region(0, 0, (surface.width - 1) // 2, 1)
            self._status(surface, area, area.translate((area.width, 0)), plates, _seat_of(beat))
        draw_list(surface, 1, lines, palette)

    def _status(
        self, surface: Surface, words: Region, bar: Region, plates: list[Plate], mover: int | None
    ) -> None:
        """Whose turn it is or that bets are open, and for how long."""
        scene, palette = self.stage.scene, self.palette
        assert scene
        if mover is not None:
            said = "Your turn" if plates[mover].own else f"{plates[mover].name}'s turn"
        elif self.stage.flying:
            said = "Dealing"
        else:
            said = "Bets close in" if self._time_left else "Bets are open"
        surface.name(words.x, words.y, said, words.width, palette.gold, bold=True)
        # The scene is ahead of a flying play, and its timer would tell whether the round goes on.
        if self._time_left and not self.stage.flying:
            whole = self.pace.betting if scene.began is None else Turns.turn
            crowd.timer(surface, palette, bar, "", self._time_left, whole)

    def _notice(
        self, surface: Surface, area: Region, plates: list[Plate], mover: int | None
    ) -> None:
        palette, roomy = self.palette, area.height >= 9
        surface.fill(*area, palette.background)
        area = area.shrink((roomy, 1, roomy, 1))
        self._status(surface, area, area.translate((0, 1)), plates, mover)
        count = self._headcount
        count = count if len(count) <= area.width else count.rpartition("· ")[2]
        surface.text(area.x, area.y + 2 + roomy, count, palette.muted)
        y = area.bottom - 1
        for age, play in enumerate(islice(results(self.stage), max(0, (area.width + 1) // 3))):
            assert isinstance(play.view, BlackjackView)
            points = total(play.view.dealer)
            said = "BJ" if is_blackjack(play.view.dealer) else f"{points:>2}"
            ink = palette.win if points > BEST else palette.text
            surface.text(area.x, y - 1, "Dealer had", palette.muted)
            surface.text(area.x + 3 * age, y, said, ink, palette.surface, bold=True)
            self._link(Region(area.x + 3 * age, y, 2, 1), play)


@lru_cache(128)
def _beats(last: Dealt | None, play: Dealt) -> list[Beat]:
    return list(beats(_movers_view(last) if last else None, _movers_view(play)))


def _movers_view(play: Dealt) -> BlackjackView:
    """Only that one says whether insurance is still on offer."""
    view = next((each.view for each in play.punters if each.view.legal), play.view)
    assert isinstance(view, BlackjackView)
    return view


def _seat_of(beat: Beat) -> int | None:
    return None if beat.turn is None else beat.hands[beat.turn].seat


def _places(beat: Beat, view: BlackjackView) -> list[int]:
    held = (place for hand in beat.hands for place in hand.places[: len(hand.cards)])
    return [*held, *view.dealer_places[: len(beat.dealer)]]


def _prompt(decision: Decision) -> str:
    view = decision.view
    if not isinstance(view, BlackjackView) or view.turn is None:
        return ""
    if view.legal:
        return blackjack.TABLE.prompt(decision)
    return f"Seat {view.hands[view.turn].seat + 1} is deciding. Each move has {Turns.turn} seconds."


TABLE = replace(
    blackjack.TABLE,
    board=LiveBlackjackBoard,
    verb="Bet",
    invitation=lambda params: "The # by each card is its place in the shoe. Press space to bet.",
    moves=(*blackjack.TABLE.moves, WITHDRAWAL),
    prompt=_prompt,
    auto=False,
)
