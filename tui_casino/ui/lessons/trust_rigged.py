"""The end of lesson 6: a Hold'em hand that is rigged, and still verifies."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.game import Seat
from tui_casino.games.poker.deck import Dealt
from tui_casino.games.poker.holdem import HOLDEM, USUAL_BUY_IN, HoldemParams
from tui_casino.games.poker.moves import ALLIN, CALL
from tui_casino.games.receipt import Company
from tui_casino.games.round import Move, Round, replay
from tui_casino.ui.art.cards import HUGE, LARGE, MEDIUM, SMALL, Size, draw_card
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import Exhibit, Notebook, zoom_of
from tui_casino.ui.lessons.figures import draw_panel
from tui_casino.verify.check import Part, Verdict, check
from tui_casino.verify.record import Play, Record

HEADS_UP = HoldemParams(players=2)
GOOD_RANKS, DECKS_AT_ONCE = "789TJQKA", 25
SPARE_SEED = 7_041_798
"""Kings against aces, for whoever skips the search."""
CHECKS: dict[Part, str] = {
    "commitment": "seed matches its commitment",
    "outcome": "cards",
    "payout": "payout",
}


def deal(seed: int) -> Dealt:
    return HOLDEM.draw(HOLDEM.stream(Seeds(str(seed), "", 0)), HEADS_UP)


def is_a_trap(seed: int) -> bool:
    """You hold a good pair, and the house a better one, which wins."""
    yours, same, its, again = (GOOD_RANKS.find(c[0]) for hand in deal(seed).hands for c in hand)
    if not 0 <= yours == same < its == again:
        return False
    return (view := all_in(seed).view) is not None and not view.payout


def all_in(seed: int) -> Verdict:
    """The verifier's word on the hand in which the house goes all in, and you call."""
    seeds, moves = Seeds(str(seed), "", 0), (Move(1, ALLIN), Move(0, CALL))
    outcome, state = replay(Round(HOLDEM, seeds, (Seat(USUAL_BUY_IN, HEADS_UP),) * 2, moves))
    company, view = Company(0, (USUAL_BUY_IN,) * 2, moves), state.view(0)
    play = Play(USUAL_BUY_IN, (CALL,), view.wagered, view.payout or 0, company)
    commitment = HOLDEM.commit(seeds.server, HEADS_UP)
    return check(Record(HOLDEM, seeds, commitment, HEADS_UP, asdict(outcome), play))


def draw_hands(surface: Surface, dealt: Dealt, size: Size, turned: float, palette: Palette) -> None:
    """Yours at the left edge, and at the right the house's, turned over so far."""
    width, y = 2 * size.width + 5, 2 * zoom_of(surface) - 1
    seats = (2, "You", 1.0), (surface.width - width - 2, "The house", turned)
    for (x, title, shown), hand in zip(seats, dealt.hands, strict=True):
        draw_panel(surface, x, y, width, size.height + 2, title, palette.muted)
        for at, card in enumerate(hand):
            draw_card(surface, x + 2 + (size.width + 1) * at, y + 1, card, size, palette, shown)


class Search(Exhibit):
    keys, done = {"space": "Search"}, False

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.first = self.seed = self._anywhere()

    @property
    def caption(self) -> str:
        spurned = f"{self.seed - self.first:,} thrown away"
        if self.done:
            return f"Found, with {spurned}. Only now does the house commit."
        return f"{spurned}…" if self.job else "Press space to search."

    def press(self, key: str) -> None:
        if self.done:
            self.first = self.seed = self._anywhere()
        self.done, self.job = False, self._search()

    def _anywhere(self) -> int:
        return int(commit(self.notebook.fresh_seed())[:7], 16)

    def _search(self) -> Iterator[None]:
        while not is_a_trap(self.seed):
            self.seed += 1
            if self.seed % DECKS_AT_ONCE == 0:
                yield
        self.done, self.notebook.found = True, self.seed

    def paint(self, surface: Surface, palette: Palette) -> None:
        zoom, middle = zoom_of(surface), surface.width // 2
        draw_hands(surface, deal(self.seed), HUGE if zoom > 1 else LARGE, 1, palette)
        surface.label(middle, 13 * zoom, f"seed {self.seed}", palette.text, bold=True)
        if self.done:
            commitment = HOLDEM.commit(str(self.seed), HEADS_UP)
            surface.label(middle, 14 * zoom, f"commitment {commitment}", palette.gold)


class Showdown(Exhibit):
    keys, lasts = {"space": "Call"}, 3.0
    verdict: Verdict | None = None

    @property
    def done(self) -> bool:
        return self.verdict is not None

    @property
    def caption(self) -> str:
        if not self.verdict:
            return "You hold a good pair, and the house is all in. Press space to call."
        return "You call…" if self.moving else "You lose everything, and every check passes."

    @property
    def seed(self) -> int:
        return self.notebook.found or SPARE_SEED

    def press(self, key: str) -> None:
        self.verdict = all_in(self.seed)

    def paint(self, surface: Surface, palette: Palette) -> None:
        dealt, beat = deal(self.seed), 10 * self.progress * self.done
        zoom, middle = zoom_of(surface), surface.width // 2
        own, shared = (LARGE, LARGE) if zoom > 1 else (MEDIUM, SMALL)
        draw_hands(surface, dealt, own, beat, palette)
        for at, card in enumerate(dealt.board):
            x = middle + (shared.width + 1) * (2 * at - len(dealt.board)) // 2
            draw_card(surface, x, 3 * zoom**2, card, shared, palette, beat - 1 - at)
        y = surface.height - 7
        draw_panel(surface, middle - 22, y, 44, 7, "The verifier", palette.muted)
        for at, (part, label) in enumerate(CHECKS.items()):
            mark, ink = "·", palette.muted
            if self.verdict and beat > 7 + at:
                mark, ink = ("✓", palette.win) if self.verdict.checks[part] else ("✗", palette.lose)
            surface.text(middle - 15, y + 2 + at, f"{mark} {label}", ink, bold=True)
