"""Lesson 6: a seed pair, a hash chain, and a Hold'em hand that is rigged and still verifies."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tui_casino.fair.chain import follow
from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.game import Seat
from tui_casino.games.poker.deck import Dealt
from tui_casino.games.poker.holdem import HOLDEM, USUAL_BUY_IN, HoldemParams
from tui_casino.games.poker.moves import ALLIN, CALL
from tui_casino.games.receipt import Company
from tui_casino.games.round import Move, Round, replay
from tui_casino.games.schemes import on_a_pair
from tui_casino.ui.art.cards import HUGE, LARGE, MEDIUM, SMALL, Size, draw_card
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Desk, Exhibit, zoom_of
from tui_casino.ui.lessons.figures import draw_panel, fingerprint
from tui_casino.ui.lessons.roll import DICE
from tui_casino.verify.check import Part, Verdict, check
from tui_casino.verify.record import Play, Record

PAIRED_DICE = on_a_pair(DICE) or DICE
MOST_BETS, LINKS = 8, 5
HEADS_UP = HoldemParams(players=2)
FIRST_DECK, RIGGED_DECK, DECKS_AT_ONCE = 7_038_000, 7_041_798, 25
CHECKS: dict[Part, str] = {
    "commitment": "seed matches its commitment",
    "outcome": "cards",
    "payout": "payout",
}


class Pair(Exhibit):
    keys, lasts = {"space": "Bet", "r": "Rotate"}, 0.8
    grows = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rotations = 0
        self._begin()

    def _begin(self) -> None:
        self.server, self.client = commit(self.desk.fresh_seed()), self.desk.fresh_seed()
        self.bets: list[Record] = []
        self.holds: list[bool] = []

    @property
    def done(self) -> bool:
        return self.rotations > 0

    @property
    def caption(self) -> str:
        if self.holds:
            return "Now every bet can be checked. This seed is spent: space begins a new pair."
        if self.bets:
            return "None of these can be checked yet. Press r to rotate."
        return "Press space to bet."

    def press(self, key: str) -> None:
        if key == "r":
            self.holds = [check(bet).status == "ok" for bet in self.bets]
            self.rotations += bool(self.holds)
            return
        if self.holds:
            self._begin()
        if len(self.bets) < MOST_BETS:
            seeds, params = (
                Seeds(self.server, self.client, len(self.bets)),
                PAIRED_DICE.params_type(),
            )
            claim = asdict(PAIRED_DICE.draw(PAIRED_DICE.stream(seeds), params))
            self.bets.append(Record(PAIRED_DICE, seeds, commit(self.server), params, claim))

    def paint(self, surface: Surface, palette: Palette) -> None:
        draw_panel(surface, 2, 1, 22, 14, "One commitment", palette.muted)
        surface.paste(5, 3, fingerprint(commit(self.server), 16, palette))
        surface.text(5, 12, f"hash {commit(self.server)[:10]}…", palette.text)
        seed = f"{self.server[:10]}…" if self.holds else "░░ sealed ░"
        surface.text(5, 13, f"seed {seed}", palette.gold, bold=True)
        for nonce in range(MOST_BETS):
            x, y = 26 + nonce % 4 * 13, 1 + nonce // 4 * 7
            if nonce >= len(self.bets):
                draw_panel(surface, x, y, 13, 7, "", palette.line)
                continue
            mark, ink = "? unproven", palette.gold
            if self.holds and nonce < self.progress * len(self.bets):
                mark, ink = ("✓ holds", palette.win) if self.holds[nonce] else ("✗", palette.lose)
            elif not self.holds and nonce == len(self.bets) - 1:
                x = round(5 + (x - 5) * ease_out(2 * self.progress))
            surface.fill(x, y, 13, 7, palette.background)
            draw_panel(surface, x, y, 13, 7, f"nonce {nonce}", ink)
            surface.label(
                x + 6, y + 2, f"{self.bets[nonce].claim['roll']}", palette.text, bold=True
            )
            surface.label(x + 6, y + 4, mark, ink, bold=True)


class Chain(Exhibit):
    keys, lasts, played = {"space": "Play a round"}, 0.9, 0
    grows = False

    @property
    def done(self) -> bool:
        return self.played >= LINKS - 1

    @property
    def caption(self) -> str:
        if self.done:
            return "No link was changed. But how many chains did the house try first?"
        return "Press space to play the next round."

    def press(self, key: str) -> None:
        self.played = (self.played + 1) % LINKS

    def paint(self, surface: Surface, palette: Palette) -> None:
        surface.label(40, 1, f"◀{'─' * 16} made in this order, in secret {'─' * 16}", palette.muted)
        surface.label(40, 14, f"{'─' * 21} played in this order {'─' * 21}▶", palette.gold)
        for at in range(LINKS):
            x, link = 1 + 16 * at, follow(FIXED_SEED, LINKS - 1 - at)
            ink = palette.gold if at == self.played else palette.muted
            draw_panel(surface, x, 3, 14, 8, f"Round {at}" if at else "Public", ink)
            if at > self.played:
                for line in range(4, 9):
                    surface.text(x + 2, line, "░" * 10, palette.line)
                surface.label(x + 7, 9, "sealed", palette.muted)
                continue
            surface.paste(x + 2, 4, fingerprint(link, 10, palette))
            surface.text(x + 2, 9, f"{link[:9]}…", palette.text)
            if at:
                arrived = at < self.played or not self.moving
                surface.text(x - 2, 6, "◀─", palette.win if arrived else palette.gold)
                surface.text(x - 7, 11, "╰─ SHA-256 ─╯", palette.muted)
                surface.label(x - 1, 12, "✓ matches" * arrived, palette.win, bold=True)
        if self.played and self.moving:
            x = 3 + 16 * self.played - round(16 * ease_out(self.progress))
            hashed = commit(follow(FIXED_SEED, LINKS - 1 - self.played))
            surface.paste(x, 4, fingerprint(hashed, 10, palette))


def deal(seed: int) -> Dealt:
    return HOLDEM.draw(HOLDEM.stream(Seeds(str(seed), "", 0)), HEADS_UP)


def is_a_trap(dealt: Dealt) -> bool:
    return [card[0] for hand in dealt.hands for card in hand] == list("KKAA")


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
    keys, seed = {"space": "Search"}, FIRST_DECK

    @property
    def done(self) -> bool:
        return is_a_trap(deal(self.seed))

    @property
    def caption(self) -> str:
        if self.done:
            return f"Found, after {self.seed - FIRST_DECK:,} seeds. Only now does the house commit."
        return f"{self.seed - FIRST_DECK:,} thrown away…" if self.job else "Press space to search."

    def press(self, key: str) -> None:
        self.seed, self.job = FIRST_DECK, self._search()

    def _search(self) -> Iterator[None]:
        while not self.done:
            self.seed += 1
            if self.seed % DECKS_AT_ONCE == 0:
                yield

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
            return "You hold kings, and the house is all in. Press space to call."
        return "You call…" if self.moving else "You lose everything, and every check passes."

    def press(self, key: str) -> None:
        self.verdict = all_in(RIGGED_DECK)

    def paint(self, surface: Surface, palette: Palette) -> None:
        dealt, beat = deal(RIGGED_DECK), 10 * self.progress * self.done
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


EXHIBITS = Pair, Chain, Search, Showdown
