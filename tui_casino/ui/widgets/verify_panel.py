"""The last round, checked afresh, and the commitment that the next bet will answer."""

from textual.content import Content

from tui_casino.games.draw import DECK
from tui_casino.games.text import printable
from tui_casino.ui.evidence import Evidence
from tui_casino.ui.sitting import Sitting
from tui_casino.ui.widgets.line import Hint, Line, clickable, spread
from tui_casino.verify.check import Part, Verdict, check

SAID: dict[Part, tuple[str, str]] = {
    "commitment": ("seed matches its commitment", "seed breaks its commitment"),
    "outcome": ("result", "wrong result"),
    "payout": ("payout", "wrong payout"),
}
WHOLE_HASHES = 120
"""The width from which they fit."""


def ticks(verdict: Verdict) -> Content:
    return Content("   ").join(
        Content.assemble(("✓ ", "bold $success"), SAID[part][0])
        if holds
        else Content.styled(f" ✗ {SAID[part][1]} ", "bold $on-bright on $error")
        for part, holds in verdict.checks.items()
    )


class VerifyPanel(Line):
    """It draws its own border, which carries text at all four corners."""

    def __init__(self, sitting: Sitting, always_next: bool) -> None:
        super().__init__()
        self._sitting, self._always_next = sitting, always_next
        self._drawn: object = None

    def update(self) -> None:
        sitting = self._sitting
        state = sitting.last, sitting.next, sitting.in_play, sitting.own_seed
        if state != self._drawn:
            self._drawn = state
            self.redraw()

    def render(self) -> Content:
        last, width = self._sitting.last, self.size.width
        rows = self._checked(last) if last else self._unplayed()
        rows += [Content()] * (self.size.height - 2 - len(rows))
        title = Content.styled("Verify last round", "bold $primary")
        offer = "rotate, and check it" if last and last[-1].receipt.sealed else "shows every step"
        steps = Hint("v", offer, "verify", bool(last)).content
        side = Content.styled("│", "$line")
        return Content("\n").join(
            [
                self._edge("╭╮", title, steps),
                *(
                    Content.assemble(
                        side, " ", row.truncate(width - 4, ellipsis=True, pad=True), " ", side
                    )
                    for row in rows
                ),
                self._edge("╰╯", self._seal(), self._seed_offer()),
            ]
        )

    def _edge(self, corners: str, left: Content, right: Content) -> Content:
        inside = spread(left.pad(1, 1), right.pad(1, 1), self.size.width - 4, "─")
        return Content.assemble((f"{corners[0]}─", "$line"), inside, (f"─{corners[1]}", "$line"))

    def _checked(self, last: tuple[Evidence, ...]) -> list[Content]:
        records = [evidence.record for evidence in last]
        record, seeds = records[0], records[0].seeds
        nonces = "–".join(dict.fromkeys(f"{each.seeds.nonce:,}" for each in (record, records[-1])))
        title = f"Round{'s' * (len(last) > 1)} {nonces}   "
        if sealed := last[-1].receipt.sealed:
            checked = Content.styled("◌ sealed: nothing is checked until you rotate", "$primary")
        else:
            checked = ticks(min(map(check, records), key=lambda verdict: verdict.status == "ok"))
        heading = Content.assemble((title, "bold"), checked)
        committed = _pair("Committed", self._hash(record.commitment or ""))
        seed = "not yet".ljust(len(self._hash("0" * 64))) if sealed else printable(seeds.server)
        revealed = _pair("Revealed" + " " * self._roomy, seed if sealed else self._hash(seed))
        yours = _pair(
            "Room seed" if record.game.room_seed else "Your seed", printable(seeds.client)
        )
        if record.game.scheme == DECK:
            whole = _pair("Revealed" + " " * self._roomy, printable(seeds.server))
            return [heading, *([committed, whole] if self._roomy else [committed + "  " + whole])]
        if not self._roomy:
            return [heading, Content("  ").join([committed, revealed, yours])]
        nonce = _pair("Nonce    ", nonces)
        return [heading, committed + "    " + yours, revealed + "    " + nonce]

    def _unplayed(self) -> list[Content]:
        lines = (
            "The house has chosen its seed already, and sealed it with the hash below.",
            "When you rotate the pair, that seed is revealed and its rounds are checked."
            if self._sitting.next.pair_seed
            else "When a round ends, that seed is revealed and the round is checked here.",
        )
        return [Content.styled(line, "$muted") for line in lines]

    def _seal(self) -> Content:
        in_play = None if self._always_next else self._sitting.in_play
        which, seal = ("This", in_play) if in_play else ("Next", self._sitting.next)
        digest = self._hash(seal.commitment, 8)
        said = f"The pair, at nonce {seal.nonce:,}," if seal.pair_seed else f"{which} round"
        return clickable(
            Content.assemble(f"{said} is sealed by ", (digest, "bold $primary")),
            "screen.own_seed",
        )

    def _seed_offer(self) -> Content:
        if self._sitting.game.scheme == DECK:
            return Content.styled("all 52 cards", "$muted")
        if self._sitting.game.room_seed:
            return Content.styled("for the whole room", "$muted")
        if self._sitting.next.pair_seed:
            return Hint("y", "your pair", "own_seed").content
        if seed := self._sitting.own_seed:
            label = "next seed: " + Content(printable(seed)).truncate(10, ellipsis=True).plain
            return Hint("y", label, "own_seed").content
        return Hint("y", "your own seed", "own_seed").content

    @property
    def _roomy(self) -> bool:
        return self.size.width >= WHOLE_HASHES and self.size.height > 4

    def _hash(self, digest: str, ends: int = 6) -> str:
        if self._roomy:
            return digest
        ends += max(0, self.size.width - 80) // 4
        return digest if ends >= 32 else f"{digest[:ends]}…{digest[-ends:]}"


def _pair(label: str, value: str) -> Content:
    return Content.assemble((f"{label} ", "$muted"), value)
