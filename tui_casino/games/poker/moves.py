"""Moves as they are recorded and typed, and as the table sees them made."""

import re
from typing import NamedTuple

from tui_casino.games.credits import plain, read_amount, shown
from tui_casino.games.refusal import IllegalMove, Refusal
from tui_casino.games.text import folded, quoted

SMALL_BLIND, BIG_BLIND = 1_00, 2_00
FOLD, CHECK, CALL, ALLIN = PLAIN_MOVES = ("fold", "check", "call", "allin")
POST, BET, RAISE = "post", "bet", "raise"
MOVES_IN_BRIEF = "fold, check, call, raise:X (bet or raise to X) or allin"

STREETS = ("preflop", "flop", "turn", "river")
BOARD_ON = (0, 3, 4, 5)
"""How many cards are face up on each street."""

_RECORDED = re.compile(rf"{RAISE}:(0|[1-9][0-9]{{0,39}})\.([0-9]{{2}})")
_TYPED = re.compile(rf"(?:{RAISE}|{BET})(?:[\s_-]*to)?\s*[:=]?(.*)", re.IGNORECASE | re.DOTALL)


class Action(NamedTuple):
    """A blind or a move, as everyone at the table saw it."""

    seat: int
    street: int
    kind: str
    """`post`, `fold`, `check`, `call`, `bet` or `raise`."""
    paid: int
    to: int
    """The seat's whole bet on this street, afterwards."""
    all_in: bool

    @property
    def aggressive(self) -> bool:
        return self.kind in (BET, RAISE)

    @property
    def move(self) -> str:
        """A move that has this effect."""
        if not self.aggressive:
            return self.kind
        return ALLIN if self.all_in else raise_to(self.to)

    @property
    def told(self) -> str:
        """For people: `raise to 6.00`."""
        amount = f"to {shown(self.to)}" if self.kind == RAISE else shown(self.paid)
        words = f"{self.kind} {amount}" if self.paid else self.kind
        return f"{words}, all in" if self.all_in else words


def raise_to(amount: int) -> str:
    return f"{RAISE}:{plain(amount)}"


def raised_to(move: str) -> int | None:
    """The amount, if the move is a raise in the one spelling that is recorded."""
    match = _RECORDED.fullmatch(move)
    return int(match[1] + match[2]) if match else None


def not_a_move(text: str) -> IllegalMove:
    return IllegalMove(f"{quoted(text)} is not a move at Hold'em: {MOVES_IN_BRIEF}")


def read_move(text: str) -> str:
    """`All-in` is `allin`; `raise to 6` and `bet 6,00` are `raise:6.00`."""
    if folded(text) in PLAIN_MOVES:
        return folded(text)
    if not (match := _TYPED.fullmatch(text.strip())):
        raise not_a_move(text)
    if not (typed := match[1].strip()):
        raise IllegalMove("a raise needs its amount, as in raise:6")
    if "x" in typed.lower() or "×" in typed:  # At a poker table, 3x is three times the bet.
        raise IllegalMove(f"a raise is to an amount of credits, not {quoted(typed)}")
    try:
        amount = read_amount(typed, "a raise")
    except Refusal as refusal:
        raise IllegalMove(str(refusal)) from None
    if amount <= 0:
        raise IllegalMove(f"a raise must be more than zero, not {quoted(typed)}")
    return raise_to(amount)
