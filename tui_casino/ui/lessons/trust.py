"""Lesson 6: a seed pair, a hash chain, and a Hold'em hand that is rigged and still verifies."""

from msgspec.structs import asdict

from tui_casino.fair.chain import follow
from tui_casino.fair.seeds import Seeds, commit
from tui_casino.games.schemes import on_a_pair
from tui_casino.ui.art.motion import ease_out
from tui_casino.ui.art.palette import Palette
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Exhibit, Notebook, zoom_of
from tui_casino.ui.lessons.figures import Wing, draw_panel, fingerprint
from tui_casino.ui.lessons.roll import DICE
from tui_casino.ui.lessons.trust_rigged import Search, Showdown
from tui_casino.verify.check import check
from tui_casino.verify.record import Record

PAIRED_DICE = on_a_pair(DICE) or DICE
MOST_BETS, LINKS = 8, 5


class Pair(Exhibit):
    keys, lasts = {"space": "Bet", "r": "Rotate"}, 0.8

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.rotations = 0
        self._begin()

    def _begin(self) -> None:
        self.server, self.client = commit(self.notebook.fresh_seed()), self.notebook.fresh_seed()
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
            seeds = Seeds(self.server, self.client, len(self.bets))
            params = PAIRED_DICE.params_type()
            claim = asdict(PAIRED_DICE.draw(PAIRED_DICE.stream(seeds), params))
            self.bets.append(Record(PAIRED_DICE, seeds, commit(self.server), params, claim))

    def paint(self, surface: Surface, palette: Palette) -> None:
        wing = Wing(surface, False, "One commitment", palette)
        wing.show(self.server, f"seed {wing.cut(self.server)}" if self.holds else "seed sealed")
        zoom = wing.zoom
        width, height, left = 3 + 10 * zoom, 2 + 4 * zoom, 10 + 16 * zoom
        for nonce in range(MOST_BETS):
            x, y = left + nonce % 4 * width, wing.top - 1 + nonce // 4 * height
            if nonce >= len(self.bets):
                draw_panel(surface, x, y, width, height, "", palette.line)
                continue
            mark, ink = "? unproven", palette.gold
            if self.holds and nonce < self.progress * len(self.bets):
                mark, ink = ("✓ holds", palette.win) if self.holds[nonce] else ("✗", palette.lose)
            elif not self.holds and nonce == len(self.bets) - 1:
                x = round(wing.left + (x - wing.left) * ease_out(2 * self.progress))
            surface.fill(x, y, width, height, palette.background)
            draw_panel(surface, x, y, width, height, f"nonce {nonce}", ink)
            roll, middle = str(self.bets[nonce].claim["roll"]), x + width // 2
            surface.label(middle, y + 2 * zoom, roll, palette.text, bold=True)
            surface.label(middle, y + 3 * zoom, mark, ink, bold=True)


class Chain(Exhibit):
    keys, lasts, played = {"space": "Play a round"}, 0.9, 0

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
        zoom, middle = zoom_of(surface), surface.width // 2
        side, pitch, top = 10 * zoom, 5 + 11 * zoom, 4 * zoom
        width, foot, arm = side + 4, top + side // 2, "─" * 20 * zoom
        left = middle - (pitch * (LINKS - 1) + width) // 2
        surface.label(middle, top - 3, f"◀{arm} made in this order, in secret {arm}", palette.muted)
        surface.label(middle, foot + 5, f"{arm} played in this order {arm}▶", palette.gold)
        for at in range(LINKS):
            x, link = left + pitch * at, follow(FIXED_SEED, LINKS - 1 - at)
            ink = palette.gold if at == self.played else palette.muted
            title = f"Round {at}" if at else "Public"
            draw_panel(surface, x, top - 1, width, side // 2 + 3, title, ink)
            if at > self.played:
                for line in range(top, foot):
                    surface.text(x + 2, line, "░" * side, palette.line)
                surface.label(x + width // 2, foot, "sealed", palette.muted)
                continue
            surface.paste(x + 2, top, fingerprint(link, 10, palette, zoom))
            surface.text(x + 2, foot, f"{link[: side - 1]}…", palette.text)
            if at:
                arrived = at < self.played or not self.moving
                ink = palette.win if arrived else palette.gold
                surface.text(x - 2, top + side // 4, "◀─", ink)
                surface.text(x - 7, foot + 2, "╰─ SHA-256 ─╯", palette.muted)
                surface.label(x - 1, foot + 3, "✓ matches" * arrived, palette.win, bold=True)
        if self.played and self.moving:
            x = left + 2 + pitch * self.played - round(pitch * ease_out(self.progress))
            hashed = commit(follow(FIXED_SEED, LINKS - 1 - self.played))
            surface.paste(x, top, fingerprint(hashed, 10, palette, zoom))


EXHIBITS = Pair, Chain, Search, Showdown
