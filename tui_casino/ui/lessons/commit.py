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
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Desk, Exhibit
from tui_casino.ui.lessons.figures import BITS, bits_of, draw_entry, draw_panel, fingerprint
from tui_casino.ui.tables.coinflip import GAME, draw_coin

CALLS = 3
PINS, AT_ONCE = 10_000, 100
SHORT_SEED = "7294"


def toss(server_seed: str) -> str:
    return GAME.draw(Stream(Seeds(server_seed, "", 0)), NoParams()).sides[0]


class Calling(Exhibit):
    keys, lasts = {"h": "Heads", "t": "Tails"}, 0.9

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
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
        return commit(self.desk.fresh_seed())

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
        draw_coin(surface, 40, 14 - 6 * lift, 12.5 - 5 * lift, abs(facing), side, palette)
        landed = self.calls[: len(self.calls) - self.moving][-12:]
        left = 41 - 3 * max(CALLS, len(landed))
        for at in range(max(CALLS, len(landed))):
            text, ink, paper = "  ·  ", palette.muted, palette.background
            if at < len(landed):
                won = landed[at][0] == landed[at][1]
                text, ink = f" {'✓' if won else '✗'} {landed[at][1][0].upper()} ", palette.on_bright
                paper = palette.win if won else palette.lose
            surface.text(left + 6 * at, 14, text, ink, paper, bold=True)


class Uncommitted(Calling):
    tried: tuple[str, ...] = ()

    @property
    def remark(self) -> str:
        return "It chose its seed after you called." if self.done else super().remark

    def seed_for(self, call: str) -> str:
        self.tried = (self.new_seed(),)
        while toss(self.tried[-1]) == call:
            self.tried += (self.new_seed(),)
        return self.tried[-1]

    def paint(self, surface: Surface, palette: Palette) -> None:
        draw_panel(surface, 2, 1, 22, 12, "Before your call", palette.muted)
        surface.label(13, 6, "“Trust me.”", palette.text, bold=True)
        draw_panel(surface, 57, 1, 22, 12, "Behind the table", palette.muted)
        if not (self.done and self.landed):
            surface.label(68, 6, "You cannot see.", palette.muted)
        else:
            surface.text(59, 3, "Seeds that it tried", palette.muted)
            for line, seed in enumerate(self.tried[-7:], 5):
                kept = seed == self.tried[-1]
                text = f"{seed[:5]}… {toss(seed)} {'keep' if kept else 'drop'}"
                surface.text(59, line, text, palette.lose if kept else palette.text, bold=kept)
        super().paint(surface, palette)


class Committed(Calling):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.seed, self.waiting = "", self.new_seed()

    @property
    def remark(self) -> str:
        return "✓ The seed is the one that was sealed."

    def seed_for(self, call: str) -> str:
        self.seed, self.waiting = self.waiting, self.new_seed()
        return self.seed

    def paint(self, surface: Surface, palette: Palette) -> None:
        digest = commit(self.seed or self.waiting)
        draw_panel(surface, 2, 1, 22, 12, "Before your call", palette.muted)
        surface.paste(5, 2, fingerprint(digest, 16, palette))
        surface.text(5, 10, "the commitment", palette.muted)
        surface.text(5, 11, f"hash {digest[:10]}…", palette.text)
        draw_panel(surface, 57, 1, 22, 12, "After the toss", palette.muted)
        if self.landed:
            surface.paste(60, 2, fingerprint(digest, 16, palette))
            surface.text(60, 10, f"seed {self.seed[:10]}…", palette.gold)
            surface.text(60, 11, f"hash {digest[:10]}… ✓", palette.win)
        else:
            surface.label(68, 6, "The seed is sealed.", palette.muted)
        if self.calls:
            surface.text(3, 13, f"Next {commit(self.waiting)[:10]}…", palette.muted)
        super().paint(surface, palette)


class Avalanche(Exhibit):
    takes_text, lasts = True, 0.5

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.text = self.before = "lucky seven"
        self.edits = 0

    @property
    def done(self) -> bool:
        return self.edits > 0

    @property
    def caption(self) -> str:
        if not self.edits:
            return "Type a letter, or delete one."
        pairs = zip(bits_of(commit(self.before)), bits_of(commit(self.desk.text)), strict=True)
        return f"One key flipped {sum(old != new for old, new in pairs)} of the {BITS} bits."

    def press(self, key: str) -> None:
        self.before, self.edits = self.desk.text, self.edits + 1
        self.desk.type(key)

    def paint(self, surface: Surface, palette: Palette) -> None:
        old, new = commit(self.before), commit(self.desk.text)
        draw_entry(surface, 8, 1, "Seed", self.desk.text, palette)
        surface.text(8, 3, "↓ SHA-256", palette.muted)
        surface.text(47, 3, "██ flipped", palette.gold)
        surface.text(60, 3, "▒▒ unchanged", palette.muted)
        surface.fill(7, 4, 66, 10, palette.background)
        for at, (was, now) in enumerate(zip(bits_of(old), bits_of(new), strict=True)):
            flipped = was != now and scatter(at) <= self.progress
            text = ("██" if flipped else "▒▒") if was != flipped else "· "
            surface.text(
                8 + 2 * (at % 32), 5 + at // 32, text, palette.gold if flipped else palette.muted
            )
        for at, (then, digit) in enumerate(zip(old, new, strict=True)):
            surface.text(8 + at, 14, digit, palette.text if then == digit else palette.gold)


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
        ink = palette.win if self.cracked else palette.muted
        for x, title, seed in (2, "The commitment", self.seed), (57, "Your guess", self.guess):
            draw_panel(surface, x, 1, 22, 11, title, ink)
            surface.paste(x + 3, 2, fingerprint(commit(seed), 16, palette))
            surface.text(x + 3, 10, f"hash {commit(seed)[:10]}…", palette.text)
        digits = palette.win if self.cracked else palette.gold
        font.write(surface, 8, self.guess[-4:], 1, digits, blend(digits, palette.fire, 0.5))
        surface.label(40, 9, "✓ the same hash" if self.cracked else "≠", ink, bold=True)
        share = self.tries / self.seeds
        surface.text(2, 13, "░" * 77, palette.line)
        surface.text(2, 13, "█" * round(77 * share), digits)
        figure = f"{100 * share:.0f}" if share > 0.005 or not share else f"{100 * share:.74f}"
        surface.label(40, 14, f"{figure}%", palette.text)
        surface.label(40, 15, "of all possible seeds", palette.muted)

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
