"""Textual's themes, made from the palettes that the boards use."""

from textual.theme import Theme

from tui_casino.ui.art.palette import PALETTES, Palette, css


def default_theme(colour_system: str | None) -> str:
    return "felt" if colour_system in ("truecolor", "256", None) else "contrast"


def _theme(name: str, palette: Palette) -> Theme:
    gold, bright = css(palette.gold), css(palette.on_bright)
    return Theme(
        name,
        primary=gold,
        accent=gold,
        success=css(palette.win),
        error=css(palette.lose),
        foreground=css(palette.text),
        background=css(palette.background),
        surface=css(palette.surface),
        panel=css(palette.surface),
        dark=palette.background < palette.text,
        text_alpha=1,
        variables={
            "line": css(palette.line),
            "muted": css(palette.muted),
            "on-bright": bright,
            "scrollbar": css(palette.line),
            "scrollbar-background": css(palette.background),
            "input-cursor-background": gold,
            "input-cursor-foreground": bright,
            "input-selection-background": gold,
            "input-selection-foreground": bright,
        },
    )


THEMES = [_theme(name, palette) for name, palette in PALETTES.items()]
