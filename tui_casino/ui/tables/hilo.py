"""Hi-Lo: the next card slides off the deck and turns, and a pawn moves on the stairs of ranks."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod, sin, tau
from typing import NamedTuple, TypeAlias

from textual import events
from textual.geometry import Region

from tui_casino.games.cards import RANKS, Card, Cards, card_name
from tui_casino.games.credits import percent, times
from tui_casino.games.game import NoParams
from tui_casino.games.hilo import CALLS, HIGHER, LOWER, SAME, SKIP, HiLo, call_name, winning_ranks
from tui_casino.games.ladder import LadderView, Step, multiplier_at
from tui_casino.strategy.tactics import likeliest
from tui_casino.ui.art import font
from tui_casino.ui.art.cards import draw_card, draw_place
from tui_casino.ui.art.figures import sparks
from tui_casino.ui.art.motion import clamp, ease_out
from tui_casino.ui.art.palette import Colour, Palette, blend, lamplit
from tui_casino.ui.art.surface import Surface, middle_of
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.board import Board
from tui_casino.ui.tables.hilo_run import MARKS, draw_run, tint_of
from tui_casino.ui.tables.hilo_stage import (
    Layout,
    backdrop,
    draw_pawn,
    draw_stairs,
    draw_step,
)
from tui_casino.ui.tables.offers import Decision
from tui_casino.ui.tables.registry import art_of
from tui_casino.ui.tables.table import CASH_OUT, Key, LadderTable, steps_setting
from tui_casino.ui.tables.verdicts import cheer

FLIGHT, SUSPENSE = 0.55, 0.25
"""Seconds for a card to come, and how much longer it stays face down after a call."""
KEYS = (
    Key("h", HIGHER, "Higher"),
    Key("l", LOWER, "Lower"),
    Key("e", SAME, "Same"),
    Key("s", SKIP, "Skip"),
)
REMINDERS = {HIGHER: "Kings are high", LOWER: "Aces are low"}

Called: TypeAlias = Play[NoParams, Cards]


class Question(NamedTuple):
    """What the panels and the stairs are about."""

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
    linger = 1.3

    @property
    def paper(self) -> Colour:
        return self.palette.velvet

    def flight(self, play: Called) -> float:
        return FLIGHT + SUSPENSE * _is_call(play)

    def main_move(self, funds: int) -> str:
        assert self.stage.shown
        return likeliest(_view(self.stage.shown))

    def on_click(self, event: events.Click) -> None:
        places, calls = Layout.fit(*self.size), _question(self.stage.shown).calls
        for box, call in zip((places.deck, *places.panels), (SKIP, *calls), strict=True):
            if box.contains(event.x, event.y):
                self.post_message(self.Moved(call))

    def paint(self, surface: Surface) -> None:
        places, palette, play = Layout.fit(*self.size), self.palette, self.stage.shown
        flying = self.stage.flying[0] if self.stage.flying else None
        if flying and not flying.view.moves:
            play = None
        call = flying.view.moves[-1] if flying and flying.view.moves else None
        surface.paste(0, 0, self._still(play, call, places, palette))
        if flying:
            self._dealing(surface, places, flying)
        elif play:
            self._upshot(surface, places, play, clamp((self.now() - play.lands) / self.linger))

    @cached_property
    def _still(self) -> Callable[[Called | None, str | None, Layout, Palette], Surface]:
        """Each board keeps its own, as no two players share a round."""
        return lru_cache(1)(_still)

    def _dealing(self, surface: Surface, places: Layout, play: Called) -> None:
        deck, spared, left = places.deck, _spared(play), play.lands - self.now()
        seconds, lit = self.flight(play) - left, self.lit
        x = deck.x + (0 if spared else round((places.showing.x - deck.x) * ease_out(seconds / 0.3)))
        card, turned = spared or _view(play).seen[-1], clamp(1 - left / 0.25)
        draw_card(surface, x, deck.y, card, places.card, self.palette, turned)
        if _is_call(play):  # A light runs up and down the stairs, the same whatever is coming.
            rank = card[0] if turned > 0.5 else RANKS[round(6 + 6 * sin(1.5 * tau * seconds))]
            draw_step(surface, places.stairs, rank, lit.white, lit)

    def _upshot(self, surface: Surface, places: Layout, play: Called, progress: float) -> None:
        view, card, lit = _view(play), places.showing, self.lit
        if view.payout:
            cheer(surface, surface.width // 2, card.y + card.height // 2, view, progress, lit)
        elif _is_call(play) and not view.fell:
            foot = 2 * (card.y + card.height)
            for x in card.x, card.x + card.width:
                sparks(surface, x, foot, card.width / 2, 2.5 * progress, (lit.win, lit.gold), x)


def _is_call(play: Called) -> bool:
    return play.view.moves[-1:] in ((HIGHER,), (LOWER,), (SAME,))


def _view(play: Called) -> LadderView[NoParams]:
    assert isinstance(play.view, LadderView)
    return play.view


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


def _still(play: Called | None, called: str | None, places: Layout, palette: Palette) -> Surface:
    """All but the card that is on its way."""
    scene = backdrop(places, palette)
    surface, question = Surface(scene.width, scene.height, palette.sky), _question(play)
    surface.paste(0, 0, scene)
    _cards(surface, places, play, palette)
    view = _view(play) if play else None
    if view and question.answer:
        called = view.moves[-1]
    for box, call in zip(places.panels, question.calls, strict=True):
        surface.paste(box.x, box.y, _panel(box, call, call == called, question, palette))
    lit, (card, _, answer) = lamplit(palette), question
    winners = winning_ranks(card[0]) if card else {}
    tints = {rank: tint_of(call, lit) for call in question.calls for rank in winners.get(call, "")}
    draw_stairs(surface, places.stairs, tints, lit)
    if answer:
        draw_step(surface, places.stairs, answer[0], lit.white, lit)
    if card:
        draw_pawn(surface, places.stairs, card[0], palette)
    draw_run(surface, places.run, view, palette)
    return surface


def _cards(surface: Surface, places: Layout, play: Called | None, palette: Palette) -> None:
    """The deck and the card that shows, with a word over each, and one on the call under it."""
    deck, showing, paper = places.deck, places.showing, palette.background
    spared = _spared(play) if play else None
    draw_card(surface, deck.x, deck.y, spared, places.card, palette)
    if play is None:
        surface.fill(*showing, palette.velvet)
        draw_place(surface, showing.x, showing.y, places.card, palette.gold)
        surface.label(
            middle_of(showing), showing.y + showing.height // 2, "?", palette.gold, bold=True
        )
        return
    view = _view(play)
    if spared:
        surface.label(middle_of(deck), deck.y - 1, "would have come", palette.gold, paper)
    elif SKIP in view.legal:
        surface.label(middle_of(deck), deck.y - 1, f" {MARKS[SKIP]} Skip (s) ", palette.text, paper)
    draw_card(surface, showing.x, showing.y, view.seen[-1], places.card, palette)
    surface.label(
        middle_of(showing), showing.y - 1, f" card {len(view.seen)} ", palette.text, paper
    )
    if view.risked:
        words, tint = (
            ("✗ wrong", palette.lose) if view.fell else (times(view.multiplier), palette.win)
        )
        line, text = showing.y + showing.height, words.center(showing.width)
        surface.label(middle_of(showing), line, text, palette.on_bright, tint, bold=True)


def _panel(box: Region, call: str, chosen: bool, question: Question, palette: Palette) -> Surface:
    (card, steps, answer), lit = question, lamplit(palette)
    tint, wins = tint_of(call, lit), card and answer and answer[0] in winning_ranks(card[0])[call]
    body = lit.surface if lit.stark else blend(lit.black, tint, 0.25)
    if chosen:
        body = lit.lose if answer and not wins else tint
    ink, accent = (lit.on_bright,) * 2 if chosen else (lit.text, tint)
    surface, roomy = Surface(box.width, box.height, body), box.height > 2
    name = (call_name(card, call) if card else call).upper()
    key = next(key.key for key in KEYS if key.name == call)
    note = ("✓" if wins else "✗") if answer else f"({key})"
    chance = f"{percent(steps[call].chance)}{' chance' * roomy}" if steps else REMINDERS[call]
    figure = times(steps[call].multiplier) if steps else ""
    if roomy:
        art_of("hilo")[call].draw(surface, 1, 1, {"#": accent})
        surface.text(11, 1, f"{name} {note}", ink, bold=True)
        surface.text(11, 3, chance, ink)
        if figure:
            font.write_within(surface, Region(30, 1, box.width - 31, 3), figure, accent)
    else:
        surface.text(1, 0, MARKS[call], accent, bold=True)
        surface.text(3, 0, name, ink, bold=True)
        surface.text(box.width - 1 - len(note), 0, note, ink, bold=True)
        surface.text(3, 1, chance, ink)
        surface.text(box.width - 1 - len(figure), 1, figure, ink, bold=True)
    return surface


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
    invitation=lambda params: "Will the next card be higher or lower? Press space to deal.",
    moves=(*KEYS, CASH_OUT),
    prompt=_prompt,
    informed=True,
    plan=(steps_setting("Calls", CALLS),),
)
