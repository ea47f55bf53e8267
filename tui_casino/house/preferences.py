"""What the casino remembers of a player's choices."""

from msgspec import DecodeError, Struct, json

from tui_casino.strategy.staking import Staking


class AutoPlan(Struct, frozen=True):
    staking: Staking = Staking()
    steps: int = 2
    """How far to climb a ladder."""
    moves: tuple[str, ...] = ()
    """Which steps to take, where there is a choice."""


class Setup(Struct, frozen=True):
    """A table's bet panel, as the player left it."""

    stake: int
    params: dict[str, str]
    auto: AutoPlan = AutoPlan()


class Preferences(Struct, frozen=True):
    theme: str | None = None
    """None until the player picks one: then the terminal's colours decide."""
    animations: bool = True
    seed_pair: bool = False
    """Whether the tables that can are played on a seed pair."""
    loss_limit: int | None = None
    """The most that one visit may lose."""
    reminder: int | None = None
    """Minutes between reminders of the time."""
    lessons: dict[str, int] = {}
    """Each finished lesson, by name, with how many of its questions were right at the first try."""
    tricks: tuple[str, ...] = ()
    """Those of a crooked house that the player has caught."""
    setups: dict[str, Setup] = {}


def read_preferences(stored: str) -> Preferences:
    try:
        return json.decode(stored, type=Preferences)
    except DecodeError:
        return Preferences()
