"""What many tests share: vectors, a house with known seeds, and the installed command."""

import hashlib
import hmac
import json
import os
import sqlite3
import subprocess
import sysconfig
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.fields import read_params
from tui_casino.games.game import Seat
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.games.schemes import PLAYABLE
from tui_casino.house.house import House
from tui_casino.house.slips import Bet
from tui_casino.lab.simulation import Sampler
from tui_casino.verify.check import Verdict, check, unread
from tui_casino.verify.record import Uncheckable, read_record

DATA = Path(__file__).with_name("data")
COMMAND = str(Path(sysconfig.get_path("scripts"), "tui-casino"))


def vectors(*names):
    """The records of those files that are for games we have."""
    lines = (line for name in names for line in (DATA / f"{name}.jsonl").read_bytes().splitlines())
    return [record for record in map(json.loads, lines) if record["game"] in GAMES]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def words(server_seed, client_seed, nonce):
    """The stream, written apart from the product."""
    for block in count():
        message = f"{client_seed}:{nonce}:{block}".encode()
        digest = hmac.new(server_seed.encode(), message, hashlib.sha256).hexdigest()
        yield from (int(digest[at : at + 8], 16) for at in range(0, 64, 8))


def below(stream, n):
    return next(word for word in stream if word < 2**32 - 2**32 % n) % n


def known_seeds(label, length=64):
    numbers = count()
    return lambda: sha256(f"{label} {next(numbers)}")[:length]


class KnownHouse(House):
    """Its server seeds are numbered in the order of their use, and every snapshot shows some.

    Only these tables take a number when a player is admitted, so a new table moves no other's seed.
    """

    NUMBERED = {
        *("dice", "limbo", "plinko", "cases", "tnt", "mines", "pump", "chicken", "tower"),
        *("coinflip", "roulette", "blackjack", "hilo"),
    }

    def __init__(self, ledger):
        self._numbered, self._unseated = known_seeds("server"), []
        noon, decks = datetime(2027, 1, 1, 12, tzinfo=UTC), known_seeds("deck", 15)
        super().__init__(ledger, self._seed, lambda: noon, lambda: str(int(decks(), 16)), Random(0))

    def admit_as(self, identity, name):
        self._unseated = [(table, identity) for table in SOLO]
        try:
            return super().admit_as(identity, name)
        finally:
            self._unseated = []

    def _seed(self):
        table, identity = self._unseated.pop(0) if self._unseated else (None, None)
        return self._numbered() if table in (None, *self.NUMBERED) else sha256(table + identity)


def known_house(ledger):
    return KnownHouse(ledger)


class StillClock:
    """Time moves only when it is told to, and timers fire only then."""

    def __init__(self):
        self.time, self.timers = 0.0, []

    def now(self):
        return self.time

    def call_at(self, when, callback):
        timer = SimpleNamespace(when=when, callback=callback)
        timer.cancel = lambda: timer in self.timers and self.timers.remove(timer)
        self.timers.append(timer)
        return timer

    def fire(self):
        for timer in [timer for timer in self.timers if timer.when < self.time]:
            timer.cancel()
            timer.callback()


def pending_seed(house, player, table):
    return house.ledger.spots.get(player, table).server_seed


def rig(house, player, table, wanted, **params):
    """Finds a pending seed whose draw `wanted` likes, with the client seed "rigged"."""
    game = GAMES[table]
    nonce, chosen = house.next_seal(player, game).nonce, read_params(game, params)
    seeds = iter(known_seeds(f"rigged {table} {nonce}"), None)
    seed = next(s for s in seeds if wanted(game.draw(Stream(Seeds(s, "rigged", nonce)), chosen)))
    house.ledger.execute(
        "UPDATE spots SET server_seed = ?, commitment = ? WHERE player = ? AND game = ?",
        (seed, sha256(seed), player.id, table),
    )


def rig_room(house, table, wanted):
    """Gives the room a pending seed whose draw `wanted` likes. Call it before anyone enters."""
    game, rooms = GAMES[table], house.ledger.rooms
    room = next((room for room in rooms.all() if room.game == table), None)
    nonce, seeds = room.nonce if room else 0, iter(known_seeds(f"rigged {table} {room}"), None)
    draws = ((s, game.draw(Stream(Seeds(s, game.room_seed, nonce)), None)) for s in seeds)
    seed = next(seed for seed, outcome in draws if wanted(outcome))
    room = room or rooms.add(table, "", "")
    sql = "UPDATE rooms SET server_seed = ?, commitment = ? WHERE id = ?"
    house.ledger.execute(sql, (seed, sha256(seed), room.id))
    return seed


def hidden_mines(house, player):
    """The open round's mined tiles and its safe ones, read from the file as a cheat would."""
    seeds = house.ledger.rounds.get(house.ledger.spots.get(player, "mines").open_round).round
    stream, places = words(*seeds.seeds), [row + column for row in "ABCDE" for column in "12345"]
    mines = seeds.seats[0].params.mines
    for i in range(mines):
        j = i + next(stream) % (25 - i)
        places[i], places[j] = places[j], places[i]
    return places[:mines], sorted(places[mines:])


def bet(house, player, table, stake=1_00, client_seed="mine", **params):
    game = GAMES[table]
    with house.ledger.transaction():
        commitment = house.next_seal(player, game).commitment
        slip = Bet(commitment, client_seed, Seat(stake, read_params(game, params)))
        return house.bet(player, game, slip)[-1]


def bet_on_pair(house, player, table, stake=1_00, **params):
    game = PLAYABLE["floats", table]
    with house.ledger.transaction():
        seal = house.next_seal(player, game)
        slip = Bet(seal.commitment, seal.pair_seed, Seat(stake, read_params(game, params)))
        return house.bet(player, game, slip)[-1]


def rotate(house, player, client_seed="chosen"):
    with house.ledger.transaction():
        return house.pairs.rotate(player, house.pairs.shown(player).next_commitment, client_seed)


def pair_secrets(ledger):
    """The server seeds that are in play or next, read from the file as a cheat would."""
    rows = ledger.execute("SELECT server_seed, next_seed FROM pairs WHERE sealed").fetchall()
    return [seed for row in rows for seed in row]


def move(house, player, turn, name, table="mines"):
    with house.ledger.transaction():
        return house.move(player, GAMES[table], turn.seal, len(turn.view.moves), name)


def full_disk():
    """Stands in for a ledger's `commit`."""
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise error


def dump(ledger):
    tables = "accounts", "rounds", "seats", "moves", "spots", "movements", "marks", "rooms", "bets"
    tables += "pairs", "chairs"
    return [ledger.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


class Casino:
    """Runs the installed command on one data folder."""

    def __init__(self, home):
        self.home, self.file = home, home / "ledger.sqlite3"
        self.env = {**os.environ, "TUI_CASINO_HOME": str(home)}

    def __call__(self, *arguments, **options):
        return subprocess.run(
            [COMMAND, *map(str, arguments)],
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            check=False,
            **options,
        )

    def start(self, *arguments, **options):
        return subprocess.Popen([COMMAND, *map(str, arguments)], env=self.env, **options)

    def json(self, *arguments, status=0, **options):
        done = self(*arguments, "--json", **options)
        assert done.returncode == status, done.stderr
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def refuses(self, *arguments, **options):
        """The one line with which it exits 2."""
        done = self(*arguments, **options)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        return done.stderr


def judge(raw, revealed):
    """The verdict on a record as a file held it. A Refusal stands for one that made no sense."""
    if isinstance(raw, Refusal):
        return Verdict("invalid", str(raw))
    try:
        return check(read_record(raw, revealed))
    except (Refusal, Uncheckable) as error:
        return unread(error)


def sampled(simulation, nonces):
    """In one piece, in this process."""
    (sample,) = filter(None, Sampler(simulation).steps(nonces, nonces.stop))
    return sample
