"""Whatever a file holds, the answer is a verdict or an error that names the cause."""

import json

import asyncssh
import pytest

from tests.faults.mangling import mangled, trials
from tests.kiosk.serving import new_key
from tests.support import DATA, sha256
from tests.verify.samples import STAKE_SEED, load
from tui_casino.games.refusal import Refusal
from tui_casino.house.floor import Floor
from tui_casino.kiosk.policy import Policy, lists
from tui_casino.kiosk.server import HOST_KEY, Server

RECORDS = [
    record
    for name in ("words", "floats", "edges", "deck", "receipts", "mismatches", "format-1/receipts")
    for record in load(name)
]
CHAIN = {
    **{"scheme": "chain", "game": "crash", "server_seed": sha256("a"), "client_seed": "salt"},
    **{"commitment": sha256(sha256("a")), "outcome": {"multiplier": 2}},
}
FORMULAS = [{"formula": formula, "links": 1} for formula in ("stake", "bustabit")]
HEADER, *ROWS = (DATA / "format-1/receipts.csv").read_bytes().splitlines(keepends=True)


def archive(shape):
    rows = json.loads((DATA / f"stake-archive-{shape}.json").read_bytes())
    return lambda chance: json.dumps(chance.sample(rows, 2)).encode()


SAMPLES = {
    "record": lambda chance: json.dumps(chance.choice(RECORDS), indent=1).encode(),
    "receipt": lambda chance: json.dumps(chance.choice(RECORDS[-27:])).encode(),
    "array": lambda chance: json.dumps(chance.sample(RECORDS, 2), indent=1).encode(),
    "lines": lambda chance: "\n".join(map(json.dumps, chance.sample(RECORDS, 2))).encode(),
    "chain": lambda chance: json.dumps(CHAIN | {"params": chance.choice(FORMULAS)}).encode(),
    "csv": lambda chance: HEADER + b"".join(chance.sample(ROWS, 4)),
    "stake-flat": archive("flat"),
    "stake-wrapped": archive("wrapped"),
    "noise": lambda chance: chance.randbytes(300),
}


@pytest.mark.parametrize("form", SAMPLES)
def test_a_mangled_file_gets_a_verdict(command, bearing, tmp_path, form):
    arguments = "verify", (path := tmp_path / "bets"), "--server-seed", STAKE_SEED
    for chance in trials(form, 15):
        path.write_bytes(data := mangled(chance, SAMPLES[form](chance)))
        with bearing(data):
            (status, words), (_, lines) = command(*arguments), command(*arguments, "--json")
            verdicts = [json.loads(line) for line in lines.split("\n")[:-1]]
            assert all(each["status"] == "ok" or each["reason"] for each in verdicts)
            assert (status == 0) == ({each["status"] for each in verdicts} == {"ok"})
            assert "\x1b" not in words


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_key_counts_whatever_its_comment_is(tmp_path, encoding):
    path, key = tmp_path / "keys", new_key().convert_to_public()
    path.write_bytes(key.export_public_key().strip() + " josé@laptop\n".encode(encoding))
    assert lists(path, key, "127.0.0.1")


def test_a_mangled_list_of_keys_is_read_or_refused_and_lets_no_stranger_in(tmp_path):
    path, listed, stranger = tmp_path / "keys", new_key(), new_key()
    options = b'from="127.0.0.0/8,!10.*",permitopen="a:1",environment="A=b",no-pty '
    for chance in trials("keys", 20):
        sample = b"# class\n" + chance.choice([b"", options]) + listed.export_public_key()
        path.write_bytes(mangled(chance, sample))
        try:
            Policy(authorized_keys=path)
        except Refusal as refusal:
            assert str(path) in str(refusal)
        lists(path, listed.convert_to_public(), "127.0.0.1")
        assert not lists(path, stranger.convert_to_public(), "127.0.0.1")


async def test_a_mangled_host_key_is_read_or_refused_and_never_replaced(casino, house):
    path, floor = casino.home / HOST_KEY, Floor(house)
    forms = "openssh", "pkcs8-pem", "pkcs8-der"
    for chance in trials("host key", 20):
        sample = new_key().export_private_key(chance.choice(forms))
        path.write_bytes(data := mangled(chance, sample))
        try:
            assert isinstance(Server(floor, Policy()).host_key, asyncssh.SSHKey)
        except Refusal as refusal:
            assert str(path) in str(refusal)
        assert path.read_bytes() == data
