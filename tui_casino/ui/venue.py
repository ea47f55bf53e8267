"""Where an app runs: at one's own terminal, over SSH, or at a kiosk."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from textual.driver import Driver


@dataclass(frozen=True)
class Venue:
    driver_class: type[Driver] | None = None
    environ: Mapping[str, str] | None = None
    """A remote player's terminal."""
    kiosk: bool = False
    patience: float | None = None
    """Seconds without input after which the visit ends."""
    return_code: str = ""
    """With which a guest who drops can come back."""
    reclaim: Callable[[str], Awaitable[None]] | None = None
    """Takes an earlier visit's code, or raises a Refusal. That visit resumes when this app ends."""

    @property
    def is_remote(self) -> bool:
        return self.environ is not None

    @property
    def is_own(self) -> bool:
        """Only then may a screen touch files, and is the player one of the local ones."""
        return not (self.is_remote or self.kiosk)
