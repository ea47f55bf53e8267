"""Lesson 1: a coin with and without a commitment, a hash that changes, and a seed to crack."""

from collections.abc import Iterator
from itertools import count
from math import cos, pi, sin

from tui_casino.fair.seeds import Seeds, commit
from tui_casino.fair.stream import Stream
from tui_casino.games.coinflip import SIDES
from tui_casino.games.game import NoParams
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import scatter
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Exhibit, Notebook, zoom_of
from tui_casino.ui.lessons.figures import BITS, Wing, bits_of, draw_entry
from tui_casino.ui.tables.coinflip import GAME, draw_coin

CALLS = 3
PINS, AT_ONCE = 10_000, 100
SHORT_SEED = "7294"


def toss(server_seed: str) -> str:
    return GAME.draw(Stream(Seeds(server_seed, "", 0)), NoParams()).sides[0]


class Calling(Exhibit):
    keys, lasts = {"h": "Heads", "t": "Tails"}, 0.9

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.calls: list[tuple[str, str]] = []
        """Each with the side that came up."""

    @property
    def done(self) -> bool:
        return len(self.calls) >= CALLS

    @property
    def landed(self) -> bool:
        return bool(self.calls) and not self.moving

    @property
    def caption(self) -> str:
        if not self.calls:
            return "Press h for heads, or t for tails."
        call, side = self.calls[-1]
        if self.moving:
            return f"You call {call}…"
        return f"It is {side}: you {'win' if call == side else 'lose'}. {self.remark}"

    @property
    def remark(self) -> str:
        return "Call again."

    def new_seed(self) -> str:
        return commit(self.notebook.fresh_seed())

    def seed_for(self, call: str) -> str:
        raise NotImplementedError

    def press(self, key: str) -> None:
        call = self.keys[key].lower()
        self.calls.append((call, toss(self.seed_for(call))))

    def paint(self, surface: Surface, palette: Palette) -> None:
        side, facing, lift = self.calls[-1][1] if self.calls else SIDES[0], 1.0, 0.0
        if self.moving:
            facing, lift = cos(5 * pi * self.progress), sin(pi * self.progress)
            side = SIDES[facing < 0]
        zoom, middle = zoom_of(surface), surface.width // 2
        y, radius = zoom * (14 - 6 * lift), zoom * (12 - 5 * lift) + 0.5
        draw_coin(surface, middle, y, radius, abs(facing), side, palette)
        landed = self.calls[: len(self.calls) - self.moving][-12:]
        left = middle + 1 - 3 * max(CALLS, len(landed))
        for at in range(max(CALLS, len(landed))):
            text, ink, paper = "  ·  ", palette.muted, palette.background
            if at < len(landed):
                won = landed[at][0] == landed[at][1]
                text, ink = f" {'✓' if won else '✗'} {landed[at][1][0].upper()} ", palette.on_bright
                paper = palette.win if won else palette.lose
            surface.text(left + 6 * at, 14 * zoom, text, ink, paper, bold=True)


class Uncommitted(Calling):
    tried: tuple[tuple[str, bool], ...] = ()
    """Each seed that the house looked at, and whether it was the one used."""

    @property
    def remark(self) -> str:
        return "It chose its seed after you called." if self.done else super().remark

    def seed_for(self, call: str) -> str:
        while toss(seed := self.new_seed()) == call:
            self.tried += ((seed, False),)
        self.tried += ((seed, True),)
        return seed

    def paint(self, surface: Surface, palette: Palette) -> None:
        Wing(surface, False, "Before your call", palette).say("“Trust me.”")
        wing = Wing(surface, True, "Behind the table", palette)
        if self.done and self.landed:
            surface.text(wing.left, wing.top + 1, "Seeds it tried:", palette.muted)
            for line, (seed, kept) in enumerate(self.tried[-7:], wing.top + 2):
                text = f"{seed[:4]}… {toss(seed)} {'keep' if kept else 'drop'}"
                surface.text(wing.left, line, text, palette.lose if kept else palette.text)
        else:
            wing.say("You cannot see.")
        super().paint(surface, palette)


class Committed(Calling):
    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.seed, self.waiting = "", self.new_seed()

    @property
    def remark(self) -> str:
        return "✓ The seed is the one that was sealed."

    def seed_for(self, call: str) -> str:
        self.seed, self.waiting = self.waiting, self.new_seed()
        return self.seed

    def paint(self, surface: Surface, palette: Palette) -> None:
        before = Wing(surface, False, "Before your call", palette)
        before.show(self.seed or self.waiting, "the commitment")
        after = Wing(surface, True, "After the toss", palette)
        if self.landed:
            after.show(self.seed, f"seed {after.cut(self.seed)}")
        else:
            after.say("The seed is sealed.")
        if self.calls:
            waiting = f"next {before.cut(commit(self.waiting))}"
            surface.text(before.left, before.foot + 3, waiting, palette.muted)
        super().paint(surface, palette)


class Avalanche(Exhibit):
    takes_text, lasts = True, 0.5

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        notebook.text = self.before = "lucky seven"
        self.edits = 0

    @property
    def done(self) -> bool:
        return self.edits > 0

    @property
    def caption(self) -> str:
        if not self.edits:
            return "Type a letter, or delete one."
        pairs = zip(bits_of(commit(self.before)), bits_of(commit(self.notebook.text)), strict=True)
        return f"One key flipped {sum(old != new for old, new in pairs)} of the {BITS} bits."

    def press(self, key: str) -> None:
        self.before, self.edits = self.notebook.text, self.edits + 1
        self.notebook.type(key)

    def paint(self, surface: Surface, palette: Palette) -> None:
        old, new = commit(self.before), commit(self.notebook.text)
        zoom = zoom_of(surface)
        left = surface.width // 2 - 32 * zoom
        draw_entry(surface, left, zoom, "Seed", self.notebook.text, palette)
        surface.text(left, 3 * zoom, "↓ SHA-256", palette.muted)
        surface.text(left + 64 * zoom - 9, 3 * zoom, " flipped ", palette.on_bright, palette.gold)
        surface.fill(left - 1, 5 * zoom - 1, 64 * zoom + 2, 8 * zoom + 2, palette.background)
        for at, (was, now) in enumerate(zip(bits_of(old), bits_of(new), strict=True)):
            x, y = left + 2 * zoom * (at % 32), zoom * (5 + at // 32)
            if flipped := was != now and scatter(at) <= self.progress:
                surface.fill(x, y, 2 * zoom, zoom, palette.gold)
            ink = palette.on_bright if flipped else palette.muted
            surface.text(x + zoom - 1, y, "01"[was != flipped], ink, bold=flipped)
        surface.label(surface.width // 2, 14 * zoom, new, palette.text, bold=True)


class Cracking(Exhibit):
    keys, seed = {"space": "Try every seed"}, SHORT_SEED
    tries, guess = 0, "0000"

    @property
    def cracked(self) -> bool:
        return commit(self.guess) == commit(self.seed)

    @property
    def done(self) -> bool:
        return self.tries > 0 and not self.job

    @property
    def caption(self) -> str:
        if self.cracked:
            return f"Cracked in {self.tries:,} tries. The coin will be {toss(self.guess)}."
        if self.done:
            return f"No match in {self.tries:,} tries. About 10⁷⁷ seeds are left."
        return f"{self.tries:,} tried…" if self.job else "Press space to start guessing."

    def guess_at(self, number: int) -> str:
        return f"{number:04}"

    def press(self, key: str) -> None:
        self.job = self._search(commit(self.seed))

    def _search(self, commitment: str) -> Iterator[None]:
        for self.tries in count(1):
            self.guess = self.guess_at(self.tries - 1)
            if commit(self.guess) == commitment or self.tries == PINS:
                return
            if self.tries % AT_ONCE == 0:
                yield

    def paint(self, surface: Surface, palette: Palette) -> None:
        zoom, middle = zoom_of(surface), surface.width // 2
        known = f"seed {self.guess}" if self.cracked else "seed unknown"
        Wing(surface, False, "The commitment", palette).show(self.seed, known)
        note = "✓ the same hash" if self.cracked else "✗ no match"
        Wing(surface, True, "Your guess", palette).show(self.guess, note)
        ink = palette.win if self.cracked else palette.gold
        font.write(surface, 10 * zoom, self.guess[-4:], zoom, ink, blend(ink, palette.fire, 0.5))
        share, y = self.tries / self.seeds, 13 * zoom
        surface.text(2, y, "░" * (surface.width - 3), palette.line)
        surface.text(2, y, "█" * round((surface.width - 3) * share), ink)
        places = 74 if 0 < share < 1 / PINS else 0
        surface.label(middle, y + 1, f"{100 * share:.{places}f}%", palette.text)
        surface.label(middle, y + 2, "of all possible seeds", palette.muted)

    @property
    def seeds(self) -> int:
        return PINS


class CrackingInVain(Cracking):
    seed = FIXED_SEED

    @property
    def seeds(self) -> int:
        return int(16 ** len(self.seed))

    def guess_at(self, number: int) -> str:
        return f"{number:0{len(self.seed)}}"


EXHIBITS = Uncommitted, Committed, Avalanche, Cracking, CrackingInVain
