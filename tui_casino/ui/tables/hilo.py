"""Hi-Lo: the next card slides off the deck and turns, between two calls and a ruler of ranks."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from textual import events

from tui_casino.games.cards import RANKS, Card, Cards, card_name, rank_name
from tui_casino.games.credits import percent, times
from tui_casino.games.game import NoParams
from tui_casino.games.hilo import CALLS, HIGHER, LOWER, SAME, SKIP, HiLo, call_name, winning_ranks
from tui_casino.games.ladder import LadderView, Step, multiplier_at
from tui_casino.strategy.tactics import likeliest
from tui_casino.ui.art import font
from tui_casino.ui.art.cards import HUGE, LARGE, Size, draw_card, draw_place
from tui_casino.ui.art.fan import Box
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Colour, Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.hilo_run import MARKS, draw_run, tint_of
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import CASH_OUT, Key, LadderTable, steps_setting

FLIGHT = 0.55
KEYS = (
    Key("h", HIGHER, "Higher"),
    Key("l", LOWER, "Lower"),
    Key("e", SAME, "Same"),
    Key("s", SKIP, "Skip"),
)
REMINDERS = {HIGHER: "Kings are high", LOWER: "Aces are low"}

Called: TypeAlias = Play[NoParams, Cards]


class Layout(NamedTuple):
    card: Size
    deck: Box
    showing: Box
    panels: tuple[Box, Box]
    """The ruler lies between them."""
    run: Box

    @classmethod
    def fit(cls, width: int, height: int) -> "Layout":
        card = HUGE if width >= 98 and height >= 27 else LARGE
        tall = card.height + 2 + (card == HUGE)
        top = max(0, min((height - tall - 6) // 4, (height - tall - 11) // 2 + 1))
        wide = max(26, min(width - 2 * card.width - 8, 52) // 13 * 13)
        gap = max(1, (width - 2 * card.width - wide) // 4)
        deck, showing = (Box(gap + n * (card.width + gap), top + 1, *card[:2]) for n in (0, 1))
        left, each = showing.x + card.width + gap, (tall - 3) // 2
        panels = Box(left, top, wide, each), Box(left, top + each + 3, wide, each)
        return cls(card, deck, showing, panels, Box(0, top + tall, width, height - top - tall))


class Question(NamedTuple):
    """What the panels and the ruler are about."""

    card: Card | None = None
    steps: dict[str, Step] | None = None
    answer: Card | None = None
    """The card that came, or would have, once the round is over."""

    @property
    def calls(self) -> tuple[str, str]:
        """For the upper panel and the lower."""
        upper, lower = (c if not self.steps or c in self.steps else SAME for c in (HIGHER, LOWER))
        return upper, lower


class HiLoBoard(Board[NoParams, Cards]):
    linger = 0.45

    @property
    def paper(self) -> Colour:
        return _velvet(self.palette)

    def flight(self, play: Called) -> float:
        return FLIGHT

    def main_move(self, funds: int) -> str:
        assert self.stage.shown
        return likeliest(_view(self.stage.shown))

    def on_click(self, event: events.Click) -> None:
        places, calls = Layout.fit(*self.size), _question(self.stage.shown).calls
        for box, call in zip((places.deck, *places.panels), (SKIP, *calls), strict=True):
            if box.holds(event.x, event.y):
                self.post_message(self.Moved(call))

    def paint(self, surface: Surface) -> None:
        places, palette, play = Layout.fit(*self.size), self.palette, self.stage.shown
        flying = self.stage.flying[0] if self.stage.flying else None
        if flying and not flying.view.moves:
            play = None
        call = flying.view.moves[-1] if flying and flying.view.moves else None
        surface.paste(0, 0, _still(play, call, *self.size, palette))
        deck, showing = places.deck, places.showing
        if play:
            since = min(self.now() - play.lands, self.linger) / self.linger
            self._verdict(surface, showing, _view(play), 1 if flying else since)
        if flying:
            progress = clamp((self.now() - flying.starts) / FLIGHT)
            spared = _spared(flying)
            x = deck.x + (0 if spared else round((showing.x - deck.x) * ease_out(progress * 1.4)))
            card, turned = spared or _view(flying).seen[-1], clamp(progress * 2 - 0.9)
            draw_card(surface, x, deck.y, card, places.card, palette, turned)

    def _verdict(self, surface: Surface, card: Box, view: LadderView[NoParams], age: float) -> None:
        """Under the card, a word on the call that brought it, which flares and settles."""
        palette = self.palette
        if view.risked:
            words = "✗ wrong" if view.fell else times(view.multiplier)
            tint = blend(palette.text, palette.lose if view.fell else palette.win, 2 * age)
            line, text = card.y + card.height, words.center(card.width)
            surface.label(card.middle, line, text, palette.on_bright, tint, bold=True)


def _view(play: Called) -> LadderView[NoParams]:
    assert isinstance(play.view, LadderView)
    return play.view


def _velvet(palette: Palette) -> Colour:
    return palette.sky if palette.sky == palette.felt else blend(palette.sky, palette.lose, 0.15)


def _spared(play: Called) -> Card | None:
    """The card that would have come, if the player cashed out."""
    view = _view(play)
    stopped = len(view.moves) > len(view.risked)
    return play.outcome.cards[len(view.seen)] if play.outcome and stopped else None


def _question(play: Called | None) -> Question:
    if play is None:
        return Question()
    view = _view(play)
    cards = (*view.seen, spared) if (spared := _spared(play)) else view.seen
    if view.payout is None or len(cards) < 2:
        return Question(cards[-1], dict(view.steps))
    # A finished round offers nothing, so its last offer is worked out again.
    so_far = prod(view.risked[: len(cards) - 2], start=Fraction(1))
    chances = HiLo().steps(view.params, Cards(cards[-2:]), ())
    steps = {call: Step(chance, multiplier_at(so_far * chance)) for call, chance in chances.items()}
    return Question(cards[-2], steps, cards[-1])


@lru_cache(8)
def _still(
    play: Called | None, called: str | None, width: int, height: int, palette: Palette
) -> Surface:
    """All but the card that is on its way."""
    surface, places = Surface(width, height, paper := _velvet(palette)), Layout.fit(width, height)
    deck, showing, question = places.deck, places.showing, _question(play)
    view, spared = (_view(play), _spared(play)) if play else (None, None)

    draw_card(surface, deck.x, deck.y, spared, places.card, palette)
    surface.box(deck.x + 1, 2 * (deck.y + deck.height), deck.width - 2, 1, palette.steel)
    if spared:
        surface.label(deck.middle, deck.y - 1, "would have come", palette.gold)
    elif view and SKIP in view.legal:
        surface.label(deck.middle, deck.y - 1, f"{MARKS[SKIP]} Skip (s)", palette.muted)
    if view:
        draw_card(surface, showing.x, showing.y, view.seen[-1], places.card, palette)
        surface.label(showing.middle, showing.y - 1, f"card {len(view.seen)}", palette.muted)
    else:
        draw_place(surface, showing.x, showing.y, places.card, palette.muted)
        surface.label(showing.middle, showing.y + showing.height // 2, "?", palette.muted)

    if view and question.answer:
        called = view.moves[-1]
    for box, call in zip(places.panels, question.calls, strict=True):
        surface.paste(box.x, box.y, _panel(box, call, call == called, question, palette))
    _ruler(surface, places.panels[0], question, palette)
    if places.run.height > 0:
        run = Surface(*places.run[2:], blend(paper, palette.background, 0.5))
        draw_run(run, view, palette)
        surface.paste(*places.run[:2], run)
    return surface


def _panel(box: Box, call: str, lit: bool, question: Question, palette: Palette) -> Surface:
    (card, steps, answer), tint, paper = question, tint_of(call, palette), _velvet(palette)
    wins = card and answer and answer[0] in winning_ranks(card[0])[call]
    # Sixteen colours have no dark shades, so there a panel is set off by its edges.
    plain = paper == palette.background
    body = paper if plain else blend(paper, tint, 0.25)
    if lit:
        body = palette.lose if answer and not wins else tint
    ink, accent = (palette.on_bright,) * 2 if lit else (palette.text, tint)
    surface, roomy = Surface(box.width, box.height, body), box.height > 4
    for y in (0, 2 * box.height - 1) if plain or not roomy else ():
        surface.box(0, y, box.width, 1, tint if plain else paper)

    name = (call_name(card, call) if card else call).upper()
    key = next(key.key for key in KEYS if key.name == call)
    note = ("✓" if wins else "✗") if answer else f"({key})"
    margin, right = 1 + roomy, box.width - 1 - roomy
    surface.text(margin, 1, MARKS[call], accent, bold=True)
    surface.text(margin + 2, 1, name, ink, bold=True)
    surface.text(right - len(note), 1, note, ink, bold=bool(answer))
    chance, figure = "", ""
    if steps:
        chance, figure = percent(steps[call].chance), times(steps[call].multiplier)
    reminder = "" if steps else REMINDERS[call]
    if not roomy:
        surface.text(margin + 2, 2, chance or reminder, ink)
        surface.text(right - len(figure), 2, figure, ink, bold=True)
        return surface
    art_of("hilo")[call].draw(surface, margin, 6, {"#": accent})
    surface.text(right - len(note) - 3 - len(chance) - 7, 1, chance and f"{chance} chance", ink)
    digits = Surface(box.width - 13, 4, body)
    if figure and font.width_of(figure.replace(",", "")) <= digits.width:
        font.write(digits, 1, figure.replace(",", ""), 1, ink, blend(ink, accent, 0.5))
    else:
        digits.label(digits.width // 2, 2, figure or reminder, ink, bold=True)
    surface.paste(12, 3, digits)
    return surface


def _ruler(surface: Surface, panel: Box, question: Question, palette: Palette) -> None:
    """Every rank, with a mark towards each panel whose call it wins."""
    (card, _, answer), line, pitch = question, panel.y + panel.height + 1, panel.width // len(RANKS)
    winners = winning_ranks(card[0]) if card else {}
    for index, rank in enumerate(RANKS):
        name = rank_name(rank)
        # Where ranks are two cells apart, those after the 10 move over to make room for it.
        x = panel.x + index * pitch + (index > 9 if pitch == 2 else 1)
        calls = [call for call in question.calls if rank in winners.get(call, "")]
        for call in calls:
            y = line + (1 if question.calls.index(call) else -1)
            surface.text(x, y, MARKS[call], tint_of(call, palette))
        if answer and rank == answer[0]:
            surface.text(x - 1, line, f"[{name}]", palette.text, bold=True)
        elif card and rank == card[0]:
            surface.text(x, line, name, palette.black, palette.white, bold=True)
        else:
            surface.text(x, line, name, tint_of(calls[0] if calls else SKIP, palette), bold=True)


def _prompt(decision: Decision) -> str:
    view = decision.view
    assert isinstance(view, LadderView)
    card = view.seen[-1]
    offers = (
        f"{call_name(card, call)} {percent(step.chance)} {times(step.multiplier)}"
        for call, step in view.steps.items()
        if call != SKIP
    )
    return f"On {card_name(card)}: {', '.join(offers)}."


TABLE = LadderTable(
    HiLoBoard,
    (),
    verb="Deal",
    invitation=lambda params: "Will the next card be higher or lower? Space turns the first.",
    moves=(*KEYS, CASH_OUT),
    prompt=_prompt,
    informed=True,
    plan=(steps_setting("Calls", CALLS),),
)
