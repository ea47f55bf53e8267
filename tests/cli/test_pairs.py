import csv
import io
import json
import subprocess

from tests.support import DATA, pair_secrets, sha256
from tests.verify.samples import SEED, STAKE_SEED, dice

PAIRED = "--scheme", "floats"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_a_seed_in_play_is_in_no_output_and_rotation_checks_every_bet(casino, ledger):
    shown = casino.json("seeds")[0]["pair"]
    outputs = [
        casino(*command, *form)
        for command in (
            ("bet", "limbo", *PAIRED, "--rounds", 130),
            ("seeds",),
            ("export", "--format", "csv"),
            ("export",),
            ("journal",),
            ("journal", "export"),
            ("audit",),
        )
        for form in ((), ("--json",))
    ]
    secrets = pair_secrets(ledger)
    assert [sha256(seed) for seed in secrets] == [shown["commitment"], shown["next_commitment"]]
    assert {done.returncode for done in outputs} == {0}
    assert not any(seed in done.stdout + done.stderr for done in outputs for seed in secrets)
    exports = [casino("export", "--format", form).stdout for form in ("jsonl", "csv")]
    for export in exports:
        assert "260 unchecked" in casino("verify", "-", input=export).stdout

    (rotated,) = casino.json("seeds", "rotate", "--client-seed", "007")
    assert (rotated["revealed"]["server_seed"], rotated["revealed"]["checked"]) == (secrets[0], 260)
    assert (rotated["pair"]["commitment"], rotated["pair"]["client_seed"]) == (
        (shown["next_commitment"], "007")
    )
    for export in exports:  # They lack the seed, which the journal now has.
        assert casino("verify", "-", input=export).stdout == "260 records: 260 ok.\n"
    old, new = casino.json("journal")
    assert (old["nonces"], old["checked"], new["server_seed"]) == ("0-259", 260, None)


def test_an_open_round_resumes_under_its_scheme_and_holds_up_the_rotation(casino):
    assert casino.json("bet", "mines", *PAIRED, "--set", "mines=24")[0]["scheme"] == "floats"
    assert "Mines" in casino.refuses("seeds", "rotate")
    assert casino.json("bet", "mines", "--moves", "A1")[0]["scheme"] == "floats"
    assert "no longer the next" in casino.refuses("seeds", "rotate", "--commitment", "0" * 64)
    assert "1 bet checked" in casino("--player", "player", "seeds", "rotate").stdout


def test_a_rotation_exits_1_if_a_bet_does_not_hold(casino, ledger):
    casino("bet", "dice", *PAIRED, "--rounds", 3)
    ledger.execute("UPDATE seats SET payout = payout + 1 WHERE round = 2")
    done = casino("seeds", "rotate")
    assert done.returncode == 1 and "At nonce 1, the rules pay" in done.stdout


def test_terminals_share_one_pair_while_another_rotates_it(casino):
    casino("seeds")
    bets = [
        casino.start("bet", table, *PAIRED, "--rounds", 600, "--refill", stdout=subprocess.DEVNULL)
        for table in ("dice", "plinko")
    ]
    assert [casino("seeds", "rotate").returncode for _ in range(2)] == [0, 0]
    assert [each.wait() for each in bets] == [0, 0]
    casino("seeds", "rotate")
    assert sum(noted["checked"] for noted in casino.json("journal")) == 1200
    assert casino("audit").returncode == 0


def test_the_journal_objects_to_a_seed_that_is_not_the_one_noted(casino):
    digest = sha256(SEED)
    assert "outside the casino" in casino("journal", "note", digest.upper(), "--site", "a").stderr
    assert "noted already" in casino.refuses("journal", "note", digest)
    for wrong in (
        [SEED[:-1]],
        [SEED[:-1], "--commitment", digest[:6]],
        [digest, "--commitment", "c"],
    ):
        assert casino.json("journal", "reveal", *wrong, status=1)[0]["status"] == "mismatch"
    assert casino.json("journal")[0]["server_seed"] is None
    assert casino.json("journal", "reveal", f" {SEED} ")[0]["server_seed"] == SEED
    assert casino.json("journal", "--player", "other") == []
    casino("journal", "forget", digest[:6])
    assert casino.json("journal") == []


def test_our_own_pair_is_neither_forgotten_nor_revealed_by_hand(casino, ledger):
    digest = casino.json("seeds")[0]["pair"]["commitment"]
    assert "our own" in casino.refuses("journal", "forget", digest)
    assert "our own" in casino.refuses("journal", "reveal", pair_secrets(ledger)[0])


def test_the_next_commitment_may_be_noted_by_hand_first(casino):
    digest = casino.json("seeds")[0]["pair"]["next_commitment"]
    casino("journal", "note", digest)
    casino("seeds", "rotate", "--client-seed", "mine")
    noted = casino.json("journal")[-1]
    assert (noted["commitment"], noted["client_seed"]) == (digest, "mine")
    assert casino("audit").returncode == 0


def test_verify_draws_on_the_journal_and_counts_each_bet_once(casino):
    for seed, client in (SEED, "my-client-seed"), (STAKE_SEED, ""), ("abc", "old"):
        casino("journal", "note", sha256(seed), "--client-seed", client)
        casino("journal", "reveal", seed)
    assert casino("verify", DATA / "stake-archive-flat.json").stdout.count(" ok") >= 1
    sealed = [dice(nonce) | {"server_seed": None} for nonce in (0, 1, 2, 5)]
    slips = [
        dice(7) | {"outcome": dice(7, "abc", "old")["outcome"]},
        dice(8) | {"outcome": dice(8, SEED, "old")["outcome"]},
    ]
    for _ in range(2):
        found = casino.json("verify", "-", input=lines(*sealed, *slips), status=1)
    assert [each["causes"] for each in found] == [[]] * 4 + [["other-pair"], ["other-client-seed"]]
    noted = casino.json("journal")[0]
    assert (noted["nonces"], noted["bets"], noted["checked"]) == ("0-2, 5, 7-8", 6, 4)
    one = "--game", "dice", *PAIRED, "--client-seed", "my-client-seed", "--commitment", sha256(SEED)
    assert casino.json("verify", *one)[0]["outcome"] == {"roll": 91.13}


def test_verify_and_an_empty_journal_create_no_ledger_and_a_damaged_one_is_passed_over(casino):
    assert casino("verify", "-", input=lines(dice(0))).returncode == 0
    assert casino.json("journal") == []
    casino.refuses("journal", "reveal", SEED)
    casino.refuses("journal", "note", "abc")
    assert not casino.home.exists()
    casino.home.mkdir()
    casino.file.write_bytes(b"not a ledger" * 100)
    done = casino("verify", "-", input=lines(dice(0)))
    assert done.returncode == 0 and "journal is left out" in done.stderr


def test_the_journals_csv_holds_no_formula(casino):
    casino("journal", "note", sha256("@x"), "--client-seed", "=1+1", "--site", "+cmd")
    casino("journal", "reveal", "@x")
    (row,) = csv.DictReader(io.StringIO(casino("journal", "export").stdout))
    assert (row["client_seed"], row["site"], row["server_seed"]) == ("'=1+1", "'+cmd", "'@x")
    assert "overwrite the ledger" in casino.refuses("journal", "export", "-o", casino.file)
