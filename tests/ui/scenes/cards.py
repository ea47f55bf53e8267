from itertools import pairwise

from tests.support import bet, move, sha256
from tests.ui.scenes import TEN, scene
from tui_casino.games.credits import MAX_STAKE
from tui_casino.ledger.accounts import MINT, Cause

RANKS = "A23456789TJQK"
FOUR_HANDS = "insure split split hit hit hit hit hit hit stand split hit stand"


def dealing(*ranks):
    """Rigs the first cards: each is one of the ranks given for it."""
    return lambda driver: driver.rig(
        lambda outcome: all(card[0] in r for card, r in zip(outcome.cards, ranks, strict=False))
    )


async def _resume(driver, table, client_seed, moves):
    """Opens a round at the top stake and makes its moves, as another terminal might."""
    house, player = driver.house, driver.player
    with house.ledger.transaction():
        house.ledger.accounts.move(MINT, player.id, 10 * MAX_STAKE, Cause.REFILL)
    turn = bet(house, player, table, MAX_STAKE, client_seed)
    for name in moves:
        turn = move(house, player, turn, name, table)
    await driver.app.screen.sitting.catch_up()


async def four_hands(driver):
    """Insured, split three times and hit seven: too rare a shoe to search for on every run."""
    seed = sha256("cards")
    driver.house.ledger.execute(
        "UPDATE spots SET server_seed = ?, commitment = ? WHERE game = 'blackjack'",
        (seed, sha256(seed)),
    )
    await _resume(driver, "blackjack", "57571", FOUR_HANDS.split())


async def fifty_one_calls(driver):
    """Every third is a right call, and the rest are skips. The last can be called higher."""
    ranks = []

    def wanted(outcome):
        ranks[:] = (RANKS.index(card[0]) for card in outcome.cards)
        return ranks[-2] < ranks[-1]

    await driver.rig(wanted)
    calls = [
        "skip" if n % 3 or now == then else "higher" if then > now else "lower"
        for n, (now, then) in enumerate(pairwise(ranks[:52]))
    ]
    await _resume(driver, "hilo", "rigged", calls)


SOFT_HAND = (*TEN, dealing("A", "QK", "456", "789"), "space", 5)
THREE_CALLS = (*TEN, dealing("456", "789T", "2345", "JQK"), "space", 1, "h", 1, "l", 1, "h")

scene("blackjack-before", "blackjack", *TEN)
scene("blackjack-during", "blackjack", *SOFT_HAND, "h", 0.12)
scene("blackjack-after", "blackjack", *TEN, dealing("A", "Q", "JK", "789"), "space", 5)
scene("blackjack-worst", "blackjack", four_hands, "d", 5)
scene("hilo-before", "hilo", *TEN)
scene("hilo-during", "hilo", *THREE_CALLS, 1, "l", 0.74)
scene("hilo-after", "hilo", *THREE_CALLS, 1, "c", 5)
scene("hilo-worst", "hilo", fifty_one_calls, "h", 5)
