"""The options that every command shares."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted, read_number, read_player_name, read_whole

DEFAULT_PLAYER = "player"
KIOSK_PATIENCE = 120
SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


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


def read_patience(text: str | None, kiosk: bool, usual: float | None = None) -> float | None:
    """Seconds from `90`, `90s` or `30m`, or None for `off`."""
    if text is None:
        return KIOSK_PATIENCE if kiosk else usual
    number, unit = re.split(r"(?=[a-z]|$)", text.strip().lower(), maxsplit=1)
    if (number, unit) in (("", "off"), ("0", "")):
        return None
    if unit not in SECONDS or (seconds := read_number(number, "--idle") * SECONDS[unit]) < 1:
        raise Refusal(f"--idle takes a time such as 90s, 30m or 2h, or off, not {quoted(text)}")
    return float(seconds)
