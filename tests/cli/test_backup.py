import json
import os
import stat

from tests.company import join
from tests.support import Casino, StillClock, bet, move, rig
from tui_casino.house.floor import Floor


async def test_a_backup_taken_in_mid_play_retires_its_seeds_and_voids_what_was_open(
    casino, house, player, tmp_path
):
    settled = bet(house, player, "dice").receipt
    rig(
        house,
        player,
        "blackjack",
        lambda o: [c[0] for c in o.cards[:4:2]] == ["8", "8"] and o.cards[1][0] in "2345",
    )
    move(house, player, bet(house, player, "blackjack", 10_00, "rigged"), "split", "blackjack")
    floor = Floor(house, StillClock())
    (riding,), (waiting, _) = (
        await join(floor, "live-roulette", "a"),
        await join(floor, "crash", "b", "c"),
    )
    await riding.bet(), await waiting.bet()
    copy, live = Casino(tmp_path / "copy"), casino.json("seeds")[0]
    assert casino("backup", copy.home).returncode == 0
    await floor.close()

    assert os.name != "posix" or stat.S_IMODE(copy.file.stat().st_mode) == 0o600
    assert copy("audit").returncode == 0
    restored = copy.json("seeds")[0]
    commitments = [
        {seal["commitment"] for seal in (*seeds["pending"].values(), *seeds["rooms"])}
        for seeds in (live, restored)
    ]
    assert not set.intersection(*commitments) and restored["open"] == {}
    assert copy.json("seeds")[0] == restored
    kept, void = copy.json("export")
    assert kept == json.loads(settled.as_json())
    assert (void["moves"], void["wagered"], void["payout"]) == (["split", "void"], "20.00", "20.00")
    assert copy("verify", "-", input=json.dumps(void)).returncode == 0
    assert [copy.json("balance", "--player", n)[0]["balance"] for n in "ab"] == ["1000.00"] * 2
    assert copy("audit").returncode == 0
    assert casino.json("seeds")[0]["open"].keys() == {"blackjack"}


def test_a_backup_replaces_nothing_and_needs_a_ledger(casino, tmp_path):
    assert "no ledger" in casino.refuses("backup", tmp_path / "copy")
    casino.json("bet", "dice")
    assert casino("backup", tmp_path / "monday.sqlite3").returncode == 0
    for target in casino.home, tmp_path / "monday.sqlite3":
        assert "there already" in casino.refuses("backup", target)


def test_a_finished_round_cannot_be_passed_off_as_void(casino):
    (receipt,) = casino.json("bet", "dice")
    forged = json.dumps(receipt | {"moves": ["void"], "payout": "1.00"})
    assert casino("verify", "-", input=forged).returncode == 1
