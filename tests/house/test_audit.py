import sqlite3
from contextlib import closing

import pytest

from tests.support import bet, hidden_mines, move
from tui_casino.house.audit import Audit

UNGUARD = "".join(f"DROP TRIGGER IF EXISTS movements_never_{it};" for it in ("change", "vanish"))
ERASE = """
    DELETE FROM rounds WHERE id = {0}; DELETE FROM seats WHERE round = {0};
    DELETE FROM movements WHERE round = {0};
    UPDATE accounts SET balance = (
        SELECT sum(amount * ((target = accounts.id) - (source = accounts.id))) FROM movements)"""


@pytest.fixture
def tampered(casino, house, player):
    """Rounds 1 to 3 are Dice, 4 is Mines cashed out, and 5 is Mines still open."""
    for _ in range(3):
        bet(house, player, "dice")
    turn = move(house, player, bet(house, player, "mines"), hidden_mines(house, player)[1][0])
    move(house, player, turn, "cashout")
    bet(house, player, "mines")
    assert list(Audit(house.ledger).faults()) == []

    def tamper(script):
        with closing(sqlite3.connect(casino.file)) as connection:
            connection.executescript(UNGUARD + script)
        return list(Audit(house.ledger).faults())

    return tamper


@pytest.mark.parametrize(
    ("script", "round", "problem"),
    [
        ("""UPDATE rounds SET outcome = '{"roll":1.23}' WHERE id = 2""", 2, "not 1.23"),
        ("UPDATE rounds SET outcome = 'x' WHERE id = 2", 2, "make no sense"),
        ("UPDATE rounds SET outcome = NULL WHERE id = 2", 2, "half settled"),
        ("UPDATE seats SET payout = payout + 1 WHERE round = 2", 2, "the rules pay"),
        ("UPDATE movements SET amount = amount + 1 WHERE round = 2", 2, "credits that moved"),
        ("DELETE FROM rounds WHERE id = 2", 2, "deleted"),
        ("DELETE FROM seats WHERE round = 2", 2, "deleted"),
        (ERASE.format(2), 3, "run of nonces"),
        (ERASE.format(3), None, "next nonce is 3, not 2"),
        ("UPDATE rounds SET server_seed = 'x' WHERE id = 2", 2, "does not hash"),
        ("UPDATE rounds SET server_seed = 'x' WHERE id = 5", 5, "does not hash"),
        ("UPDATE rounds SET rules = 2 WHERE id = 2", 2, "does not know"),
        ("DELETE FROM moves WHERE step = 1", 4, "do not finish"),
        ("INSERT INTO moves VALUES (5, 0, 0, 'cashout')", 5, "does not replay"),
        ("UPDATE spots SET server_seed = 'x'", None, "pending seed"),
        (
            """UPDATE spots SET (server_seed, commitment) =
               (SELECT server_seed, commitment FROM rounds WHERE id = 1) WHERE game = 'limbo'""",
            1,
            "used twice",
        ),
        ("UPDATE spots SET wagered = 0", None, "running totals"),
        ("UPDATE spots SET variance = variance * 2", None, "running totals"),
        ("UPDATE marks SET payout = payout + 1 WHERE game = 'dice'", None, "running totals"),
        ("UPDATE marks SET credits = credits + 1 WHERE game = ''", None, "past balances"),
        ("UPDATE seats SET game = 'limbo' WHERE round = 2", 2, "another table"),
        (
            """UPDATE rounds SET (server_seed, commitment) =
               (SELECT server_seed, commitment FROM rounds WHERE id = 1) WHERE id = 2""",
            2,
            "used twice",
        ),
        ("UPDATE spots SET open_round = NULL", None, "running totals"),
        ("UPDATE accounts SET balance = balance + 1 WHERE id = 3", None, "movements come to"),
        ("INSERT INTO movements VALUES (NULL, 2, 3, 500, 'refill', NULL)", None, "no such refill"),
        ("INSERT INTO movements VALUES (NULL, 2, 3, 100000, 'grant', NULL)", None, "no such grant"),
        ("INSERT INTO movements VALUES (NULL, 1, 3, 5, 'payout', NULL)", None, "no such payout"),
    ],
    ids=lambda value: str(value).strip()[:30],
)
def test_the_audit_names_what_was_tampered_with(tampered, script, round, problem):
    faults = tampered(script)
    assert any(fault.round == round and problem in fault.problem for fault in faults), faults


def test_the_command_exits_1_and_names_the_round(casino, tampered):
    assert casino.json("audit") == [{"sound": True, "rounds": 5, "faults": []}]
    tampered("UPDATE seats SET payout = 99999 WHERE round = 2")
    done = casino("audit")
    assert done.returncode == 1 and "round 2: player at dice, nonce 1" in done.stdout


def test_a_salvo_may_share_a_seed_but_only_whole(house, player, tampered):
    bet(house, player, "cases", count=3)
    assert tampered("") == []
    assert any("cut short" in fault.problem for fault in tampered(ERASE.format(8)))
