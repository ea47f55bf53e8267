"""The audit's walk through every movement of credits, in the order in which they were made."""

from collections import defaultdict
from collections.abc import Iterator

from tui_casino.games.credits import OPENING_BALANCE, refill_due, shown
from tui_casino.ledger.accounts import HOUSE, MINT, Cause
from tui_casino.ledger.inspection import Inspection
from tui_casino.ledger.ledger import Ledger
from tui_casino.ledger.marks import OVERALL, is_due

HELD = 0
"""Stands for the round of a bet that a room holds, or of a stack at Hold'em."""


def problems_in_the_books(ledger: Ledger) -> Iterator[str]:
    inspection = Inspection(ledger)
    balances: defaultdict[int, int] = defaultdict(int)
    in_play: defaultdict[int, dict[int | None, int]] = defaultdict(lambda: defaultdict(int))
    settled: defaultdict[int, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    marks: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    for number, source, target, amount, cause, round in inspection.movements():
        if cause == Cause.STAKE:
            lawful = target == HOUSE and round is not None and amount <= balances[source]
            in_play[source][round] += amount
        elif cause == Cause.PAYOUT:
            lawful = source == HOUSE and round in in_play[target]
            rounds, wagered, paid = settled[target]
            settled[target] = rounds + 1, wagered + in_play[target].pop(round, 0), paid + amount
            if is_due(rounds + 1):
                credits = balances[target] + amount + sum(in_play[target].values())
                marks[target].append((*settled[target], credits))
        elif cause == Cause.HOLD:
            lawful = target == HOUSE and round is None and amount <= balances[source]
            in_play[source][HELD] += amount
        elif cause == Cause.RELEASE:
            lawful = source == HOUSE and round is None and amount <= in_play[target][HELD]
            in_play[target][HELD] -= amount
        elif cause == Cause.GRANT:
            lawful = source == MINT and amount == OPENING_BALANCE and target not in balances
        else:
            due = refill_due(balances[target], sum(in_play[target].values()))
            lawful = cause == Cause.REFILL and source == MINT and amount == due
        if not lawful:
            yield f"movement {number}: the rules allow no such {cause} of {shown(amount)}"
        balances[source] -= amount
        balances[target] += amount
    held = inspection.held()
    for player in inspection.players():
        if in_play[player.id][HELD] != held.get(player.id, 0):
            yield f"{player.name}: a stack, or bets that rooms hold, disagree with the movements"
        stored = [(*mark.totals[:3], mark.credits) for mark in ledger.marks.of(player, OVERALL)]
        if stored != marks[player.id]:
            yield f"{player.name}: the past balances disagree with the movements"
    for account, name, balance in inspection.balances():
        if balance != (moved := balances.pop(account, 0)):
            yield f"{name} holds {shown(balance)}, but the movements come to {shown(moved)}"
    for account in balances:
        yield f"account {account} has been deleted"
