"""What the casino remembers of a player's choices."""

from msgspec import Struct


class Setup(Struct, frozen=True):
    """A table's bet panel, as the player left it."""

    stake: int
    params: dict[str, str]


class Preferences(Struct, frozen=True):
    theme: str | None = None
    """None until the player picks one: then the terminal's colours decide."""
    animations: bool = True
    setups: dict[str, Setup] = {}
