"""The fields of one record. Which there are depends on the scheme and the game."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from msgspec.structs import fields
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Static

from tui_casino.games.draw import CHAIN, DECK, FLOATS, WORDS, AnyDraw
from tui_casino.games.fields import spelled_value
from tui_casino.games.schemes import DRAWS
from tui_casino.ui.tables.table import cycled
from tui_casino.ui.widgets.entry import Entry
from tui_casino.ui.widgets.field import Field

SCHEMES = [*dict.fromkeys([FLOATS, *(scheme for scheme, _ in DRAWS)])]
WHOSE = {
    FLOATS: "seed pairs, as on Stake",
    WORDS: "our own tables",
    CHAIN: "Crash on a hash chain",
    DECK: "our Hold'em",
}
SEEDS = {
    "server_seed": ("Server seed", "as revealed; or empty, if the journal has it"),
    "commitment": ("Commitment", "its hash, from before the bet (optional)"),
    "client_seed": ("Client seed", "exactly as it was"),
    "nonce": ("Nonce", "0, or a range such as 0-99 for a table of results"),
}
CHAIN_SEEDS = {
    "server_seed": ("Game hash", "as the site shows it"),
    "commitment": ("Commitment", "an earlier game's hash, or the chain's end (optional)"),
    "client_seed": ("Salt", "as the site published it"),
}
DECK_SEEDS = {"server_seed": ("Server seed", "in decimal"), "commitment": SEEDS["commitment"]}
CLAIM = "what the site showed (optional)"
LABEL_WIDTH = 12


def params_of(game: AnyDraw) -> list[str]:
    """Those that bear on the draw or on the commitment."""
    chained = ["links"] * (game.scheme == CHAIN)
    return [*dict.fromkeys([*game.drawn_with, *game.assumed, *game.named_by.values(), *chained])]


class RecordForm(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._game = DRAWS[FLOATS, "dice"]
        self._scheme = Field("Scheme", self._step_scheme, typed=False, indent=LABEL_WIDTH)
        self._title = Field("Game", self._step_game, typed=False, indent=LABEL_WIDTH)
        self._whose = Static(classes="quiet")
        self.seeds = {name: Entry() for name in SEEDS}
        most = max(len(params_of(g)) + len(fields(g.outcome_type)) for g in DRAWS.values())
        self._spares = [Entry() for _ in range(most)]
        self._inner: dict[tuple[str, str], Entry] = {}

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._scheme, self._whose)
        yield self._title
        yield from self.seeds.values()
        yield from self._spares

    def on_mount(self) -> None:
        self._choose(self._game)

    def fill(self, values: Mapping[str, str]) -> None:
        for name, value in values.items():
            self.seeds[name].input.value = value

    def read(self) -> dict[str, Any]:
        """As a file would hold it."""
        raw: dict[str, Any] = {"scheme": self._game.scheme, "game": self._game.name}
        raw |= {name: entry.value for name, entry in self.seeds.items() if entry.display}
        raw["nonce"] = raw.get("nonce", "").strip() or "0"
        for (part, name), entry in self._inner.items():
            if entry.value.strip():
                raw.setdefault(part, {})[name] = entry.value
        return raw

    def _step_scheme(self, direction: int) -> None:
        scheme = cycled(SCHEMES, self._game.scheme, direction)
        self._choose(DRAWS.get((scheme, self._game.name)) or _games(scheme)[0])

    def _step_game(self, direction: int) -> None:
        self._choose(cycled(_games(self._game.scheme), self._game, direction))

    def _choose(self, game: AnyDraw) -> None:
        same = game.name == self._game.name
        typed = {key: entry.value for key, entry in self._inner.items() if same}
        self._game = game
        self._scheme.show(game.scheme)
        self._title.show(game.title)
        self._whose.update(f"  {WHOSE.get(game.scheme, '')}")
        named = {CHAIN: CHAIN_SEEDS, DECK: DECK_SEEDS}.get(game.scheme, SEEDS)
        for name, entry in self.seeds.items():
            entry.describe(*named.get(name, ()))
        keys = [("params", name) for name in params_of(game)]
        keys += [("outcome", name) for name in game.outcome_type.__struct_fields__]
        self._inner = dict(zip(keys, self._spares, strict=False))
        for entry in self._spares:
            entry.describe()
        for (part, name), entry in self._inner.items():
            label = "Mine count" if (part, name) == ("params", "mines") else _label(name)
            entry.describe(label, CLAIM if part == "outcome" else _choices(game, name))
            entry.input.value = typed.get((part, name), "")


def _games(scheme: str) -> list[AnyDraw]:
    return [game for game in DRAWS.values() if game.scheme == scheme]


def _label(name: str) -> str:
    words = name.replace("_", " ").capitalize()
    return words if len(words) < LABEL_WIDTH else words.rpartition(" ")[0]


def _choices(game: AnyDraw, name: str) -> str:
    kind = next(field.type for field in fields(game.params_type) if field.name == name)
    usual = spelled_value(getattr(game.params_type(), name))
    said = ", ".join(get_args(kind)) if get_origin(kind) is Literal else f"such as {usual}"
    return said if name in game.drawn_with else f"{said} (optional)"
