"""The simulation's own book-keeping, and its checks of the file and of all that the house shows.

It learns what was bet from the answers that players got, and reads the file by a connection of its
own, which sees only what is committed. Of the product it uses only the verifier.
"""

import json
import re
import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

import msgspec

from tests.faults.machine import DECK_MARK, SEED_MARK
from tests.support import judge, sha256
from tui_casino.games.receipt import Receipt, to_json
from tui_casino.house.scene import Punter, Result, Scene
from tui_casino.house.slips import Entry, Standing, Turn

HOUSE, MINT, OPENING = 1, 2, 1_000_00
HOUSES_MOVES = "abandon", "timeout", "void"
SECRET = re.compile(rf"{SEED_MARK}[0-9a-f]{{56}}|{DECK_MARK}[0-9]{{13}}".encode())
as_text = msgspec.json.Encoder(enc_hook=str).encode


@dataclass
class Wager:
    table: str
    stake: int
    paid: int
    """What has left the balance. At Hold'em nothing does until the hand ends."""
    client_seed: str | None = None
    moves: list = field(default_factory=list)
    left: bool = False
    """Its player has left the room, which may then give it back or cash it out."""
    round: int | None = None


class Book:
    def __init__(self, path, counts):
        self._path, self._counts = path, counts
        self.credits = {HOUSE: 0, MINT: 0}
        """Each account's balance, with its stack at Hold'em."""
        self.stacks = {}
        self.wagers = {}
        """Those that are not settled, by player, commitment and nonce."""
        self.spent = set()
        """The commitments that may take no more bets."""
        self.shown = []
        """What the house has handed out since the last check."""
        self._public, self._rotated, self._receipts, self._room_rounds = set(), [], set(), set()
        self._nonces, self._results, self._gone = Counter(), {}, set()
        self._last_round = self._last_movement = 0
        self.open_file()

    def open_file(self):
        self._file = sqlite3.connect(self._path, isolation_level=None)

    def close_file(self):
        self._file.close()

    def admit(self, player):
        self.credits[player] = 0
        self._move(MINT, player, OPENING)

    def dismiss(self, player):
        self._gone.add(player)

    def balance(self, player):
        return self.credits[player] - self.stacks.get(player, 0)

    def worth(self, player):
        return self.credits[player] + sum(w.paid for k, w in self.wagers.items() if k[0] == player)

    def refill(self, player):
        self._move(MINT, player, OPENING - self.worth(player))

    def some_round(self):
        return self._last_round // 2

    def open_at(self, player, table):
        return [w for key, w in self.wagers.items() if key[0] == player and w.table == table]

    def bet(self, key, wager):
        if key in self.wagers:
            assert self.wagers[key].left, "one bet was taken twice"
            self.take_back(key)
        self.wagers[key] = wager
        self._move(key[0], HOUSE, wager.paid)

    def move(self, key, name, cost):
        assert key in self.wagers, "a move was taken in a round that is not open"
        self.wagers[key].moves.append(name)
        self.wagers[key].paid += cost
        self._move(key[0], HOUSE, cost)

    def take_back(self, key):
        if wager := self.wagers.pop(key, None):
            assert wager.round is None, "a bet went back after bets had closed"
            self._move(HOUSE, key[0], wager.paid)
            self._counts["bet given back"] += 1

    def rotated(self, commitment):
        """Takes effect at the check, which first reads the bets that came just before it."""
        self._rotated.append(commitment)

    def check(self):
        read = self._file.execute
        read("BEGIN")
        for row in read("SELECT * FROM rounds WHERE id > ?", (self._last_round,)).fetchall():
            self._opened(*row)
        sql = "SELECT id, round FROM movements WHERE id > ? AND cause = 'payout'"
        payouts = read(sql, (self._last_movement,)).fetchall()
        for number in dict.fromkeys(number for _, number in payouts):
            self._settled(*read("SELECT * FROM rounds WHERE id = ?", (number,)).fetchone())
        self._last_movement = payouts[-1][0] if payouts else self._last_movement
        self._check_held_bets()
        self._check_credits()
        self._retire_pairs()
        self._check_shown()
        read("COMMIT")

    def _move(self, source, target, amount):
        self.credits[source] -= amount
        self.credits[target] += amount

    def _opened(self, number, table, scheme, rules, seed, commitment, client, nonce, *rest):
        self._last_round, room = number, rest[2]
        assert sha256("selfpoker:" * (scheme == "deck") + seed) == commitment
        sql = "SELECT player, stake FROM seats WHERE round = ? AND player != 1"
        seats = self._file.execute(sql, (number,)).fetchall()
        for player, stake in seats:
            wager = self.wagers.get((player, commitment, nonce))
            assert wager, f"round {number} holds a bet that no player was told of"
            assert wager.round is None, f"round {number} uses a seed and nonce twice"
            assert (wager.table, wager.stake) == (table, stake)
            assert wager.client_seed in (None, client)
            wager.round = number
        is_salvo = any(key[1:] == (commitment, nonce + 1) for key in self.wagers)
        assert commitment not in self.spent, f"round {number} uses a seed that is spent"
        if scheme != "floats" and not is_salvo:
            self.spent.add(commitment)
        if room:
            assert (table, nonce) not in self._room_rounds, f"round {number} repeats a number"
            self._room_rounds.add((table, nonce))
            self._counts["room round in company"] += len(seats) > 1
        else:
            run = commitment if scheme == "floats" else (player, table)
            assert nonce == self._nonces[run], f"round {number} breaks the run of nonces"
            self._nonces[run] += 1
            self._counts["salvo round"] += is_salvo and scheme != "floats"

    def _settled(self, number, table, scheme, rules, seed, commitment, client, nonce, *rest):
        read, outcome = self._file.execute, rest[1]
        sql = "SELECT player, params, stake, wagered, payout FROM seats WHERE round = ?"
        seats = read(sql, (number,)).fetchall()
        moves = read("SELECT seat, move FROM moves WHERE round = ?", (number,)).fetchall()
        for seat, (player, params, stake, wagered, payout) in enumerate(seats):
            if player == HOUSE:
                continue
            wager = self.wagers.pop((player, commitment, nonce), None)
            assert wager, f"round {number} is paid twice"
            own = tuple(name for mover, name in moves if mover == seat)
            record = {
                **{"scheme": scheme, "game": table, "rules": rules, "moves": [*own]},
                **{"server_seed": seed, "commitment": commitment, "client_seed": client},
                **{"nonce": nonce, "params": _parsed(params), "outcome": _parsed(outcome)},
                **{"stake": _plain(stake), "wagered": _plain(wagered), "payout": _plain(payout)},
                **{"seat": seat, "stakes": [_plain(each[2]) for each in seats]},
                "table_moves": [f"{mover}:{name}" for mover, name in moves],
            }
            if table not in ("holdem", "live-blackjack"):
                del record["seat"], record["stakes"], record["table_moves"]
            verdict = judge(record, {})
            assert verdict.status == "ok", f"round {number} does not verify: {verdict.reason}"
            chosen = [name for name in own if name not in HOUSES_MOVES]
            cashed_out = wager.left and table == "crash" and not wager.moves
            assert chosen == wager.moves or cashed_out, f"round {number} has other moves"
            assert scheme == "deck" or wagered == wager.paid
            self._move(HOUSE, player, payout - wagered + wager.paid)
            self._receipts.add(hash((commitment, nonce, client, outcome, own, stake, payout)))
            self._counts[f"settled {table} ({scheme})"] += 1
            self._counts.update(f"house's {name}" for name in HOUSES_MOVES if name in own)
        if scheme != "floats":
            self._public.add(commitment)

    def _check_held_bets(self):
        sql = "SELECT player, commitment, nonce, stake FROM bets JOIN rooms ON rooms.id = room"
        held = {row[:3]: row[3] for row in self._file.execute(sql)}
        for key, wager in [each for each in self.wagers.items() if each[1].round is None]:
            if key not in held and wager.left:
                self.take_back(key)
            else:
                assert held.pop(key, None) == wager.stake, "a bet that was taken is not stored"
        assert not held, "a room holds a bet that no player was told of"

    def _check_credits(self):
        self.stacks = dict(self._file.execute("SELECT player, stack FROM chairs"))
        sql = f"SELECT id, balance FROM accounts WHERE id IN {tuple(self.credits)}"
        found = {n: balance + self.stacks.get(n, 0) for n, balance in self._file.execute(sql)}
        found[HOUSE] -= sum(self.stacks.values())
        assert found == self.credits, f"credits are not conserved: {found}, not {self.credits}"
        for player in [n for n in self._gone if all(key[0] != n for key in self.wagers)]:
            self._gone.remove(player)
            del self.credits[player]

    def _retire_pairs(self):
        while self._rotated:
            commitment = self._rotated.pop()
            assert all(key[1] != commitment for key in self.wagers), "an open round was revealed"
            self.spent.add(commitment)
            self._public.add(commitment)

    def _check_shown(self):
        shown, self.shown = self.shown, []
        scenes = {id(each): each for each in shown if isinstance(each, Scene)}
        things = [each for each in shown if not isinstance(each, Scene)]
        for scene in scenes.values():
            # Each scene repeats the latest results, which need checking only once.
            things += [each for each in scene.results if id(each) not in self._results]
            self._results |= {id(each): each for each in scene.results}
            things.append(msgspec.structs.replace(scene, results=()))
        if len(self._results) > 5000:
            self._results.clear()
        for seed in SECRET.findall(as_text(things)):
            commitment = sha256("selfpoker:" * (len(seed) < 64) + seed.decode())
            assert commitment in self._public, "a seed was shown early"
        self._check_stored(things)

    def _check_stored(self, thing):
        match thing:
            case list() | tuple():
                for each in thing:
                    self._check_stored(each)
            case Receipt():
                seeds = thing.commitment, thing.nonce, thing.client_seed
                play = to_json(thing.outcome), thing.moves, thing.stake, thing.payout
                assert hash((*seeds, *play)) in self._receipts, "a receipt is not what is stored"
                self._counts["receipt shown"] += 1
            case Turn(receipt=None) | Punter(receipt=None):
                assert thing.view.payout is None, "a payout was shown before its round was settled"
            case Turn() | Entry() | Punter():
                self._check_stored(thing.receipt)
            case Standing():
                self._check_stored([thing.open, thing.last])
            case Result():
                self._check_stored(thing.punters)
            case Scene():
                assert not any(punter.receipt for punter in thing.punters)
                self._check_stored(thing.punters)
                if thing.began is not None:
                    assert thing.seal.commitment in self.spent, "a room plays an unstored round"


def _parsed(text):
    return json.loads(text, parse_float=Decimal)


def _plain(amount):
    return f"{amount // 100}.{amount % 100:02}"
