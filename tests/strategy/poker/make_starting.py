"""Writes the table of starting hands: `uv run python -m tests.strategy.poker.make_starting`."""

import json
from itertools import combinations

from tui_casino.games.poker.deck import DECK
from tui_casino.strategy.poker.equity import ANY_TWO, equity
from tui_casino.strategy.poker.starting import TABLE, shorthand

DEALS = 100_000

if __name__ == "__main__":
    hands = {shorthand(cards): cards for cards in combinations(DECK, 2)}
    table = {name: equity(cards, (), [ANY_TWO] * 2, DEALS, 0) for name, cards in hands.items()}
    best_first = sorted(table, key=table.get, reverse=True)
    TABLE.write_text(json.dumps({n: round(table[n], 4) for n in best_first}, indent=0) + "\n")
