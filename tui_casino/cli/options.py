"""The options that every command shares."""

import os
from pathlib import Path
from typing import NamedTuple

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_player_name, read_whole

DEFAULT_PLAYER = "player"


class Options(NamedTuple):
    data_dir: Path | None
    player: str | None
    json: bool

    @property
    def folder(self) -> Path:
        if chosen := self.data_dir or os.environ.get("TUI_CASINO_HOME"):
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("tui-casino", appauthor=False)

    @property
    def name(self) -> str:
        return read_player_name(DEFAULT_PLAYER if self.player is None else self.player)


def read_rounds(text: str) -> int:
    if (rounds := read_whole(text, "--rounds")) < 1:
        raise Refusal("--rounds must be at least 1")
    return rounds
