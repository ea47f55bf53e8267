"""One line to type in, with no border."""

from textual.widgets import Input


class BareInput(Input):
    def __init__(self, value: str, placeholder: str, longest: int, replaced: bool) -> None:
        """`replaced` says whether the first key replaces what is there."""
        # Each class that Input would add later has it styled again.
        super().__init__(
            value,
            placeholder,
            max_length=longest,
            select_on_focus=replaced,
            validate_on=(),
            compact=True,
            classes="-textual-compact",
        )
        self.cursor_blink = False
