from contextlib import closing

import pytest

from tests.support import bet, dump, hidden_mines, move, pending_seed, sha256, words
from tui_casino.games.dice import DiceParams
from tui_casino.games.game import Seat
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import SOLO
from tui_casino.house.house import House
from tui_casino.house.slips import Bet, Purse
from tui_casino.ledger.ledger import Ledger

DICE, MINES = SOLO["dice"], SOLO["mines"]


def test_a_player_is_granted_a_thousand_once_in_any_letter_case(house, player):
    with house.ledger.transaction():
        assert house.admit(" PLAYER") == player
    assert house.purse(player) == Purse(1_000_00, 0)


def test_no_two_tables_or_players_share_a_pending_seed(house, player):
    with house.ledger.transaction():
        other = house.admit("other")
    assert len(
        {house.next_seal(p, game) for p in (player, other) for game in SOLO.values()}
    ) == 2 * len(SOLO)


def test_a_round_uses_the_seed_that_was_committed_to_and_pays_into_the_balance(house, player):
    balance = 1_000_00
    for nonce in range(8):
        seal = house.next_seal(player, DICE)
        receipt = bet(house, player, "dice", 10_00).receipt
        roll = next(words(receipt.server_seed, "mine", nonce)) % 10_000
        balance += 9_80 if roll < 5000 else -10_00
        assert (sha256(receipt.server_seed), receipt.nonce) == (seal.commitment, nonce)
        assert (receipt.outcome.roll * 100, house.purse(player).balance) == (roll, balance)


@pytest.mark.parametrize(
    ("stake", "client_seed", "reason"),
    [(1_000_01, "a", "more than the balance"), (-50_00, "a", "at least"), (1_00, "", "needs")],
)
def test_a_refused_bet_changes_nothing(house, player, stake, client_seed, reason):
    before, commitment = dump(house.ledger), house.next_seal(player, DICE).commitment
    with house.ledger.transaction(), pytest.raises(Refusal, match=reason):
        house.bet(player, DICE, Bet(commitment, client_seed, Seat(stake, DiceParams())))
    assert dump(house.ledger) == before


def test_a_repeated_bet_is_refused(house, player):
    spent = bet(house, player, "dice").seal.commitment
    with house.ledger.transaction(), pytest.raises(Refusal, match="no longer waits"):
        house.bet(player, DICE, Bet(spent, "mine", Seat(1_00, DiceParams())))


def test_a_stale_move_is_refused(house, player):
    opened = bet(house, player, "mines")
    mines, safe = hidden_mines(house, player)
    latest = move(house, player, opened, safe[0])
    with pytest.raises(Refusal, match="moved on"):
        move(house, player, opened, safe[1])
    move(house, player, latest, mines[0])
    bet(house, player, "mines")
    with pytest.raises(Refusal, match="moved on"):
        move(house, player, opened, "A1")


def test_an_open_round_blocks_a_second_and_the_player_cannot_abandon_it(house, player):
    turn = bet(house, player, "mines", 5_00)
    with pytest.raises(Refusal, match="still open"):
        bet(house, player, "mines")
    with pytest.raises(Refusal, match="not a player's move"):
        move(house, player, turn, "abandon")
    assert house.purse(player) == Purse(995_00, 5_00)


def test_nothing_that_the_house_hands_out_holds_a_seed_in_play(house, player):
    seed = pending_seed(house, player, "mines")
    turn = bet(house, player, "mines")
    handed = (
        turn,
        house.standing(player, MINES),
        house.summaries(player),
        [*house.archive.receipts(player)],
    )
    secrets = seed, *(pending_seed(house, player, table) for table in SOLO)
    assert not any(secret in repr(handed) for secret in secrets)
    assert move(house, player, turn, hidden_mines(house, player)[0][0]).receipt.server_seed == seed


def test_an_open_round_resumes_in_another_process(casino, house, player):
    turn = move(house, player, bet(house, player, "mines"), hidden_mines(house, player)[1][0])
    with closing(Ledger(casino.home)) as ledger:
        assert House(ledger).standing(player, MINES).open == turn


def test_a_refill_needs_under_a_hundred_with_what_is_in_play_and_is_no_win(house, player):
    turn = bet(house, player, "mines", 950_00)
    with house.ledger.transaction(), pytest.raises(Refusal, match=r"under 100\.00"):
        house.refill(player)
    move(house, player, turn, hidden_mines(house, player)[0][0])
    with house.ledger.transaction():
        assert house.refill(player) == Purse(1_000_00, 0)
    assert sum(table.totals.profit for table in house.summaries(player)) == -950_00
