"""Lesson 2: one roll of the dice, from its seeds to its result."""

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import message
from tui_casino.fair.trace import Trace
from tui_casino.games.dice import Dice, DiceParams
from tui_casino.ui.art import font
from tui_casino.ui.art.motion import ease_out, scatter
from tui_casino.ui.art.palette import Palette, blend
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.lessons.exhibit import FIXED_SEED, Exhibit, Notebook, zoom_of
from tui_casino.ui.lessons.figures import draw_entry, draw_panel, fingerprint

DICE = Dice()
MIXED, WORD, NUMBER, ROLL = range(1, 5)
CAPTIONS = (
    "Press space to mix the seeds.",
    "HMAC gives 32 bytes. Press space to read them.",
    "Four bytes make a word, and Dice needs only one. Space again.",
    "The same four bytes, as one number. Space again.",
    "The remainder is the roll, in hundredths. Anyone can repeat this.",
)
SHOWN_ROLLS = 8


def rolled(client_seed: str, nonce: int = 0) -> tuple[str, Trace]:
    trace = Trace(Seeds(FIXED_SEED, client_seed, nonce))
    return str(DICE.draw(trace, DiceParams()).roll), trace


def _server_seed(zoom: int) -> str:
    return FIXED_SEED if zoom > 1 else f"{FIXED_SEED[:32]}…"


class OwnSeed(Exhibit):
    takes_text, lasts = True, 0.4

    @property
    def done(self) -> bool:
        return bool(self.notebook.text)

    @property
    def caption(self) -> str:
        return "Each key changes the roll. Enter follows this one." if self.done else "Type a seed."

    def press(self, key: str) -> None:
        self.notebook.type(key)

    def paint(self, surface: Surface, palette: Palette) -> None:
        roll, trace = rolled(self.notebook.text)
        zoom = zoom_of(surface)
        surface.text(3, 2 * zoom - 1, "The house's seed", palette.muted)
        surface.text(21, 2 * zoom - 1, _server_seed(zoom), palette.text)
        draw_entry(surface, 3, 3 * zoom, "Your client seed", self.notebook.text, palette)
        draw_panel(surface, 2, 5 * zoom, 4 + 16 * zoom, 2 + 8 * zoom, "Mixed", palette.muted)
        surface.paste(4, 5 * zoom + 1, fingerprint(trace.blocks[0].hex(), 16, palette, zoom))
        surface.text(7 + 16 * zoom, 9 * zoom, "─▶", palette.muted)
        y = 14 * zoom - 1 - round(4 * (1 - ease_out(self.progress)))
        font.write(surface, y, roll, zoom + 1, palette.gold, palette.fire, middle=16 + 36 * zoom)


class Working(Exhibit):
    keys, lasts, stage = {"space": "Step"}, 0.7, 0

    @property
    def done(self) -> bool:
        return self.stage == ROLL

    @property
    def caption(self) -> str:
        return CAPTIONS[self.stage]

    def press(self, key: str) -> None:
        self.stage = (self.stage + 1) % len(CAPTIONS)

    def _reached(self, stage: int) -> float:
        return self.progress if stage == self.stage else float(stage < self.stage)

    def paint(self, surface: Surface, palette: Palette) -> None:
        roll, trace = rolled(self.notebook.text)
        zoom, middle = zoom_of(surface), surface.width // 2
        key, box = _server_seed(zoom), middle - 2 + zoom
        for x, title, text in (
            (middle - box, "Key: the server seed", key),
            (middle, "Message: your seed, nonce, block", message(trace.seeds, 0)),
        ):
            draw_panel(surface, x, zoom - 1, box, 3, title, palette.muted)
            surface.text(x + 2, zoom, text, palette.text, bold=True)
        arm = "─" * 12 * zoom
        surface.label(middle, 2 + zoom, f"╰{arm} HMAC-SHA256 {arm}╯", palette.gold, bold=True)
        self._bytes(surface, trace.blocks[0], palette)
        reading, left = trace.readings[-1], 6 - zoom
        if self.stage >= WORD:
            y = round(zoom * (7 + 3 * ease_out(self._reached(WORD))))
            word = f" {reading.word:08x} "
            surface.text(left, y, word, palette.on_bright, palette.gold, bold=True)
            surface.text(left + 11, 10 * zoom, "a word", palette.muted)
        for y, stage, text in (12, NUMBER, f"= {reading.word:,}"), (14, ROLL, reading.working):
            typed = text[: round(len(text) * min(1, 2 * self._reached(stage)))]
            surface.text(left + 1, y * zoom, typed, palette.text, bold=True)
        if self._reached(ROLL) > 0.5:
            centre = (surface.width + 26) // 2
            font.write(surface, 16 * zoom + 1, roll, 2 * zoom, palette.gold, palette.fire, centre)

    def _bytes(self, surface: Surface, block: bytes, palette: Palette) -> None:
        zoom = zoom_of(surface)
        width, height = 3 * zoom + 1, 2 * zoom - 1
        gap = (surface.width - 2 * (6 - zoom) - 16 * width) // 3
        for at, byte in enumerate(block):
            down, across = divmod(at, 16)
            x, y = 6 - zoom + across * width + across // 4 * gap, 2 + 2 * zoom * (down + 1)
            text, ink, paper = "··", palette.muted, palette.background
            if scatter(at) < self._reached(MIXED):
                text, ink = f"{byte:02x}", palette.text
                paper = blend(palette.background, palette.gem, byte / 512)
            if self.stage >= WORD and at < 4:
                ink, paper = palette.on_bright, palette.gold
            surface.fill(x, y, width, height, paper)
            surface.label(x + width // 2, y + height // 2, text, ink, bold=True)


class Nonces(Exhibit):
    keys, lasts = {"space": "Roll", "r": "Start again"}, 0.4

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.nonce = self.furthest = 0

    @property
    def done(self) -> bool:
        return self.furthest >= 3

    @property
    def caption(self) -> str:
        if self.nonce < self.furthest:
            return "The same seeds and nonce give the same roll, every time."
        return "Press r, and roll them all again." if self.done else "Press space for the next one."

    def press(self, key: str) -> None:
        self.nonce = self.nonce + 1 if key == "space" else 0
        self.furthest = max(self.furthest, self.nonce)

    def paint(self, surface: Surface, palette: Palette) -> None:
        roll, trace = rolled(self.notebook.text, self.nonce)
        zoom, middle = zoom_of(surface), surface.width // 2
        surface.label(middle, zoom - 1, f"message {message(trace.seeds, 0)}", palette.text)
        drop = round(3 * (1 - ease_out(self.progress)))
        font.write(surface, 5 * zoom - drop, roll, 2 * zoom, palette.gold, palette.fire)
        width, height = 2 + 7 * zoom, 1 + 2 * zoom
        first, y = self.nonce - self.nonce % SHOWN_ROLLS, 12 * zoom
        left = middle - width * SHOWN_ROLLS // 2
        for at, nonce in enumerate(range(first, first + SHOWN_ROLLS)):
            x, current = left + width * at, nonce == self.nonce
            ink = palette.gold if current else palette.muted
            draw_panel(surface, x, y, width, height, str(nonce), ink)
            text = rolled(self.notebook.text, nonce)[0] if nonce <= self.furthest else "?"
            surface.label(x + width // 2, y + zoom, text, palette.text, bold=current)
        surface.text(left + 1, y - 1, "nonce", palette.muted)


EXHIBITS = OwnSeed, Working, Nonces
