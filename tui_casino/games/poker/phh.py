"""A finished hand in the Poker Hand History format, which other poker software reads."""

import json
from collections.abc import Iterable, Iterator, Sequence

from tui_casino.games.credits import plain
from tui_casino.games.poker.hand import Hand
from tui_casino.games.poker.moves import BIG_BLIND, BOARD_ON, FOLD, POST, SMALL_BLIND
from tui_casino.games.poker.view import PokerView
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable


def phh(hand: Hand, names: Sequence[str] = (), **notes: str) -> str:
    """With every seat's cards. `notes`, such as the seed, become fields that start with `_`."""
    if not hand.over:
        raise Refusal("a hand has no history until it is over")
    view = hand.view(0)
    count = len(view.players)
    fields = {
        "variant": _text("NT"),
        "antes": _amounts([0] * count),
        # Heads-up too: there the format itself swaps the two.
        "blinds_or_straddles": _amounts([SMALL_BLIND, BIG_BLIND] + [0] * (count - 2)),
        "min_bet": plain(BIG_BLIND),
        "starting_stacks": _amounts(player.stake for player in view.players),
        "actions": "[\n" + "".join(f"  {_text(line)},\n" for line in _actions(hand, view)) + "]",
        "finishing_stacks": _amounts(player.stack for player in view.players),
    }
    if names:
        fields["players"] = f"[{', '.join(map(_text, names))}]"
    fields |= {f"_{key}": _text(note) for key, note in notes.items()}
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def _actions(hand: Hand, view: PokerView) -> Iterator[str]:
    for seat, cards in enumerate(hand.dealt.hands, 1):
        yield f"d dh p{seat} {''.join(cards)}"
    for street, actions in enumerate(view.streets):
        if street:
            yield f"d db {''.join(view.board[BOARD_ON[street - 1] : BOARD_ON[street]])}"
        for action in actions:
            if action.aggressive:
                yield f"p{action.seat + 1} cbr {plain(action.to)}"
            elif action.kind != POST:
                yield f"p{action.seat + 1} {'f' if action.kind == FOLD else 'cc'}"
        if street == view.actions[-1].street:  # All-in hands are shown before the board runs out.
            yield from (f"p{each.seat + 1} sm {''.join(each.cards)}" for each in view.shown)


def _amounts(amounts: Iterable[int]) -> str:
    return f"[{', '.join(map(plain, amounts))}]"


def _text(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)
