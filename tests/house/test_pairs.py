import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from tests.house.test_audit import ERASE, UNGUARD
from tests.support import (
    bet,
    bet_on_pair,
    dump,
    known_house,
    move,
    pair_secrets,
    rotate,
    sha256,
    words,
)
from tui_casino.games.game import Seat
from tui_casino.games.refusal import Refusal
from tui_casino.games.schemes import PLAYABLE
from tui_casino.house.audit import Audit
from tui_casino.house.house import House
from tui_casino.house.recovery import recover
from tui_casino.house.roster import GUEST, Roster
from tui_casino.house.slips import Bet
from tui_casino.ledger.ledger import Ledger
from tui_casino.verify.receipts import Reckoning, check_receipt

DICE = PLAYABLE["floats", "dice"]


def faults(house):
    return [fault.problem for fault in Audit(house.ledger).faults()]


def test_one_nonce_counts_across_games_and_leaves_the_tables_own_alone(house, player):
    turns = [bet_on_pair(house, player, table) for table in ("dice", "plinko", "limbo", "dice")]
    assert [turn.receipt.nonce for turn in turns] == [0, 1, 2, 3]
    assert len({(turn.receipt.commitment, turn.client_seed) for turn in turns}) == 1
    assert bet(house, player, "dice").receipt.nonce == 0
    assert faults(house) == []


def test_rotation_reveals_the_seed_and_begins_the_one_that_was_committed_to(house, player):
    sealed = bet_on_pair(house, player, "dice").receipt
    before = house.pairs.shown(player)
    assert "server_seed" not in sealed.as_record()
    assert check_receipt(sealed).status == "unchecked"

    seed = rotate(house, player, "007").server_seed
    (receipt,) = house.archive.receipts(player)
    assert (receipt.server_seed, sha256(seed)) == (seed, before.commitment)
    word = next(words(seed, before.client_seed, 0))
    assert sealed.outcome.roll == Decimal(word * 10_001 >> 32) / 100
    after = bet_on_pair(house, player, "dice").receipt
    assert (after.commitment, after.client_seed, after.nonce) == (before.next_commitment, "007", 0)
    assert faults(house) == []


def test_the_pair_is_not_rotated_with_mines_open(house, player):
    turn = bet_on_pair(house, player, "mines", mines=24)
    before = dump(house.ledger)
    with pytest.raises(Refusal, match="finish your round of Mines"):
        rotate(house, player)
    assert dump(house.ledger) == before
    assert move(house, player, turn, "A1").receipt.scheme == "floats"
    rotate(house, player)


def test_an_open_round_on_its_own_seed_does_not_hold_the_pair_up(house, player):
    bet(house, player, "mines")
    rotate(house, player)
    with pytest.raises(Refusal, match="still open"):
        bet_on_pair(house, player, "mines")


def test_a_stale_bet_or_rotation_is_refused(house, player):
    with house.ledger.transaction():
        seen = house.pairs.shown(player)
    now, seat = rotate(house, player).begun, Seat(1_00, DICE.params_type())
    before = dump(house.ledger)
    with house.ledger.transaction():
        with pytest.raises(Refusal, match="no longer waits"):
            house.bet(player, DICE, Bet(seen.commitment, seen.client_seed, seat))
        with pytest.raises(Refusal, match="keeps its client seed"):
            house.bet(player, DICE, Bet(now.commitment, "another", seat))
        with pytest.raises(Refusal, match="no longer the next"):
            house.pairs.rotate(player, seen.next_commitment, "late")
    assert dump(house.ledger) == before


def test_nothing_that_could_be_logged_holds_a_seed_in_play(house, player):
    turn = bet_on_pair(house, player, "dice")
    stored = house.ledger.rounds.get(1)
    held = turn, stored, house.pairs.in_play(player), house.ledger.journal.of(player)
    assert not any(seed in repr(held) for seed in pair_secrets(house.ledger))


def test_a_backups_first_opening_retires_both_seeds(house, player, tmp_path):
    bet_on_pair(house, player, "dice")
    bet_on_pair(house, player, "mines")
    secrets = pair_secrets(house.ledger)
    house.ledger.back_up(tmp_path / "copy" / "ledger.sqlite3")
    with closing(Ledger(tmp_path / "copy")) as ledger:
        with ledger.transaction():
            recover(copy := House(ledger))
        assert len(pair_secrets(ledger)) == 2 and not {*secrets} & {*pair_secrets(ledger)}
        assert [each.server_seed for each in copy.archive.receipts(player)] == [secrets[0]] * 2
        assert faults(copy) == []


def test_a_dismissed_guests_pair_stays_sealed_and_their_journal_goes(house):
    with house.ledger.transaction():
        guest = Roster(house).admit(GUEST, "one")
    bet_on_pair(house, guest, "mines")
    with house.ledger.transaction():
        Roster(house).dismiss(guest)
    assert [receipt.sealed for receipt in house.archive.receipts(guest)] == [True]
    assert (house.ledger.journal.of(guest), faults(house)) == ([], [])


def test_a_bet_takes_the_same_work_however_many_came_before(ledger):
    house, steps = known_house(ledger), []
    with ledger.transaction():
        player = house.admit("player")
    for _ in range(2):
        for _ in range(301):  # Between two marks of the running totals, so that both are alike.
            bet_on_pair(house, player, "plinko")
        rotate(house, player)
        counted = []
        ledger._connection.set_progress_handler(lambda counted=counted: counted.append(1), 1)
        bet_on_pair(house, player, "dice")
        ledger._connection.set_progress_handler(None, 1)
        steps.append(len(counted))
    assert steps[1] <= steps[0] * 1.1


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        (ERASE.format(2), "run of nonces is broken"),
        (ERASE.format(3), "next nonce is 3, not 2"),
        ("UPDATE rounds SET nonce = 0 WHERE id = 2", "run of nonces is broken"),
        ("UPDATE rounds SET client_seed = 'x' WHERE id = 5", "not those of the player's pair"),
        ("UPDATE rounds SET pair = NULL WHERE id = 2", "scheme and its seed pair disagree"),
        ("""UPDATE rounds SET outcome = '{"roll":1.23}' WHERE id = 4""", "not 1.23"),
        ("UPDATE pairs SET next_seed = 'x' WHERE id = 2", "does not hash"),
        (
            f"UPDATE pairs SET (next_seed, next_commitment) = ('x', '{sha256('x')}') WHERE id = 1",
            "the pair before it committed to",
        ),
        (
            """UPDATE pairs SET (next_seed, next_commitment) =
               (SELECT server_seed, commitment FROM pairs WHERE id = 1) WHERE id = 2""",
            "used twice",
        ),
        (
            """UPDATE spots SET (server_seed, commitment) =
               (SELECT server_seed, commitment FROM pairs WHERE id = 1) WHERE game = 'pump'""",
            "used twice",
        ),
        ("UPDATE pairs SET sealed = 0", "open, but its seed has been revealed"),
        ("UPDATE journal SET server_seed = 'x' WHERE pair = 2", "journal disagrees"),
    ],
    ids=lambda value: value.strip()[:30],
)
def test_the_audit_covers_pairs(casino, house, player, script, problem):
    for _ in range(3):
        bet_on_pair(house, player, "dice")
    rotate(house, player)
    bet_on_pair(house, player, "dice")
    bet_on_pair(house, player, "mines")
    assert faults(house) == []
    with closing(sqlite3.connect(casino.file)) as connection:
        connection.executescript(UNGUARD + script)
    assert any(problem in fault for fault in faults(house)), faults(house)


@pytest.mark.parametrize(
    ("kept", "commitment", "problem"),
    [
        ([0, 1, 2], None, "3 bets checked"),
        ([0, 2], None, "but has 0, 2"),
        ([0, 1], None, "but has 0-1"),
        ([0, 1, 1, 2], None, "should have 3 bets"),
        ([0, 1, 2], sha256("another"), "does not hash to the commitment that was shown"),
    ],
)
def test_a_reckoning_misses_no_bet(house, player, kept, commitment, problem):
    receipts = [bet_on_pair(house, player, "dice").receipt for _ in range(3)]
    rotation = rotate(house, player)
    ended = rotation.ended
    reckoning = Reckoning(
        commitment or ended.commitment, ended.client_seed, 3, rotation.server_seed
    )
    reckoning.add(receipts[nonce] for nonce in kept)
    assert problem in reckoning.summary and reckoning.holds == (problem == "3 bets checked")
