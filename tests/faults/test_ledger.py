"""A ledger or a backup that is damaged, or has been edited by hand."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial

import pytest

from tests.faults.machine import OneThread
from tests.faults.mangling import ODD_WORDS, mangled, trials
from tests.faults.simulation import Simulation
from tests.support import DATA, bet
from tui_casino.cli import _run
from tui_casino.cli.door import admitted
from tui_casino.cli.options import Options
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.house.house import House
from tui_casino.house.pit import Pit
from tui_casino.house.roster import Roster
from tui_casino.kiosk.classroom import Pool
from tui_casino.ledger import database
from tui_casino.ledger.database import LedgerError
from tui_casino.ledger.ledger import Ledger

COMMANDS = [
    *("audit", "balance", "seeds", "export", "export --format csv", "export --format phh"),
    *("journal", "journal export", "results", "bet dice --rounds 2", "bet dice --scheme floats"),
    *("bet mines --moves E5,cashout", "bet blackjack --moves basic", "seeds rotate"),
]
NUMBERS = None, 0, -1, 1, 2, 3, 7, 99, 10**9, 2**63 - 1, -(2**63), 1e308, float("inf")


def test_a_read_that_fails_half_way_does_not_lock_the_ledger(casino, house, player, monkeypatch):
    def deny_moves(action, table, *rest):
        return sqlite3.SQLITE_DENY if table == "moves" else sqlite3.SQLITE_OK

    monkeypatch.setattr(database, "LOCK_PATIENCE", 0)
    for _ in range(4):
        bet(house, player, "dice")
    house.ledger._connection.set_authorizer(deny_moves)
    with pytest.raises(LedgerError) as kept, house.ledger.transaction():
        house.archive.page(player, None, None, 4, False)
    house.ledger._connection.set_authorizer(None)
    with closing(Ledger(casino.home)) as other:
        bet(House(other), player, "dice")
    assert bet(house, player, "dice").seal.nonce == 5 and kept.value


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM spots",
        "UPDATE rounds SET outcome = NULL",
        "UPDATE rooms SET game = 'x' WHERE game = 'live-blackjack'",
        "UPDATE rooms SET open_round = 1",
        "UPDATE moves SET seat = 9",
        "INSERT INTO bets VALUES (1, 1, 3, '[]', 100)",
        "UPDATE sqlite_schema SET name = CAST(x'e9' AS TEXT) WHERE name = 'marks'",
    ],
)
def test_rows_that_make_no_sense_are_called_damage(casino, command, capsys, edit):
    shutil.copytree(DATA / "format-1", casino.home)
    with closing(sqlite3.connect(casino.file)) as file:
        file.executescript(
            "INSERT INTO bets SELECT 9, id, 3, '{}', 100 FROM rooms WHERE game = 'live-blackjack';"
            "INSERT INTO movements VALUES (NULL, 3, 1, 100, 'hold', NULL);"
            f"PRAGMA writable_schema = ON; {edit}"
        )
    assert command("audit")[0] in (1, 2)
    assert _run(["balance"]) == 2 and "is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("params", ['{"case":"x"}', '{"chips":"x:1"}'])
def test_a_stored_param_that_names_nothing_is_damage(command, house, player, params):
    table = "cases" if "case" in params else "roulette"
    bet(house, player, table)
    house.ledger.execute("UPDATE seats SET params = ?", (params,))
    assert "make no sense" in command("audit")[1]
    with pytest.raises(database.Damage):
        house.standing(player, GAMES[table])


def test_an_error_on_a_sound_ledger_is_not_blamed_on_it(command, monkeypatch):
    monkeypatch.setattr(House, "purse", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        command("balance")


def edit_a_cell(chance, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        tables = file.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        while not file.total_changes:
            (table,) = chance.choice(tables)
            found = file.execute(f"SELECT * FROM {table}")
            columns, rows = [each[0] for each in found.description], found.fetchall()[-40:]
            if not rows:
                continue
            row, at = chance.choice(rows), chance.randrange(len(columns))
            value = chance.choice([chance.choice(rows)[at], *[odd_value(chance, row[at])] * 3])
            sql, values = f"UPDATE {table} SET {columns[at]} = ?", [value]
            if chance.random() < 0.1:
                sql, values = f"DELETE FROM {table}", []
            where = " AND ".join(f"{column} IS ?" for column in columns)
            with suppress(sqlite3.IntegrityError):
                file.execute(f"{sql} WHERE {where}", (*values, *row))
    return sql, values, row


def odd_value(chance, was):
    if not isinstance(was, str):
        return chance.choice(NUMBERS)
    text = chance.choice([chance.choice(ODD_WORDS), mangled(chance, was.encode())])
    return text.decode(errors="replace")


def flip_bytes(chance, path):
    data = bytearray(path.read_bytes())
    places = chance.sample([at for at, byte in enumerate(data) if byte], chance.choice([1, 3, 20]))
    for at in places:
        data[at] = chance.choice([data[at] ^ 1 << chance.randrange(8), chance.randrange(256)])
    path.write_bytes(data)
    return places


@pytest.fixture(scope="module")
def in_mid_play(tmp_path_factory):
    """The ledger of a house that was killed with rounds open and bets held, and a backup of it."""

    async def play():
        with closing(Simulation(folder, 0, players=2)) as simulation:
            await simulation.run(500)

    folder = tmp_path_factory.mktemp("sound")
    with asyncio.Runner(loop_factory=OneThread) as runner:
        runner.run(play())
    with closing(Ledger(folder)) as ledger:
        ledger.execute("UPDATE accounts SET identity = 'local:' || id WHERE identity LIKE 'guest%'")
        ledger.back_up(folder / "backup")
        names = [account.player.id for account in ledger.accounts.of_kind("local")]
    return {"ledger": ledger.path, "backup": folder / "backup"}, names


@pytest.mark.parametrize("spoil", [edit_a_cell, flip_bytes])
@pytest.mark.parametrize("kind", ["ledger", "backup"])
def test_a_mangled_ledger_works_or_is_refused(command, bearing, casino, in_mid_play, spoil, kind):
    files, names = in_mid_play
    for chance in trials(f"{spoil.__name__} {kind}", 1):
        shutil.rmtree(casino.home, ignore_errors=True)
        casino.home.mkdir()
        shutil.copy(files[kind], casino.file)
        damage, name = spoil(chance, casino.file), chance.choice(names)
        for words in COMMANDS:
            with bearing(damage):
                command(*words.split(), "--player", name)
        with bearing(damage), admitted(Options(casino.home, str(name), False)) as (house, player):
            for job in what_screens_ask(house, player):
                with bearing(damage), house.ledger.transaction():
                    job()


def what_screens_ask(house, player):
    yield from (partial(house.standing, player, game) for game in SOLO.values())
    yield from (partial(house.archive.course, player, table) for table in (None, *GAMES))
    yield lambda: house.archive.browse(player, None, None, 50, False)
    yield lambda: house.poker.standing(player)
    yield lambda: [Pit(house, room).scene for room in house.ledger.rooms.all()]
    yield lambda: Pool().read_on(house)
    yield lambda: Roster(house).dismiss(player)
