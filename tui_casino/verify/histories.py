"""Receipts of Hold'em as hand histories in PHH, which other poker software reads."""

from collections.abc import Callable
from itertools import count
from typing import TextIO, cast

from tui_casino.games.game import VOID
from tui_casino.games.poker.hand import Hand
from tui_casino.games.poker.holdem import HOLDEM, NAMES, HoldemParams
from tui_casino.games.poker.phh import phh
from tui_casino.games.receipt import Receipt
from tui_casino.games.refusal import Refusal
from tui_casino.games.round import replay
from tui_casino.verify.record import Record, round_of


def has_history(receipt: Receipt) -> bool:
    return receipt.game == HOLDEM.name and VOID not in receipt.moves


def history_of(receipt: Receipt) -> str:
    record = Record.of(receipt)
    if not (has_history(receipt) and record.play):
        raise Refusal("only a hand of Hold'em that was played out has a hand history")
    (round, own), params = round_of(record, record.play), cast(HoldemParams, receipt.params)
    chairs = (params.chair_of(seat, own) for seat in range(params.players))
    names = [f"{NAMES[at]} (AI, {params.level_at(at)})" if at else receipt.player for at in chairs]
    hand = cast(Hand, replay(round).state)
    return phh(
        hand, names, seed=record.seeds.server, commitment=receipt.commitment, time=receipt.time
    )


def history_writer(file: TextIO) -> Callable[[Receipt], int]:
    """Hands go under the headings `[1]`, `[2]`…, as in a `.phhs` file. The rest are left out."""
    numbers = count(1)

    def write(receipt: Receipt) -> int:
        if not has_history(receipt):
            return 0
        return file.write(f"[{next(numbers)}]\n{history_of(receipt)}\n")

    return write
