"""Curves for animations, which are all functions of time."""


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(value, high))


def ease_out(progress: float) -> float:
    return 1 - (1 - clamp(progress)) ** 3


def ease_in_out(progress: float) -> float:
    progress = clamp(progress)
    return progress * progress * (3 - 2 * progress)


def scatter(index: int, salt: int = 0) -> float:
    """From 0 to 1, with no pattern to the eye, and the same in every frame."""
    mixed = (index * 0x9E3779B1 + salt * 0x85EBCA6B + 0x27D4EB2F) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 0x297A2D39 & 0xFFFFFFFF) / 2**32
